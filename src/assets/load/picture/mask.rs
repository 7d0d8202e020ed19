//! Which part of a mask means water.

use std::path::Path;

use image::{GrayImage, Luma, Pixel, Rgba, RgbaImage};

use crate::assets::Report;

/// How far a channel may stray and still count as the same paint.
const TOLERANCE: u8 = 48;

pub fn water(mask: &RgbaImage, file: &Path, report: &Report) -> GrayImage {
    let visible = || mask.pixels().filter(|pixel| pixel[3] >= 128);
    let count = |paint: &[u8]| visible().filter(|pixel| is_like(pixel, paint)).count();
    let brightness = |pixel: &Rgba<u8>| (u16::from(pixel.to_luma()[0]) * u16::from(pixel[3]) / 255) as u8;
    let all = visible().count();

    let read: fn(&Rgba<u8>) -> u8 = match visible().next() {
        _ if all == mask.pixels().len() => brightness,
        // Strokes of one colour on an empty layer.
        Some(paint) if !is_like(paint, &[0; 3]) && count(&paint.0) == all => |pixel| pixel[3],
        None if mask.pixels().any(|pixel| pixel[3] > 0) => |pixel| pixel[3],
        // Black and white, with parts left empty.
        _ if count(&[255; 3]) > all / 100 && count(&[255; 3]) + count(&[0; 3]) > all / 10 * 9 => brightness,
        _ => {
            report.warn(file, "its transparent part is taken for the water; to choose, paint water white on black");
            |pixel| 255 - pixel[3]
        }
    };
    let water = GrayImage::from_fn(mask.width(), mask.height(), |x, y| Luma([read(mask.get_pixel(x, y))]));
    if water.iter().all(|&share| share < 16) {
        report.warn(file, "marks no water; paint the water white");
    }
    water
}

fn is_like(pixel: &Rgba<u8>, paint: &[u8]) -> bool {
    (0..3).all(|channel| pixel[channel].abs_diff(paint[channel]) <= TOLERANCE)
}
