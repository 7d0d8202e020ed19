//! Objects: their colour, alpha, chrome, bumps and shadows.

use super::*;

#[test]
fn an_unlit_colour_reaches_the_picture_unchanged() {
    let mut rig = Rig::new();
    for [red, green, blue] in [[3, 128, 250], [17, 60, 201]] {
        let scene = scene(&format!(
            "objects.a = {{ shape = 'cube', shading = 'unlit', color = '#{red:02x}{green:02x}{blue:02x}' }}"
        ));
        assert_eq!(rig.color_at(&scene, [0.0; 3]), [red, green, blue, 255]);
    }
}

#[test]
fn a_translucent_torus_is_one_layer_even_where_it_overlaps_itself() {
    let scene = scene(
        "sky.color = '#000000'\ncamera.position = [0, 0.5, 7]\nobjects.ring = { shading = 'unlit', alpha = 0.5 }",
    );
    let brightest = Rig::new().draw(&scene).pixels().map(|pixel| pixel[0]).max().unwrap();
    assert!(brightest.abs_diff(level(0.5)) <= 1, "{brightest}");
}

#[test]
fn a_negative_scale_does_not_turn_a_shape_inside_out() {
    let (mut rig, ball) = (Rig::new(), scene("objects.ball.shape = 'sphere'"));
    assert!(difference(&rig.draw(&ball), &rig.draw(&with(&ball, &[("objects.ball.scale", "[-1, 1, 1]")]))) < 0.05);
}

#[test]
fn a_cube_map_follows_the_scene_and_a_sphere_map_shows_only_the_sky() {
    let mut rig = Rig::new();
    let cube_mapped = scene(
        "camera = { position = [0, 0, 5], target = [0, 0, 0] }
         light.color = '#000000'
         objects.center = { shape = 'sphere', shading = 'cube-map' }
         objects.behind-the-eye = { shape = 'cube', position = [0, 0, 9], scale = [8, 1.5, 0.1], spin = [0, 0, 90], shading = 'unlit' }",
    );
    let (sky, white) = ([0x19, 0x24, 0x3f, 255], [255; 4]);
    let beside_and_above =
        |rig: &mut Rig, scene: &Settings| [[0.22, 0.0, 0.97], [0.0, 0.22, 0.97]].map(|at| rig.color_at(scene, at));
    assert_eq!(beside_and_above(&mut rig, &cube_mapped), [white, sky]);
    rig.time = 1.0;
    assert_eq!(beside_and_above(&mut rig, &cube_mapped), [sky, white]);
    assert_eq!(
        beside_and_above(&mut rig, &with(&cube_mapped, &[("objects.center.shading", "sphere-map")])),
        [sky, sky]
    );
}

#[test]
fn both_mappings_show_the_same_sky() {
    let mut rig = Rig::new();
    let ball = with(&scene("camera.position = [3, 2, 2]\nobjects.center.shape = 'sphere'"), &[("sky.kind", "nebula")]);
    let [sphere, cube, plain] =
        ["sphere-map", "cube-map", "unlit"].map(|each| rig.draw(&with(&ball, &[("objects.center.shading", each)])));
    assert!(difference(&sphere, &cube) < 0.04 * difference(&sphere, &plain));
}

#[test]
fn relief_tilts_a_surface_away_from_where_its_texture_is_brighter() {
    let mut rig = Rig::new();
    let ramps = RgbaImage::from_fn(256, 256, |x, _| image::Pixel::to_rgba(&image::Luma([(x % 32 * 8) as u8])));
    let (_file, texture) = saved(&ramps);
    let wall = scene(&format!(
        "camera = {{ position = [0, 0, 3], target = [0, 0, 0] }}
         objects.wall = {{ shape = 'cube', texture = {texture}, bump = 'relief', bump_strength = 5 }}"
    ));
    let mut lit_from = |place: &str| rig.color_at(&with(&wall, &[("light.position", place)]), [0.15, 0.0, 1.0])[0];
    assert!(lit_from("[-50, 0, 30]") > lit_from("[50, 0, 30]") + 30);
}

#[test]
fn a_shadow_falls_where_geometry_says_and_shows_in_a_mirror() {
    let mut rig = Rig::new();
    rig.size = [640, 360];
    // The slab is halfway from the floor to the light, so its shadow spans x from 1 to 3 and z from -1 to 1.
    let scene = scene(
        "camera = { position = [2, 7, 7], target = [2, 0, -2] }
         light = { position = [0, 4, 0], ambient = '#000000' }
         mirrors.wall = { position = [2, 2, -3], rotation = [90, 0, 0], alpha = 0 }
         objects.floor = { shape = 'cube', position = [0, -0.1, 0], scale = [5, 0.1, 3] }
         objects.slab = { shape = 'cube', position = [1, 2, 0], scale = [0.5, 0.001, 0.5] }",
    );
    let picture = rig.draw(&scene);
    let is_dark = |x: f32, z: f32| picture[rig.pixel(&scene, [x, 0.0, z])][0] < 10;
    assert!([(1.12, 0.0), (2.88, 0.0), (2.0, 0.88), (2.0, -0.88), (2.0, -5.4)].iter().all(|(x, z)| is_dark(*x, *z)));
    assert!([(0.88, 0.0), (3.12, 0.0), (2.0, 1.12), (2.0, -1.12), (2.0, -4.4)].iter().all(|(x, z)| !is_dark(*x, *z)));
    assert_eq!(rig.color_at(&with(&scene, &[("objects.floor.shading", "unlit")]), [2.0, 0.0, 0.0]), [255; 4]);
}

#[test]
fn a_convex_shape_does_not_shade_itself() {
    let mut rig = Rig::new();
    for (shape, softness) in [("sphere", "3"), ("cube", "3"), ("sphere", "56")] {
        let lone =
            with(&scene("light.position = [9, 4, 3]"), &[("objects.a.shape", shape), ("light.softness", softness)]);
        let (shaded, plain) = (rig.draw(&lone), rig.draw(&with(&lone, &[("render.shadows", "false")])));
        let worst = shaded.iter().zip(plain.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap();
        assert!(worst <= 10, "{shape} at {softness}: {worst}");
    }
}
