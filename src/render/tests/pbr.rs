//! Physically based shading, the tone map and the studio, against formulas.

use std::f32::consts::PI;

use base64::Engine;
use image::{Rgb, Rgb32FImage, Rgba};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::*;
use crate::scene::srgb_to_linear;

/// A ball at the origin, seen from far along +z.
pub fn ball(keys: &str) -> Settings {
    let camera = "camera = { position = [0, 0, 20], target = [0, 0, 0], fov = 8 }\nrender = { shadows = false, tone_map = 'none' }";
    scene(&format!("{camera}\nobjects.center.shape = 'sphere'\nobjects.center.shading = 'pbr'\n{keys}"))
}

/// A square from -1 to 1 with one material. Its second texture coordinates are the first, mirrored in u.
pub fn square(folder: &TempDir, material: Value, picture: &RgbaImage) -> Settings {
    let rows: [[f32; 7]; 4] = [
        [-1., 1., 0., 0., 0., 1., 0.],
        [-1., -1., 0., 0., 1., 1., 1.],
        [1., 1., 0., 1., 0., 0., 0.],
        [1., -1., 0., 1., 1., 0., 1.],
    ];
    let uri = format!("data:;base64,{}", base64::prelude::BASE64_STANDARD.encode(bytemuck::cast_slice(&rows)));
    let accessor = |at: u32, shape: &str| json!({ "bufferView": 0, "byteOffset": at, "componentType": 5126, "count": 4, "type": shape });
    let primitive =
        json!({ "attributes": { "POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2 }, "mode": 5, "material": 0 });
    let document = json!({
        "nodes": [{ "mesh": 0 }], "meshes": [{ "primitives": [primitive] }], "materials": [material],
        "accessors": [accessor(0, "VEC3"), accessor(12, "VEC2"), accessor(20, "VEC2")],
        "bufferViews": [{ "buffer": 0, "byteLength": 112, "byteStride": 28 }], "buffers": [{ "uri": uri }],
        "textures": [{ "source": 0, "sampler": 0 }], "samplers": [{ "magFilter": 9728 }], "images": [{ "uri": "a.png" }],
    });
    let place = TempDir::new_in(folder).unwrap().keep();
    picture.save(place.join("a.png")).unwrap();
    std::fs::write(place.join("a.gltf"), document.to_string()).unwrap();
    let model = place.join("a.gltf");
    with(&ball("sky.color = '#ffffff'\nlight.color = '#000000'"), &[("objects.center.model", model.to_str().unwrap())])
}

/// Khronos's PBR Neutral curve.
fn neutral(color: [f32; 3]) -> [u8; 4] {
    let least = color.into_iter().fold(f32::MAX, f32::min);
    let color = color.map(|channel| channel - if least < 0.08 { least - least * least / 0.16 } else { 0.04 });
    let peak = color.into_iter().fold(0.0, f32::max);
    let new_peak = if peak < 0.76 { peak } else { 1.0 - 0.24 * 0.24 / (peak - 0.52) };
    let kept = 1.0 / (0.15 * (peak - new_peak) + 1.0);
    let [red, green, blue] =
        color.map(|channel| level(channel * new_peak / peak.max(1e-9) * kept + new_peak * (1.0 - kept)));
    [red, green, blue, 255]
}

#[test]
fn the_light_follows_the_specification_s_brdf() {
    let mut rig = Rig::new();
    for (metallic, roughness) in [(0.0_f32, 0.6_f32), (1.0, 0.7), (0.5, 0.9)] {
        let keys = format!("objects.center.metallic = {metallic}\nobjects.center.roughness = {roughness}");
        let lit = ball(&format!(
            "{keys}\nobjects.center.color = '#808080'\nsky.color = '#000000'\nlight.position = [6e4, 0, 8e4]"
        ));
        let (base, a2, nl) = (srgb_to_linear(128.0 / 255.0), roughness.powi(4), 0.8_f32);
        let distribution = a2 / (PI * (0.9 * (a2 - 1.0) + 1.0).powi(2));
        let specular = distribution * 0.5 / (nl + (nl * nl * (1.0 - a2) + a2).sqrt());
        // What one bounce loses comes out after more. Head-on, each facet's cosine gives that of its reflection.
        let kept = |step: u32| {
            let share = (step as f32 + 0.5) / 1000.0;
            let nl = (2.0 * (1.0 - share) / (1.0 + (a2 - 1.0) * share) - 1.0).max(0.0);
            2.0 * nl / (nl + (nl * nl * (1.0 - a2) + a2).sqrt()) / 1000.0
        };
        let f0 = metallic * base + (1.0 - metallic) * 0.04;
        let again = 1.0 + f0 * (1.0 / (0..1000).map(kept).sum::<f32>() - 1.0);
        let brdf = f0 * specular * again + (1.0 - metallic) * 0.96 * base / PI;
        let wanted = level(PI * brdf * nl);
        assert_near(rig.color_at(&lit, [0.0, 0.0, 1.0]), [wanted, wanted, wanted, 255], 2);
    }
}

#[test]
fn a_sun_in_an_hdr_panorama_lights_with_its_full_strength() {
    let (mut rig, folder) = (Rig::new(), TempDir::new().unwrap());
    let file = folder.path().join("sky.exr");
    // Four pixels on the horizon at +z. The sky is exposed as it is, since its mean is the key.
    let is_sun = |x: u32, y: u32| !(1..511).contains(&x) && (127..129).contains(&y);
    Rgb32FImage::from_fn(512, 256, |x, y| Rgb([if is_sun(x, y) { 2000.0 } else { 0.2 }; 3])).save(&file).unwrap();
    let matt = ball("light.color = '#000000'\nobjects.center.roughness = 1\nobjects.center.color = '#bcbcbc'");
    let matt = with(&matt, &[("sky.image", file.to_str().unwrap())]);
    let sun = 2000.0 * 4.0 * (PI / 256.0).powi(2) / PI;
    let wanted = level((0.2 + sun) * (0.96 * 0.503 + 0.012));
    assert_near(rig.color_at(&matt, [0.0, 0.0, 1.0]), [wanted, wanted, wanted, 255], 5);
}

#[test]
fn every_sky_lights_it_in_mirrors_chrome_and_water() {
    let mut rig = Rig::new();
    let hidden = "camera = { position = [0, 3, 6], target = [0, 0, 0], fov = 12 }\nlight.color = '#000000'\nsky.color = '#ffffff'
        objects.ball = { shape = 'sphere', position = [0, 3, -6], color = '#ff0000', shading = 'pbr', roughness = 1 }";
    for reflector in [
        "mirrors.floor.alpha = 0",
        "objects.floor = { shape = 'cube', scale = [2, 0.01, 2], shading = 'cube-map' }",
        "water = { level = 0, wave_height = 0, color = '#000000' }",
    ] {
        for sky in ["color", "studio", "day-night"] {
            let lit = with(&scene(&format!("{hidden}\n{reflector}")), &[("sky.kind", sky)]);
            let green = with(&lit, &[("objects.ball.color", "#00ff00")]);
            let (lit, green) = (rig.draw(&lit), rig.draw(&green));
            assert!(lit[(160, 90)][0].saturating_sub(green[(160, 90)][0]) > 15, "{reflector} under {sky}");
        }
    }
}

#[test]
fn maps_lie_by_their_transforms_and_their_sets_of_coordinates() {
    let (mut rig, folder) = (Rig::new(), TempDir::new().unwrap());
    let colors = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255, 255, 0, 255]];
    let quarters = RgbaImage::from_fn(2, 2, |x, y| Rgba(colors[(2 * y + x) as usize]));
    for (transform, top_left, top_right) in [
        (json!({}), 0, 1),
        (json!({ "texCoord": 1 }), 1, 0),
        (json!({ "offset": [0, 0.5], "scale": [0.5, 1] }), 2, 2),
        (json!({ "rotation": PI / 2.0 }), 2, 0),
    ] {
        let texture = json!({ "index": 0, "extensions": { "KHR_texture_transform": transform } });
        let material = json!({ "pbrMetallicRoughness": { "baseColorTexture": texture }, "extensions": { "KHR_materials_unlit": {} } });
        let scene = square(&folder, material, &quarters);
        // Close to the middle, where only nearest filtering keeps the colours pure.
        assert_near(rig.color_at(&scene, [-0.1, 0.1, 0.0]), colors[top_left], 1);
        assert_near(rig.color_at(&scene, [0.1, 0.1, 0.0]), colors[top_right], 1);
    }
}

#[test]
fn under_a_white_sky_each_layer_gives_its_share() {
    let (mut rig, folder) = (Rig::new(), TempDir::new().unwrap());
    // Half open to the sky, smooth, and not metal.
    let packed = RgbaImage::from_pixel(1, 1, Rgba([128, 0, 0, 255]));
    let base = |metallic: f32| json!({ "baseColorFactor": [0.5, 0.5, 0.5, 1], "metallicFactor": metallic, "roughnessFactor": 0 });
    let mapped = json!({ "baseColorFactor": [0.5, 0.5, 0.5, 1], "metallicRoughnessTexture": { "index": 0 } });
    let gloss = json!({ "KHR_materials_pbrSpecularGlossiness": { "diffuseFactor": [0, 0, 0, 1], "specularFactor": [0.3, 0.3, 0.3] } });
    for (material, wanted) in [
        (json!({ "pbrMetallicRoughness": base(1.0) }), 0.5),
        (json!({ "pbrMetallicRoughness": base(0.0), "emissiveFactor": [0.2, 0.2, 0.2] }), 0.72),
        (json!({ "pbrMetallicRoughness": mapped, "occlusionTexture": { "index": 0 } }), 0.26),
        (json!({ "pbrMetallicRoughness": base(1.0), "occlusionTexture": { "index": 0, "strength": 0.5 } }), 0.375),
        (
            json!({ "pbrMetallicRoughness": base(1.0), "extensions": { "KHR_materials_clearcoat": { "clearcoatFactor": 1 } } }),
            0.52,
        ),
        (json!({ "extensions": gloss }), 0.3),
    ] {
        let grey = level(wanted);
        assert_near(rig.color_at(&square(&folder, material, &packed), [0.0; 3]), [grey, grey, grey, 255], 1);
    }

    let layers = json!({ "KHR_materials_transmission": { "transmissionFactor": 1 } });
    let glass = square(
        &folder,
        json!({ "pbrMetallicRoughness": { "metallicFactor": 0, "roughnessFactor": 0 }, "extensions": layers }),
        &packed,
    );
    assert!(rig.color_at(&with(&glass, &[("render.transparent", "true")]), [0.0; 3])[3].abs_diff(10) <= 2);
    let layers = json!({ "KHR_materials_sheen": { "sheenColorFactor": [1, 0, 0], "sheenRoughnessFactor": 0.5 } });
    let velvet = square(
        &folder,
        json!({ "pbrMetallicRoughness": { "baseColorFactor": [0, 0, 0, 1] }, "extensions": layers }),
        &packed,
    );
    let [facing, grazing] = ["0, 0, 0", "0, 80, 0"]
        .map(|turn| rig.color_at(&with(&velvet, &[("objects.center.rotation", turn)]), [0.0; 3]));
    assert!(grazing[0] > facing[0] + 50 && facing[0] > facing[1] + 20, "{facing:?} {grazing:?}");
}

#[test]
fn the_tone_map_takes_light_beyond_white() {
    let (mut rig, folder) = (Rig::new(), TempDir::new().unwrap());
    for strength in [0.1_f32, 1.0, 8.0] {
        let glow = json!({ "KHR_materials_emissive_strength": { "emissiveStrength": strength } });
        let material = json!({ "emissiveFactor": [0.9, 0.5, 0.1], "extensions": glow });
        let lamp = with(
            &square(&folder, material, &RgbaImage::new(1, 1)),
            &[("sky.color", "#000000"), ("render.tone_map", "neutral")],
        );
        for samples in ["1", "4"] {
            let seen = rig.color_at(&with(&lamp, &[("render.samples", samples)]), [0.0; 3]);
            assert_near(seen, neutral([0.9, 0.5, 0.1].map(|channel| channel * strength)), 1);
        }
    }
}

#[test]
fn by_default_the_tone_map_follows_the_shading_and_leaves_a_dark_sky_its_colour() {
    let mut rig = Rig::new();
    let ball = with(&ball("sky.color = '#202024'"), &[("render.tone_map", "auto"), ("light.position", "0, 0, 9")]);
    for (shading, curve) in [("pbr", "neutral"), ("phong", "none")] {
        let scene = with(&ball, &[("objects.center.shading", shading)]);
        let picture = rig.draw(&scene);
        assert!(picture == rig.draw(&with(&scene, &[("render.tone_map", curve)])), "{shading}");
        assert_near(picture[(0, 0)].0, [0x20, 0x20, 0x24, 255], 1);
    }
    let brighter = with(&ball, &[("render.tone_map", "none"), ("render.exposure", "2")]);
    let [grey, blue] = [32.0, 36.0].map(|dark| level(4.0 * srgb_to_linear(dark / 255.0)));
    assert_near(rig.draw(&brighter)[(0, 0)].0, [grey, grey, blue, 255], 1);
}

/// Stephen Hill's fit of ACES, with its matrices by rows.
fn aces(color: [f32; 3]) -> [u8; 4] {
    use nalgebra_glm::{Vec3, mat3};
    let into = mat3(0.59719, 0.35458, 0.04823, 0.076, 0.90834, 0.01566, 0.0284, 0.13383, 0.83777);
    let out = mat3(1.60475, -0.53108, -0.07367, -0.10208, 1.10813, -0.00605, -0.00327, -0.07276, 1.07602);
    let fit = |x: f32| (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.432951) + 0.238081);
    let mapped = (out * (into * Vec3::from(color) / 0.6).map(fit)).map(|channel| level(channel.clamp(0.0, 1.0)));
    [mapped.x, mapped.y, mapped.z, 255]
}

