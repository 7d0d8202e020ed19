use super::*;

fn floor() -> Settings {
    scene(
        "sky.color = '#000000'
         mirrors.floor = { size = [4, 4], color = '#ff0000', alpha = 0.25, shading = 'unlit' }
         objects.ball = { shape = 'sphere', position = [0, 1, -1], scale = 0.5, color = '#00ff00', shading = 'unlit' }
         objects.under = { shape = 'sphere', position = [1, -1, -1.5], scale = 0.4, color = '#0000ff', shading = 'unlit' }",
    )
}

#[test]
fn each_step_changes_only_the_buffers_that_it_should() {
    let (mut rig, scene) = (Rig::new(), floor());
    let steps = [
        ("mirror-stencil-on", [false, false, false]),
        ("mirror-mark", [false, false, true]),
        ("mirror-clip", [false, false, false]),
        ("mirror-reflect", [true, true, false]),
        ("mirror-stencil-off", [false, false, false]),
        ("mirror-pane", [true, true, false]),
        ("objects", [true, true, false]),
    ];
    let names: Vec<_> = rig.steps(&scene).into_iter().map(|step| step.name).collect();
    assert_eq!(names[1..8], steps.map(|(name, _)| name));
    let mut after =
        |step| [Buffer::Color, Buffer::Depth, Buffer::Stencil].map(|each| rig.show(&scene, Some(step), each).image);
    let mut before = after("clear");
    for (step, changes) in steps {
        let now = after(step);
        assert_eq!([0, 1, 2].map(|buffer| now[buffer] != before[buffer]), changes, "{step}");
        before = now;
    }
}

/// Mesa clips even when `GL_CLIP_DISTANCE0` is off, so no picture would show it missing.
#[test]
fn gl_has_the_article_s_state_at_each_step() {
    let steps = Rig::new().steps(&floor());
    let wanted = [
        ("mirror-mark", "stencil test", "ALWAYS 1"),
        ("mirror-mark", "stencil operations", "KEEP, KEEP, REPLACE"),
        ("mirror-mark", "colour writes", "off"),
        ("mirror-mark", "depth test", "off"),
        ("mirror-reflect", "stencil test", "EQUAL 1"),
        ("mirror-reflect", "clip plane", "on"),
        ("mirror-reflect", "front faces", "CW"),
        ("mirror-pane", "stencil test", "off"),
        ("mirror-pane", "clip plane", "off"),
        ("mirror-pane", "blend", "FUNC_ADD, ONE, ONE_MINUS_SRC_ALPHA"),
        ("objects", "blend", "off"),
    ];
    for (step, name, value) in wanted {
        let state = &steps.iter().find(|record| record.name == step).unwrap().state;
        assert!(state.contains(&(name, value.to_owned())), "{step}: {state:?}");
    }
}

#[test]
fn the_stencil_holds_the_mirror_s_outline() {
    let mut rig = Rig::new();
    let scene = with(&floor(), &[("render.samples", "1"), ("objects.ball.alpha", "0"), ("objects.under.alpha", "0")]);
    let (marks, picture) = (rig.show(&scene, None, Buffer::Stencil), rig.draw(&scene));
    assert!(marks.image.pixels().zip(picture.pixels()).all(|(mark, pixel)| (mark[0] > 0) == (pixel[0] > 0)));
    let (x, y) = rig.pixel(&scene, [0.0; 3]);
    assert_eq!([marks.describe(x, y), marks.describe(0, 0)], ["stencil 1", "stencil 0"]);
}

#[test]
fn alpha_mixes_pane_and_reflection_in_linear_light_and_always_hides_what_is_behind() {
    let mut rig = Rig::new();
    for alpha in [0.0, 0.25, 1.0] {
        let scene = with(&floor(), &[("mirrors.floor.alpha", &alpha.to_string())]);
        assert_near(rig.color_at(&scene, [0.0, -1.0, -1.0]), [level(alpha), level(1.0 - alpha), 0, 255], 1);
        assert_near(rig.color_at(&scene, [1.0, -1.0, -1.5]), [level(alpha), 0, 0, 255], 1);
    }
}

#[test]
fn from_behind_a_mirror_is_a_plain_pane() {
    let (mut rig, scene) =
        (Rig::new(), with(&floor(), &[("camera.position", "[0, -5, 3]"), ("mirrors.floor.alpha", "0.25")]));
    assert_near(rig.color_at(&scene, [0.0, 1.0, -1.0]), [level(0.25), level(0.75), 0, 255], 1);
    assert_eq!(rig.color_at(&with(&scene, &[("mirrors.floor.back", "opaque")]), [0.0, 1.0, -1.0]), [255, 0, 0, 255]);
}

