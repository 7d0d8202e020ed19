//! Joining two sets of changes that were made to one scene.

use std::path::Path;

use toml::{Table, Value};

use super::settings::Settings;
use super::walk::key_of;
use super::{read, write};
use crate::error::Result;

pub struct Merged {
    pub scene: Settings,
    /// The dotted keys that both sides changed, each in its own way. These are as `ours` has them.
    pub conflicts: Vec<String>,
}

/// `base`, with the changes that led from it to `ours` and to `theirs`.
pub fn merge(base: &Settings, ours: &Settings, theirs: &Settings) -> Result<Merged> {
    let mut conflicts: Vec<String> = Vec::new();
    let [base, ours, theirs] = [base, ours, theirs].map(|scene| write::document(scene, None));
    let merged: Table = merge_tables(&base, &ours, &theirs, "", &mut conflicts);
    Ok(Merged { scene: read::scene(&merged.to_string(), Path::new("scene"), Path::new(""))?, conflicts })
}

fn merge_tables(base: &Table, ours: &Table, theirs: &Table, parent: &str, conflicts: &mut Vec<String>) -> Table {
    let empty: Table = Table::new();
    let names = theirs.keys().chain(ours.keys().filter(|name| !theirs.contains_key(*name)));
    let merged = names.filter_map(|name| {
        let sides @ [base, ours, theirs] = [base, ours, theirs].map(|table| table.get(name));
        let [base_table, our_table, their_table] = sides.map(|side| side.and_then(Value::as_table).unwrap_or(&empty));
        // A list such as `objects` is left out when it is empty, so there only its entries can be in conflict.
        let is_list: bool = sides.iter().flatten().all(|side| side.as_table().is_some_and(write::lists_tables));
        let value: Option<Value> = match (ours, theirs) {
            _ if ours == base || ours == theirs => theirs.cloned(),
            _ if theirs == base => ours.cloned(),
            _ if is_list || ours.is_some_and(Value::is_table) && theirs.is_some() => {
                Some(merge_tables(base_table, our_table, their_table, &key_of(parent, name), conflicts).into())
            }
            _ => {
                conflicts.push(key_of(parent, name));
                ours.cloned()
            }
        };
        Some((name.clone(), value?))
    });
    merged.collect()
}
