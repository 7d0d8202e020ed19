//! From settings to TOML.

use toml::Value;

use super::camera_path::PathKey;
use super::declare::{Slot, Table};
use super::paths::{self, Home};
use super::read::VERSION;
use super::settings::Settings;
use super::values::Source;

/// Every key, so that the file keeps its meaning even if a default changes.
pub fn document(settings: &Settings, home: Option<&Home>) -> toml::Table {
    let mut document = toml::Table::from_iter([("version".to_owned(), VERSION.into())]);
    document.extend(table(&mut settings.clone(), home));
    document
}

/// Whether it has no keys of its own, as `objects` has none.
pub fn lists_tables(table: &toml::Table) -> bool {
    table.values().all(Value::is_table)
}

fn table(table: &mut dyn Table, home: Option<&Home>) -> toml::Table {
    let fields = table.fields().into_iter();
    fields.filter_map(|field| Some((field.name.to_owned(), value(field.slot, home)?))).collect()
}

/// `None` where leaving the key out says it best.
pub fn value(slot: Slot<'_>, home: Option<&Home>) -> Option<Value> {
    Some(match slot {
        Slot::Switch(switch) => (*switch).into(),
        Slot::Whole(whole, _) => (*whole).into(),
        Slot::Number(value, _) => number(*value),
        Slot::NumberOrAuto(value, _) => value.map_or("auto".into(), number),
        Slot::Vector(vector, _) => numbers(vector),
        Slot::PointOrAuto(point, _) => point.map_or("auto".into(), |point| numbers(&point)),
        Slot::Arrows(arrows, _) if arrows.is_empty() => return None,
        Slot::Arrows(arrows, _) => Value::Array(arrows.iter().map(|arrow| numbers(arrow)).collect()),
        Slot::Scale(scale, _) if scale.0 == [scale.0[0]; 3] => number(scale.0[0]),
        Slot::Scale(scale, _) => numbers(&scale.0),
        Slot::Color(color) => color.to_string().into(),
        Slot::ColorOrNone(color) => color.as_ref()?.to_string().into(),
        Slot::Name(name) => name.as_str().into(),
        Slot::Path(keys) if keys.is_empty() => return None,
        Slot::Path(keys) => Value::Array(keys.iter().map(path_key).collect()),
        Slot::Choice(choice) => choice.word().into(),
        Slot::File(file) => paths::written(file.as_ref()?, home).into(),
        Slot::Source(Source::None, _) => "none".into(),
        Slot::Source(Source::Generated(name), _) => (*name).into(),
        Slot::Source(Source::File(file), _) => paths::written(file, home).into(),
        Slot::Table(inner) => table(inner, home).into(),
        Slot::Optional(optional) => table(optional.present()?, home).into(),
        Slot::Named(named) => {
            let entries = named.entries().into_iter();
            let tables: toml::Table =
                entries.map(|(name, entry)| (name.to_owned(), table(entry, home).into())).collect();
            (!tables.is_empty()).then_some(tables)?.into()
        }
    })
}

fn path_key(&PathKey { time, position, target, fov }: &PathKey) -> Value {
    let [position, target] = [position, target].map(|point| point.map(|point| numbers(&point)));
    let all = [("time", Some(number(time))), ("position", position), ("target", target), ("fov", fov.map(number))];
    all.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect::<toml::Table>().into()
}

/// Through its shortest decimal form, so that 0.3 is not written 0.30000001192092896.
fn number(value: f32) -> Value {
    value.to_string().parse().unwrap_or(f64::from(value)).into()
}

fn numbers(values: &[f32]) -> Value {
    Value::Array(values.iter().copied().map(number).collect())
}
