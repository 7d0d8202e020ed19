//! Photos, masks and panoramas.

use std::fs;
use std::path::Path;

use image::codecs::png::PngEncoder;
use image::{DynamicImage, GrayImage, ImageBuffer, ImageEncoder, Luma, Rgb, Rgb32FImage, RgbImage, Rgba, RgbaImage};
use moxcms::ColorProfile;
use tiff::encoder::TiffEncoder;
use tiff::encoder::colortype::{CMYK8, RGB8};

use super::{Folder, MAX_SIDE, assert_near, input, quiet, refused, reported, warned};
use crate::assets::load::{FileKind, file_kind, load_data_picture, load_mask, load_panorama, load_picture};
use crate::error::Result;

fn load(file: &Path) -> (Result<RgbaImage>, Vec<String>) {
    reported(|report| load_picture(file, MAX_SIDE, report))
}

fn png(picture: impl Into<DynamicImage>, tag: impl FnOnce(&mut PngEncoder<&mut Vec<u8>>)) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = PngEncoder::new(&mut bytes);
    tag(&mut encoder);
    picture.into().write_with_encoder(encoder).unwrap();
    bytes
}

#[test]
fn every_format_is_read_by_its_contents() {
    let folder = Folder::new();
    for extension in ["png", "jpg", "tif", "webp", "gif", "bmp", "tga"] {
        let file = folder.picture(&format!("a.{extension}"), RgbImage::from_pixel(7, 5, Rgb([200, 90, 30])));
        let misnamed = folder.put(if extension == "tga" { "b.TGA" } else { "b.jpeg" }, fs::read(&file).unwrap());
        let picture = quiet(load(&misnamed));
        assert_near(&picture.get_pixel(6, 4).0, &[200.0, 90.0, 30.0, 255.0], 2.0);
    }
    quiet(load(&folder.put("phone.heic", fs::read(input("progressive_jpeg/photo.jpg")).unwrap())));
}

#[test]
fn bigtiff_and_radiance_with_its_other_mark_are_read() {
    let folder = Folder::new();
    let big = folder.put("a.tif", "");
    TiffEncoder::new_big(fs::File::create(&big).unwrap()).unwrap().write_image::<RGB8>(1, 1, &[1, 2, 3]).unwrap();
    assert_eq!(quiet(load(&big)).into_raw(), [1, 2, 3, 255]);
    let radiance = folder.put("a.hdr", b"#?RGBE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\0\0\x80");
    assert_eq!(quiet(load(&radiance)).into_raw(), [188, 0, 0, 255]);
}

/// The profile of a press that prints white where there is no cyan, L* 50 where there is, and L* 10 with every ink.
fn grey_press() -> Vec<u8> {
    let ramp: Vec<u8> = (0..=255).collect();
    let identity = [1, 0, 0, 0, 1, 0, 0, 0, 1].map(|entry: u32| (entry << 16).to_be_bytes()).concat();
    let grid = [[255, 128, 128].repeat(8), [128, 128, 128].repeat(7), vec![26, 128, 128]].concat();
    let table = [b"mft1\0\0\0\0\x04\x03\x02\0".to_vec(), identity, ramp.repeat(4), grid, ramp.repeat(3)].concat();
    let number = |value: usize| (value as u32).to_be_bytes();
    let mut header = [&number(144 + table.len())[..], b"\0\0\0\0\x02\x10\0\0prtrCMYKLab ", &[0; 12], b"acsp"].concat();
    header.resize(128, 0);
    [&header[..], &number(1), b"A2B0", &number(144), &number(table.len()), &table].concat()
}

