//! Every value in `tests/inputs/expected.json`. A key that no test knows is a failure.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use image::RgbaImage;
use nalgebra_glm::Vec3;
use serde_json::Value;

use super::{MAX_SIDE, assert_drawable, assert_near, facing, input, quiet, reported, triangles};
use crate::assets::Report;
use crate::assets::heightmap::Heightmap;
use crate::assets::load::heights::read_grid;
use crate::assets::load::model::Model;
use crate::assets::load::{load_heightmap, load_mask, load_model, load_picture};
use crate::error::Result;
use crate::scene::RawLayout;

/// Of the files that may be refused, those that are.
const UNREAD: [&str; 2] = ["tiff_palette", "tiff_jpeg_ycbcr"];

fn numbers(value: &Value) -> Vec<f64> {
    match value {
        Value::Array(items) => items.iter().flat_map(numbers).collect(),
        _ => vec![value.as_f64().unwrap()],
    }
}

/// Loads each file of a kind, and passes each of its values to `check`.
fn run<T>(kind: &str, count: usize, load: fn(&Path, &Report) -> Result<T>, check: fn(&T, &Path, &str, &Value)) {
    let cases: Vec<Value> = serde_json::from_slice(&fs::read(input("expected.json")).unwrap()).unwrap();
    let cases: Vec<_> = cases.iter().filter(|case| case["kind"] == kind).collect();
    assert_eq!(cases.len(), count);
    for case in cases {
        let [name, file, expect] = ["case", "file", "expect"].map(|key| case[key].as_str().unwrap());
        println!("{name}: {}", case["why"]);
        let file = input(file);
        let (loaded, warnings) = reported(|report| load(&file, report));
        let loaded = if expect == "error" || (expect == "either" && UNREAD.contains(&name)) {
            let message = loaded.err().expect("it should be refused").to_string();
            assert!(message.starts_with(file.to_str().unwrap()), "{message}");
            let Some(size) = case["check"].get("with_size").map(numbers) else { continue };
            let layout = RawLayout { width: size[0] as u32, height: size[1] as u32, ..RawLayout::default() };
            let sized = quiet(reported(|report| load_heightmap(&file, &layout, report)));
            for (key, wanted) in case["check"].as_object().unwrap() {
                check_heightmap(&sized, &file, key, wanted);
            }
            continue;
        } else {
            loaded.unwrap()
        };
        // What is read although it might have been refused involves a guess or a loss.
        assert_eq!(warnings.len(), usize::from(expect != "ok"), "{warnings:?}");
        let checks = case["check"].as_object().into_iter().flatten();
        for (key, wanted) in case.as_object().unwrap().iter().chain(checks) {
            if !["case", "file", "kind", "expect", "why", "check"].contains(&key.as_str()) {
                println!("  {key}");
                check(&loaded, &file, key, wanted);
            }
        }
    }
}

#[test]
fn models() {
    run(
        "model",
        57,
        |file, report| load_model(file, &Default::default(), MAX_SIDE, report).inspect(assert_drawable),
        check_model,
    );
}

#[test]
fn pictures() {
    run("image", 19, |file, report| load_picture(file, MAX_SIDE, report), check_picture);
}

#[test]
fn heightmaps() {
    run("heightmap", 16, |file, report| load_heightmap(file, &RawLayout::default(), report), check_heightmap);
}

fn check_model(model: &Model, file: &Path, key: &str, wanted: &Value) {
    let material = &model.mesh.parts[0].material;
    let mut corners = triangles(&model.mesh).flatten();
    match key {
        "triangles" => assert_eq!(*wanted, model.triangles),
        "textures" => assert_eq!(*wanted, model.textures),
        "area" => assert_near(&[model.area], &numbers(wanted), 1e-5),
        "bbox" => assert_near(model.bbox.as_flattened(), &numbers(wanted), 1e-6),
        "diffuse" => assert_near(&material.diffuse, &numbers(wanted), 1e-6),
        "opacity" => assert_near(&[material.opacity], &numbers(wanted), 1e-6),
        "uv_scale" => assert_near(&material.texture.as_ref().unwrap().scale, &numbers(wanted), 0.0),
        "uv_offset" => assert_near(&material.texture.as_ref().unwrap().offset, &numbers(wanted), 0.0),
        "vertex_colors" => assert_eq!(*wanted, corners.any(|vertex| vertex.color != [255; 4])),
        "vertex_color" => corners.for_each(|vertex| {
            assert_near(&vertex.color.map(|byte| f64::from(byte) / 255.0)[..3], &numbers(wanted), 0.002);
        }),
        "normals" if wanted == "flat" => triangles(&model.mesh).for_each(|triangle| {
            assert!(triangle.iter().all(|vertex| Vec3::from(vertex.normal).dot(&facing(&triangle)) > 0.9999));
        }),
        "distinct_normals" => {
            let normals = corners.map(|vertex| vertex.normal.map(|value| (value * 1000.0).round() as i32));
            assert_eq!(*wanted, normals.collect::<HashSet<_>>().len());
        }
        "uv_on_face" => check_face(model, file, wanted),
        _ => panic!("nothing checks {key}"),
    }
}

