//! `render` to one picture.

use std::fs;

use mirrorpool::Scene;

use crate::cli_fixture::{BAR_COLOR, CliFixture, MODEL, SKY_COLOR, difference, refuse, succeed};

#[test]
fn the_extension_picks_png_or_jpeg() {
    let place = CliFixture::new();
    let png = place.render("bar.toml");
    assert_eq!(png.dimensions(), (1280, 720));
    assert_eq!([&png[(640, 360)].0[..3], &png[(0, 0)].0[..3]], [BAR_COLOR, SKY_COLOR]);
    place.run("render bar.toml -o picture.JPEG");
    assert!(fs::read(place.path("picture.JPEG")).unwrap().starts_with(&[0xff, 0xd8]));
    assert!(difference(&png, &place.picture("picture.JPEG")) < 1.5);
}

#[test]
fn a_photo_sets_the_size_or_the_shape() {
    let place = CliFixture::new();
    place.put_photo("photo.png", 33, 21);
    place.put("plain.toml", "version = 1");
    assert!(place.render("plain.toml --photo photo.png") == place.picture("photo.png"));
    assert_eq!(place.render("plain.toml --photo photo.png --width 11").dimensions(), (11, 7));
    assert_eq!(place.render("plain.toml --photo photo.png --size 1x1").dimensions(), (1, 1));
    assert_eq!(place.render("bar.toml --width 32").dimensions(), (32, 18));
}

#[test]
fn transparent_leaves_only_the_object() {
    let picture = CliFixture::new().render("bar.toml --size 64x36 --transparent");
    assert_eq!((picture[(32, 18)].0, picture[(0, 0)][3]), ([0xf0, 0x80, 0x20, 255], 0));
}

#[test]
fn transparent_says_that_it_leaves_a_photo_in() {
    let said = succeed(&mut CliFixture::new().command("render photo --size 64x36 --transparent -o a.png")).stderr;
    assert!(String::from_utf8_lossy(&said).contains("the photo stays"));
}

#[test]
fn a_model_as_the_scene_is_short_for_the_flag() {
    let place = CliFixture::new();
    place.put("a.OBJ", MODEL);
    assert_eq!(place.run("scene a.OBJ"), place.run("scene --model a.OBJ"));
    assert!(place.render("a.OBJ --size 64x36") != place.render("--size 64x36"));
}

#[test]
fn every_preset_draws_the_same_after_saving_and_loading() {
    let place = CliFixture::new();
    for preset in Scene::presets() {
        place.run(&format!("scene {preset} -o saved.toml --force"));
        assert_eq!(fs::read_to_string(place.path("saved.toml")).unwrap(), place.run(&format!("scene {preset}")));
        let [built_in, saved] =
            [preset, "saved.toml"].map(|scene| place.render(&format!("{scene} --width 96 --time 2")));
        assert!(built_in == saved, "{preset}");
        assert!(saved.pixels().any(|pixel| *pixel != saved[(0, 0)]), "{preset} is blank");
    }
}

#[test]
fn a_saved_scene_draws_the_same_after_its_folder_moves() {
    let place = CliFixture::new();
    place.put("work/models/a.obj", MODEL);
    place.put_photo("photo.png", 48, 32);
    place.run("scene bar.toml --model work/models/a.obj --photo photo.png -o work/scene.toml");
    let before = place.render("work/scene.toml");
    fs::create_dir(place.path("archive")).unwrap();
    fs::rename(place.path("work"), place.path("archive/old")).unwrap();
    assert!(place.render("archive/old/scene.toml") == before);
}

#[test]
fn until_takes_the_names_that_steps_prints() {
    let place = CliFixture::new();
    let steps = place.run("steps --size 64x36");
    let names: Vec<&str> = steps.lines().map(|line| line.split(' ').next().unwrap()).collect();
    let position = |step| names.iter().position(|&name| name == step).expect(step);
    let places = ["mirror-mark", "mirror-reflect", "mirror-pane", "objects"].map(position);
    assert!(places.is_sorted(), "{names:?}");

    let whole = place.render("--size 64x36");
    assert!(place.render(&format!("--size 64x36 --until {}", names.last().unwrap())) == whole);
    assert!(place.render("--size 64x36 --until mirror-pane") != whole);
    let note = succeed(&mut place.command("render --size 64x36 --until mirror-mark -o a.png")).stderr;
    assert!(String::from_utf8(note).unwrap().contains("--show stencil"));
    let stencil = place.render("--size 64x36 --until mirror-mark --show stencil");
    assert_eq!(stencil[(0, 0)].0, [0, 0, 0, 255]);
    assert!(stencil[(32, 27)].0[..3].iter().any(|&level| level > 127));
}

#[test]
fn copied_shaders_draw_the_same_until_one_is_broken() {
    let place = CliFixture::new();
    place.run("shaders glsl");
    assert!(place.render("bar.toml --size 64x36 --shaders glsl") == place.render("bar.toml --size 64x36"));

    for name in place.list("glsl").iter().filter(|name| name.ends_with(".frag")) {
        let file = format!("glsl/{name}");
        place.put(&file, fs::read_to_string(place.path(&file)).unwrap() + "\nnonsense here;\n");
    }
    refuse(&mut place.command("shaders glsl"), 1, &["would be overwritten"]);
    refuse(&mut place.command("render bar.toml --shaders glsl -o broken.png"), 1, &[".frag"]);
    assert!(!place.path("broken.png").exists());
}
