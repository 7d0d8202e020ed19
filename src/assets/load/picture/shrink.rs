//! Scaling down a picture that is larger than GL allows.

use std::path::Path;

use image::RgbaImage;
use rayon::prelude::*;

use crate::assets::Report;

/// Each new pixel is the mean of the area that it covers, weighted by alpha so that hidden colours stay hidden.
/// `image`'s filters do not weight, and need sixteen bytes a pixel.
pub fn shrink(picture: RgbaImage, largest_side: u32, file: &Path, report: &Report) -> RgbaImage {
    let (width, height) = picture.dimensions();
    if width.max(height) <= largest_side {
        return picture;
    }
    let scale = f64::from(largest_side) / f64::from(width.max(height));
    let [new_width, new_height] = [width, height].map(|side| ((f64::from(side) * scale).round() as u32).max(1));
    let sizes = format!("{width} x {height} is scaled down to {new_width} x {new_height}");
    report.warn(file, format_args!("{sizes}, the most that the graphics driver takes"));

    let mut small = RgbaImage::new(new_width, new_height);
    small.par_chunks_exact_mut(4 * new_width as usize).enumerate().for_each(|(row, pixels)| {
        for (column, pixel) in pixels.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            let (mut color, mut opacity, mut area) = ([0.0; 3], 0.0, 0.0);
            for (y, tall) in covered(row, new_height, height) {
                for (x, wide) in covered(column, new_width, width) {
                    let old = picture.get_pixel(x, y).0.map(f64::from);
                    // A trace of weight keeps the colour of what is wholly transparent.
                    let weight = tall * wide * (old[3] + 1e-6);
                    (0..3).for_each(|channel| color[channel] += old[channel] * weight);
                    opacity += weight;
                    area += tall * wide;
                }
            }
            let [red, green, blue] = color.map(|sum| sum / opacity);
            *pixel = [red, green, blue, opacity / area].map(|value| (value + 0.5) as u8);
        }
    });
    small
}

/// The old pixels under a new one, along one side, and how much of each.
fn covered(index: usize, new_side: u32, old_side: u32) -> impl Iterator<Item = (u32, f64)> {
    let [start, end] = [index, index + 1].map(|edge| edge as f64 * f64::from(old_side) / f64::from(new_side));
    (start as u32..(end.ceil() as u32).min(old_side))
        .map(move |old| (old, end.min(f64::from(old + 1)) - start.max(f64::from(old))))
}
