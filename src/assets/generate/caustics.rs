//! The web of light that a rippled surface gathers on the bed below it.

use std::f32::consts::TAU;

use image::RgbaImage;

use super::noise::{Field, paint, random};

const SIDE: usize = 512;
/// Rays along a side. Many to a texel keep the web smooth.
const RAYS: usize = 3 * SIDE;
/// How far a slope moves a ray. At this depth the light is just past its focus.
const DEPTH: f32 = 0.0078;
/// The light that a full texel stands for, where unbent light is 1. As in `caustics.glsl`.
const BRIGHTEST: f32 = 6.0;

/// The web in red, and the offsets of `ripples` in blue and alpha. It tiles.
pub fn caustics(ripples: &RgbaImage) -> RgbaImage {
    // Waves in all directions, each with a whole number of crests across the tile.
    let waves: Vec<([f32; 2], f32)> = (0..32)
        .map(|index| {
            let ((y, x), crests) = ((2.4 * index as f32).sin_cos(), 9.0 + 11.0 * random(index, 0, 61));
            ([x, y].map(|along| (along * crests).round()), random(index, 1, 61))
        })
        .collect();
    let slope = |axis: usize, [u, v]: [f32; 2]| -> f32 {
        let part = |&(crests @ [x, y], phase): &([f32; 2], f32)| {
            TAU * crests[axis] * (TAU * (x * u + y * v + phase)).cos() / (x * x + y * y)
        };
        1.22 * waves.iter().map(part).sum::<f32>()
    };
    let slopes: [Field; 2] = [0, 1].map(|axis| Field::new([256; 2], |place| slope(axis, place)));

    let mut light: Vec<f32> = vec![0.0; SIDE * SIDE];
    for ray in 0..RAYS * RAYS {
        let place: [f32; 2] = [ray % RAYS, ray / RAYS].map(|along| along as f32 / RAYS as f32);
        let [x, y] = [0, 1].map(|axis| (1.0 + place[axis] + DEPTH * slopes[axis].at(place)) * SIDE as f32);
        for (right, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let (column, row) = (x as usize + right, y as usize + down);
            let share: f32 = (1.0 - (x - column as f32).abs()) * (1.0 - (y - row as f32).abs());
            light[row % SIDE * SIDE + column % SIDE] += share * (SIDE as f32 / RAYS as f32).powi(2);
        }
    }
    paint([SIDE as u32; 2], |place @ [u, v]| {
        let [column, row] = place.map(|along| (along * SIDE as f32) as usize);
        let offset = |channel: usize| {
            let side: u32 = ripples.width();
            let texel =
                |[x, y]: [f32; 2]| ripples[((x * side as f32) as u32 % side, (y * side as f32) as u32 % side)][channel];
            // The mean of four places around it smooths the smaller map's texels.
            let around = [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]]
                .map(|[x, y]| [1.0 + u + x / SIDE as f32, 1.0 + v + y / SIDE as f32]);
            around.into_iter().map(|place| f32::from(texel(place))).sum::<f32>() / (4.0 * 255.0)
        };
        [light[row * SIDE + column] / BRIGHTEST, 0.0, offset(0), offset(1)]
    })
}
