//! From a region of the sketch to a mask of any size, whose soft edge follows the photo's own.
//!
//! Near the boundary, a pixel is as much water as its colour is nearer to the water beside it than to the land.

use image::{GrayImage, RgbaImage};
use nalgebra_glm::{Vec3, Vec4, mix, smoothstep};
use rayon::prelude::*;

use super::grow::Region;
use super::sketch::Sketch;
use crate::assets::photo::float_image::FloatImage;

/// Where water and land differ by less than this, colour gives way to the region's own outline.
const FAINT_CONTRAST: f32 = 0.08;

impl Region {
    pub fn mask(&self, sketch: &Sketch, photo: &RgbaImage, [width, height]: [u32; 2]) -> GrayImage {
        let (shares, votes): (FloatImage, FloatImage<Vec4>) = (self.0.blurred([1, 1]), self.color_votes(sketch));
        let columns: Vec<Place> = Place::all(width, shares.width, photo.width());
        let rows: Vec<Place> = Place::all(height, shares.height, photo.height());
        let mut mask: GrayImage = GrayImage::new(width, height);
        mask.par_chunks_exact_mut(width as usize).zip(rows).for_each(|(pixels, row)| {
            let between =
                |x: usize| shares[(x, row.cells[0])] * (1.0 - row.blend) + shares[(x, row.cells[1])] * row.blend;
            let row_shares: Vec<f32> = (0..shares.width).map(between).collect();
            for (pixel, column) in pixels.iter_mut().zip(&columns) {
                let (left, right): (f32, f32) = (row_shares[column.cells[0]], row_shares[column.cells[1]]);
                let share: f32 = left + (right - left) * column.blend;
                *pixel = match share {
                    ..0.001 => 0,
                    0.999.. => 255,
                    _ => {
                        let [upper, lower] = row
                            .cells
                            .map(|y| mix(&votes[(column.cells[0], y)], &votes[(column.cells[1], y)], column.blend));
                        let [red, green, blue, _] = photo[(column.pixel, row.pixel)].0.map(|it| f32::from(it) / 255.0);
                        let vote: f32 = mix(&upper, &lower, row.blend).dot(&Vec4::new(red, green, blue, 1.0));
                        let water: f32 = share + 4.0 * share * (1.0 - share) * vote.clamp(-0.7, 0.7);
                        (255.0 * smoothstep(0.15, 0.85, water)).round() as u8
                    }
                };
            }
        });
        mask
    }

    /// For each place, the linear function of a colour that is 0.5 for the water nearby, and -0.5 for the land.
    fn color_votes(&self, sketch: &Sketch) -> FloatImage<Vec4> {
        let mean_color = |side: FloatImage| -> FloatImage<Vec3> {
            // Pixels at the boundary are mixtures, so they count only where a side is too thin to have others.
            let weights: FloatImage = side.zip(&side.blurred([1, 1]), |side, around| side * around.powi(4));
            let total: FloatImage = weights.blurred([3, 3]);
            let sums: [FloatImage; 3] =
                [0, 1, 2].map(|channel| weights.zip(&sketch.colors, |it, color| it * color[channel]).blurred([3, 3]));
            side.like(|x, y| Vec3::from(sums.each_ref().map(|sum| sum[(x, y)] / total[(x, y)].max(1e-7))))
        };
        mean_color(self.0.clone()).zip(&mean_color(self.0.map(|water| 1.0 - water)), |water, land| {
            let axis: Vec3 = (water - land) / ((water - land).norm_squared() + FAINT_CONTRAST * FAINT_CONTRAST);
            axis.push(-0.5 * axis.dot(&(water + land)))
        })
    }
}

/// Where a row or a column of the mask lies: between two of the sketch, and on one of the photo.
struct Place {
    cells: [usize; 2],
    blend: f32,
    pixel: u32,
}

impl Place {
    fn all(count: u32, cells: usize, pixels: u32) -> Vec<Self> {
        let place = |index: u32| {
            let share: f32 = (index as f32 + 0.5) / count as f32;
            let cell: f32 = (share * cells as f32 - 0.5).max(0.0);
            let cells: [usize; 2] = [cell as usize, (cell as usize + 1).min(cells - 1)];
            Self { cells, blend: cell.fract(), pixel: ((share * pixels as f32) as u32).min(pixels - 1) }
        };
        (0..count).map(place).collect()
    }
}
