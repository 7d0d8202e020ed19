//! Which part of a mask means water.

use std::path::Path;

use image::metadata::Orientation;
use image::{DynamicImage, GrayImage, ImageDecoder, Luma, Pixel, Rgba, RgbaImage};

use super::decode::{decoder, orientation};
use crate::assets::report::Report;

/// How far a channel may stray and still count as the same paint.
const TOLERANCE: u8 = 48;
/// A flat grey that is darker than this is a label's number. A lighter one may be meant as faint water.
const FAINTEST_GREY: u8 = 80;

/// Labelling tools ignore a photo's EXIF orientation, so their masks lie as its pixels are stored.
pub fn missing_turn(mask: &Path, photo: &Path, report: &Report) -> Option<Orientation> {
    let lie = |file: &Path| decoder(file).ok().map(|mut header| (header.dimensions(), orientation(&mut header)));
    let ((size, own_turn), (stored_size, turn)) = (lie(mask)?, lie(photo)?);
    if own_turn != Orientation::NoTransforms || turn == Orientation::NoTransforms {
        return None;
    }
    let [shape, stored_shape] = [size, stored_size].map(|(width, height)| (width as f32 / height as f32).ln());
    // EXIF's orientations 5 to 8 swap width and height.
    let shape_tells: bool = turn.to_exif() >= 5 && stored_shape.abs() > 0.02;
    if shape_tells && (shape - stored_shape).abs() < 0.02 {
        report.warn(mask, "has the shape of the photo before its EXIF orientation is applied, so it is turned too");
        return Some(turn);
    }
    if !shape_tells && size == stored_size {
        report.warn(mask, "the photo is turned by its EXIF orientation; this is taken to fit it as it is shown");
    }
    None
}

/// Labels in sixteen bits are small numbers, which scaling to eight would round to 0.
pub fn into_bytes(mut mask: DynamicImage) -> RgbaImage {
    if let Some(labels) = mask.as_mut_luma16().filter(|labels| labels.iter().all(|&label| label < 256)) {
        labels.iter_mut().for_each(|label| *label *= 257);
    }
    mask.into_rgba8()
}

pub fn water(mask: &RgbaImage, file: &Path, report: &Report) -> GrayImage {
    if let Some(water) = labelled_region(mask) {
        return water;
    }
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
    match water.iter().copied().max().unwrap_or(0) {
        ..16 => report.warn(file, "marks no water; paint the water white"),
        _ if all == water.len() && mask.pixels().filter(|pixel| !is_grey(pixel)).count() > all / 100 => {
            report.warn(file, "is in colour, and its brightness is taken for the water; paint water white on black");
        }
        16..230 => report.warn(file, "marks only faint water; for all of it to show, paint it white"),
        _ => {}
    }
    water
}

/// The region that one flat colour marks on black, as labelling tools save it.
fn labelled_region(mask: &RgbaImage) -> Option<GrayImage> {
    let strength = |pixel: &Rgba<u8>| pixel[0].max(pixel[1]).max(pixel[2]);
    let strongest: u8 = mask.pixels().map(strength).max().filter(|&strongest| strongest > 0)?;
    // The median, since JPEG overshoots at edges.
    let mut marked: Vec<&Rgba<u8>> = mask.pixels().filter(|pixel| strength(pixel) > strongest / 2).collect();
    let middle: usize = marked.len() / 2;
    let paint: Rgba<u8> = **marked.select_nth_unstable_by_key(middle, |pixel| strength(pixel)).1;
    if is_grey(&paint) && strength(&paint) >= FAINTEST_GREY || mask.pixels().any(|pixel| pixel[3] < 255) {
        return None;
    }
    let slack: u8 = strength(&paint) / 5;
    let is_paint = |pixel: &&Rgba<u8>| (0..3).all(|channel| pixel[channel].abs_diff(paint[channel]) <= slack);
    let painted: usize = mask.pixels().filter(is_paint).count();
    let black: usize = mask.pixels().filter(|pixel| strength(pixel) <= slack).count();
    let share = |x: u32, y: u32| (255 * u32::from(strength(&mask[(x, y)])) / u32::from(strength(&paint))).min(255);
    // The rest is the region's soft edge.
    let is_flat: bool = black > 0 && mask.pixels().len() - painted - black <= painted / 4;
    is_flat.then(|| GrayImage::from_fn(mask.width(), mask.height(), |x, y| Luma([share(x, y) as u8])))
}

fn is_grey(pixel: &Rgba<u8>) -> bool {
    is_like(pixel, &[pixel[1]; 3])
}

fn is_like(pixel: &Rgba<u8>, paint: &[u8]) -> bool {
    (0..3).all(|channel| pixel[channel].abs_diff(paint[channel]) <= TOLERANCE)
}
