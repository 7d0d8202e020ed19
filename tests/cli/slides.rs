//! Captioned pictures of the steps.

use std::fs;

use image::{RgbaImage, imageops};

use crate::cli_fixture::{CliFixture, refuse};

const FLOOR: &str = "bar.toml --set mirrors.floor.position=0,-0.2,0 --set camera.position=0,3,5";

fn bright_pixels(picture: &RgbaImage, [x, y, width, height]: [u32; 4]) -> usize {
    imageops::crop_imm(picture, x, y, width, height).to_image().pixels().filter(|pixel| pixel[0] > 120).count()
}

#[test]
fn each_step_gets_a_slide_whose_words_cover_none_of_its_picture() {
    let place = CliFixture::new();
    place.run(&format!("slides {FLOOR} --size 640x360 -o talk/slides"));
    let listed = place.run(&format!("steps {FLOOR} --size 640x360"));
    let name = |(number, line): (u32, &str)| format!("{number:02}-{}.png", line.split(' ').next().unwrap());
    let names: Vec<String> = (1..).zip(listed.lines()).map(name).collect();
    assert!(listed.contains("Mirror, step 2 of 7"));
    assert_eq!((place.list("talk/slides"), place.list("")), (names.clone(), vec!["bar.toml".into(), "talk".into()]));

    for (step, buffer) in [("mirror-mark", "stencil"), ("mirror-clip", "clip-plane"), ("mirror-pane", "color")] {
        let name = names.iter().find(|name| name.contains(step)).unwrap();
        let slide = place.picture(&format!("talk/slides/{name}"));
        let flags = format!("{FLOOR} --until {step} --show {buffer}");
        assert!(
            imageops::crop_imm(&slide, 0, 72, 512, 288).to_image() == place.render(&format!("{flags} --size 512x288"))
        );
        assert!(bright_pixels(&slide, [0, 0, 640, 72]) > 500 && bright_pixels(&slide, [512, 72, 128, 288]) > 200);
        assert!(slide == place.render(&format!("{flags} --size 640x360 --caption")), "{step}");
    }
}

#[test]
fn the_clip_plane_is_shown_with_what_it_cuts_off_in_red() {
    let place = CliFixture::new();
    let red_pixels = |height: f32| {
        let flags = format!("{FLOOR} --set objects.center.position=0,{height},0 --size 160x90 --show clip-plane");
        place.render(&flags).pixels().filter(|pixel| pixel[0] > 180 && pixel[1] < 80).count()
    };
    assert!(red_pixels(0.5) == 0 && red_pixels(-0.2) > 100);
}

#[test]
fn slides_can_have_any_size_and_a_bad_folder_or_caption_is_refused() {
    let place = CliFixture::new();
    for size in ["1x1", "3x200", "200x3"] {
        place.run(&format!("slides bar.toml --size {size} -o slides"));
    }
    let before = fs::read(place.path("bar.toml")).unwrap();
    refuse(&mut place.command("slides bar.toml -o bar.toml"), 1, &["bar.toml", "folder"]);
    refuse(&mut place.command("render bar.toml --caption -o a.png"), 1, &["--until"]);
    assert_eq!(fs::read(place.path("bar.toml")).unwrap(), before);
}

#[test]
fn a_shadow_map_that_is_skipped_is_not_offered() {
    let place = CliFixture::new();
    assert!(!place.run("steps bar.toml --size 16x9").contains("shadow-map"));
    refuse(&mut place.command("render bar.toml --show shadow-map -o a.png"), 1, &["no shadow-map"]);
}

#[test]
fn a_pixel_s_story_ends_in_the_colour_that_is_rendered_and_a_pixel_outside_is_refused() {
    let place = CliFixture::new();
    let story: serde_json::Value =
        serde_json::from_str(&place.run(&format!("pixel 80,60 {FLOOR} --size 160x90 --json"))).unwrap();
    let (events, picture) = (story.as_array().unwrap(), place.render(&format!("{FLOOR} --size 160x90")));
    assert!(events[0]["step"] == "clear" && events[0]["depth"] == 1.0 && events[0]["stencil"] == 0);
    assert_eq!(events.last().unwrap()["color"], serde_json::json!(picture[(80, 60)].0[..3]));
    refuse(&mut place.command("pixel 160,0 bar.toml --size 160x90"), 1, &["160x90"]);
}

#[test]
fn a_split_has_the_mistake_on_the_left_and_the_right_picture_on_the_right() {
    let place = CliFixture::new();
    let render = |flags: &str| place.render(&format!("{FLOOR} --size 320x180 {flags}"));
    let half = |picture: &RgbaImage, left: u32| imageops::crop_imm(picture, left, 0, 155, 160).to_image();
    let (split, wrong, right) = (render("--mistake pane-depth --split"), render("--mistake pane-depth"), render(""));
    assert!(half(&split, 0) == half(&wrong, 0) && half(&split, 165) == half(&right, 165));
    assert!(half(&wrong, 0) != half(&right, 0));
    refuse(&mut place.command("render bar.toml --split -o a.png"), 1, &["--mistake"]);
}
