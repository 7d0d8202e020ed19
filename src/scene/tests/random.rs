//! Seeded properties, over scenes made from the declaration so that new keys are covered too.

use std::path::{Path, PathBuf};

use fastrand::Rng;

use super::{folder, put};
use crate::scene::camera_path::PathKey;
use crate::scene::declare::{Range, Slot, Table};
use crate::scene::values::Color;
use crate::scene::{PRESETS, Scene, Settings, Source};

const NAMES: &[&str] = &["center", "floor", "a.b", "two words", "\"quoted\"", "湖", "", "1", "enabled", "x]\n[y"];
const FILES: &[&str] = &["a.png", "tiles", "none", "deep/er/b c.obj", "it's \"é\" #1.png", "1.5", "../outside.raw"];
const SPLICES: &[&str] = &[
    "nan",
    "-inf",
    "1e999",
    "-0",
    "99999999999999999999",
    "0x7f",
    "[",
    "]",
    "{",
    "\"",
    "\\",
    ".",
    "=",
    "\n",
    "\r",
    "é",
];

fn random_scene(rng: &mut Rng, folder: &Path) -> Scene {
    let mut settings = Settings::default();
    fill(&mut settings, rng, folder);
    Scene { settings }
}

fn fill(table: &mut dyn Table, rng: &mut Rng, folder: &Path) {
    for field in table.fields() {
        match field.slot {
            Slot::Switch(switch) => *switch = rng.bool(),
            Slot::Whole(whole, range) => *whole = rng.u32(range.min as u32..=range.max as u32),
            Slot::Number(value, range) => *value = number(rng, range),
            Slot::NumberOrAuto(value, range) => *value = rng.bool().then(|| number(rng, range)),
            Slot::Vector(vector, range) => vector.fill_with(|| number(rng, range)),
            Slot::PointOrAuto(point, range) => *point = rng.bool().then(|| [(); 2].map(|()| number(rng, range))),
            Slot::Arrows(arrows, range) => arrows.resize_with(rng.usize(..3), || [(); 4].map(|()| number(rng, range))),
            Slot::Scale(scale, range) if rng.bool() => scale.0.fill(number(rng, range)),
            Slot::Scale(scale, range) => scale.0.fill_with(|| number(rng, range)),
            Slot::Color(color) => *color = Color::hex(rng.u32(..)),
            Slot::ColorOrNone(color) => *color = rng.bool().then(|| Color::hex(rng.u32(..))),
            Slot::Name(name) => *name = (*rng.choice(NAMES).unwrap()).to_owned(),
            Slot::Path(keys) => keys.extend((0..rng.u8(..3)).map(|time| PathKey {
                time: time.into(),
                position: rng.bool().then(|| [rng.f32(); 3]),
                target: rng.bool().then(|| [-rng.f32(); 3]),
                fov: rng.bool().then_some(30.0),
            })),
            Slot::Choice(choice) => choice.choose(rng.usize(..choice.words().len())),
            Slot::File(slot) => *slot = rng.bool().then(|| file(rng, folder)),
            Slot::Source(source, generated) => {
                *source = match rng.u8(..3) {
                    0 => Source::None,
                    1 => Source::Generated(rng.choice(generated).unwrap()),
                    _ => Source::File(file(rng, folder)),
                }
            }
            Slot::Table(inner) => fill(inner, rng, folder),
            Slot::Optional(optional) if rng.bool() => fill(optional.insert(), rng, folder),
            Slot::Optional(_) => {}
            Slot::Named(named) => {
                for _ in 0..rng.u8(..4) {
                    fill(named.insert(rng.choice(NAMES).unwrap()), rng, folder);
                }
            }
        }
    }
}

/// An end of the range, a number of any magnitude, or an ordinary one.
fn number(rng: &mut Rng, Range { min, max }: Range) -> f32 {
    let (min, max, any) = (min as f32, max as f32, f32::from_bits(rng.u32(..)));
    match rng.u8(..8) {
        0 => min,
        1 => max,
        _ if (min..=max).contains(&any) => any,
        _ => (min + rng.f32() * (max - min)).min(max),
    }
}

fn file(rng: &mut Rng, folder: &Path) -> PathBuf {
    crate::scene::paths::resolve(folder, rng.choice(FILES).unwrap())
}

#[test]
fn any_valid_scene_survives_saving_and_loading() {
    let (_keep, folder) = folder();
    for seed in 0..300 {
        let scene = random_scene(&mut Rng::with_seed(seed), &folder);
        let file = folder.join(format!("{seed}.toml"));
        scene.save(&file).unwrap();
        assert_eq!(Scene::open(&file).as_ref(), Ok(&scene), "seed {seed}");
        assert_eq!(Scene::from_toml(&scene.to_toml()), Ok(scene), "seed {seed}");
    }
}

fn mutate(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let start = rng.usize(..=bytes.len());
    let span = start..(start + rng.usize(..12)).min(bytes.len());
    let replacement = match rng.u8(..5) {
        0 => Vec::new(),
        1 => vec![rng.u8(..)],
        2 => bytes[span.clone()].repeat(rng.usize(2..400)),
        3 => bytes[rng.usize(..=start)..start].to_vec(),
        _ => rng.choice(SPLICES).unwrap().as_bytes().to_vec(),
    };
    bytes.splice(span, replacement);
}

#[test]
fn a_damaged_file_gives_a_valid_scene_or_an_error_with_its_line() {
    let (_keep, folder) = folder();
    let [mut opened, mut refused] = [0; 2];
    for seed in 0..3000 {
        let rng = &mut Rng::with_seed(seed);
        let text =
            if rng.bool() { rng.choice(PRESETS).unwrap().1.into() } else { random_scene(rng, &folder).to_toml() };
        let mut bytes = text.into_bytes();
        (0..rng.u8(1..4)).for_each(|_| mutate(&mut bytes, rng));
        let file = put(&folder, "damaged.toml", &bytes);
        match Scene::open(&file) {
            Ok(scene) => {
                assert_eq!(Scene::from_toml(&scene.to_toml()), Ok(scene), "seed {seed}");
                opened += 1;
            }
            Err(error) => {
                let message = error.to_string();
                let place = message.strip_prefix(file.to_str().unwrap()).and_then(|rest| rest.split(':').nth(1));
                let lines = 1..=bytes.split(|&byte| byte == b'\n').count();
                assert!(
                    place.and_then(|line| line.parse().ok()).is_some_and(|line| lines.contains(&line)),
                    "{message}"
                );
                refused += 1;
            }
        }
    }
    assert!(opened > 50 && refused > 50, "{opened} opened and {refused} refused");
}
