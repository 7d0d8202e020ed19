//! Damaged copies of the files in `tests/inputs` give something drawable, or an error that names them.
//! `MUTATIONS=100` makes a hundred times as many.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs};

use fastrand::Rng;
use serde_json::{Value, json};

use super::{Folder, MAX_SIDE, assert_drawable, input};
use crate::assets::Report;
use crate::assets::load::{file_kind, load_heightmap, load_model, load_picture};
use crate::error::Result;
use crate::scene::{ByteOrder, RawDepth, RawLayout};

const WORDS: &str = "0|-0|-1|+|-|.|,|/|//|\\|#| |\t|\n|\r|\\\n|\0|\u{feff}|\u{a0}|\u{2028}|%|\"|..|nan|inf|1e29|1e308|1e-320|\
    4294967295|99999999999999999999|1.#IND|\nv |\nvt |\nvn |\nf |\nf 1 1 1|\nf 1/1 2//1 -1|\nl |\ns |\ng|\nusemtl |\
    \nmtllib |\nnewmtl |\n#MRGB |\nKe |\nKd |\nd |\nTr |\nNs |\nmap_Kd |\nmap_d clay.png|\nbump clay.png| -s | -o | -bm ";

fn times() -> u64 {
    env::var("MUTATIONS").map_or(1, |times| times.parse().unwrap())
}

fn samples(extensions: &[&str]) -> Vec<Vec<u8>> {
    let entries = |folder: PathBuf| folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = entries(input("")).flat_map(entries).collect();
    files.retain(|file| file.extension().is_some_and(|own| extensions.iter().any(|extension| own == *extension)));
    files.sort();
    files.iter().map(|file| fs::read(file).unwrap()).collect()
}

fn mutate(bytes: &mut Vec<u8>, random: &mut Rng) {
    let start = random.usize(..=bytes.len());
    let span = start..(start + random.usize(..12)).min(bytes.len());
    let words: Vec<_> = WORDS.split('|').collect();
    let word = random.choice(words).unwrap().bytes();
    match random.u8(..12) {
        0 => bytes.truncate(start),
        1 => drop(bytes.drain(span)),
        2 => bytes.extend_from_within(start..),
        3..6 => bytes[span].iter_mut().take(2).for_each(|byte| *byte = random.u8(..)),
        6..8 => bytes[span].iter_mut().filter(|byte| byte.is_ascii_digit()).for_each(|byte| *byte = random.u8(48..58)),
        8 => drop(bytes.splice(span, word)),
        _ => drop(bytes.splice(start..start, word)),
    }
}

/// Writes mutants to `file`, and has `load` read and check each. Returns the share that was accepted.
fn run(file: &Path, extensions: &[&str], rounds: u64, load: impl Fn(&mut Rng) -> Result<()>) -> f64 {
    let rounds = rounds * times();
    let (samples, mut accepted) = (samples(extensions), 0.0);
    for seed in 0..rounds {
        let mut random = Rng::with_seed(seed);
        let mut bytes = random.choice(&samples).unwrap().clone();
        (0..random.u8(1..5)).for_each(|_| mutate(&mut bytes, &mut random));
        fs::write(file, bytes).unwrap();
        println!("seed {seed}");
        match load(&mut random) {
            Ok(()) => accepted += 1.0,
            Err(error) => assert!(error.to_string().starts_with(file.to_str().unwrap()), "{error}"),
        }
    }
    accepted / rounds as f64
}

fn textured_model() -> (Folder, [PathBuf; 3]) {
    let folder = Folder::new();
    let copy = |name: &str| folder.put(name, fs::read(input("plain_textured").join(name)).unwrap());
    let files = ["model.obj", "model.mtl", "clay.png"].map(copy);
    (folder, files)
}

fn check_model(file: &Path) -> Result<()> {
    load_model(file, &Default::default(), MAX_SIDE, &Report::default()).map(|model| assert_drawable(&model))
}

fn check_heightmap(file: &Path, layout: &RawLayout) -> Result<()> {
    let map = load_heightmap(file, layout, &Report::default())?;
    assert!(map.width.min(map.height) >= 2 && map.samples.len() == map.width * map.height);
    assert!(map.samples.iter().all(|sample| (0.0..=1.0).contains(sample)) && map.step.is_finite());
    Ok(())
}

#[test]
fn obj() {
    let (_folder, [model, ..]) = textured_model();
    assert!(run(&model, &["obj"], 3000, |_| check_model(&model)) > 0.2);
}

#[test]
fn no_mtl_keeps_its_model_from_showing() {
    let (_folder, [model, library, _]) = textured_model();
    assert_eq!(run(&library, &["mtl"], 1500, |_| check_model(&model)), 1.0);
}

#[test]
fn other_models() {
    let folder = Folder::new();
    for extension in ["stl", "ply", "gltf", "glb"] {
        let file = folder.put(&format!("model.{extension}"), "");
        assert!(run(&file, &[extension], 2000, |_| check_model(&file)) > 0.01);
    }
}

