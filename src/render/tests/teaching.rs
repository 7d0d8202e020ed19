//! The mistakes, a pixel's story, the outside view, and the steps as slides.

use super::*;
use crate::render::inspect::{Event, Mark, Notes};
use crate::scene::Mistake;
use crate::scene::declare::Choice;

const IN_REFLECTION: [f32; 3] = [0.0, -1.0, -1.0];

/// A green ball over a red floor, under a blue sky.
fn floor() -> Settings {
    scene(
        "sky.color = '#0000ff'
         camera = { position = [0, 3, 7], target = [0, 0, 0] }
         mirrors.floor = { size = [4, 4], color = '#ff0000', alpha = 0.25, shading = 'unlit' }
         objects.ball = { shape = 'sphere', position = [0, 1, -1], scale = 0.5, color = '#00ff00', shading = 'unlit' }",
    )
}

/// A white ball over shallow, still water with a red bed.
fn pond() -> Settings {
    scene(
        "camera = { position = [0, 3, 7], target = [0, 0, 0] }
         water = { size = 40, ripple = 0, wave_height = 0, shore = 4, fresnel_offset = 0.1 }
         objects.bed = { shape = 'cube', position = [0, -0.6, 0], scale = [20, 0.1, 20], color = '#ff0000' }
         objects.ball = { shape = 'sphere', position = [0, 1, -1], scale = 0.5 }",
    )
}

fn making(mistake: &str, scene: &Settings) -> Settings {
    with(scene, &[("render.mistake", mistake)])
}

fn story(rig: &mut Rig, scene: &Settings, point: [f32; 3]) -> Vec<Event> {
    rig.draw(scene);
    let frame = Frame { scene, assets: &rig.assets, time: rig.time, size: rig.size };
    rig.pipeline.follow(frame, rig.pixel(scene, point).into(), None).unwrap().events
}

fn after<'a>(events: &'a [Event], step: &str) -> &'a Event {
    events.iter().find(|event| event.step == step).unwrap()
}

#[test]
fn every_mistake_changes_the_picture_owes_nothing_to_the_last_frame_and_is_explained_at_its_step() {
    let mut rig = Rig::new();
    for mistake in &Mistake::ALL[1..] {
        let right = if *mistake == Mistake::WaterUnclipped { pond() } else { preset("mirror") };
        let (wrong, lesson) = (making(mistake.word(), &right), mistake.lesson().unwrap());
        let (first, picture) = (rig.draw(&wrong), rig.draw(&right));
        assert!(difference(&first, &picture) > 0.1 && rig.draw(&wrong) == first, "{mistake:?}");
        assert!(rig.steps(&wrong).iter().any(|step| step.name == lesson.step && step.caption == lesson.text));
    }
}

#[test]
fn a_pane_that_writes_depth_stops_its_reflection_by_the_depth_test() {
    let events = story(&mut Rig::new(), &making("pane-depth", &floor()), IN_REFLECTION);
    assert!(after(&events, "mirror-mark").depth < Some(1.0));
    assert!(after(&events, "mirror-reflect").why.contains("depth test stopped"));
    assert_eq!(events.last().unwrap().color[1], 0);
}

#[test]
fn an_uncleared_stencil_has_marks_before_the_pane_is_drawn_and_beyond_it() {
    let mut rig = Rig::new();
    let mut marks = |scene: &Settings, step| {
        rig.show(scene, Some(step), Buffer::Stencil).image.pixels().filter(|pixel| pixel[0] > 0).count()
    };
    let wrong = making("stencil-uncleared", &floor());
    assert!(marks(&floor(), "clear") == 0 && marks(&wrong, "clear") > 0);
    assert!(marks(&wrong, "mirror-mark") > marks(&floor(), "mirror-mark") * 5 / 4);
}

#[test]
fn with_the_light_unmirrored_the_reflection_is_that_of_a_scene_lit_from_below() {
    let lit = with(&floor(), &[("objects.ball.shading", "phong"), ("render.shadows", "false")]);
    let mut rig = Rig::new();
    let mut reflection = |scene: &Settings| rig.show(scene, Some("mirror-reflect"), Buffer::Color).image;
    let wrong = reflection(&making("light-unmirrored", &lit));
    assert!(wrong == reflection(&with(&lit, &[("light.position", "[3, -6, 4]")])) && wrong != reflection(&lit));
}

