//! Made-up photos, whose water is known exactly.

use image::{GrayImage, Luma, Rgba, RgbaImage};

use super::*;

/// Hills over a lake that mirrors them, in grain.
fn lake([width, height]: [u32; 2], shore: f32, tilt: f32, contrast: f32) -> RgbaImage {
    let mut grain = fastrand::Rng::with_seed(1);
    RgbaImage::from_fn(width, height, |x, y| {
        let (u, v) = (x as f32 / width as f32, y as f32 / height as f32);
        let below = v - shore - tilt * (u - 0.5);
        let hills = 0.06 + 0.03 * (17.0 * u).sin() + 0.015 * (59.0 * u).sin();
        let color = if below.abs() < hills { [50.0, 80.0, 45.0] } else { [150.0, 180.0, 230.0 - 99.0 * below.abs()] };
        let dimming = if below > 0.0 { 0.8 } else { 1.0 };
        let [r, g, b] = color.map(|it: f32| (100.0 + contrast * (it * dimming - 100.0) + 5.0 * grain.f32()) as u8);
        Rgba([r, g, b, 255])
    })
}

fn is_boat(u: f32, v: f32) -> bool {
    ((u - 0.3) / 0.12).hypot((v - 0.82) / 0.06) < 1.0
}

/// The lake with its shore at 0.55 and a boat on it, and the true mask.
fn lake_with_boat(size @ [width, height]: [u32; 2]) -> (RgbaImage, GrayImage) {
    let share = |x: u32, y: u32| (x as f32 / width as f32, y as f32 / height as f32);
    let mut photo = lake(size, 0.55, 0.0, 1.0);
    let water = GrayImage::from_fn(width, height, |x, y| {
        let (u, v) = share(x, y);
        if is_boat(u, v) {
            photo[(x, y)] = Rgba([170, 70, 40, 255]);
        }
        Luma([255 * u8::from(v > 0.55 && !is_boat(u, v))])
    });
    (photo, water)
}

/// Level lines, one pixel thick: each a height, a start, an end and a grey.
fn scribbled(mut layer: RgbaImage, lines: &[(f32, f32, f32, u8)]) -> RgbaImage {
    let (width, height) = (layer.width() as f32, layer.height() as f32);
    for &(v, from, to, grey) in lines {
        for x in (from * width) as u32..(to * width) as u32 {
            layer[(x, (v * height) as u32)] = Rgba([grey, grey, grey, 255]);
        }
    }
    layer
}

const SCRIBBLES: [(f32, f32, f32, u8); 3] = [(0.7, 0.1, 0.9, 255), (0.2, 0.1, 0.9, 0), (0.82, 0.25, 0.35, 0)];

fn grown(photo: &RgbaImage, hints: &RgbaImage) -> GrayImage {
    let sketch = Sketch::of(photo);
    grow(&sketch, &Seeds::scribbled(&sketch, &Hints::read(hints, &sketch))).mask(
        &sketch,
        photo,
        photo.dimensions().into(),
    )
}

fn overlap(one: &GrayImage, other: &GrayImage) -> f32 {
    let count = |is_in: fn(bool, bool) -> bool| {
        one.iter().zip(other.iter()).filter(|(a, b)| is_in(**a > 127, **b > 127)).count() as f32
    };
    count(|a, b| a && b) / count(|a, b| a || b)
}

#[test]
fn the_shore_is_found_at_any_height_and_tilt_and_in_mist() {
    for (size, height, tilt, contrast) in
        [([600, 400], 0.3, 0.0, 1.0), ([400, 700], 0.72, 0.02, 1.0), ([900, 400], 0.6, -0.04, 0.2)]
    {
        let shore = Shore::find(&Sketch::of(&lake(size, height, tilt, contrast))).unwrap();
        assert!((shore.height - height).abs() < 0.01 && !shore.is_guess(), "{height}: {shore:?}");
    }
}

#[test]
fn a_photo_without_a_shore_gives_only_a_guess() {
    let mut grain = fastrand::Rng::with_seed(2);
    let noise = RgbaImage::from_fn(300, 200, |_, _| Rgba([grain.u8(..), grain.u8(..), grain.u8(..), 255]));
    assert!(Shore::find(&Sketch::of(&noise)).unwrap().is_guess());
    assert!(Shore::find(&Sketch::of(&RgbaImage::new(300, 200))).is_none());
}

fn found(photo: &RgbaImage) -> Option<GrayImage> {
    let sketch = Sketch::of(photo);
    Some(find_water(&sketch, &Shore::find(&sketch)?)?.mask(&sketch, photo, photo.dimensions().into()))
}

#[test]
fn with_no_help_the_lake_is_found_and_its_boat_is_left_out() {
    let (photo, water) = lake_with_boat([600, 400]);
    let mask = found(&photo).unwrap();
    assert!(overlap(&mask, &water) > 0.97 && mask[(180, 328)][0] == 0, "{}", overlap(&mask, &water));
}

