//! What makes a loop of a photo: its own water, its shore, its crop, and the rain's extras.

use image::Rgba;

use super::effects::{blocks, grey, on_photo};
use super::*;

const OWN: &str = "photo.water.source = 'photo'\nphoto.water.waterline = 0.3\n";
const SIDE: u32 = 360;

fn plain_water(keys: &str, time: f64) -> RgbaImage {
    on_photo(&grey([SIDE; 2], |_, _| 110), &format!("{OWN}{keys}"), time, Buffer::Color)
}

fn rows(picture: &RgbaImage, from: u32, count: u32) -> RgbaImage {
    image::imageops::crop_imm(picture, 0, from, picture.width(), count).to_image()
}

#[test]
fn only_the_masked_water_moves_and_nothing_on_land_smears_into_it() {
    let is_land = |x: u32, y: u32| y < 100 || x == 201 || (x / 40 == 2 && y / 40 == 6);
    let photo =
        RgbaImage::from_fn(SIDE, SIDE, |x, y| Rgba(if is_land(x, y) { [255, 0, 0, 255] } else { [0, 90, 140, 255] }));
    let (_file, mask) = saved(&grey([SIDE; 2], |x, y| if is_land(x, y) { 0 } else { 255 }));
    let keys = format!("{OWN}photo.water.mask = {mask}\nphoto.water.ripples = {{ strength = 4, light = 0 }}");
    for time in [0.0, 0.7, 1.9] {
        let picture = on_photo(&photo, &format!("{keys}\nphoto.water.rain = 1"), time, Buffer::Color);
        assert!(picture == photo, "{}", difference(&picture, &photo));
    }
    let photo = blocks([SIDE; 2]);
    let picture = on_photo(&photo, &keys.replace("light = 0", "glints = 1"), 1.0, Buffer::Color);
    assert!(picture.enumerate_pixels().all(|(x, y, pixel)| !is_land(x, y) || *pixel == photo[(x, y)]));
    assert!(difference(&picture, &photo) > 3.0);
}

#[test]
fn smooth_water_is_seen_to_move_and_keeps_its_colour() {
    let [now, later] = [0.0, 0.5].map(|time| rows(&plain_water("", time), 150, 200));
    let mean = now.pixels().map(|pixel| f64::from(pixel[1])).sum::<f64>() / f64::from(SIDE * 200);
    assert!(difference(&now, &later) > 2.0 && (mean - 110.0).abs() < 1.0, "{mean}");
    assert!(plain_water("photo.water.ripples.strength = 0", 0.5) == grey([SIDE; 2], |_, _| 110));
}

#[test]
fn ripples_shrink_towards_the_horizon() {
    let picture = plain_water("", 1.0);
    let crossings = |top: u32| {
        let places = (top..top + 50).flat_map(|y| (0..SIDE).map(move |x| (x, y)));
        places.filter(|&(x, y)| (picture[(x, y)][0] > 110) != (picture[(x, y + 1)][0] > 110)).count()
    };
    assert!(2 * crossings(150) > 3 * crossings(300), "{} {}", crossings(150), crossings(300));
}

#[test]
fn ripples_travel_in_their_direction() {
    for (direction, [right, down]) in [(0, [0, 1]), (180, [0, -1]), (90, [2, 0]), (-90, [-2, 0])] {
        let keys = format!("photo.water.ripples.direction = {direction}");
        let [now, later] = [0.0, 0.1].map(|time| plain_water(&keys, time));
        let moved = |sign: i32| {
            let (x, y) = ((100 + sign * right) as u32, (250 + sign * down) as u32);
            let part = |picture: &RgbaImage, x, y| image::imageops::crop_imm(picture, x, y, 160, 100).to_image();
            difference(&part(&now, 100, 250), &part(&later, x, y))
        };
        assert!(moved(1) < moved(-1), "{direction}");
    }
}

#[test]
fn rings_fall_on_either_kind_of_water_and_close_a_loop() {
    for source in ["mirror", "photo"] {
        let draw = |rain: f32, time: f64| {
            let keys = format!("loop = 3\nphoto.water = {{ source = '{source}', waterline = 0.3, rain = {rain} }}");
            on_photo(&grey([SIDE; 2], |_, _| 110), &keys, time, Buffer::Color)
        };
        let wet = draw(1.0, 0.0);
        assert!(difference(&wet, &draw(0.0, 0.0)) > 0.1 && rows(&wet, 0, 100) == rows(&draw(0.0, 0.0), 0, 100));
        assert!(difference(&wet, &draw(1.0, 2.9999)) < 0.05, "{source}");
    }
}

