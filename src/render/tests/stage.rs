//! Animation, further lights, the turned sky and the backdrop.

use std::f32::consts::PI;

use serde_json::json;
use tempfile::TempDir;

use super::*;
use crate::assets::gltf_fixture::Document;
use crate::render::model_cameras;

const FRONT: &str = "camera = { position = [0, 0, 9], target = [0, 0, 0] }\nrender.samples = 1";
/// Only lamps light it, and nothing bends their light.
const DARK: &str =
    "sky.color = '#000000'\nlight = { color = '#000000', ambient = '#000000' }\nrender.tone_map = 'none'";

fn showing(document: &Document, keys: &str) -> (TempDir, Settings) {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("a.gltf");
    std::fs::write(&file, document.0.to_string()).unwrap();
    (folder, with(&scene(keys), &[("objects.center.model", file.to_str().unwrap())]))
}

#[test]
fn a_node_a_morph_target_and_the_last_of_a_thousand_joints_move_a_model_in_every_view() {
    let (by_node, mut by_morph, mut by_joint) = (&mut Document::new(), Document::new(), Document::new());
    by_node.animate("", 0, "translation", &[[0.0; 3], [2.0, 0.0, 0.0]]);
    let moves = by_morph.floats("VEC3", &[[2.0, 0.0, 0.0]; 3]);
    by_morph.primitive()["targets"] = json!([{}, { "POSITION": moves }]);
    by_morph.animate("", 0, "weights", &[[0.0], [0.0], [1.0], [1.0]]);
    let joints: Vec<usize> = (0..1500).map(|_| by_joint.push("nodes", json!({}))).collect();
    (by_joint.0["skins"], by_joint.0["nodes"][0]["skin"]) = (json!([{ "joints": joints }]), 0.into());
    let numbers = by_joint.accessor("VEC4", 5123, 3, bytemuck::cast_slice(&[[3_u16, 1499, 0, 0]; 3]));
    let weights = by_joint.floats("VEC4", &[[0.5, 0.5, 0.0, 0.0]; 3]);
    by_joint.primitive()["attributes"] = json!({ "POSITION": 0, "JOINTS_0": numbers, "WEIGHTS_0": weights });
    by_joint.animate("", 1500, "translation", &[[0.0; 3], [4.0, 0.0, 0.0]]);

    let keys = "render.samples = 1\nmirrors.floor.position = [0, -1, 0]\nobjects.center.shading = 'phong'
        objects.ball = { shape = 'sphere', position = [0, 0, -2], shading = 'cube-map' }\nrender.cube_size = 64\nrender.shadows = false";
    let mut rig = Rig::new();
    for document in [&*by_node, &by_morph, &by_joint] {
        let (_folder, moving) = showing(document, keys);
        let moving = with(&moving, &[("objects.center.shading", "unlit")]);
        let still = |x: &str| with(&moving, &[("objects.center.animation", "none"), ("objects.center.position", x)]);
        // It repeats after 2 seconds, and in a loop of 5 it runs three times.
        for (time, period, place) in [(0.5, "0", "1,0,0"), (3.0, "0", "2,0,0"), (2.5, "5", "2,0,0")] {
            rig.time = time;
            let posed = rig.draw(&with(&moving, &[("loop", period)]));
            assert!(difference(&posed, &rig.draw(&still(place))) < 0.02, "at {time}");
            assert!(difference(&posed, &rig.draw(&still("0,0,0"))) > 0.5, "at {time}");
        }
    }
}

#[test]
fn a_translucent_part_that_moves_before_another_is_blended_over_it() {
    let mut document = Document::new();
    let half_clear = |red: f32| {
        let color = json!({ "baseColorFactor": [red, 0, 1.0 - red, 0.5] });
        json!({ "alphaMode": "BLEND", "pbrMetallicRoughness": color })
    };
    document.0["materials"] = json!([half_clear(0.0), half_clear(1.0)]);
    document.primitive()["material"] = 0.into();
    let red = document.push("meshes", json!({ "primitives": [{ "attributes": { "POSITION": 0 }, "material": 1 }] }));
    let node = document.push("nodes", json!({ "mesh": red, "translation": [0, 0, -0.2] }));
    document.0["scenes"][0]["nodes"] = json!([0, node]);
    document.animate("", node, "translation", &[[0.0, 0.0, -0.2], [0.0, 0.0, 0.4]]);
    let (_folder, cards) = showing(&document, &format!("{FRONT}\n{DARK}\nobjects.center.shading = 'unlit'"));
    let mut rig = Rig::new();
    for (time, red, blue) in [(0.0, 0.25, 0.5), (1.5, 0.5, 0.25)] {
        rig.time = time;
        assert_near(rig.color_at(&cards, [-0.4, -0.4, 0.0]), [level(red), 0, level(blue), 255], 2);
    }
}