#[test]
fn a_pier_is_left_out_though_its_planks_look_like_ripples() {
    let mut grain = fastrand::Rng::with_seed(3);
    let mut water = GrayImage::new(600, 400);
    let photo = RgbaImage::from_fn(600, 400, |x, y| {
        let to_edge = (y as i32 - 180) - x.abs_diff(300) as i32;
        let grey = match (y, to_edge) {
            (..160, _) => 200,
            (..200, _) | (_, ..0) => 150,
            (_, ..14) => grain.u8(30..110),
            _ => 90 + 20 * (y / 3 % 2) as u8,
        };
        water[(x, y)] = Luma([255 * u8::from(grey == 150)]);
        Rgba([grey, grey + 10, grey + 25, 255])
    });
    let mask = found(&photo).unwrap();
    assert!(overlap(&mask, &water) > 0.9 && mask[(300, 330)][0] == 0, "{}", overlap(&mask, &water));
}

#[test]
fn a_meadow_gravel_and_a_road_under_a_level_horizon_are_not_taken_for_water() {
    let grounds: [fn(u32, u8) -> [u8; 3]; 3] = [
        |_, grain| [70, 120 + grain / 32, 40],
        |_, grain| [60 + grain / 2; 3],
        |y, _| [if y % 40 < 4 { 160 } else { 90 }; 3],
    ];
    for (index, ground) in grounds.into_iter().enumerate() {
        let mut grain = fastrand::Rng::with_seed(4);
        let photo = RgbaImage::from_fn(360, 240, |_, y| {
            let [red, green, blue] = if y < 110 { [170, 200, 240] } else { ground(y, grain.u8(..)) };
            Rgba([red, green, blue, 255])
        });
        assert!(found(&photo).is_none(), "{index}");
    }
}

#[test]
fn an_arrow_grows_into_the_river_that_it_lies_on() {
    let mut grain = fastrand::Rng::with_seed(5);
    let water = GrayImage::from_fn(300, 300, |x, y| Luma([255 * u8::from(y > 40 && (x + y / 3).abs_diff(200) < 50)]));
    let photo = RgbaImage::from_fn(300, 300, |x, y| {
        let foam = grain.u8(120..220);
        Rgba(if water[(x, y)][0] > 0 { [foam, foam, foam, 255] } else { [60, foam / 2, 30, 255] })
    });
    let sketch = Sketch::of(&photo);
    let seeds = Seeds::scribbled(&sketch, &Hints::along(&[[0.5, 0.5, 0.47, 0.6]], None, [100; 2]));
    let mask = grow(&sketch, &seeds).mask(&sketch, &photo, [300; 2]);
    assert!(overlap(&mask, &water) > 0.95, "{}", overlap(&mask, &water));
}

#[test]
fn scribbles_of_any_size_grow_to_the_shore_and_around_a_boat() {
    let (photo, water) = lake_with_boat([600, 400]);
    for (width, height) in [(600, 400), (2400, 1600), (100, 100)] {
        let mask = grown(&photo, &scribbled(RgbaImage::new(width, height), &SCRIBBLES));
        assert!(overlap(&mask, &water) > 0.98, "{width}: {}", overlap(&mask, &water));
    }
}

#[test]
fn the_edge_follows_a_large_photo_more_finely_than_the_sketch_does() {
    let (photo, water) = lake_with_boat([2400, 1600]);
    let mask = grown(&photo, &scribbled(RgbaImage::new(600, 400), &SCRIBBLES));
    let near_boat = (1150..1450).flat_map(|y| (400..1050).map(move |x| (x, y)));
    let wrong = near_boat.filter(|at| (mask[*at][0] > 127) != (water[*at][0] > 127)).count();
    // The boat's outline is 1300 pixels long, and a pixel of the sketch is 6.5 wide.
    assert!(wrong < 650, "{wrong}");
    assert!(mask.iter().any(|value| (64..192).contains(value)));
}

#[test]
fn scribbles_on_a_copy_of_the_photo_count_and_its_own_snow_does_not() {
    let (mut photo, water) = lake_with_boat([300, 200]);
    (0..40).for_each(|index| (20..40).for_each(|y| photo[(200 + index, y)] = Rgba([255; 4])));
    assert!(overlap(&grown(&photo, &scribbled(photo.clone(), &SCRIBBLES)), &water) > 0.97);
}

#[test]
fn scribbles_of_one_kind_alone_find_the_lake() {
    let (photo, water) = lake_with_boat([600, 400]);
    for lines in [&SCRIBBLES[..1], &SCRIBBLES[1..]] {
        let mask = grown(&photo, &scribbled(RgbaImage::new(600, 400), lines));
        assert!(overlap(&mask, &water) > 0.85, "{lines:?}: {}", overlap(&mask, &water));
    }
}

#[test]
fn a_scribble_is_obeyed_on_a_photo_of_any_shape() {
    for size @ [width, height] in [[1, 1], [1, 40], [40, 1], [2, 3], [5000, 2]] {
        let photo = lake(size, 0.5, 0.0, 1.0);
        assert!(found(&photo).is_none_or(|mask| mask.dimensions() == (width, height)));
        for grey in [0, 255] {
            let mask = grown(&photo, &RgbaImage::from_pixel(3, 3, Rgba([grey, grey, grey, 255])));
            assert!(mask == GrayImage::from_pixel(width, height, Luma([grey])), "{size:?}");
        }
    }
}
