//! The part of a picture that has the strongest outlines, so large that each pixel shows.

use image::{RgbaImage, imageops};

use super::snapshot::Grid;

const ZOOM: u32 = 12;

/// `nearness` is 1 less the stored depth, at any scale, from the top row down.
pub fn picture(whole: &RgbaImage, nearness: Option<Grid>) -> RgbaImage {
    let (width, height) = whole.dimensions();
    let (across, down) = (width.div_ceil(ZOOM), height.div_ceil(ZOOM));
    // Samples smooth only the edges of triangles, and not those within a texture or a reflection.
    let is_outline = |x: u32, y: u32| {
        nearness.as_ref().is_none_or(|Grid { values, .. }| {
            let [here, there] = [y * width + x, (y - 1) * width + x - 1].map(|index| values[index as usize]);
            (here - there).abs() > 0.1 * here.max(there)
        })
    };
    let contrast = |&(left, top): &(u32, u32)| -> u64 {
        let step = |x: u32, y: u32| {
            u64::from(is_outline(x, y)) * u64::from(whole[(x, y)][1].abs_diff(whole[(x - 1, y - 1)][1])).pow(2)
        };
        (top + 1..top + down).flat_map(|y| (left + 1..left + across).map(move |x| step(x, y))).sum()
    };
    let corners =
        (0..height / down).flat_map(|row| (0..width / across).map(move |column| (column * across, row * down)));
    let (left, top) = corners.max_by_key(contrast).unwrap_or_default();
    imageops::resize(&*imageops::crop_imm(whole, left, top, across, down), width, height, imageops::Nearest)
}