#[test]
fn a_reflection_fades_with_distance_and_a_rough_one_is_blurred() {
    let (mut rig, clear) = (Rig::new(), with(&floor(), &[("mirrors.floor.alpha", "0")]));
    let faded = rig.draw(&with(&clear, &[("mirrors.floor.fade", "2")]));
    let [near, far] = [-0.7, -1.3].map(|y| faded[rig.pixel(&clear, [0.0, y, -1.0])][1]);
    assert!(0 < far && far < near && near < 255, "{near} {far}");

    let soft_pixels = |picture: RgbaImage| picture.pixels().filter(|pixel| (40..215).contains(&pixel[1])).count();
    let rough = soft_pixels(rig.draw(&with(&clear, &[("mirrors.floor.roughness", "0.6")])));
    assert!(rough > 3 * soft_pixels(rig.draw(&clear)));
}

#[test]
fn a_room_of_many_mirrors_keeps_to_its_budget() {
    let wall = |index: i32| {
        let angle = index as f32 * 15.0;
        let (x, z) = (-5.0 * angle.to_radians().sin(), -5.0 * angle.to_radians().cos());
        format!("mirrors.m{index} = {{ size = [1.3, 40], position = [{x}, 0, {z}], rotation = [90, {angle}, 0] }}\n")
    };
    let room =
        scene(&format!("camera.position = [0, 1, 3]\nrender.bounces = 32\n{}", (0..24).map(wall).collect::<String>()));
    let draws: u32 = Rig::new().steps(&room).iter().map(|step| step.draws).sum();
    assert!((500..5000).contains(&draws), "{draws}");
}

#[test]
fn a_transparent_background_keeps_the_reflection_and_the_shadow() {
    let mut rig = Rig::new();
    let changes = [("render.transparent", "true"), ("mirrors.floor.alpha", "0"), ("light.position", "[0, 50, -1]")];
    let scene = with(&with(&floor(), &changes), &[("mirrors.floor.strength", "0.5"), ("mirrors.floor.shadow", "0.25")]);
    assert_eq!(rig.draw(&scene)[(0, 0)][3], 0);
    assert_eq!(rig.color_at(&scene, [0.0, 1.0, -1.0]), [0, 255, 0, 255]);
    assert_near(rig.color_at(&scene, [0.0, -1.0, -1.0]), [0, 255, 0, 128], 2);
    assert_near(rig.color_at(&scene, [0.0, 0.0, -1.0]), [0, 0, 0, 64], 2);
}

#[test]
fn the_seven_steps_and_the_nested_mirrors_draw_one_mirror_alike() {
    let mut rig = Rig::new();
    let switches = [("alpha", "0.6"), ("stencil", "false"), ("clip", "false"), ("roughness", "0.5"), ("fade", "2")];
    for (key, value) in switches {
        let alone = with(&preset("mirror"), &[(&format!("mirrors.floor.{key}"), value)]);
        // A second mirror, which no view sees, sends the first through `nested.rs`.
        let pair = with(&alone, &[("mirrors.far.position", "[0, 90000, 0]"), ("mirrors.far.size", "[0.001, 0.001]")]);
        assert!(rig.draw(&alone) == rig.draw(&pair), "{key}");
    }
}

#[test]
fn the_steps_are_numbered_as_in_the_article() {
    let steps = Rig::new().steps(&with(&floor(), &[("objects.under.alpha", "0.5")]));
    let titles: Vec<_> =
        steps.iter().map(|step| step.title.as_str()).filter(|title| title.contains("Mirror")).collect();
    assert_eq!(titles[..7], (1..=7).map(|number| format!("Mirror, step {number} of 7")).collect::<Vec<_>>());
    assert_eq!(titles[7..], ["Mirror, step 7 of 7, continued"]);
}

#[test]
fn a_translucent_back_lets_through_as_much_as_its_alpha_says() {
    let scene = with(&floor(), &[("camera.position", "[0, -5, 3]"), ("mirrors.floor.back", "translucent")]);
    assert_near(Rig::new().color_at(&scene, [0.0, 1.0, -1.0]), [level(0.25), level(0.75), 0, 255], 1);
}

#[test]
fn the_clip_plane_s_picture_shows_what_is_cut_off_in_red() {
    let (mut rig, scene) = (Rig::new(), floor());
    let picture = rig.show(&scene, Some("mirror-clip"), Buffer::ClipPlane).image;
    let [kept, cut_off] = [[0.0, -1.0, -1.0], [1.0, 1.0, -1.5]].map(|place| picture[rig.pixel(&scene, place)]);
    assert!(kept[1] > 200 && kept[0] < 150 && cut_off[0] > 200 && cut_off[1] < 50, "{kept:?} {cut_off:?}");
}
