//! Water that follows arrows: a fall between two cliffs, with a rock in it.

use image::imageops::crop_imm;
use image::{Rgba, imageops};

use super::effects::{grey, on_photo};
use super::*;

const SIDE: u32 = 300;
const LAND: Rgba<u8> = Rgba([0, 255, 0, 255]);

fn is_wet(x: u32, y: u32) -> bool {
    (60..240).contains(&x) && y >= 40 && x.abs_diff(190).max(y.abs_diff(220)) > 12
}

/// Red foam, which is easy to follow, on green land.
fn fall() -> RgbaImage {
    let mut rng = fastrand::Rng::with_seed(1);
    let foam = RgbaImage::from_fn(SIDE / 3, SIDE / 3, |_, _| Rgba([rng.u8(40..216), 0, 0, 255]));
    let foam = imageops::resize(&foam, SIDE, SIDE, imageops::CatmullRom);
    RgbaImage::from_fn(SIDE, SIDE, |x, y| if is_wet(x, y) { foam[(x, y)] } else { LAND })
}

/// In a loop of two seconds.
fn draw(photo: &RgbaImage, arrow: &str, time: f64) -> RgbaImage {
    let (_file, mask) = saved(&grey([SIDE; 2], |x, y| 255 * u8::from(is_wet(x, y))));
    on_photo(photo, &format!("loop = 2\nphoto.water = {{ mask = {mask}, arrows = [{arrow}] }}"), time, Buffer::Color)
}

const DOWN: &str = "[0.4, 0.4, 0.4, 0.6]";

#[test]
fn water_moves_an_arrow_s_length_in_a_second_even_at_the_lip() {
    let [now, later] = [0.3, 0.35].map(|time| draw(&fall(), DOWN, time));
    for top in [41, 110] {
        let error = |[right, down]: &[u32; 2]| {
            let part = |picture: &RgbaImage, x, y| crop_imm(picture, x, y, 80, 10).to_image();
            difference(&part(&now, 80, top), &part(&later, 76 + right, top + down))
        };
        let moves = (0..9).flat_map(|right| (0..9).map(move |down| [right, down]));
        assert_eq!(moves.min_by(|a, b| error(a).total_cmp(&error(b))), Some([4, 3]), "{top}");
    }
}

#[test]
fn the_land_stays_and_is_never_carried_into_the_water() {
    for (arrow, time) in [(DOWN, 0.1), (DOWN, 0.3), ("[0.3, 0.5, 0.9, 0.3]", 0.2), ("[0.5, 0.5, 0.5, 0.51]", 1.0)] {
        for (x, y, pixel) in draw(&fall(), arrow, time).enumerate_pixels() {
            assert!(if is_wet(x, y) { pixel[1] < 32 } else { *pixel == LAND }, "{arrow} at {x}, {y}: {pixel:?}");
        }
    }
}

#[test]
fn the_water_keeps_its_contrast_at_every_moment_and_closes_its_loop() {
    let contrast = |picture: &RgbaImage| {
        let [one, next] = [70, 72].map(|left| crop_imm(picture, left, 50, 100, 240).to_image());
        difference(&one, &next)
    };
    let photo = fall();
    for time in [0.0, 0.1, 0.2, 0.3] {
        let kept = contrast(&draw(&photo, DOWN, time)) / contrast(&photo);
        assert!((0.9..1.05).contains(&kept), "{time}: {kept}");
    }
    assert!(difference(&draw(&photo, DOWN, 0.0), &draw(&photo, DOWN, 1.99999)) < 0.01);
}

#[test]
fn ripples_lie_on_slow_water_and_not_on_fast() {
    let plain = grey([SIDE; 2], |_, _| 110);
    let picture = draw(&plain, "[0.3, 0.2, 0.3, 0.3], [0.7, 0.2, 0.7, 0.3], [0.4, 0.9, 0.4, 0.9]", 0.5);
    let [fast, slow] = [60, 262].map(|top| crop_imm(&picture, 105, top, 30, 16).to_image());
    let still = grey([30, 16], |_, _| 110);
    assert!(fast == still && difference(&slow, &still) > 0.5, "{}", difference(&slow, &still));
}
