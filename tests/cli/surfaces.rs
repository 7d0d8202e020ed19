//! Models and photos whose right look is known from a plainer twin, or from their own pixels.

use std::path::Path;

use image::{Rgb, RgbImage, RgbaImage};

use crate::cli_fixture::{CliFixture, MODEL, difference};

/// A scene of `tests/surfaces`, with one of the models beside it.
fn render(folder: &str, model: &str, flags: &str) -> RgbaImage {
    let (place, folder) =
        (CliFixture::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/surfaces").join(folder));
    place.put("scene.toml", std::fs::read(folder.join("scene.toml")).unwrap());
    place.put("model.glb", std::fs::read(folder.join(model)).unwrap());
    place.render(&format!("scene.toml {flags}"))
}

fn light(level: u8) -> f32 {
    (f32::from(level) / 255.0).powf(2.2)
}

#[test]
fn a_normal_map_lights_as_the_normals_that_it_was_baked_from() {
    for folder in ["baked_normals_tangents", "baked_normals_mikktspace", "backface_normal_map"] {
        let [mapped, plain] = ["model.glb", "plain.glb"].map(|model| render(folder, model, "--size 96x96"));
        let error = difference(&mapped, &plain);
        assert!(error < 1.0 && plain.pixels().any(|pixel| pixel[1] > 100), "{folder}: {error}");
    }
}

#[test]
fn a_palette_without_mipmaps_keeps_its_colours() {
    let picture = render("sampler_without_mipmaps", "model.glb", "--size 96x96");
    assert!(difference(&picture[(29, 29)].0, &[220, 40, 40, 255]) < 3.0);
    assert!(difference(&picture[(67, 67)].0, &[240, 210, 50, 255]) < 3.0);
}

#[test]
fn needles_cover_as_much_from_afar() {
    let picture = render("cutout_thins_away", "model.glb", "--size 320x320 --set camera.position=0,0,24");
    let card = image::imageops::crop_imm(&picture, 146, 146, 28, 28).to_image();
    let share = card.pixels().map(|pixel| light(pixel[1])).sum::<f32>() / (784.0 * light(190));
    assert!((0.17..0.44).contains(&share), "{share}");
}

#[test]
fn stripes_stay_distinct_at_a_slant() {
    let picture = render("texture_blur_at_a_slant", "model.glb", "--size 144x144");
    let row = || (36..108).map(|x| picture[(x, 72)][1]);
    assert!(light(row().max().unwrap()) - light(row().min().unwrap()) > 0.5 * (light(235) - light(20)));
}

#[test]
fn a_fine_pattern_on_a_photo_keeps_its_light() {
    let place = CliFixture::new();
    RgbImage::from_fn(96, 64, |x, y| Rgb([255 * ((x + y) % 2) as u8; 3])).save(place.path("a.png")).unwrap();
    place.put("a.toml", "version = 1\nphoto.image = 'a.png'");
    assert!(place.render("a.toml --width 12").pixels().all(|pixel| pixel[1].abs_diff(188) <= 2));
}

#[test]
fn a_cut_out_fades_before_its_border() {
    let place = CliFixture::new();
    place.put("a.obj", MODEL);
    let picture = place.render("studio --model a.obj --transparent --size 96x54");
    let mut border = picture.enumerate_pixels().filter(|&(x, y, _)| x % 95 == 0 || y % 53 == 0);
    assert!(border.all(|(.., pixel)| pixel[3] <= 4) && picture.pixels().any(|pixel| pixel[3] == 255));
}
