//! Heightmaps.

use std::fs::File;
use std::path::Path;

use image::{GrayImage, Luma, Rgb, RgbImage};
use tiff::encoder::{TiffEncoder, colortype};
use tiff::tags::Tag;

use super::{Folder, assert_near, input, quiet, refused, reported, warned};
use crate::assets::heightmap::Heightmap;
use crate::assets::load::load_heightmap;
use crate::error::Result;
use crate::scene::{ByteOrder, RawDepth, RawLayout};

fn load(file: &Path) -> (Result<Heightmap>, Vec<String>) {
    reported(|report| load_heightmap(file, &RawLayout::default(), report))
}

/// Hills from 0 to 1, with as much detail as their size allows.
fn land(width: usize, height: usize, seed: u64) -> Vec<f64> {
    let mut random = fastrand::Rng::with_seed(seed);
    let waves = (0..24).map(|wave| (3.0 * 1.2f64.powi(wave), random.f64() * 6.3, random.f64() * 6.3));
    let waves: Vec<_> = waves.filter(|wave| wave.0 < 2.0 * width as f64).collect();
    let at = |cell: usize| -> f64 {
        let [x, y] = [cell % width, cell / width].map(|place| place as f64 / width.max(height) as f64);
        waves.iter().map(|(pace, turn, phase)| (pace * (x * turn.cos() + y * turn.sin()) + phase).sin() / pace).sum()
    };
    let heights: Vec<f64> = (0..width * height).map(at).collect();
    let (low, high) = heights.iter().fold((f64::MAX, f64::MIN), |(low, high), &at| (low.min(at), high.max(at)));
    heights.iter().map(|at| (at - low) / (high - low)).collect()
}

type Encode = fn(f64) -> Vec<u8>;

const ENCODINGS: [(&str, Encode); 8] = [
    ("u8", |share| vec![(share * 255.0).round() as u8]),
    ("u16 little", |share| ((share * 65535.0) as u16).to_le_bytes().into()),
    ("u16 big", |share| ((share * 65535.0) as u16).to_be_bytes().into()),
    ("u8 widened", |share| vec![(share * 255.0).round() as u8; 2]),
    ("i16 little", |share| ((share * 3000.0 - 400.0) as i16).to_le_bytes().into()),
    ("i16 big", |share| ((share * 3000.0 - 400.0) as i16).to_be_bytes().into()),
    ("f32 little", |share| (share as f32).to_le_bytes().into()),
    ("f32 big", |share| ((share * 900.0 - 20.0) as f32).to_be_bytes().into()),
];

#[test]
fn a_raw_file_is_read_correctly_or_its_layout_is_asked_for() {
    let folder = Folder::new();
    let sizes =
        [(16, 16), (33, 33), (64, 64), (100, 100), (129, 129), (64, 32), (32, 64), (128, 32), (90, 40), (60, 37)];
    for (seed, (width, height)) in (0..).zip(sizes.repeat(4)) {
        let heights = land(width, height, seed);
        // Widened bytes are also eight-bit land that is twice as wide. Only being square tells which was meant.
        for (name, encode) in ENCODINGS.into_iter().filter(|(name, _)| width == height || *name != "u8 widened") {
            println!("{width} x {height}, {name}, seed {seed}");
            let bytes: Vec<u8> = heights.iter().copied().flat_map(encode).collect();
            match load(&folder.put("land.raw", bytes)) {
                (Ok(map), warnings) => {
                    assert_eq!((map.width, map.height), (width, height), "{warnings:?}");
                    assert_near(&map.samples, &heights, 0.003);
                    assert!(!warnings.is_empty() || (width == height && !name.ends_with("big")));
                }
                refusal => {
                    assert_ne!(width, height);
                    refused(refusal, "terrain.raw.width");
                }
            }
        }
    }
}

#[test]
fn noise_is_never_shown_silently() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(2));
    for (name, size) in [("a.raw", 4096), ("a.raw", 4225), ("a.r16", 8450), ("a.r32", 4356)] {
        let noise: Vec<u8> = (0..size).map(|_| random.u8(..)).collect();
        warned(load(&folder.put(name, noise)), "looks like noise");
    }
    let with_alpha = land(33, 33, 0).into_iter().map(|share| (share * 255.0) as u8).flat_map(|at| [at, at, at, 255]);
    warned(load(&folder.put("rgba.raw", with_alpha.collect::<Vec<_>>())), "terrain.raw.channels");
}

#[test]
fn level_ground_is_not_noise() {
    for (size, side) in [(4096, 64), (4225, 65), (8450, 65)] {
        let map = quiet(load(&Folder::new().put("level.raw", vec![0; size])));
        assert_eq!((map.width, map.samples), (side, vec![0.0; side * side]));
    }
}

