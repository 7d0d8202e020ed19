//! A photo, and where the water is on it.

use std::sync::Arc;

use image::{GrayImage, Luma, RgbaImage};

pub struct Backdrop {
    pub picture: Arc<RgbaImage>,
    /// The water that the photo itself marks.
    pub water: Option<Mask>,
}

/// White on water.
#[derive(Clone)]
pub struct Mask {
    pub image: Arc<GrayImage>,
    /// Where the water begins, from 0 at the top to 1. Stray specks do not count.
    pub top: Option<f32>,
    /// The same, counting the faintest speck.
    pub first_row: f32,
}

impl Backdrop {
    /// Its transparent pixels are water.
    pub fn new(picture: RgbaImage) -> Self {
        let (width, height) = picture.dimensions();
        let holes = || GrayImage::from_fn(width, height, |x, y| Luma([255 - picture[(x, y)][3]]));
        let water = picture.pixels().any(|pixel| pixel[3] < 128).then(|| Mask::new(Arc::new(holes())));
        Self { picture: Arc::new(picture), water }
    }
}

impl Mask {
    pub fn new(image: Arc<GrayImage>) -> Self {
        let width = image.width() as usize;
        let first_with = |least: u8, more_than: usize| {
            let is_wet = |row: &[u8]| row.iter().filter(|value| **value >= least).count() > more_than;
            image.chunks_exact(width).position(is_wet).map(|row| row as f32 / image.height() as f32)
        };
        Self { top: first_with(128, width / 100), first_row: first_with(1, 0).unwrap_or(1.0), image }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_top_of_a_mask_ignores_a_speck() {
        let mut image = GrayImage::from_fn(200, 100, |_, y| Luma([if y >= 60 { 255 } else { 0 }]));
        image[(7, 3)] = Luma([255]);
        assert_eq!(Mask::new(Arc::new(image)).top, Some(0.6));
        assert_eq!(Mask::new(Arc::new(GrayImage::new(4, 4))).top, None);
    }
}