/// Changing bytes mostly breaks the JSON, so these changes are to its values, and to the compressed data after it.
#[test]
fn glb_that_still_parses() {
    fn change(tree: &mut Value, random: &mut Rng) {
        let numbers = [0.0, 1.0, 2.0, 3.0, 5.0, 6.0, 255.0, -1.0, 0.5, 5121.0, 5125.0, 4e9, 1e30, 1e300];
        match tree {
            Value::Array(items) => items.iter_mut().for_each(|item| change(item, random)),
            Value::Object(members) => members.values_mut().for_each(|member| change(member, random)),
            _ if random.u8(..100) == 0 => *tree = Value::Null,
            Value::Number(_) if random.u8(..30) == 0 => *tree = random.choice(numbers).into(),
            _ => {}
        }
    }
    let (folder, samples, mut accepted) = (Folder::new(), samples(&["glb"]), 0);
    for seed in 0..3000 * times() {
        let mut random = Rng::with_seed(seed);
        let whole = random.choice(&samples).unwrap();
        let (json, rest) = whole[20..].split_at(u32::from_le_bytes(whole[12..16].try_into().unwrap()) as usize);
        let (mut tree, mut rest): (Value, Vec<u8>) = (serde_json::from_slice(json).unwrap(), rest.to_vec());
        if random.bool() {
            change(&mut tree, &mut random);
        } else {
            (0..3).for_each(|_| *random.choice(&mut rest[8..]).unwrap() = random.u8(..));
        }
        let json = tree.to_string();
        let bytes = [&whole[..12], &(json.len() as u32).to_le_bytes(), b"JSON", json.as_bytes(), &rest].concat();
        println!("seed {seed}");
        accepted += u64::from(check_model(&folder.put("model.glb", bytes)).is_ok());
    }
    assert!(accepted > 600 * times());
}

#[test]
fn raw() {
    let folder = Folder::new();
    for name in ["land.raw", "land.r16", "land.r32"] {
        let file = folder.put(name, "");
        let accepted = run(&file, &["raw", "r16", "r32"], 300, |random| {
            let depths = [RawDepth::Auto, RawDepth::U8, RawDepth::U16, RawDepth::I16, RawDepth::F32];
            let stated = RawLayout {
                width: random.choice([0, 1, 2, 33, 65, 16385]).unwrap(),
                height: random.choice([0, 0, 0, 1, 33, 16385]).unwrap(),
                depth: random.choice(depths).unwrap(),
                byte_order: random.choice([ByteOrder::Auto, ByteOrder::Little, ByteOrder::Big]).unwrap(),
                channels: random.u32(1..=4),
            };
            check_heightmap(&file, &stated).or(check_heightmap(&file, &RawLayout::default()))
        });
        assert!(accepted > 0.02);
    }
}

#[test]
fn pictures() {
    let folder = Folder::new();
    let file = folder.put("picture.png", "");
    let accepted = run(&file, &["png", "jpg", "tif", "exr", "asc"], 1000, |_| {
        file_kind(&file);
        let picture = load_picture(&file, 40, &Report::default());
        let picture = picture.map(|picture| assert!((1..=40).contains(&picture.width().max(picture.height()))));
        picture.or(check_heightmap(&file, &RawLayout::default()))
    });
    assert!(accepted > 0.05);
}

/// Counts grow and indices go astray, with and without the data behind them.
#[test]
fn gltf_with_other_counts_and_indices_ends_soon() {
    const NUMBERS: [u64; 9] = [0, 1, 2, 7, 65_535, 3_000_000, 59_999_997, 4_294_967_295, 1 << 62];
    let (folder, sample) = (Folder::new(), fs::read(input("pyramid/embedded.gltf")).unwrap());
    let (mut accepted, mut slowest) = (0, Duration::ZERO);
    for seed in 0..1000 * times() {
        let (mut random, mut tree): (Rng, Value) = (Rng::with_seed(seed), serde_json::from_slice(&sample).unwrap());
        let accessors = tree["accessors"].as_array().unwrap().len();
        for _ in 0..random.u8(1..4) {
            let (number, index) = (random.choice(NUMBERS).unwrap(), random.usize(..accessors));
            match random.u8(..7) {
                0 | 1 => tree["accessors"][index]["count"] = number.into(),
                2 => tree["accessors"][index]["bufferView"] = Value::Null,
                3 => tree["accessors"][index]["byteOffset"] = number.into(),
                4 => {
                    tree["meshes"][0]["primitives"][0]["indices"] =
                        random.choice([json!(index), json!(number), Value::Null]).unwrap()
                }
                5 => {
                    tree["nodes"][0]["extensions"] =
                        json!({ "EXT_mesh_gpu_instancing": { "attributes": { "SCALE": index } } })
                }
                _ => {
                    tree["meshes"][0]["primitives"][0]["targets"] = vec![json!({ "POSITION": index }); 200].into();
                    tree["meshes"][0]["weights"] = vec![0.5; 200].into();
                }
            }
        }
        println!("seed {seed}");
        let start = Instant::now();
        accepted += u64::from(check_model(&folder.put("model.gltf", tree.to_string())).is_ok());
        slowest = slowest.max(start.elapsed());
    }
    assert!(accepted > 50 * times() && slowest < Duration::from_secs(5), "{accepted}, {slowest:?}");
}
