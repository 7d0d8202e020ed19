//! What holds for every preset.

use super::*;

#[test]
fn a_frame_owes_nothing_to_the_one_before() {
    let mut rig = Rig::new();
    let firsts: Vec<_> = Scene::presets().map(|name| (name, rig.draw(&preset(name)))).collect();
    for (name, first) in firsts.iter().rev() {
        rig.time = 3.0;
        rig.show(&preset(name), Some("mirror-mark"), Buffer::Stencil);
        rig.time = 0.0;
        assert!(rig.draw(&preset(name)) == *first, "{name}");
    }
}

#[test]
fn stopping_at_the_last_step_gives_the_ordinary_frame() {
    let mut rig = Rig::new();
    for name in Scene::presets() {
        let scene = preset(name);
        let last = rig.steps(&scene).pop().unwrap().name;
        assert!(rig.show(&scene, Some(&last), Buffer::Color).image == rig.draw(&scene), "{name}");
    }
}

#[test]
fn a_saved_preset_draws_the_same_picture() {
    let (mut rig, folder) = (Rig::new(), tempfile::tempdir().unwrap());
    for name in Scene::presets() {
        let file = folder.path().join("saved.toml");
        Scene::preset(name).unwrap().save(&file).unwrap();
        assert!(rig.draw(&Scene::open(&file).unwrap().settings) == rig.draw(&preset(name)), "{name}");
    }
}

#[test]
fn a_loop_s_join_is_no_larger_than_two_ordinary_steps() {
    let mut rig = Rig::new();
    for (name, seconds) in Scene::presets().flat_map(|name| [(name, 2.0), (name, 6.0)]) {
        let mut scene = with(&preset(name), &[("loop", &seconds.to_string())]);
        if name == "studio" {
            scene.turntable.switch_on();
        }
        let [before, last, first, second] = [seconds - 2.0 / 30.0, seconds - 1.0 / 30.0, 0.0, 1.0 / 30.0].map(|time| {
            rig.time = time;
            rig.draw(&scene)
        });
        let (ordinary, join) = (difference(&before, &last).min(difference(&first, &second)), difference(&last, &first));
        assert!(ordinary > 0.0 && join <= 2.0 * ordinary, "{name} in {seconds} s: {join} against {ordinary}");
    }
}

#[test]
fn motion_is_as_smooth_after_a_day() {
    let mut rig = Rig::new();
    for name in ["mirror", "lake", "photo", "rain"] {
        let [early, late] = [1.0, 86400.0].map(|start| {
            let [a, b] = [0.0, 1.0 / 60.0].map(|later| {
                rig.time = start + later;
                rig.draw(&preset(name))
            });
            difference(&a, &b)
        });
        assert!((0.3..3.0).contains(&(late / early)), "{name}: {late} against {early}");
    }
}

#[test]
fn every_buffer_of_a_scene_shows_something_and_leaves_the_picture_alone() {
    let mut rig = Rig::new();
    let mapped =
        with(&preset("mirror"), &[("objects.ball.shading", "sphere-map"), ("objects.center.parallax", "true")]);
    let flowing = with(&preset("ripple"), &[("photo.water.arrows", "0.5,0.8,0.6,0.8")]);
    let glassy = with(&preset("mirror"), &[("objects.center.shading", "pbr"), ("objects.ball.transmission", "1")]);
    let scenes = [mapped, glassy, preset("photo"), flowing, preset("showcase"), preset("pool"), preset("lake")];
    for buffer in Buffer::ALL {
        let scene = scenes.iter().find(|scene| buffer.is_in(scene)).unwrap();
        let shown = rig.show(scene, None, *buffer).image;
        assert!(shown.dimensions() == SIZE.into() && shown.pixels().any(|pixel| *pixel != shown[(0, 0)]), "{buffer:?}");
        assert!(rig.pipeline.read() == rig.draw(scene), "{buffer:?}");
    }
}

#[test]
fn any_mix_of_techniques_draws_what_a_new_renderer_draws() {
    let switches = [
        ("sky.kind", "day-night"),
        ("sky.kind", "studio"),
        ("sky.hour", "23"),
        ("fog.end", "30"),
        ("loop", "4"),
        ("terrain.trees", "50"),
        ("terrain.bump", "relief"),
        ("terrain.texture", "wood"),
        ("water.level", "0.4"),
        ("water.level", "9"),
        ("water.reflection", "sky"),
        ("water.refraction", "exact"),
        ("water.caustics", "1"),
        ("water.foam", "1"),
        ("water.rain", "1"),
        ("water.waves", "gerstner"),
        ("terrain.tree_shadows", "true"),
        ("photo.water.tint", "0.2"),
        ("objects.center.alpha", "0.5"),
        ("objects.center.parallax", "true"),
        ("objects.ball.shading", "cube-map"),
        ("objects.post.shading", "sphere-map"),
        ("objects.pinwheel.scale", "[1, 0, -1]"),
        ("objects.post.texture", "stone"),
        ("objects.post.bump", "relief"),
        ("mirrors.floor.roughness", "1"),
        ("mirrors.floor.fade", "2"),
        ("mirrors.floor.stencil", "false"),
        ("mirrors.wall.rotation", "[90, 0, 0]"),
        ("render.transparent", "true"),
        ("render.wireframe", "true"),
        ("render.samples", "1"),
        ("render.bounces", "0"),
        ("blur.radius", "200"),
        ("edges.strength", "0.5"),
        ("rain.size", "0.1"),
    ];
    let (mut rig, mut random) = (Rig::new(), fastrand::Rng::with_seed(7));
    for size in [[1, 1], [3, 97], [64, 36], [33, 21], [80, 45], [64, 36]] {
        let chosen: Vec<_> = switches.into_iter().filter(|_| random.u8(..5) < 2).collect();
        rig.size = size;
        let scene = with(&with(&preset("mirror"), &[("render.cube_size", "16")]), &chosen);
        let picture = rig.draw(&scene);
        assert_eq!(picture.dimensions(), size.into(), "{chosen:?}");
        // A new renderer has none of the state and the targets that the earlier mixes left.
        let mut fresh = Rig { size, ..Rig::new() };
        assert!(fresh.draw(&scene) == picture, "{chosen:?}");
        drop(fresh);
        rig.context.make_current().unwrap();
    }
}

