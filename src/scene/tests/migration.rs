//! Scenes that people have saved must keep opening, and mean the same. The files that stand for them are frozen.

use image::{Rgba, RgbaImage};
use toml::Value;

use super::{folder, put};
use crate::scene::Scene;

fn assert_kept(frozen: &Value, now: &Value) {
    match frozen.as_table() {
        Some(table) => table.iter().for_each(|(key, value)| assert_kept(value, &now[key])),
        None => assert_eq!(frozen, now),
    }
}

#[test]
fn a_saved_scene_opens_whole() {
    for frozen in [include_str!("version-1.toml"), include_str!("release-2.toml")] {
        let (_keep, folder) = folder();
        Scene::open(put(&folder, "old.toml", frozen)).unwrap().save(folder.join("new.toml")).unwrap();
        let saved = std::fs::read_to_string(folder.join("new.toml")).unwrap();
        let [frozen, saved] = [frozen.replace("find_shore = true\n", ""), saved].map(|text| text.parse().unwrap());
        assert_kept(&Value::Table(frozen), &Value::Table(saved));
    }
}

#[test]
fn find_shore_becomes_the_waterline_that_it_stood_for() {
    let (_keep, folder) = folder();
    for (name, alpha) in [("opaque.png", 255), ("holed.png", 0)] {
        RgbaImage::from_pixel(2, 2, Rgba([9, 9, 9, alpha])).save(folder.join(name)).unwrap();
    }
    for (image, keys, waterline) in [
        ("opaque.png", "find_shore = true", None),
        ("opaque.png", "find_shore = false, waterline = 'auto'", Some(0.5)),
        ("city", "find_shore = false", Some(0.5)),
        ("opaque.png", "find_shore = false, waterline = 0.7", Some(0.7)),
        ("opaque.png", "find_shore = false, source = 'photo'", None),
        ("opaque.png", "find_shore = false, mask = 'mask.png'", None),
        ("opaque.png", "find_shore = false, hints = 'hints.png'", None),
        ("holed.png", "find_shore = false", None),
        ("lake", "find_shore = false", None),
    ] {
        let text = format!("version = 1\nphoto.image = '{image}'\nphoto.water = {{ {keys} }}");
        let scene = Scene::open(put(&folder, "old.toml", text)).unwrap();
        assert_eq!(scene.settings.photo_water().unwrap().waterline, waterline, "{image}, {keys}");
        assert!(!scene.to_toml().contains("find_shore"));
    }
}
