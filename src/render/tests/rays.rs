//! What physically based surfaces reflect, let through, and shade.

use std::f32::consts::PI;

use image::{Rgb, Rgb32FImage, Rgba};
use serde_json::json;
use tempfile::TempDir;

use super::pbr::{ball, square};
use super::*;

const DARK: &str = "light.color = '#000000'\nobjects.center.roughness = 0";
/// Red above and green below, behind the ball.
const WALL: &str = "objects.red = { shape = 'cube', position = [0, 2, -9], scale = [4, 2, 0.1], color = '#ff0000', shading = 'unlit' }
    objects.green = { shape = 'cube', position = [0, -2, -9], scale = [4, 2, 0.1], color = '#00ff00', shading = 'unlit' }";

#[test]
fn a_metal_ball_shows_its_neighbour_and_the_floor_where_the_law_of_reflection_puts_them() {
    let around = "objects.center.metallic = 1\nsky.color = '#000000'
        objects.lamp = { shape = 'cube', position = [2.2, 0, 0.707], scale = 0.3, color = '#ff0000', shading = 'unlit' }
        mirrors.floor = { position = [0, -1, 0], alpha = 1, color = '#0000ff', shading = 'unlit' }";
    let (mut rig, scene) = (Rig::new(), ball(&format!("{DARK}\n{around}")));
    // At 45 degrees the ray turns by a right angle. From the ball's middle, the lamp lies in another direction.
    assert_near(rig.color_at(&scene, [0.707, 0.0, 0.707]), [255, 0, 0, 255], 12);
    assert_near(rig.color_at(&scene, [-0.707, 0.0, 0.707]), [0, 0, 0, 255], 2);
    assert_near(rig.color_at(&scene, [0.0, -0.707, 0.707]), [0, 0, 255, 255], 12);
}

#[test]
fn a_metal_ball_shows_the_glass_beside_it() {
    let glass = "{ shape = 'cube', position = [2.2, 0, 0.707], scale = 0.3, color = '#ff0000', shading = 'pbr', \
        transmission = 1, roughness = 0 }";
    let keys = format!("{DARK}\nobjects.center.metallic = 1\nsky.color = '#ffffff'\nobjects.glass = {glass}");
    let (mut rig, scene) = (Rig::new(), with(&ball(&keys), &[("render.tone_map", "none")]));
    // Its near face reflects 4% of the sky, and the rest is what it lets through.
    assert_near(rig.color_at(&scene, [0.707, 0.0, 0.707]), [255, level(0.04), level(0.04), 255], 12);
    assert_near(rig.color_at(&scene, [-0.707, 0.0, 0.707]), [255; 4], 4);
}