#[test]
fn a_turning_model_is_lit_and_shaded_as_one_that_stands_turned_whatever_was_drawn_before() {
    let mut document = Document::new();
    let normals = document.floats("VEC3", &[[0.0, 0.0, 1.0]; 3]);
    document.primitive()["attributes"]["NORMAL"] = normals.into();
    document.animate("", 0, "rotation", &[[0.0, 0.0, 0.0, 1.0], [0.0, 0.5, 0.0, 0.75_f32.sqrt()]]);
    let keys = "mirrors.floor = { position = [0, -1, 0], contact_shadow = 1 }\nlights.rim.position = [4, 5, 2]";
    let (_folder, moving) = showing(&document, keys);
    let (mut rig, mut fresh) = (Rig::new(), None);
    for time in [1.0, 0.0, 1.0] {
        rig.time = time;
        let picture = rig.draw(&moving);
        assert_eq!(*fresh.get_or_insert(picture.clone()) == picture, time == 1.0);
    }
    // The node turns about the triangle's upright edge, and the object about its middle.
    let place = format!("{},0,-0.5", 0.75_f32.sqrt() - 1.0);
    let turned = [
        ("objects.center.animation", "none"),
        ("objects.center.rotation", "0,30,0"),
        ("objects.center.position", &place),
    ];
    // A draft has no light from neighbours, whose sampling depends on the box around them.
    let moving = with(&moving, &[("render.detail", "draft")]);
    let point = [-0.6, -0.4, -0.23];
    assert_near(rig.color_at(&moving, point), rig.color_at(&with(&moving, &turned), point), 3);
}

#[test]
fn a_further_light_is_as_strong_as_the_main_one() {
    let mut rig = Rig::new();
    for shading in ["phong", "pbr"] {
        let dark = scene(&format!("{FRONT}\n{DARK}\nobjects.a = {{ shape = 'sphere', shading = '{shading}' }}"));
        let main = rig.draw(&with(&dark, &[("light", "{ color = '#ffffff', intensity = 0.5, position = [3, 6, 4] }")]));
        let half = "{ intensity = 0.25, position = [3, 6, 4] }";
        assert!(
            difference(&main, &rig.draw(&with(&dark, &[("lights.a", half), ("lights.b", half)]))) < 0.05,
            "{shading}"
        );
        assert!(difference(&main, &rig.draw(&dark)) > 1.0);
    }
}

#[test]
fn a_spot_keeps_to_its_cone_and_each_of_eight_lights_casts_its_own_shadow() {
    let keys = "camera.position = [0, 14, 1]\nmirrors.floor = { alpha = 1, size = [20, 20] }";
    let (mut rig, dark) = (Rig::new(), scene(&format!("{DARK}\n{keys}")));
    let spot = with(&dark, &[("lights.a", "{ kind = 'spot', position = [0, 4, 0], angle = 90, intensity = 0.3 }")]);
    assert!(rig.color_at(&spot, [2.0, 0.0, 0.0])[0] > 130 && rig.color_at(&spot, [4.3, 0.0, 0.0])[0] == 0);

    let mut ring = with(&dark, &[("objects.a", "{ shape = 'sphere', position = [0, 3, 0], scale = 0.6 }")]);
    let around = |number: u8| (f32::from(number) * PI / 4.0).sin_cos();
    for (number, (x, z)) in (0..8).map(around).enumerate() {
        let sun = format!("{{ kind = 'sun', position = [{x:.4}, 1, {z:.4}], intensity = 0.1 }}");
        ring.set(&format!("lights.sun{number}"), &sun).unwrap();
    }
    let (picture, each) = (rig.draw(&ring), 0.1 * 0.5_f32.sqrt());
    assert!(picture[rig.pixel(&ring, [6.0, 0.0, 2.0])][0].abs_diff(level(8.0 * each)) <= 1);
    for (x, z) in (0..8).map(around) {
        assert!(picture[rig.pixel(&ring, [3.0 * x, 0.0, 3.0 * z])][0].abs_diff(level(7.0 * each)) <= 1, "{x} {z}");
    }
    assert!(ring.check().is_ok());
    assert!(with(&ring, &[("lights.ninth", "{}")]).check().unwrap_err().to_string().contains("at most 8"));
}