#[test]
fn the_tone_map_is_one_curve_over_all_of_a_scene() {
    let mut rig = Rig::new();
    for name in ["mirror", "lake", "pool", "hall"] {
        let plain = with(&preset(name), &[("render.samples", "1")]);
        let mut wanted = rig.draw(&plain);
        wanted
            .pixels_mut()
            .for_each(|pixel| pixel.0 = aces([0, 1, 2].map(|at| srgb_to_linear(f32::from(pixel[at]) / 255.0))));
        let mapped = with(&plain, &[("render.tone_map", "aces")]);
        let error = difference(&rig.draw(&mapped), &wanted);
        assert!(error < 1.0, "{name}: {error}");
        for buffer in [Buffer::WaterRefraction, Buffer::ClipPlane] {
            assert!(difference(&rig.show(&mapped, None, buffer).image, &rig.show(&plain, None, buffer).image) < 1.0);
        }
    }
}

#[test]
fn the_studio_is_filled_through_a_whole_turn_whatever_the_shape() {
    let mut rig = Rig::new();
    let bare = [("mirrors.floor.enabled", "false"), ("render.transparent", "true"), ("turntable.seconds", "12")];
    for size in [[160, 90], [90, 160]] {
        for scale in ["0.1, 1, 0.1", "1, 0.03, 1", "1, 0.1, 0.1"] {
            let block = with(
                &with(&preset("studio"), &bare),
                &[
                    ("objects.center.shape", "cube"),
                    ("objects.center.rotation", "0, 0, 0"),
                    ("objects.center.scale", scale),
                ],
            );
            let mut reach = 0.0_f32;
            for second in 0..12 {
                (rig.size, rig.time) = (size, second.into());
                for (x, y, _) in rig.draw(&block).enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0) {
                    let from_middle = |place: u32, side: u32| (2.0 * (place as f32 + 0.5) / side as f32 - 1.0).abs();
                    reach = reach.max(from_middle(x, size[0])).max(from_middle(y, size[1]));
                }
            }
            assert!((0.75..0.95).contains(&reach), "{scale} at {size:?}: {reach}");
        }
    }
}

