//! Pictures against answers from outside: Mitsuba 3 (`raytrace.py`), and the photo-water formula on the CPU.

use std::path::Path;

use image::RgbImage;
use mirrorpool::{Renderer, Scene};

const TOLERANCE: u8 = 6;

/// The percentage of pixels that agree, inside the reflection and elsewhere.
fn score(name: &str, time: f64, changes: &[(&str, &str)]) -> [f64; 2] {
    let file = |kind: &str| Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/reference/{name}.{kind}"));
    let mut scene = Scene::open(file("toml")).unwrap();
    for (key, value) in changes {
        scene.set(key, value).unwrap();
    }
    let truth = image::open(file("png")).unwrap().into_rgb8();
    let mask = image::open(file("mask.png")).unwrap().into_luma8();
    let picture = Renderer::new().unwrap().render(&scene, time, truth.width(), truth.height()).unwrap();

    let score = [true, false].map(|inside| {
        let judged: Vec<_> = picture.enumerate_pixels().filter(|(x, y, _)| (mask[(*x, *y)][0] > 0) == inside).collect();
        let agreeing = judged.iter().filter(|(x, y, seen)| (0..3).all(|c| agrees(&truth, *x, *y, c, seen[c])));
        100.0 * agreeing.count() as f64 / judged.len() as f64
    });
    println!("{name} {changes:?}: reflection {:.2}%, elsewhere {:.2}%", score[0], score[1]);
    score
}

/// Comparing with the range over a pixel's neighbours forgives anti-aliasing and tessellation.
fn agrees(truth: &RgbImage, x: u32, y: u32, channel: usize, seen: u8) -> bool {
    let around = |at: u32, side: u32| at.saturating_sub(1)..(at + 2).min(side);
    let values =
        || around(y, truth.height()).flat_map(|y| around(x, truth.width()).map(move |x| truth[(x, y)][channel]));
    values().any(|value| value.saturating_sub(TOLERANCE) <= seen)
        && values().any(|value| seen <= value.saturating_add(TOLERANCE))
}

fn reaches(score: [f64; 2], required: [f64; 2]) -> bool {
    score[0] >= required[0] && score[1] >= required[1]
}

const PLAIN: [f64; 2] = [99.5, 99.9];
const NESTED: [f64; 2] = [99.9, 99.9];
const PARALLAX: [f64; 2] = [92.0, 98.0];

#[test]
fn a_floor_and_a_tilted_mirror_need_both_the_stencil_and_the_clip_plane() {
    for (name, mirror) in [("floor", "floor"), ("tilted", "wall")] {
        assert!(reaches(score(name, 0.0, &[]), PLAIN));
        for switch in ["stencil", "clip"] {
            assert!(!reaches(score(name, 0.0, &[(&format!("mirrors.{mirror}.{switch}"), "false")]), PLAIN));
        }
    }
}

#[test]
fn chrome_shows_far_objects() {
    assert!(reaches(score("chrome-far", 0.0, &[]), PLAIN));
    assert!(!reaches(score("chrome-far", 0.0, &[("objects.center.shading", "sphere-map")]), PLAIN));
}

#[test]
fn calm_water_follows_fresnel() {
    assert!(reaches(score("calm-water", 0.0, &[]), [99.0, 99.5]));
}

#[test]
fn photo_water_follows_its_formula() {
    assert!(reaches(score("photo-water", 7.5, &[]), [99.0, 99.9]));
}

#[test]
fn mirrors_reflect_each_other() {
    for name in ["kaleidoscope", "corner"] {
        assert!(reaches(score(name, 0.0, &[]), NESTED));
        assert!(!reaches(score(name, 0.0, &[("render.bounces", "1")]), NESTED));
    }
}

#[test]
fn parallax_puts_near_things_in_their_place() {
    for name in ["chrome-near", "chrome-wall"] {
        assert!(reaches(score(name, 0.0, &[]), [95.0, PARALLAX[1]]));
        assert!(!reaches(score(name, 0.0, &[("objects.center.parallax", "false")]), PARALLAX));
    }
}