#[test]
fn a_stated_layout_is_obeyed() {
    let heights = land(60, 37, 3);
    let bytes = heights.iter().flat_map(|share| [((share * 65535.0) as u16).to_be_bytes(), [1, 2], [3, 4]]).flatten();
    let folder = Folder::new();
    let file = folder.put("land.bin", bytes.collect::<Vec<_>>());
    let load = |width, height| {
        let layout = RawLayout { width, height, depth: RawDepth::U16, byte_order: ByteOrder::Big, channels: 3 };
        reported(|report| load_heightmap(&file, &layout, report))
    };
    for (width, height) in [(60, 37), (60, 0), (0, 37)] {
        assert_near(&quiet(load(width, height)).samples, &heights, 1e-4);
    }
    refused(load(60, 36), "do not make 60 x 36 samples");
}

#[test]
fn a_hole_in_a_survey_is_bridged_and_its_rim_lies_low() {
    const VOID: i16 = 12345;
    let folder = Folder::new();
    let file = folder.put("survey.tif", "");
    let mut encoder = TiffEncoder::new(File::create(&file).unwrap()).unwrap();
    let mut page = encoder.new_image::<colortype::GrayI16>(3, 3).unwrap();
    page.encoder().write_tag(Tag::GdalNodata, "12345").unwrap();
    page.write_data(&[VOID, 0, -100, 100, VOID, 300, 0, 0, -32768]).unwrap();
    assert_eq!(quiet(load(&file)).samples, [0.0, 0.25, 0.0, 0.5, 0.75, 1.0, 0.25, 0.25, 0.0]);
}

#[test]
fn a_picture_gives_its_brightness_whatever_it_is_called() {
    let folder = Folder::new();
    let file = folder.picture("grey.png", GrayImage::from_fn(2, 2, |x, y| Luma([(51 * x + 102 * y) as u8])));
    let misnamed = folder.put("grey.raw", std::fs::read(&file).unwrap());
    for file in [file, misnamed] {
        assert_eq!(quiet(load(&file)).samples, [0.0, 0.2, 0.4, 0.6]);
    }
    warned(load(&folder.picture("map.png", RgbImage::from_pixel(2, 2, Rgb([0, 200, 0])))), "is in colour");
    refused(load(&folder.picture("row.png", GrayImage::new(9, 1))), "too small");
    refused(load(&folder.put("land.asc", "ncols 4\nnrows 4\n")), "fewer heights than the 4 x 4");
    refused(load(&folder.put("void.r32", f32::NAN.to_le_bytes().repeat(16))), "no data");
}

#[test]
fn published_formats_hold_the_same_heights_as_a_plain_tiff() {
    let plain = quiet(load(&input("dem_zstandard/plain.tif")));
    assert_eq!(quiet(load(&input("dem_zstandard/land.tif"))).samples, plain.samples);
    let wanted: Vec<f64> = plain.samples.iter().map(|&sample| sample.into()).collect();
    assert_near(&quiet(load(&input("dem_ascii_grid/land.asc"))).samples, &wanted, 1e-3);

    let exr = quiet(load(&input("exr_one_channel_heights/land.exr")));
    let range = [f32::min, f32::max].map(|pick| exr.samples.iter().copied().reduce(pick).unwrap());
    assert_near(&range, &[0.1, 0.8], 0.01);
}

#[test]
fn an_ascii_grid_is_read_as_survey_tools_write_it() {
    let folder = Folder::new();
    for (name, text) in [
        ("a.asc", "ncols 3\nnrows 2\nxllcorner 5\nyllcorner 7\ncellsize 1\nNODATA_value -1\n-1 10 20\n30 40 50\n"),
        ("a.txt", "\u{feff}NCOLS\t3\r\nNROWS\t2\r\n 10,0 10,0 2E1 30\r\n 40 50"),
        ("a.grd", "north: 9\nsouth: 7\neast: 8\nwest: 5\nrows: 2\ncols: 3\n* 10 20\n30 40 50\n"),
    ] {
        let map = quiet(load(&folder.put(name, text)));
        assert_eq!((map.width, map.samples), (3, vec![0.0, 0.0, 0.25, 0.5, 0.75, 1.0]), "{name}");
    }
    refused(load(&folder.put("a.asc", "ncols 2\nnrows 2\n1 2\n3 x")), "row 2, column 2");
    refused(load(&folder.put("a.asc", "ncols 99999\nnrows 99999\n1")), "past the limit");
}