#[test]
fn a_contact_shadow_hugs_its_object_and_turns_with_it() {
    let mut rig = Rig::new();
    let bar = scene(
        "camera = { position = [0, 9, 0.01], target = [0, 0, 0] }\nsky.color = '#ffffff'\nturntable.seconds = 8
         mirrors.floor = { alpha = 0, strength = 0, contact_shadow = 1 }
         objects.center = { shape = 'cube', scale = [3, 0.5, 0.5], stand = true }",
    );
    let mut light = |time: f64, scene: &Settings, point: [f32; 3]| {
        rig.time = time;
        rig.color_at(scene, point)[0]
    };
    let (beside, further) = (light(0.0, &bar, [1.0, 0.0, 0.6]), light(0.0, &bar, [1.0, 0.0, 0.8]));
    assert!(beside + 15 < further && further < 255, "{beside} {further}");
    // A turn is counter-clockwise from above.
    let turned = nalgebra_glm::rotate_y_vec3(&nalgebra_glm::vec3(1.0, 0.0, 0.8), PI / 4.0);
    assert!(light(1.0, &bar, turned.into()).abs_diff(further) < 6);
    assert_eq!(light(0.0, &bar, [1.0, 0.0, 2.0]), 255);
    assert_eq!(light(0.0, &with(&bar, &[("objects.center.position", "0, 2, 0")]), [1.0, 0.0, 0.8]), 255);
}
