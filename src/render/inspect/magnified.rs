//! The part of a picture that has the strongest edges, so large that each pixel shows.

use image::{RgbaImage, imageops};

const ZOOM: u32 = 12;

pub fn picture(whole: &RgbaImage) -> RgbaImage {
    let (width, height) = whole.dimensions();
    let (across, down) = (width.div_ceil(ZOOM), height.div_ceil(ZOOM));
    let contrast = |&(left, top): &(u32, u32)| -> u64 {
        let step = |x: u32, y: u32| u64::from(whole[(x, y)][1].abs_diff(whole[(x - 1, y - 1)][1])).pow(2);
        (top + 1..top + down).flat_map(|y| (left + 1..left + across).map(move |x| step(x, y))).sum()
    };
    let corners =
        (0..height / down).flat_map(|row| (0..width / across).map(move |column| (column * across, row * down)));
    let (left, top) = corners.max_by_key(contrast).unwrap_or_default();
    imageops::resize(&*imageops::crop_imm(whole, left, top, across, down), width, height, imageops::Nearest)
}