#[test]
fn the_shore_is_looked_for_unless_a_waterline_is_given() {
    let hills = |x: u32| 12 + (x * x / 7) % 23 / 4 * 4;
    let photo =
        grey([200; 2], |x, y| if y.abs_diff(140) < hills(x / 9) { 60 } else { 200 } - if y >= 140 { 40 } else { 0 });
    let first_wet_row = |keys: &str| {
        let mask = on_photo(&photo, &format!("photo.water = {{ edge = 0, {keys} }}"), 0.0, Buffer::PhotoMask);
        (0..200).find(|y| mask[(100, *y)][0] > 127)
    };
    let found = ["waterline = 0.5", "waterline = 'auto'", "source = 'photo'"].map(first_wet_row);
    assert_eq!(found, [Some(100), Some(140), Some(140)]);
}

#[test]
fn a_crop_shows_the_part_around_its_focus() {
    let photo = blocks([400, 160]);
    let (_file, image) = saved(&photo);
    let keys = format!("photo = {{ image = {image}, crop = '9:16', focus = [0.25, 0.5] }}");
    let picture = Rig { size: [90, 160], ..Rig::new() }.draw(&scene(&keys));
    assert!(picture == image::imageops::crop_imm(&photo, 55, 0, 90, 160).to_image());
    let wide = Rig { size: [290, 160], ..Rig::new() }.draw(&scene(&format!("{keys}\n[rain]")));
    assert!(wide.enumerate_pixels().all(|(x, _, pixel)| (100..190).contains(&x) || pixel.0[..3] == [0; 3]));
}

#[test]
fn a_lamp_becomes_a_round_disc_and_an_edge_does_not() {
    let photo = grey([720; 2], |x, y| if x.abs_diff(203).max(y.abs_diff(311)) < 6 || x > 500 { 255 } else { 10 });
    let draw = |bokeh: f32| on_photo(&photo, &format!("rain = {{ amount = 0, bokeh = {bokeh} }}"), 0.0, Buffer::Color);
    let (with, without) = (draw(1.0), draw(0.0));
    let gained = |x: u32, y: u32| with[(x, y)][0] - without[(x, y)][0];
    assert!([(220, 311), (203, 294), (215, 323)].iter().all(|&(x, y)| gained(x, y) > 60));
    // A square would reach this corner.
    assert!(gained(226, 334) == 0 && (0..720).all(|y| (300..720).all(|x| gained(x, y) == 0)));
}

#[test]
fn trails_lean_with_the_wind_and_show_on_a_plain_sky() {
    let sky = grey([SIDE; 2], |_, _| 180);
    for (wind, right) in [(30, 7), (-30, -7)] {
        let trails = on_photo(&sky, &format!("rain = {{ size = 1.5, wind = {wind} }}"), 1.0, Buffer::RainTrails);
        let overlap = |right: i32| {
            let places = (0..300 * 300).map(|index| (30 + index % 300, index / 300));
            let is_wiped = |x: i32, y: i32| trails[(x as u32, y as u32)][0] > 100;
            places.filter(|&(x, y)| is_wiped(x, y) && is_wiped(x + right, y + 12)).count()
        };
        assert!(overlap(right) > 3 * overlap(-right), "{wind}");
    }
    let darkest = |trails: f32| {
        let keys = format!("rain = {{ size = 2, trails = {trails} }}");
        let [wiped, drops, picture] =
            [Buffer::RainTrails, Buffer::RainDrops, Buffer::Color].map(|each| on_photo(&sky, &keys, 1.0, each));
        let on_trails =
            picture.enumerate_pixels().filter(|(x, y, _)| wiped[(*x, *y)][0] > 127 && drops[(*x, *y)][2] == 0);
        on_trails.filter(|(.., pixel)| pixel[0] < 155).count()
    };
    assert!(darkest(1.0) > 200 + 10 * darkest(0.0), "{} {}", darkest(1.0), darkest(0.0));
}

#[test]
fn fog_that_is_kept_between_frames_follows_every_change() {
    let (rain, mut rig) = (preset("rain"), Rig::new());
    for change in [("rain.blur", "0.9"), ("photo.zoom", "2"), ("edges.strength", "1"), ("photo.water.waterline", "0.5")]
    {
        rig.draw(&rain);
        let changed = with(&rain, &[change]);
        let kept = rig.draw(&changed);
        rig.pipeline = Pipeline::new(rig.context.gl()).unwrap();
        assert!(kept == rig.draw(&changed), "{change:?}");
    }
}
