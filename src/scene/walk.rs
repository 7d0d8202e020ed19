//! Walking over every setting of a scene.

use super::declare::{Field, Range, Slot, Table};
use super::settings::PLACE;

/// Calls `visit` with the dotted key and the field of each value under `table`, whose own key is `parent`.
pub fn each_setting(table: &mut dyn Table, parent: &str, visit: &mut dyn FnMut(String, Field<'_>)) {
    for field in table.fields() {
        let key = key_of(parent, field.name);
        match field.slot {
            Slot::Table(inner) => each_setting(inner, &key, visit),
            Slot::Optional(optional) => optional.present().into_iter().for_each(|it| each_setting(it, &key, visit)),
            Slot::Named(named) => {
                for (name, entry) in named.entries() {
                    each_setting(entry, &key_of(&key, name), visit);
                }
            }
            _ => visit(key, field),
        }
    }
}

/// Brings every number into its declared range, so that the scene opens again once saved.
pub fn keep_in_range(table: &mut dyn Table) {
    // Unlike `clamp`, this also mends a NaN.
    let bound = |value: &mut f32, Range { min, max }| *value = value.max(min as f32).min(max as f32);
    each_setting(table, "", &mut |_, field| match field.slot {
        Slot::Whole(value, Range { min, max }) => *value = (*value).clamp(min as u32, max as u32),
        Slot::Number(value, range) | Slot::NumberOrAuto(Some(value), range) => bound(value, range),
        Slot::Vector(values, range) => values.iter_mut().for_each(|value| bound(value, range)),
        Slot::PointOrAuto(point, range) => point.iter_mut().flatten().for_each(|value| bound(value, range)),
        Slot::Arrows(arrows, range) => arrows.iter_mut().flatten().for_each(|value| bound(value, range)),
        Slot::Path(keys) => {
            let points = keys.iter_mut().flat_map(|key| [&mut key.position, &mut key.target]);
            points.flatten().flatten().for_each(|value| bound(value, PLACE));
        }
        Slot::Scale(scale, range) => scale.0.iter_mut().for_each(|value| bound(value, range)),
        _ => {}
    });
}

/// The dotted key of `name` inside the table at `parent`, quoted where TOML needs it.
pub fn key_of(parent: &str, name: &str) -> String {
    let is_bare =
        !name.is_empty() && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter));
    let name = if is_bare { name.to_owned() } else { toml::Value::from(name).to_string() };
    if parent.is_empty() { name } else { format!("{parent}.{name}") }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::{Scene, Settings};

    fn scene(tables: &str) -> Settings {
        Scene::from_toml(&format!("version = 1\n{tables}")).unwrap().settings
    }

    #[test]
    fn a_scene_kept_in_range_opens_again() {
        let mut settings = scene("[objects.a]\n[photo.water]");
        settings.camera.position = [f32::NAN, f32::INFINITY, -1e9];
        settings.objects.entry("a").alpha = 1.5;
        settings.photo.switch_on().water.switch_on().waterline = Some(-0.2);
        settings.render.samples = 0;
        keep_in_range(&mut settings);
        let scene = Scene { settings };
        assert_eq!(Scene::from_toml(&scene.to_toml()), Ok(scene));
    }

    #[test]
    fn a_key_reaches_an_object_whatever_its_name() {
        let mut scene = scene("[objects.'v1.2 \"new\"']");
        scene.set(&key_of(&key_of("objects", "v1.2 \"new\""), "alpha"), "0.5").unwrap();
        assert_eq!((scene.objects.0.len(), scene.objects.0[0].1.alpha), (1, 0.5));
    }
}
