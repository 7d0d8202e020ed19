//! The tricks for software renderers leave the picture as it is.

use glow::HasContext;

use super::*;
use crate::gl::{Program, UniformBlocks};
use crate::render::core::rewrite;

/// The inspector keeps nothing, and draws each step in its place.
fn drawn_in_full(rig: &mut Rig, scene: &Settings) -> RgbaImage {
    let last = rig.steps(scene).pop().unwrap().name;
    rig.show(scene, Some(&last), Buffer::Color).image
}

fn triangles(rig: &mut Rig, scene: &Settings) -> u32 {
    let gl = rig.context.gl().clone();
    unsafe {
        let query = gl.create_query().unwrap();
        gl.begin_query(glow::PRIMITIVES_GENERATED, query);
        rig.draw(scene);
        gl.end_query(glow::PRIMITIVES_GENERATED);
        gl.get_query_parameter_u32(query, glow::QUERY_RESULT)
    }
}

#[test]
fn a_still_camera_draws_its_land_no_more() {
    let (mut rig, scene) = (Rig::new(), with(&preset("landscape"), &[("sky.speed", "0")]));
    let [_, drawn, copied] = [0.0, 1.0, 2.0].map(|time| {
        rig.time = time;
        triangles(&mut rig, &scene)
    });
    assert_eq!(copied < drawn / 2, rig.context.gl().driver().software, "{copied} after {drawn}");
}

#[test]
fn a_kept_background_gives_the_frame_that_is_drawn_in_full() {
    let mut rig = Rig::new();
    for (name, samples) in Scene::presets().flat_map(|name| [(name, "1"), (name, "4")]) {
        let scene = with(&preset(name), &[("render.samples", samples)]);
        let [.., kept] = [0.0, 1.0, 2.0].map(|time| {
            rig.time = time;
            rig.draw(&scene)
        });
        assert!(kept == drawn_in_full(&mut rig, &scene), "{name} with {samples} samples");
    }
}

/// Each change is made to the scene as the last one left it, once its background is kept.
#[test]
fn no_change_leaves_a_stale_background() {
    let changes = [
        ("sky.hour", "9"),
        ("fog.end", "200"),
        ("terrain.trees", "300"),
        ("terrain.texture", "wood"),
        ("water.level", "-1"),
        ("water.caustics", "1"),
        ("objects.gate.position", "[30, 3, 60]"),
        ("objects.center.position", "[45, 3, 44]"),
        ("mirrors.floor.rotation", "[0, 0, -70]"),
        // Half buried, so that land hides a part of it.
        ("mirrors.floor.size", "[120, 120]"),
        ("mirrors.floor.position", "[-60, 5, 20]"),
        ("sky.kind", "nebula"),
        ("light.color", "#ff8040"),
        ("mirrors.floor.clip", "false"),
        ("mirrors.floor.stencil", "false"),
        ("mirrors.floor.enabled", "false"),
        ("objects.center.parallax", "true"),
        ("camera.fov", "70"),
        ("sky.kind", "studio"),
        ("sky.color", "#804020"),
        ("water.level", "6"),
    ];
    let mut rig = Rig::new();
    let mut scene = with(&preset("showcase"), &[("render.cube_size", "32"), ("rain.enabled", "false")]);
    for change in changes {
        let [.., before] = [(); 3].map(|()| rig.draw(&scene));
        scene = with(&scene, &[change]);
        let after = rig.draw(&scene);
        assert!(after != before, "{change:?} shows nothing");
        assert!(after == drawn_in_full(&mut rig, &scene), "{change:?}");
    }
}

#[test]
fn a_hill_hides_a_mirror_that_lies_in_the_lake_behind_it() {
    let scene = scene(
        "camera = { position = [-150, 30, 0], target = [0, 0, 0] }
        terrain = { size = 400, low = -16, high = 64, trees = 0 }
        water = { level = 0, size = 400 }
        render.shadows = false
        mirrors.sunken = { position = [0, -1, 0], size = [380, 380], alpha = 0.8, color = '#ff0000' }",
    );
    let mut rig = Rig::new();
    assert!(rig.draw(&scene) == drawn_in_full(&mut rig, &scene));
}

#[test]
fn a_user_s_shader_writes_linear_light_to_an_output_of_any_name() {
    let (mut rig, folder) = (Rig::new(), tempfile::tempdir().unwrap());
    let ramp = "#version 330 core\nout vec4 light;\nvoid main(void) { light = vec4(vec3(pow(gl_FragCoord.x / 320.0, 2.0)), 1.0); }";
    std::fs::write(folder.path().join("sky.frag"), ramp).unwrap();
    rig.pipeline.load_shaders(folder.path()).unwrap();
    let picture = rig.draw(&with(&scene(""), &[("sky.kind", "studio")]));
    for x in 0..320 {
        let wanted = level(((x as f32 + 0.5) / 320.0).powi(2));
        assert_near(picture[(x, 90)].0, [wanted, wanted, wanted, 255], 1);
    }
}

/// One that did not would silently be drawn the slow way.
#[test]
fn every_preset_s_shaders_link_with_their_uniforms_as_inputs() {
    let mut rig = Rig::new();
    Scene::presets().for_each(|name| drop(rig.draw(&preset(name))));
    let (gl, blocks) = (rig.context.gl(), UniformBlocks::new(rig.context.gl()));
    for [vertex, fragment] in rig.pipeline.shader_variants() {
        let [vertex, fragment] = rewrite([&vertex, &fragment]);
        assert!(!fragment.contains("uniform vec3 sky_tint") && !fragment.contains("uniform View"));
        assert_eq!(Program::new(gl, [&vertex, &fragment], &blocks).err(), None);
    }
}