/// `wanted` numbers a face's vertices as the file does, and gives the texture coordinates of each.
fn check_face(model: &Model, file: &Path, wanted: &Value) {
    let text = fs::read_to_string(file).unwrap();
    let parse = |line: &str| Vec3::from_iterator(line.split(' ').map(|word| word.parse().unwrap()));
    let points: Vec<_> = text.lines().filter_map(|line| line.strip_prefix("v ")).map(parse).collect();
    let [low, high] = model.bbox.map(|corner| Vec3::from(corner.map(|value| value as f32)));
    let fitted = |number: &f64| (2.0 * points[*number as usize - 1] - low - high) / (high - low).max();
    let face: Vec<_> = numbers(&wanted["face"]).iter().map(fitted).collect();

    let mut found = 0;
    for triangle in triangles(&model.mesh) {
        let places = triangle.map(|vertex| face.iter().position(|point| *point == Vec3::from(vertex.position)));
        if let [Some(a), Some(b), Some(c)] = places {
            found += 1;
            for (vertex, place) in triangle.iter().zip([a, b, c]) {
                assert_near(&vertex.uv, &numbers(&wanted["uv"][place]), 0.0);
            }
        }
    }
    assert_eq!(found, face.len() - 2);
}

fn check_picture(picture: &RgbaImage, file: &Path, key: &str, wanted: &Value) {
    match key {
        "width" => assert_eq!(*wanted, picture.width()),
        "height" => assert_eq!(*wanted, picture.height()),
        "pixels" => wanted.as_array().unwrap().iter().for_each(|pixel| {
            let place = numbers(&pixel["xy"]);
            assert_near(&picture.get_pixel(place[0] as u32, place[1] as u32).0, &numbers(&pixel["rgba"]), 3.0);
        }),
        "filtered_red_max" => {
            // At an odd width, one pixel straddles the edge.
            let small = load_picture(file, 7, &Report::default()).unwrap();
            assert!(small.pixels().any(|pixel| (1..255).contains(&pixel[3])));
            assert_eq!(*wanted, small.pixels().filter(|pixel| pixel[3] > 0).map(|pixel| pixel[0]).max().unwrap());
        }
        "mask_coverage" => {
            let mask = quiet(reported(|report| load_mask(file, None, MAX_SIDE, report)));
            let sum: f64 = mask.iter().map(|&share| f64::from(share) / 255.0).sum();
            assert_eq!(*wanted, sum / mask.len() as f64);
        }
        _ => panic!("nothing checks {key}"),
    }
}

fn check_heightmap(map: &Heightmap, file: &Path, key: &str, wanted: &Value) {
    let samples = || map.samples.iter().map(|&sample| f64::from(sample));
    let grid = || read_grid(file, &RawLayout::default(), &Report::default()).unwrap();
    match key {
        "width" => assert_eq!(*wanted, map.width),
        "height" => assert_eq!(*wanted, map.height),
        "with_size" => assert_eq!(numbers(wanted), [map.width as f64, map.height as f64]),
        "min" => assert_near(&[samples().fold(f64::MAX, f64::min)], &numbers(wanted), 2e-6),
        "max" => assert_near(&[samples().fold(f64::MIN, f64::max)], &numbers(wanted), 2e-6),
        "first_sample" => assert_near(&map.samples[..1], &numbers(wanted), 2e-6),
        "levels" => assert_eq!(*wanted, samples().map(f64::to_bits).collect::<HashSet<_>>().len()),
        "source_range" => assert_near(&grid().range().unwrap(), &numbers(wanted), 1e-3),
        "mean" => {
            let known = samples().zip(grid().values).filter(|(_, source)| !source.is_nan());
            let known: Vec<_> = known.map(|(sample, _)| sample).collect();
            assert_near(&[known.iter().sum::<f64>() / known.len() as f64], &numbers(wanted), 2e-6);
        }
        _ => panic!("nothing checks {key}"),
    }
}
