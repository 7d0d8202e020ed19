//! Finding a photo's water, and cropping it.

use image::{Rgb, RgbImage, Rgba, RgbaImage};

use crate::cli_fixture::{CliFixture, refuse, succeed};

/// A pond that is round, so that no straight shore can stand in for the hints.
fn pond() -> CliFixture {
    let place = CliFixture::new();
    let is_pond = |x: u32, y: u32| x.abs_diff(150).pow(2) + y.abs_diff(120).pow(2) < 60 * 60;
    let color = |x, y| if is_pond(x, y) { [40, 80, 140] } else { [90, 140 + ((3 * x + 2 * y) % 7) as u8, 60] };
    RgbImage::from_fn(300, 200, |x, y| Rgb(color(x, y))).save(place.path("pond.png")).unwrap();
    let mut hints = RgbaImage::new(30, 20);
    (hints[(15, 12)], hints[(2, 2)]) = (Rgba([255; 4]), Rgba([0, 0, 0, 255]));
    hints.save(place.path("hints.png")).unwrap();
    place
}

fn warnings(place: &CliFixture, flags: &str) -> String {
    let output = succeed(&mut place.command(&format!("render ripple --photo pond.png {flags} -o a.png")));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn hints_grow_into_the_mask_that_is_shown() {
    let place = pond();
    let mask = place.render("ripple --photo pond.png --hints hints.png --show photo-mask");
    let area = mask.pixels().filter(|pixel| pixel[0] > 127).count() as f32;
    assert!((area / (std::f32::consts::PI * 3600.0) - 1.0).abs() < 0.02, "{area}");
    assert!(place.run("scene ripple --hints hints.png").contains("hints.png"));
    refuse(&mut place.command("render ripple --hints lost.png -o a.png"), 1, &["lost.png"]);
}

#[test]
fn water_that_is_not_found_is_asked_about_but_a_saved_scene_and_the_mirror_take_a_guess() {
    let place = pond();
    refuse(&mut place.command("render ripple --photo pond.png -o a.png"), 1, &["--hints", "photo.water.waterline"]);
    assert!(!place.path("a.png").exists());
    place.run("scene ripple --photo pond.png -o saved.toml");
    for scene in ["saved.toml", "photo --photo pond.png"] {
        let output = succeed(&mut place.command(&format!("render {scene} -o a.png")));
        assert!(String::from_utf8(output.stderr).unwrap().contains("only a guess"), "{scene}");
    }
}

#[test]
fn an_arrow_finds_its_pond_and_a_crop_goes_there() {
    let place = pond();
    let arrow = "ripple --photo pond.png --set photo.water.arrows=.45,.6,.55,.6";
    let area = |flags: &str| {
        let mask = place.render(&format!("{arrow} {flags} --show photo-mask"));
        mask.pixels().filter(|pixel| pixel[0] > 127).count() as f32 / mask.pixels().len() as f32
    };
    assert!((area("") * 60_000.0 / (std::f32::consts::PI * 3600.0) - 1.0).abs() < 0.02, "{}", area(""));
    let crop = "--set photo.crop=1:1 --set photo.zoom=3";
    assert!(area(crop) > 0.7 && area(&format!("{crop} --set photo.focus=0,0")) == 0.0);
}

#[test]
fn doubtful_hints_are_warned_of() {
    let place = pond();
    assert_eq!(["--hints hints.png", "--set photo.water.waterline=0.4"].map(|it| warnings(&place, it)), ["", ""]);
    RgbaImage::new(4, 4).save(place.path("empty.png")).unwrap();
    assert!(warnings(&place, "--hints empty.png").contains("marks no water"));
    RgbImage::from_pixel(4, 4, Rgb([255; 3])).save(place.path("flattened.png")).unwrap();
    assert!(warnings(&place, "--hints flattened.png").contains("transparent or grey"));
}

#[test]
fn a_crop_gives_the_picture_its_shape() {
    let place = pond();
    for (flags, size) in [("", (108, 192)), ("--width 90", (90, 160))] {
        let picture = place.render(&format!("ripple --photo pond.png --hints hints.png --set photo.crop=9:16 {flags}"));
        assert!(picture.dimensions() == size && picture.pixels().all(|pixel| pixel[1] > 0));
    }
}

#[test]
fn a_picture_opens_as_the_scene_and_hints_of_another_shape_are_reported() {
    let place = CliFixture::new();
    place.put_photo("a.jpg", 60, 40);
    assert_eq!(place.run("scene a.jpg"), place.run("scene ripple --photo a.jpg"));
    place.put_photo("sky.png", 1024, 512);
    assert_eq!(place.run("scene sky.png"), place.run("scene mirror --sky sky.png"));
    for (width, is_stretched) in [(30, false), (20, true)] {
        place.put_photo("hints.png", width, 20);
        let said = place.command("render a.jpg --hints hints.png -o out.png").output().unwrap().stderr;
        assert_eq!(String::from_utf8(said).unwrap().contains("is not the shape of the photo"), is_stretched);
    }
}
