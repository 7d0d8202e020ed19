//! Where the water is on a photo.

use std::sync::Arc;

use image::{GrayImage, Luma};

/// White on water. It is stretched over the photo.
#[derive(Clone)]
pub struct Mask {
    pub image: Arc<GrayImage>,
    /// Where the water begins, from 0 at the top to 1. Stray specks do not count.
    pub top: Option<f32>,
    /// The same, counting the faintest speck.
    pub first_row: f32,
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

    /// At a place from 0 to 1 across and down the photo.
    pub fn is_wet(&self, u: f32, v: f32) -> bool {
        let pixel = |share: f32, side: u32| ((share * side as f32) as u32).min(side - 1);
        self.image[(pixel(u, self.image.width()), pixel(v, self.image.height()))][0] > 127
    }

    /// For a grid of square cells over the photo, the distance to the nearest cell with any land, in eighths of a cell.
    pub fn distance_to_land(&self, [width, height]: [u32; 2]) -> GrayImage {
        const NEIGHBOURS: [(i32, i32, u8); 4] = [(-1, 0, 8), (0, -1, 8), (-1, -1, 11), (1, -1, 11)];
        // In a mask of faint water, land is what is fainter still.
        let shallowest: u8 = self.image.as_raw().iter().fold(1, |most, value| most.max(*value)).div_ceil(2);
        let span = |at: u32, cells: u32, side: u32| {
            at as usize * side as usize / cells as usize..((at as usize + 1) * side as usize).div_ceil(cells as usize)
        };
        let mut distances: GrayImage = GrayImage::from_fn(width, height, |x, y| {
            let row = |row: usize| {
                &self.image.as_raw()[row * self.image.width() as usize..][span(x, width, self.image.width())]
            };
            let has_land: bool = span(y, height, self.image.height()).flat_map(row).any(|value| *value < shallowest);
            Luma([if has_land { 0 } else { 255 }])
        });
        // A chamfer transform: one sweep from the top left, and the same again with the picture turned round.
        for _ in 0..2 {
            for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
                for (right, down, step) in NEIGHBOURS {
                    let from = distances.get_pixel_checked(x.wrapping_add_signed(right), y.wrapping_add_signed(down));
                    let by_there: u8 = from.map_or(255, |from| from[0].saturating_add(step));
                    distances[(x, y)][0] = distances[(x, y)][0].min(by_there);
                }
            }
            distances.reverse();
        }
        distances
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

    #[test]
    fn distances_count_from_the_thinnest_post() {
        let mut image = GrayImage::from_pixel(400, 400, Luma([255]));
        image[(205, 105)] = Luma([0]);
        let distances = Mask::new(Arc::new(image)).distance_to_land([40, 40]);
        assert_eq!([(20, 10), (23, 10), (20, 5), (18, 12)].map(|at| distances[at][0]), [0, 24, 40, 22]);
    }
}