#[test]
fn a_metal_ball_shows_a_blended_neighbour_that_is_mostly_opaque() {
    let (mut rig, folder) = (Rig::new(), TempDir::new().unwrap());
    let metal = ball(&format!("{DARK}\nobjects.center.metallic = 1\nsky.color = '#000000'"));
    let place = "position = [2.2, 0, 0.707], rotation = [0, -90, 0], scale = 0.3, shading = 'unlit'";
    let faded = format!("{{ shape = 'cube', color = '#ff0000', alpha = 0.9, {place} }}");
    let material = json!({ "alphaMode": "BLEND", "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } });
    let card = square(&folder, material, &RgbaImage::from_pixel(1, 1, Rgba([255, 0, 0, 230])));
    let card = format!("{{ model = {:?}, {place} }}", card.objects.get("center").unwrap().model.as_ref().unwrap());
    for neighbour in [faded, card] {
        let seen = rig.color_at(&with(&metal, &[("objects.near", &neighbour)]), [0.707, 0.0, 0.707]);
        assert_near(seen, [level(0.9), 0, 0, 255], 12);
    }
}

#[test]
fn a_glass_ball_turns_the_view_over_unless_its_index_is_that_of_air() {
    let (mut rig, glass) = (Rig::new(), ball(&format!("{DARK}\nobjects.center.transmission = 1\n{WALL}")));
    for (ior, channel) in [("1.5", 1), ("1", 0)] {
        let seen = rig.color_at(&with(&glass, &[("objects.center.ior", ior)]), [0.0, 0.3, 0.95]);
        assert!(seen[channel] > 230 && seen[1 - channel] < 60, "{ior}: {seen:?}");
    }
}

#[test]
fn glass_tints_what_passes_at_any_detail() {
    let (mut rig, folder) = (Rig::new(), TempDir::new().unwrap());
    let tint = [0.9_f32, 0.3, 0.05];
    let base = json!({ "baseColorFactor": [tint[0], tint[1], tint[2], 1], "metallicFactor": 0, "roughnessFactor": 0 });
    let material = json!({ "pbrMetallicRoughness": base, "extensions": { "KHR_materials_transmission": { "transmissionFactor": 1 } } });
    let pane = square(&folder, material, &RgbaImage::new(1, 1));
    let [red, green, blue] = tint.map(|share| level(0.96 * share + 0.04));
    for detail in ["draft", "full"] {
        assert_near(rig.color_at(&with(&pane, &[("render.detail", detail)]), [0.0; 3]), [red, green, blue, 255], 2);
    }
}

#[test]
fn the_maps_of_the_specular_layer_and_of_the_clear_coat_are_read() {
    let (mut rig, folder) = (Rig::new(), TempDir::new().unwrap());
    let (black, map) =
        (json!({ "baseColorFactor": [0, 0, 0, 1], "metallicFactor": 0, "roughnessFactor": 0 }), json!({ "index": 0 }));
    let mut seen = |texel: [u8; 4], layers| {
        let material = json!({ "pbrMetallicRoughness": black, "extensions": layers });
        rig.color_at(&square(&folder, material, &RgbaImage::from_pixel(1, 1, Rgba(texel))), [0.0; 3])
    };
    let specular = json!({ "KHR_materials_specular": { "specularTexture": map, "specularColorTexture": map } });
    assert_near(seen([255, 0, 255, 128], specular), [level(0.02), 0, level(0.02), 255], 2);
    // A coat that leans by 80 degrees would reflect through the surface. Leant back to 45, it reflects 4.2%.
    let coat = json!({ "KHR_materials_clearcoat": {
        "clearcoatFactor": 1, "clearcoatRoughnessFactor": 0.2, "clearcoatNormalTexture": map } });
    let grey = level(0.042 + 0.958 * 0.04);
    assert_near(seen([253, 128, 150, 255], coat.clone()), [grey, grey, grey, 255], 8);
    // Leaning by 30, it mirrors a light that stands at 60.
    let material = json!({ "pbrMetallicRoughness": black, "extensions": coat });
    let leaning = square(&folder, material, &RgbaImage::from_pixel(1, 1, Rgba([191, 128, 238, 255])));
    let [toward, away] = ["87, 0, 50", "-87, 0, 50"]
        .map(|place| rig.color_at(&with(&leaning, &[("light.color", "#ffffff"), ("light.position", place)]), [0.0; 3]));
    assert!(toward[1] > 250 && away[1] < 110, "{toward:?} {away:?}");
}

#[test]
fn rough_white_metal_vanishes_under_a_white_sky() {
    let mut rig = Rig::new();
    for roughness in ["0.5", "1"] {
        let keys = format!(
            "sky.color = '#bcbcbc'\nlight.color = '#000000'\nobjects.center.metallic = 1\nobjects.center.roughness = {roughness}"
        );
        assert_near(rig.color_at(&ball(&keys), [0.3, 0.3, 0.9]), [188, 188, 188, 255], 2);
    }
}

#[test]
fn a_ball_hides_its_share_of_an_even_sky_from_the_board_under_it() {
    // From above, since the shadows are blurred over pixels, and edge-on a few of those span the board.
    let board = scene(
        "camera = { position = [0, 5, 7], target = [0, 0, 0], fov = 10 }\nsky.color = '#ffffff'\nlight.color = '#000000'
        render.tone_map = 'none'
        objects.board = { shape = 'cube', position = [0, -0.1, 0], scale = [2, 0.1, 2], color = '#bcbcbc', shading = 'pbr', roughness = 1 }
        objects.ball = { shape = 'sphere', position = [0, 1.414, 0], color = '#000000', shading = 'unlit' }",
    );
    let mut rig = Rig::new();
    let mut light =
        |scene: &Settings| crate::scene::srgb_to_linear(f32::from(rig.color_at(scene, [0.0; 3])[0]) / 255.0);
    // It hides (radius / distance)^2.
    let share = light(&board) / light(&with(&board, &[("objects.ball.enabled", "false")]));
    assert!((share - 0.5).abs() < 0.1, "{share}");
}

#[test]
fn a_sun_in_a_panorama_casts_a_shadow_and_leaves_no_freckles() {
    let (mut rig, folder) = (Rig::new(), TempDir::new().unwrap());
    let file = folder.path().join("sky.exr");
    let is_sun = |x: u32, y: u32| !(1..511).contains(&x) && (127..129).contains(&y);
    Rgb32FImage::from_fn(512, 256, |x, y| Rgb([if is_sun(x, y) { 3000.0 } else { 0.2 }; 3])).save(&file).unwrap();
    let rough =
        with(&ball("light.color = '#000000'\nobjects.center.metallic = 1"), &[("sky.image", file.to_str().unwrap())]);
    let picture = rig.draw(&with(&rough, &[("objects.center.color", "#bcbcbc")]));
    for radius in [0.5, 0.7] {
        let at = |step: u32| [(step as f32 * PI / 12.0).cos() * radius, (step as f32 * PI / 12.0).sin() * radius, 0.0];
        let ring: Vec<u8> = (0..24).map(|step| picture[rig.pixel(&rough, at(step))][1]).collect();
        assert!(ring.iter().max().unwrap() - ring.iter().min().unwrap() <= 8, "{ring:?}");
    }

    let wall = "{ shape = 'cube', position = [0, 0, -2], scale = [3, 3, 0.1], color = '#bcbcbc', shading = 'pbr', roughness = 1 }";
    let aside = [
        ("objects.wall", wall),
        ("render.shadows", "true"),
        ("objects.center.color", "#000000"),
        ("camera.position", "20, 0, 10"),
        ("camera.fov", "16"),
    ];
    let shaded = with(&rough, &aside);
    let [inside, outside] = [0.8, 1.3].map(|y| rig.color_at(&shaded, [0.0, y, -1.9])[1]);
    assert!(inside < level(0.1) && outside > level(0.3), "{inside} {outside}");
}