#[test]
fn a_story_has_the_colours_of_the_frame_stopped_at_each_step_and_leaves_the_frame_as_it_is() {
    let mut rig = Rig::new();
    let blurred =
        with(&floor(), &[("blur.radius", "3"), ("render.exposure", "-1"), ("mirrors.wall.rotation", "[90, 0, 0]")]);
    for scene in [floor(), pond(), blurred, with(&floor(), &[("render.samples", "1")]), preset("photo")] {
        let events = story(&mut rig, &scene, IN_REFLECTION);
        assert!(rig.pipeline.read() == rig.draw(&scene) && events.len() > 1);
        let pixel = rig.pixel(&scene, IN_REFLECTION);
        for Event { step, color, .. } in events {
            assert_eq!(color, rig.show(&scene, Some(&step), Buffer::Color).image[pixel].0[..3], "{step}");
        }
    }
}

#[test]
fn a_story_names_the_test_that_stopped_a_draw_and_does_a_blend_s_sum() {
    let mut rig = Rig::new();
    let events = story(&mut rig, &floor(), IN_REFLECTION);
    assert_eq!((events[0].step.as_str(), events[0].stencil, events[0].depth), ("clear", Some(0), Some(1.0)));
    assert_eq!(after(&events, "mirror-mark").stencil, Some(1));
    let sum = "0.25 × (1.000, 0.000, 0.000) + 0.75 × (0.000, 1.000, 0.000) = (0.250, 0.750, 0.000).";
    assert!(after(&events, "mirror-pane").why.ends_with(sum), "{events:#?}");

    let beside = story(&mut rig, &floor(), [3.0, 0.0, 0.0]);
    assert!(after(&beside, "mirror-reflect").why.contains("stencil test stopped"));
    // The image of a half-sunken ball would stick out of the floor. With no stencil, no sky is drawn over the same pixel.
    let sunken = with(&floor(), &[("objects.ball.position", "[0, -0.2, -1]"), ("mirrors.floor.stencil", "false")]);
    assert!(after(&story(&mut rig, &sunken, [0.0, 0.5, -1.0]), "mirror-reflect").why.contains("clip plane cut"));
}

#[test]
fn the_water_s_stages_are_the_terms_of_the_article_s_mix() {
    let events = story(&mut Rig::new(), &pond(), [2.0, 0.0, 0.0]);
    let red = |step: &str| crate::scene::srgb_to_linear(f32::from(after(&events, step).color[0]) / 255.0);
    let (length, downward) = (62_f32.sqrt(), 3.0 / 62_f32.sqrt());
    let (fresnel, shore) = (1.1 - downward.sqrt(), (0.5 / 3.0 * length / 4.0).powi(2));
    let mix = |from: f32, to: f32, share: f32| from + (to - from) * share;
    assert!((red("water-fresnel") - mix(red("water-refraction"), red("water-mirror"), fresnel)).abs() < 0.01);
    assert!((red("water-shore") - mix(red("water-copy"), red("water-fresnel"), shore)).abs() < 0.01);
}

#[test]
fn seen_level_from_outside_the_mirrored_eye_is_as_far_under_the_pane_as_the_eye_is_over_it() {
    let level = with(&floor(), &[("inspect.tilt", "0"), ("inspect.turn", "90")]);
    let Notes::Marks(marks) = Rig::new().show(&level, None, Buffer::Outside).notes else { panic!("no marks") };
    let place = |wanted: &str| {
        let found = marks.iter().find_map(|mark| match mark {
            Mark::Label(at, text, _) if text == wanted => Some(*at),
            _ => None,
        });
        found.unwrap()
    };
    let (eye, mirrored, pane) = (place("eye"), place("mirrored eye"), place("pane"));
    assert!((eye.x - mirrored.x).abs() < 1e-3 && mirrored.y - eye.y > 0.3);
    assert!(((eye.y + mirrored.y) / 2.0 - pane.y).abs() < 0.01);
}

#[test]
fn no_step_shows_a_blank_or_what_another_shows() {
    let mut rig = Rig::new();
    for scene in [preset("mirror"), preset("lake")] {
        let mut seen: Vec<RgbaImage> = Vec::new();
        for step in rig.steps(&scene) {
            let snapshot = rig.show(&scene, Some(&step.name), step.shows);
            let image = crate::overlay::with_notes(rig.context.gl(), &snapshot).unwrap();
            assert!(image.pixels().any(|pixel| *pixel != image[(0, 0)]) && !seen.contains(&image), "{}", step.name);
            seen.push(image);
        }
    }
}

#[test]
fn with_the_stencil_off_no_caption_says_that_it_holds_a_mark() {
    let mut says_so = {
        let mut rig = Rig::new();
        move |scene: &Settings| rig.steps(scene).iter().any(|step| step.caption.contains("stencil holds the mark"))
    };
    assert!(says_so(&floor()) && !says_so(&with(&floor(), &[("mirrors.floor.stencil", "false")])));
}