#[test]
fn a_broken_shader_keeps_its_last_good_version_and_names_its_line() {
    let (mut rig, folder) = (Rig::new(), tempfile::tempdir().unwrap());
    let scene = scene("objects.ball.shape = 'sphere'");
    let mut edit = |name: &str, text: &str| {
        std::fs::write(folder.path().join(name), text).unwrap();
        rig.pipeline.load_shaders(folder.path()).unwrap();
        (rig.color_at(&scene, [0.0; 3]), rig.pipeline.take_shader_error().map(|error| error.to_string()))
    };
    let green = "#version 330 core\n#include \"tint.glsl\"\nout vec4 pixel;\nvoid main() { pixel = TINT; }";
    edit("tint.glsl", "const vec4 TINT = vec4(0, 1, 0, 1);");
    assert_eq!(edit("object.frag", green), ([0, 255, 0, 255], None));
    let (color, error) = edit("tint.glsl", "// A typo.\nconst vec4 TINT = vec5(1);");
    assert_eq!(color, [0, 255, 0, 255]);
    assert!(error.unwrap().contains("tint.glsl:2: "));
}

#[test]
fn a_scene_says_whether_it_moves() {
    let mut rig = Rig::new();
    rig.size = [96, 54];
    let studio = preset("studio");
    let motions = [
        ("objects.center.spin", "[0, 9, 0]"),
        ("turntable.seconds", "9"),
        ("sky.kind", "day-night"),
        ("rain.amount", "1"),
    ];
    let others = [
        with(&preset("photo"), &[("photo.water.enabled", "false")]),
        with(&preset("lake"), &[("sky.kind", "nebula")]),
        with(&preset("lake"), &[("sky.kind", "nebula"), ("water.enabled", "false")]),
    ];
    let scenes = Scene::presets().map(preset).chain(motions.map(|motion| with(&studio, &[motion]))).chain(others);
    for (number, scene) in scenes.enumerate() {
        let [before, after] = [0.0, 3.0].map(|time| {
            rig.time = time;
            rig.draw(&scene)
        });
        assert_eq!(scene.moves(), before != after, "scene {number}");
    }
}

#[test]
fn a_frame_is_the_same_whether_or_not_its_colours_are_cleared() {
    let mut rig = Rig::new();
    for (name, samples) in Scene::presets().flat_map(|name| [(name, "1"), (name, "4")]) {
        let scene = with(&preset(name), &[("render.samples", samples)]);
        let last = rig.steps(&scene).pop().unwrap().name;
        let cleared = rig.show(&scene, Some(&last), Buffer::Color).image;
        // This leaves an alpha of 0 wherever the next frame writes none.
        rig.draw(&with(&scene, &[("render.transparent", "true"), ("camera.target", "[0, 900, 0]")]));
        assert!(rig.draw(&scene) == cleared, "{name} with {samples} samples");
    }
}

#[test]
fn a_framed_terrain_is_whole_in_the_picture() {
    let mut land = preset("landscape");
    land.frame_terrain();
    let (rig, terrain) = (Rig::new(), land.terrain.on().unwrap());
    let [near, far] = [0.5, -0.5].map(|side| side * terrain.size);
    for y in [terrain.low, terrain.high] {
        for corner in [[near, y, near], [near, y, far], [far, y, near], [far, y, far]] {
            let (column, row) = rig.pixel(&land, corner);
            assert!((1..SIZE[0]).contains(&column) && (1..SIZE[1]).contains(&row), "{corner:?}: {column}, {row}");
        }
    }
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

#[test]
fn glass_in_a_mirror_owes_nothing_to_the_last_frame() {
    let glassy = with(&preset("mirror"), &[("objects.ball.transmission", "1")]);
    let mut rig = Rig::new();
    let first = rig.draw(&glassy);
    rig.draw(&with(&preset("mirror"), &[("sky.kind", "color"), ("sky.color", "#ffffff")]));
    assert!(rig.draw(&glassy) == first);
}
