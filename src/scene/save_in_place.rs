//! Saving into a scene's own text, so that its comments, its order and its spelling stay.

use std::collections::HashMap;
use std::ops::Range;

use toml_edit::{Document, DocumentMut, Item, Table, TableLike};

use super::paths::Home;
use super::settings::Settings;
use super::{migration, write};
use crate::error::{Error, Result};

/// A new table is filled in the round after it was added, and a new model may then need its `up` stated.
const ROUNDS: usize = 6;

/// `text`, changed where it must be for `read` to make `wanted` of it.
pub fn update(text: &str, wanted: &Settings, home: &Home, read: impl Fn(&str) -> Result<Settings>) -> Result<String> {
    let wanted: toml::Table = write::document(wanted, Some(home));
    let mut text: String = text.to_owned();
    for _ in 0..ROUNDS {
        let meant: toml::Table = write::document(&read(&text)?, Some(home));
        if meant == wanted {
            return Ok(text);
        }
        let mut document: DocumentMut = text.parse().map_err(Error::new)?;
        let mut orphans: Vec<(isize, String)> = Vec::new();
        migration::drop_old_keys(&mut document);
        update_table(document.as_table_mut(), &meant, &wanted, &mut orphans);
        orphans.sort();
        orphans.into_iter().rev().for_each(|(position, comments)| put_back(&mut document, position, &comments));
        text = in_typed_order(document.to_string(), &text);
    }
    Err(Error::new("this scene cannot be saved into its own text; save it under another name"))
}

/// toml_edit gathers the dotted keys that begin alike. This puts each back, with its comments, where `typed` has it.
fn in_typed_order(mut text: String, typed: &str) -> String {
    let places: HashMap<Vec<String>, Range<usize>> = sections(typed).into_iter().flatten().collect();
    for mut lines in sections(&text) {
        let Some(whole) = lines.first().zip(lines.last()).map(|(first, last)| first.1.start..last.1.end) else {
            continue;
        };
        lines.sort_by_key(|(key, _)| places.get(key).map_or(usize::MAX, |place| place.end));
        let sorted: String = lines.into_iter().map(|(_, place)| &text[place]).collect();
        text.replace_range(whole, &sorted);
    }
    text
}

/// For the top of the text and for each header, its keys, each with its lines and the comments above them.
fn sections(text: &str) -> Vec<Vec<(Vec<String>, Range<usize>)>> {
    let Ok(document) = Document::parse(text) else { return Vec::new() };
    let line_end = |from: usize| text[from..].find('\n').map_or(text.len(), |at| from + at + 1);
    let (mut sections, mut waiting) = (Vec::new(), vec![(Vec::<String>::new(), document.as_table())]);
    while let Some((path, table)) = waiting.pop() {
        let inner =
            table.iter().filter_map(|(name, item)| Some(([&path[..], &[name.into()]].concat(), item.as_table()?)));
        waiting.extend(inner);
        let mut start: usize = table.span().filter(|_| !path.is_empty()).map_or(0, |header| line_end(header.start));
        let lines = table.get_values().into_iter().filter(|_| !table.is_dotted()).filter_map(|(keys, value)| {
            let end: usize = line_end(value.span()?.end);
            let key = path.iter().cloned().chain(keys.iter().map(|key| key.get().to_owned()));
            Some((key.collect(), std::mem::replace(&mut start, end)..end))
        });
        sections.push(lines.collect());
    }
    sections
}

/// The bytes of `text`, with the line ends and the byte-order mark of the `old` file. A line that has not changed
/// keeps its bytes, even if they are not UTF-8.
pub fn encoded_like(text: &str, old: &[u8]) -> Vec<u8> {
    const MARK: &[u8] = b"\xef\xbb\xbf";
    let lines = old.strip_prefix(MARK).unwrap_or(old).split(|&byte| byte == b'\n');
    let lines = lines.map(|line| line.strip_suffix(b"\r").unwrap_or(line));
    let known: HashMap<_, &[u8]> = lines.map(|line| (String::from_utf8_lossy(line), line)).collect();
    let end: &[u8] = if old.windows(2).any(|pair| pair == b"\r\n") { b"\r\n" } else { b"\n" };
    let lines = text.lines().flat_map(|line| [known.get(line).copied().unwrap_or(line.as_bytes()), end]);
    old.starts_with(MARK).then_some(MARK).into_iter().chain(lines).flatten().copied().collect()
}

