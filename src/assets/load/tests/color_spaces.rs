//! The ways in which a picture states its colours, beside an ICC profile.

use std::path::Path;

use image::{Rgba, Rgba32FImage, RgbaImage};
use png::{BitDepth, ColorType, Encoder, ScaledFloat, SourceChromaticities};

use super::{Folder, MAX_SIDE, assert_near, input, quiet, reported};
use crate::assets::load::load_picture;

const BARS: [[f64; 3]; 4] = [[220.0, 40.0, 30.0], [30.0, 170.0, 60.0], [40.0, 90.0, 200.0], [110.0; 3]];

fn load(file: &Path) -> RgbaImage {
    quiet(reported(|report| load_picture(file, MAX_SIDE, report)))
}

/// The colour of a PNG of one pixel.
fn tagged(color: [u8; 3], tag: impl FnOnce(&mut Encoder<&mut Vec<u8>>), chunk: Option<[u8; 4]>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, 1, 1);
    encoder.set_color(ColorType::Rgb);
    encoder.set_depth(BitDepth::Eight);
    tag(&mut encoder);
    let mut writer = encoder.write_header().unwrap();
    chunk.iter().for_each(|points| writer.write_chunk(png::chunk::cICP, points).unwrap());
    writer.write_image_data(&color).unwrap();
    writer.finish().unwrap();
    load(&Folder::new().put("a.png", bytes))[(0, 0)].0[..3].to_vec()
}

#[test]
fn the_same_bars_come_from_every_statement() {
    for (file, alpha) in [
        ("png_gamma/photo.png", 255),
        ("png_cicp/photo.png", 255),
        ("jpeg_exif_adobe_rgb/photo.jpg", 255),
        ("tiff_float_profile/photo.tif", 255),
        ("tiff_premultiplied/photo.tif", 128),
    ] {
        println!("{file}");
        let picture = load(&input(file));
        for (bar, wanted) in (0..).zip(BARS) {
            let pixel = picture[((2 * bar + 1) * picture.width() / 8, picture.height() / 2)].0;
            assert_near(&pixel[..3], &wanted, 5.0);
            assert_eq!(pixel[3], alpha);
        }
    }
}

#[test]
fn a_pngs_chunks_count_in_the_order_of_its_specification() {
    let gamma = |gamma: f32| move |png: &mut Encoder<&mut Vec<u8>>| png.set_source_gamma(ScaledFloat::new(gamma));
    // Half of the light is 188 in sRGB.
    assert_near(&tagged([128; 3], gamma(1.0), None), &[188.0; 3], 1.0);
    assert_eq!(tagged([20, 128, 240], gamma(0.45455), None), [20, 128, 240]);
    assert_near(&tagged([128; 3], gamma(1.0), Some([1, 13, 0, 1])), &[128.0; 3], 1.0);
    // The second bar, in Display P3.
    let p3 = SourceChromaticities::new((0.3127, 0.329), (0.68, 0.32), (0.265, 0.69), (0.15, 0.06));
    assert_near(&tagged([81, 168, 75], |png| png.set_source_chromaticities(p3), None), &BARS[1], 4.0);
    // In PQ, 100 is 29.4 cd/m², or 0.145 of paper white.
    assert_near(&tagged([100; 3], |_| {}, Some([9, 16, 0, 1])), &[106.0; 3], 2.0);
}

#[test]
fn an_exr_is_premultiplied() {
    let folder = Folder::new();
    let file = folder.picture("a.exr", Rgba32FImage::from_pixel(1, 1, Rgba([0.5, 0.25, 0.0, 0.5])));
    assert_eq!(load(&file).into_raw(), [255, 188, 0, 128]);
}
