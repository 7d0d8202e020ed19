//! Pictures against answers from outside: Mitsuba 3 (`raytrace.py`), and formulas on the CPU (`shade.py`).
//! `tests/drivers` runs these on other drivers too.

mod agreement;
mod path_traced;
mod presets;

use std::path::{Path, PathBuf};

use agreement::Agreement;
use image::{GenericImage, GenericImageView, RgbaImage};
use mirrorpool::{Renderer, Scene};

fn file(name: &str, kind: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/reference/{name}.{kind}"))
}

fn draw(renderer: &mut Renderer, name: &str, time: f64, changes: &[(&str, &str)]) -> RgbaImage {
    let mut scene = Scene::open(file(name, "toml")).unwrap();
    for (key, value) in changes {
        scene.set(key, value).unwrap();
    }
    let (width, height) = image::image_dimensions(file(name, "png")).unwrap();
    renderer.render(&scene, time, width, height).unwrap()
}

fn score(name: &str, time: f64, changes: &[(&str, &str)]) -> Agreement {
    compare(name, changes, &draw(&mut Renderer::new().unwrap(), name, time, changes))
}

fn compare(name: &str, changes: &[(&str, &str)], picture: &RgbaImage) -> Agreement {
    let truth = image::open(file(name, "png")).unwrap().into_rgb8();
    let mask = image::open(file(name, "mask.png")).unwrap().into_luma8();
    let name = changes.iter().fold(name.to_owned(), |name, (key, value)| format!("{name} {key}={value}"));
    Agreement::new(&name, picture, &truth, |x, y| mask[(x, y)][0] > 0)
}

const PLAIN: [f64; 2] = [99.5, 99.9];
const NESTED: [f64; 2] = [99.9, 99.9];
const PARALLAX: [f64; 2] = [92.0, 98.0];

#[test]
fn a_floor_and_a_tilted_mirror_need_both_the_stencil_and_the_clip_plane() {
    for (name, mirror) in [("floor", "floor"), ("tilted", "wall")] {
        score(name, 0.0, &[]).require(PLAIN);
        for switch in ["stencil", "clip"] {
            assert!(!score(name, 0.0, &[(&format!("mirrors.{mirror}.{switch}"), "false")]).reaches(PLAIN));
        }
    }
}

#[test]
fn physically_based_spheres_match_the_integral() {
    // The integral knows no neighbours, so each ball is drawn alone, and gives its sixth of the picture.
    let balls =
        ["silver", "gold", "copper", "lacquer", "plastic", "plaster"].map(|name| format!("objects.{name}.enabled"));
    let (mut renderer, mut picture) = (Renderer::new().unwrap(), RgbaImage::new(640, 360));
    for (number, ball) in balls.iter().enumerate() {
        let others: Vec<_> =
            balls.iter().filter(|other| *other != ball).map(|other| (other.as_str(), "false")).collect();
        let ([left, width], top) = ([[0, 232], [232, 176], [408, 232]][number % 3], 180 * (number / 3) as u32);
        let alone = draw(&mut renderer, "pbr", 0.0, &others);
        picture.copy_from(&*alone.view(left, top, width, 180), left, top).unwrap();
    }
    compare("pbr", &[], &picture).require([95.0, 99.5]);
}

#[test]
fn chrome_shows_far_objects() {
    score("chrome-far", 0.0, &[]).require(PLAIN);
    assert!(!score("chrome-far", 0.0, &[("objects.center.shading", "sphere-map")]).reaches(PLAIN));
}

#[test]
fn calm_water_follows_fresnel() {
    score("calm-water", 0.0, &[]).require([99.0, 99.5]);
}

#[test]
fn photo_water_follows_its_formula() {
    score("photo-water", 7.5, &[]).require([99.0, 99.9]);
}

#[test]
fn mirrors_reflect_each_other() {
    for name in ["kaleidoscope", "corner"] {
        score(name, 0.0, &[]).require(NESTED);
        assert!(!score(name, 0.0, &[("render.bounces", "1")]).reaches(NESTED));
    }
}

#[test]
fn parallax_puts_near_things_in_their_place() {
    for name in ["chrome-near", "chrome-wall"] {
        score(name, 0.0, &[]).require([96.0, 99.0]);
        assert!(!score(name, 0.0, &[("objects.center.parallax", "false")]).reaches(PARALLAX));
    }
}

#[test]
fn chrome_shows_in_chrome() {
    score("chrome-pair", 0.0, &[]).require([95.5, 98.5]);
    score("chrome-ring", 0.0, &[]).require([98.0, 99.9]);
}

#[test]
fn clear_water_bends_the_view_by_snell_s_law() {
    const REQUIRED: [f64; 2] = [93.0, 98.5];
    score("clear-water", 0.0, &[]).require(REQUIRED);
    assert!(!score("clear-water", 0.0, &[("water.refraction", "offset")]).reaches(REQUIRED));
}
