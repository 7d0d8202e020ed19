//! The smaller levels of a surface's colour map, which must look like the large one from afar.

use std::sync::LazyLock;

use image::{Rgba, RgbaImage};

use crate::scene::{linear_to_srgb, srgb_to_linear};

/// Fine enough to tell the darkest levels apart.
const WHITE: usize = 8191;

static TO_LIGHT: LazyLock<[usize; 256]> =
    LazyLock::new(|| std::array::from_fn(|level| (srgb_to_linear(level as f32 / 255.0) * WHITE as f32 + 0.5) as usize));
static TO_LEVEL: LazyLock<Vec<u8>> = LazyLock::new(|| {
    (0..=WHITE).map(|light| (linear_to_srgb(light as f32 / WHITE as f32) * 255.0 + 0.5) as u8).collect()
});

/// The next level of an opaque picture. It is averaged in linear light, or a fine pattern would darken.
pub fn halve_light(picture: &RgbaImage) -> RgbaImage {
    let ((width, height), to_light, to_level) = (picture.dimensions(), &*TO_LIGHT, &*TO_LEVEL);
    let (new_width, new_height) = ((width / 2).max(1), (height / 2).max(1));
    let pair = |at: u32, side: u32, new_side: u32| {
        let first: u32 = ((u64::from(at) * u64::from(side) + u64::from(new_side / 2)) / u64::from(new_side)) as u32;
        [first, first + 1].map(|place| place.min(side - 1) as usize)
    };
    let (texels, columns) =
        (picture.as_chunks::<4>().0, Vec::from_iter((0..new_width).map(|x| pair(x, width, new_width))));
    let mut halved: RgbaImage = RgbaImage::new(new_width, new_height);
    for (row, y) in halved.rows_mut().zip(0..) {
        let [upper, lower] = pair(y, height, new_height).map(|row| &texels[row * width as usize..]);
        for (pixel, &[left, right]) in row.zip(&columns) {
            let four: [[u8; 4]; 4] = [upper[left], upper[right], lower[left], lower[right]];
            let mean =
                |channel: usize| to_level[four.iter().map(|it| to_light[usize::from(it[channel])]).sum::<usize>() / 4];
            *pixel = Rgba([mean(0), mean(1), mean(2), 255]);
        }
    }
    halved
}

/// The share of a picture that an alpha test keeps.
pub fn coverage(picture: &RgbaImage, cutoff: f32) -> f32 {
    picture.pixels().filter(|pixel| f32::from(pixel[3]) >= 255.0 * cutoff).count() as f32
        / picture.pixels().len() as f32
}

/// A premultiplied level with its alpha scaled so that the test keeps this share of it. Averaging alone brings thin
/// leaves under the cutoff, and they vanish.
pub fn with_coverage(level: &RgbaImage, cutoff: f32, coverage: f32) -> RgbaImage {
    // A regular pattern averages to one alpha throughout, and a little noise lets a share of that be kept.
    let score = |place: usize, alpha: u8| match alpha {
        0 | 255 => alpha,
        _ => alpha.saturating_add_signed(((place as u32).wrapping_mul(0x9e37_79b9) >> 29) as i8 - 4),
    };
    let mut counts: [usize; 256] = [0; 256];
    level.pixels().enumerate().for_each(|(place, pixel)| counts[usize::from(score(place, pixel[3]))] += 1);
    // Of the thresholds that miss by least, the one that changes least.
    let miss = |threshold: usize| {
        (counts[threshold..].iter().sum::<usize>() as f32 - coverage * level.pixels().len() as f32).abs() as usize
    };
    let threshold = (1..256).min_by_key(|&it| (miss(it), it.abs_diff((255.0 * cutoff) as usize))).unwrap_or(255);
    // Never less than 1: a picture's other parts would shrink for the thin ones that have grown.
    let gain: f32 = (255.0 * cutoff / (threshold as f32 - 0.5)).max(1.0);
    let mut scaled: RgbaImage = level.clone();
    for (place, pixel) in scaled.pixels_mut().enumerate().filter(|(_, pixel)| pixel[3] > 0) {
        let factor: f32 = (gain * f32::from(score(place, pixel[3]))).min(255.0) / f32::from(pixel[3]);
        pixel.0 = pixel.0.map(|channel| (factor * f32::from(channel) + 0.5) as u8);
    }
    scaled
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fine_check_keeps_its_light() {
        let check = RgbaImage::from_fn(5, 4, |x, y| Rgba([255 * ((x + y) % 2) as u8, 1, 200, 255]));
        assert!(halve_light(&check).pixels().all(|pixel| matches!(pixel.0, [187 | 188, 1, 200, 255])));
    }

    #[test]
    fn a_ramp_is_never_cut_short_of_its_cutoff() {
        let ramp = RgbaImage::from_fn(256, 4, |x, _| Rgba([x as u8; 4]));
        assert!((coverage(&with_coverage(&ramp, 0.25, 0.6), 0.25) - 0.75).abs() < 0.02);
    }

    #[test]
    fn thin_leaves_keep_their_share_and_their_colour() {
        let level = with_coverage(&RgbaImage::from_pixel(32, 32, Rgba([32, 0, 64, 64])), 0.5, 0.25);
        assert!((coverage(&level, 0.5) - 0.25).abs() < 0.03);
        assert!(level.pixels().all(|pixel| pixel[2] == pixel[3] && pixel[0].abs_diff(pixel[3] / 2) <= 1));
    }
}
