//! What works on the flat picture: the photo, blur, edges and rain.

use image::Rgba;

use super::*;

pub fn grey(size: [u32; 2], value: impl Fn(u32, u32) -> u8) -> RgbaImage {
    RgbaImage::from_fn(size[0], size[1], |x, y| Rgba([value(x, y), value(x, y), value(x, y), 255]))
}

pub fn blocks(size: [u32; 2]) -> RgbaImage {
    grey(size, |x, y| fastrand::Rng::with_seed(u64::from(x / 23 + 1000 * (y / 17))).u8(..))
}

/// Draws a photo at its own size, and looks at one buffer.
pub fn on_photo(photo: &RgbaImage, keys: &str, time: f64, buffer: Buffer) -> RgbaImage {
    let (_file, image) = saved(photo);
    let mut rig = Rig { size: photo.dimensions().into(), time, ..Rig::new() };
    rig.show(&scene(&format!("photo.image = {image}\n{keys}")), None, buffer).image
}

fn at(picture: &RgbaImage, x: i32, y: i32) -> f32 {
    f32::from(
        picture[(x.clamp(0, picture.width() as i32 - 1) as u32, y.clamp(0, picture.height() as i32 - 1) as u32)][0],
    )
}

#[test]
fn a_photo_is_shown_as_it_is() {
    let photo = blocks([37, 23]);
    assert!(on_photo(&photo, "", 0.0, Buffer::Color) == photo);
}

#[test]
fn a_photo_keeps_its_shape_and_no_hidden_colour_bleeds_out() {
    let (_file, image) =
        saved(&RgbaImage::from_fn(8, 8, |x, _| Rgba(if x < 4 { [255, 0, 255, 0] } else { [0, 160, 0, 255] })));
    let picture = Rig::new().draw(&scene(&format!("photo.image = {image}")));
    assert!(picture.pixels().all(|pixel| pixel[0] == 0));
    assert_eq!([picture[(249, 90)][1], picture[(250, 90)][1]], [160, 0]);
}

#[test]
fn the_water_is_below_the_waterline_or_else_where_the_mask_says() {
    let photo = blocks([100, 100]);
    let is_wet = |keys: &str| {
        let picture = on_photo(&photo, keys, 0.0, Buffer::Color);
        [(20, 65), (20, 90), (80, 65), (80, 90)].map(|place| picture[place] != photo[place])
    };
    assert_eq!(is_wet("photo.water.waterline = 0.7"), [false, true, false, true]);
    let (_file, mask) = saved(&grey([10, 10], |x, y| if x >= 5 && y >= 6 { 255 } else { 0 }));
    assert_eq!(is_wet(&format!("photo.water.mask = {mask}")), [false, false, true, true]);
}

#[test]
fn blur_matches_a_gaussian_on_the_cpu() {
    let photo = blocks([128, 720]);
    for (radius, tolerance) in [(3.0, 2.0), (8.0, 2.0), (24.0, 4.0)] {
        let (picture, reach) =
            (on_photo(&photo, &format!("blur.radius = {radius}"), 0.0, Buffer::Color), 2 * radius as i32);
        let bell = |offset: i32| (-0.5 * (offset as f32 / (radius / 2.0_f32)).powi(2)).exp();
        let total = (-reach..=reach).map(bell).sum::<f32>().powi(2);
        for (x, y) in (0..200).map(|index| (48 + index * 7 % 32, 50 + index * 3)) {
            let row =
                |dy: i32| bell(dy) * (-reach..=reach).map(|dx| bell(dx) * at(&photo, x + dx, y + dy)).sum::<f32>();
            let wanted = (-reach..=reach).map(row).sum::<f32>() / total;
            assert!((at(&picture, x, y) - wanted).abs() <= tolerance, "radius {radius} at {x}, {y}");
        }
    }
}

#[test]
fn edges_match_sobel_on_the_cpu() {
    let photo = blocks([96, 64]);
    let picture = on_photo(&photo, "edges.strength = 1", 0.0, Buffer::Color);
    for (x, y) in (0..96 * 64).map(|index| (index % 96, index / 96)) {
        let sum = |change: &dyn Fn(i32) -> f32| change(-1) + 2.0 * change(0) + change(1);
        let gx = sum(&|dy| at(&photo, x + 1, y + dy) - at(&photo, x - 1, y + dy));
        let gy = sum(&|dx| at(&photo, x + dx, y + 1) - at(&photo, x + dx, y - 1));
        assert!((at(&picture, x, y) - gx.hypot(gy).min(255.0)).abs() <= 1.0, "{x}, {y}");
    }
}

#[test]
fn a_drop_turns_its_backdrop_over() {
    // Red grows to the right, and green downward.
    let photo = RgbaImage::from_fn(512, 512, |x, y| Rgba([(x / 2) as u8, (y / 2) as u8, 0, 255]));
    let keys = "rain = { size = 3, blur = 0 }";
    let (field, picture) = (on_photo(&photo, keys, 1.0, Buffer::RainDrops), on_photo(&photo, keys, 1.0, Buffer::Color));
    let is_middle =
        |x: u32, y: u32| field[(x, y)].0[..2].iter().all(|place| place.abs_diff(128) < 36) && field[(x, y)][2] == 255;
    let middles = (0..400 * 400).map(|index| (56 + index % 400, 56 + index / 400));
    let middles: Vec<_> =
        middles.filter(|&(x, y)| is_middle(x, y) && is_middle(x + 2, y) && is_middle(x, y + 2)).collect();
    let is_turned = |&&(x, y): &&(u32, u32)| {
        picture[(x + 2, y)][0] < picture[(x, y)][0] && picture[(x, y + 2)][1] < picture[(x, y)][1]
    };
    assert!(middles.len() > 50 && middles.iter().filter(is_turned).count() * 10 > middles.len() * 9);
}

#[test]
fn a_trail_is_sharper_than_the_fog() {
    let photo = grey([512; 2], |_, y| if y % 6 < 3 { 255 } else { 0 });
    let [trails, drops, picture] = [Buffer::RainTrails, Buffer::RainDrops, Buffer::Color]
        .map(|each| on_photo(&photo, "rain = { size = 2, trails = 0, bokeh = 0 }", 1.0, each));
    let contrast = |wiped: u8| {
        let places = (0..512 * 509).map(|index| (index % 512, index / 512));
        let is_glass = |place: (u32, u32)| trails[place][0] == wiped && drops[place][2] == 0;
        let pairs = places.filter(|&(x, y)| is_glass((x, y)) && is_glass((x, y + 3)));
        let steps: Vec<_> =
            pairs.map(|(x, y)| u32::from(picture[(x, y)][0].abs_diff(picture[(x, y + 3)][0]))).collect();
        steps.iter().sum::<u32>() / steps.len() as u32
    };
    assert!(contrast(255) > 200 && contrast(0) < 10, "{} {}", contrast(255), contrast(0));
}