/// `meant` is all that `typed` says now, defaults included. `orphans` gets the comments that removed tables leave.
fn update_table(
    typed: &mut dyn TableLike,
    meant: &toml::Table,
    wanted: &toml::Table,
    orphans: &mut Vec<(isize, String)>,
) {
    for (key, old) in meant.iter().filter(|(key, _)| !wanted.contains_key(*key)) {
        if !old.is_table() {
            // A file, or a list.
            set(typed, key, old, &"none".into());
        } else if let Some(Item::Table(mut removed)) = typed.remove(key) {
            each_header(&mut removed, &mut |table| orphans.extend(table.position().zip(detached_comments(table))));
        }
    }
    for (key, new) in wanted.iter().filter(|(key, new)| meant.get(*key) != Some(new)) {
        let toml::Value::Table(new) = new else {
            set(typed, key, meant.get(key).unwrap_or(new), new);
            continue;
        };
        if !typed.contains_key(key) {
            let mut table: Table = Table::new();
            table.set_implicit(true);
            typed.insert(key, table.into());
        }
        let Some(item) = typed.get_mut(key) else { continue };
        let old: Option<&toml::Table> = meant.get(key).and_then(toml::Value::as_table);
        // A table is switched on by its header, unless it only lists others, as `objects` does.
        if old.is_none() && !write::lists_tables(new) {
            if let Some(table) = item.as_table_mut() {
                table.set_implicit(false);
                table.set_dotted(false);
            }
        } else if let Some(inner) = item.as_table_like_mut() {
            update_table(inner, old.unwrap_or(&toml::Table::new()), new, orphans);
        }
    }
}

fn set(typed: &mut dyn TableLike, key: &str, old: &toml::Value, new: &toml::Value) {
    match typed.get_mut(key).and_then(Item::as_value_mut) {
        Some(value) => replace(value, old, new),
        None => _ = typed.insert(key, spelled(new).into()),
    }
}

/// Keeps the spaces and comments around the value, and the items of a list that stay.
fn replace(typed: &mut toml_edit::Value, old: &toml::Value, new: &toml::Value) {
    if let (Some(items), Some(old), Some(new)) = (typed.as_array_mut(), old.as_array(), new.as_array())
        && [old.len(), new.len()] == [items.len(); 2]
    {
        let changed = items.iter_mut().zip(old.iter().zip(new)).filter(|(_, (old, new))| old != new);
        return changed.for_each(|(item, (old, new))| replace(item, old, new));
    }
    let decor: toml_edit::Decor = typed.decor().clone();
    *typed = spelled(new);
    *typed.decor_mut() = decor;
}

fn spelled(value: &toml::Value) -> toml_edit::Value {
    value.to_string().parse().expect("toml writes valid TOML")
}

fn each_header(table: &mut Table, visit: &mut dyn FnMut(&mut Table)) {
    if !table.is_implicit() && !table.is_dotted() {
        visit(table);
    }
    table.iter_mut().filter_map(|(_, item)| item.as_table_mut()).for_each(|inner| each_header(inner, visit));
}

fn lines_above(table: &Table) -> &str {
    table.decor().prefix().and_then(toml_edit::RawString::as_str).unwrap_or("\n")
}

/// Comments that a blank line parts from a header are about what went before.
fn detached_comments(table: &Table) -> Option<String> {
    let above: String = lines_above(table).replace('\r', "");
    above.rsplit_once("\n\n").map(|(comments, _)| format!("{comments}\n"))
}

/// Puts comments above the first header after `position`, or else at the end.
fn put_back(document: &mut DocumentMut, position: isize, comments: &str) {
    let mut later: Vec<isize> = Vec::new();
    each_header(document, &mut |table| later.extend(table.position().filter(|other| *other > position)));
    match later.into_iter().min() {
        Some(next) => each_header(document, &mut |table| {
            if table.position() == Some(next) {
                let above: String = format!("{comments}{}", lines_above(table));
                table.decor_mut().set_prefix(above);
            }
        }),
        None => {
            let end: String = format!("{comments}{}", document.trailing().as_str().unwrap_or(""));
            document.set_trailing(end);
        }
    }
}