#[test]
fn a_models_lamp_falls_off_in_its_own_units_and_its_camera_moves_with_it() {
    let lamp = json!({ "KHR_lights_punctual": { "lights": [{ "type": "point", "intensity": PI }] } });
    let mut document =
        Document::new().with("extensions", lamp).with("cameras", json!([{ "perspective": { "yfov": PI / 6.0 } }]));
    let extensions = json!({ "KHR_lights_punctual": { "light": 0 } });
    let node = document.push(
        "nodes",
        json!({ "name": "Hero", "camera": 0, "translation": [0.25, 0.25, 2], "extensions": extensions }),
    );
    document.0["nodes"][0]["children"] = json!([node]);
    let (mut rig, (_folder, lit)) =
        (Rig::new(), showing(&document, &format!("{FRONT}\n{DARK}\nobjects.center.roughness = 1")));
    for scale in [1.0, 3.0] {
        let scene = with(&lit, &[("objects.center.scale", &scale.to_string())]);
        // Pi candela from 2 metres, on white.
        assert!(rig.color_at(&scene, [-0.5 * scale, -0.5 * scale, 0.0])[0].abs_diff(level(0.25)) <= 3);
        let (name, shot) = model_cameras(Frame { scene: &scene, assets: &rig.assets, time: 0.0, size: SIZE }).remove(0);
        assert_eq!((&*name, shot.position / scale, shot.fov.round()), ("Hero", [-0.5, -0.5, 4.0].into(), 30.0));
    }
    assert_eq!(rig.color_at(&with(&lit, &[("objects.center.lamps", "0")]), [-0.5, -0.5, 0.0])[0], 0);
}

#[test]
fn models_of_true_size_are_framed_together() {
    let (_big, large) = showing(&Document::new().with("nodes", json!([{ "mesh": 0, "scale": [8, 8, 8] }])), "");
    let (_small, small) = showing(&Document::new(), "");
    let mut studio = with(&preset("studio"), &[("render.samples", "1")]);
    for (name, from, x) in [("center", small, 0.0), ("other", large, 7.0)] {
        let object = studio.objects.entry(name);
        *object = from.objects.0[0].1.clone();
        (object.position[0], object.fit) = (x, crate::scene::ModelFit::None);
    }
    let mut rig = Rig::new();
    rig.draw(&studio);
    let world = World::new(Frame { scene: &studio, assets: &rig.assets, time: 0.0, size: SIZE });
    assert_eq!([0, 1].map(|index| world.objects[index].matrix.m11), [0.5, 4.0]);
    for corner in [[-0.5, -0.5, 0.0], [11.0, -4.0, 0.0], [3.0, 4.0, 0.0]] {
        let (x, y) = rig.pixel(&studio, corner);
        assert!((1..SIZE[0]).contains(&x) && (1..SIZE[1]).contains(&y), "{corner:?}");
    }
}

fn panorama() -> (tempfile::TempPath, String) {
    saved(&RgbaImage::from_fn(64, 32, |x, y| [(x * 4) as u8, (y * 8) as u8, 90, 255].into()))
}

#[test]
fn a_turned_sky_looks_and_lights_as_if_the_camera_had_turned_the_other_way() {
    let (mut rig, (_file, image)) = (Rig::new(), panorama());
    let ball = scene(&format!(
        "{FRONT}\nlight.color = '#000000'\nsky.clouds = 0\nobjects.a = {{ shape = 'sphere', scale = 3, shading = 'pbr' }}"
    ));
    for sky in [("sky.image", &*image), ("sky.kind", "nebula"), ("sky.kind", "studio"), ("sky.kind", "day-night")] {
        let plain = rig.draw(&with(&ball, &[sky]));
        let turned = rig.draw(&with(&ball, &[sky, ("sky.rotation", "90")]));
        let followed = rig.draw(&with(&ball, &[sky, ("sky.rotation", "90"), ("camera.position", "9,0,0")]));
        assert!(difference(&plain, &followed) < 0.3 && difference(&plain, &turned) > 1.0, "{sky:?}");
    }
}

#[test]
fn a_backdrop_is_its_exact_colour_under_any_curve_and_the_sky_still_lights() {
    let (mut rig, studio) =
        (Rig::new(), with(&preset("studio"), &[("render.detail", "draft"), ("render.exposure", "-1")]));
    for (curve, color, wanted) in [("aces", "#ffffff", [255; 4]), ("neutral", "#03407f", [3, 64, 127, 255])] {
        let scene = with(&studio, &[("render.tone_map", curve), ("objects.center.shape", "sphere")]);
        let (plain, picture) = (rig.draw(&scene), rig.draw(&with(&scene, &[("sky.backdrop", color)])));
        assert_eq!([picture[(0, 0)].0, picture[(319, 179)].0], [wanted; 2]);
        assert_near(picture[(160, 70)].0, plain[(160, 70)].0, 2);
    }
}

#[test]
fn the_studios_floor_is_a_panoramas_ground_and_keeps_its_shadow_and_reflection() {
    let (mut rig, (_file, image)) = (Rig::new(), panorama());
    let studio = with(&preset("studio"), &[("render.detail", "draft"), ("sky.image", &image)]);
    let (grounded, bare) = (rig.draw(&studio), rig.draw(&with(&studio, &[("mirrors.floor.enabled", "false")])));
    assert_near(grounded[(5, 170)].0, bare[(5, 170)].0, 2);
    for key in ["mirrors.floor.contact_shadow", "mirrors.floor.strength"] {
        assert!(difference(&grounded, &rig.draw(&with(&studio, &[(key, "0")]))) > 0.02, "{key}");
    }
}