#[test]
fn inks_look_as_their_profile_says() {
    let (folder, profile) = (Folder::new(), grey_press());
    // Its red corner has no cyan.
    let untagged = fs::read(input("cmyk_jpeg/photo.jpg")).unwrap();
    let length = (profile.len() as u16 + 16).to_be_bytes();
    let jpeg = [&untagged[..2], b"\xff\xe2", &length, b"ICC_PROFILE\0\x01\x01", &profile, &untagged[2..]].concat();
    assert!(quiet(load(&folder.put("a.jpg", jpeg))).get_pixel(12, 8).0.iter().all(|&channel| channel > 225));

    let tiff = folder.put("a.tif", "");
    let mut encoder = TiffEncoder::new(fs::File::create(&tiff).unwrap()).unwrap();
    let mut page = encoder.new_image::<CMYK8>(2, 1).unwrap();
    page.encoder().write_tag(tiff::tags::Tag::IccProfile, &profile[..]).unwrap();
    page.write_data(&[255, 0, 0, 0, 255, 255, 255, 255]).unwrap();
    assert_near(&quiet(load(&tiff)), &[116.0, 116.0, 116.0, 255.0, 0.0, 0.0, 0.0, 255.0], 3.0);
}

#[test]
fn all_eight_orientations_are_applied() {
    let folder = Folder::new();
    let stored = GrayImage::from_raw(3, 2, vec![1, 2, 3, 4, 5, 6]).unwrap();
    // The top row as shown, from the EXIF standard's table.
    let top_rows: [&[u8]; 8] = [&[1, 2, 3], &[3, 2, 1], &[6, 5, 4], &[4, 5, 6], &[1, 4], &[4, 1], &[6, 3], &[3, 6]];
    for (orientation, wanted) in (1..).zip(top_rows) {
        let exif = [b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0", &[orientation, 0, 0, 0, 0, 0, 0, 0][..]].concat();
        let file = folder.put("a.png", png(stored.clone(), |encoder| encoder.set_exif_metadata(exif).unwrap()));
        let picture = quiet(load(&file));
        assert_eq!(picture.rows().next().unwrap().map(|pixel| pixel[0]).collect::<Vec<_>>(), wanted);
    }
}

#[test]
fn a_profile_changes_colours_but_not_data() {
    let folder = Folder::new();
    let tagged = |picture: DynamicImage, profile: Vec<u8>| {
        folder.put("a.png", png(picture, |encoder| encoder.set_icc_profile(profile).unwrap()))
    };
    // Half of the light is 188 in sRGB.
    let linear = ColorProfile::new_gray_with_gamma(1.0).encode().unwrap();
    let grey = DynamicImage::from(GrayImage::from_pixel(1, 1, Luma([128])));
    for picture in [grey.to_luma16().into(), grey.clone()] {
        let file = tagged(picture, linear.clone());
        assert_near(&quiet(load(&file)), &[188.0, 188.0, 188.0, 255.0], 1.0);
        assert_eq!(quiet(reported(|report| load_data_picture(&file, 9, report))).into_raw(), [128, 128, 128, 255]);
    }
    assert_eq!(warned(load(&tagged(grey, vec![7; 200])), "colour profile").into_raw(), [128, 128, 128, 255]);
}

#[test]
fn a_format_that_is_not_read_is_named() {
    let folder = Folder::new();
    refused(load(&folder.put("a.jpg", b"\0\0\0\x18ftypheic\0\0\0\0")), "is damaged");
    refused(load(&folder.put("a.png", b"\0\0\0\x1cftypavif\0\0\0\0")), "is damaged");
    refused(load(&folder.put("a.nef", fs::read(input("tiff_float/terrain.tif")).unwrap())), "raw photo");
    refused(load(&folder.put("b.jpg", "<!DOCTYPE html>")), "a web page");
    refused(load(&folder.put("c.jpg", "some words")), "not a picture in a known format");
    refused(load(folder.0.path()), "is a folder");
    refused(load(&folder.0.path().join("gone.jpg")), "no such file");
}

#[test]
fn a_picture_too_large_for_the_driver_is_averaged_down() {
    let folder = Folder::new();
    let file = folder.picture("a.png", GrayImage::from_fn(40, 20, |x, _| Luma([200 * (x % 2) as u8])));
    let small = warned(reported(|report| load_picture(&file, 10, report)), "40 x 20 is scaled down to 10 x 5");
    // The filter is cut off at the picture's edges.
    let level = |x: u32| [95, 100, 100, 100, 100, 100, 100, 100, 100, 105][x as usize];
    assert_eq!(small, RgbaImage::from_fn(10, 5, |x, _| Rgba([level(x), level(x), level(x), 255])));
}

#[test]
fn a_mask_is_read_from_its_brightness_or_its_alpha() {
    let folder = Folder::new();
    let mask = |pixels: &[[u8; 4]]| {
        let file = folder.picture("a.png", RgbaImage::from_raw(pixels.len() as u32, 1, pixels.concat()).unwrap());
        reported(|report| load_mask(&file, None, MAX_SIDE, report).map(GrayImage::into_raw))
    };
    let (black, white, blue, empty) = ([0, 0, 0, 255], [255; 4], [0, 0, 255, 255], [0; 4]);
    assert_eq!(quiet(mask(&[black, [99, 99, 99, 255], white])), [0, 99, 255]);
    assert_eq!(quiet(mask(&[empty, blue])), [0, 255]);
    assert_eq!(quiet(mask(&[black, white, empty])), [0, 255, 0]);
    assert_eq!(warned(mask(&[blue, [200, 90, 0, 255], empty]), "transparent part"), [0, 0, 255]);
    warned(mask(&[black, black]), "marks no water");
}

#[test]
fn a_panorama_looks_the_same_in_any_unit_and_despite_wild_samples() {
    let folder = Folder::new();
    let develop = |name: &str, unit: f32, wild: f32| {
        let mut light = Rgb32FImage::from_fn(64, 32, |_, y| Rgb([if y < 16 { unit } else { unit / 4.0 }; 3]));
        light.put_pixel(0, 8, Rgb([wild * unit; 3]));
        let file = folder.picture(name, light);
        let sky = quiet(reported(|report| load_panorama(&file, MAX_SIDE, report))).picture;
        [sky.get_pixel(9, 9)[0], sky.get_pixel(9, 30)[0]]
    };
    // The geometric mean is exposed to 0.2, so these are 0.4 and 0.1 in sRGB.
    for (name, unit, wild) in [("a.hdr", 1.0, 34000.0), ("a.exr", 1e-3, -5.0), ("a.exr", 1e4, f32::NAN)] {
        assert_near(&develop(name, unit, wild), &[170.0, 89.0], 1.0);
    }
    let square = folder.picture("square.png", RgbImage::new(4, 4));
    warned(reported(|report| load_panorama(&square, MAX_SIDE, report)), "twice as wide");
}

#[test]
fn the_sun_has_no_black_ring_and_shadows_stay_black() {
    let mut light = Rgb32FImage::from_pixel(64, 32, Rgb([1.0; 3]));
    for (x, amount) in [(8, 30000.0), (9, 0.0), (7, -0.001), (20, 0.0)] {
        light.put_pixel(x, 0, Rgb([amount; 3]));
    }
    let folder = Folder::new();
    let sky = quiet(reported(|report| load_panorama(&folder.picture("a.exr", light), MAX_SIDE, report))).picture;
    assert_eq!([7, 8, 9, 20].map(|x| sky.get_pixel(x, 0)[1]), [255, 255, 255, 0]);
}

#[test]
fn a_dropped_file_is_known_by_its_name_and_header() {
    let folder = Folder::new();
    let kinds = [
        (folder.put("a.TOML", ""), FileKind::Scene),
        (folder.put("a.Obj", ""), FileKind::Model),
        (input("r16_square/terrain.r16"), FileKind::Heightmap),
        (input("tiff_float/terrain.tif"), FileKind::Heightmap),
        (folder.picture("deep.png", ImageBuffer::<Luma<u16>, _>::new(6, 4)), FileKind::Heightmap),
        (folder.picture("alps_height.png", RgbImage::new(6, 4)), FileKind::Heightmap),
        (folder.picture("sky.hdr", Rgb32FImage::new(8, 4)), FileKind::Panorama),
        (folder.picture("sky.png", RgbImage::new(1024, 512)), FileKind::Panorama),
        (folder.picture("demo.png", RgbImage::new(6, 4)), FileKind::Photo),
        (input("png_grey/mask.png"), FileKind::Photo),
    ];
    for (file, kind) in kinds {
        assert_eq!(file_kind(&file), kind, "{file:?}");
    }
}

#[test]
fn a_labelled_region_is_all_water() {
    let folder = Folder::new();
    let labels = [
        input("mask_label_colour/mask.png"),
        folder.picture("green.jpg", RgbImage::from_fn(64, 64, |_, y| Rgb([0, if y < 32 { 0 } else { 128 }, 0]))),
        folder.picture("ones.png", GrayImage::from_fn(8, 8, |_, y| Luma([(y / 4) as u8]))),
        folder.picture("deep.png", ImageBuffer::from_fn(8, 8, |_, y| Luma([(y / 4) as u16]))),
    ];
    for file in labels {
        let mask = quiet(reported(|report| load_mask(&file, None, MAX_SIDE, report)));
        assert_near(&[mask[(3, 0)][0], mask[(3, mask.height() - 1)][0]], &[0.0, 255.0], 4.0);
    }
}

#[test]
fn a_mask_of_the_stored_pixels_turns_with_its_photo() {
    let [mask, photo] = ["mask_unturned/mask.png", "mask_unturned/photo.jpg"].map(input);
    let mask = warned(reported(|report| load_mask(&mask, Some(&photo), MAX_SIDE, report)), "turned too");
    assert_eq!((mask.dimensions(), mask[(5, 20)][0], mask[(5, 80)][0]), ((64, 96), 0, 255));
}

#[test]
fn a_partial_panorama_lies_where_its_tags_say() {
    let file = input("panorama_cropped/sky.jpg");
    let sky = quiet(reported(|report| load_panorama(&file, MAX_SIDE, report))).picture;
    let horizon = (0..sky.height()).filter(|&y| sky[(360, y)][2] > 135).count();
    assert_eq!((sky.dimensions(), file_kind(&file)), ((720, 360), FileKind::Panorama));
    assert!(horizon.abs_diff(180) <= 1, "{horizon}");
}

#[test]
fn night_stays_dark() {
    let folder = Folder::new();
    let sky_under_a_lamp = |sky: f32| {
        let mut light = Rgb32FImage::from_pixel(64, 32, Rgb([sky; 3]));
        light.put_pixel(0, 12, Rgb([1000.0 * sky; 3]));
        quiet(reported(|report| load_panorama(&folder.picture("a.exr", light), MAX_SIDE, report))).picture[(9, 9)][0]
    };
    assert!(sky_under_a_lamp(0.01) < 50 && sky_under_a_lamp(0.5) > 115);
}

#[test]
fn heic_and_avif_come_upright_and_in_their_colours() {
    const PATCHES: [[f64; 3]; 6] =
        [[200., 60., 50.], [60., 160., 70.], [50., 80., 190.], [225., 205., 80.], [30., 30., 34.], [215., 215., 220.]];
    for (name, columns, rows, side) in [("tiled.heic", 2, 3, 400), ("plain.avif", 3, 2, 200), ("turned.avif", 2, 3, 20)]
    {
        let file = input("heif").join(name);
        let picture = quiet(reported(|report| load_picture(&file, MAX_SIDE, report)));
        assert_eq!(picture.dimensions(), (columns * side, rows * side), "{name}");
        for (place, color) in (0..).zip(PATCHES) {
            let pixel = picture[(place % columns * side + side / 2, place / columns * side + side / 2)];
            assert_near(&pixel.0[..3], &color, 8.0);
            assert_near(&[pixel[3]], &[if name == "turned.avif" && place == 0 { 100.0 } else { 255.0 }], 2.0);
        }
        let bytes = fs::read(file).unwrap();
        let cut = Folder::new();
        refused(reported(|report| load_picture(&cut.put(name, &bytes[..bytes.len() - 30]), MAX_SIDE, report)), name);
    }
}
