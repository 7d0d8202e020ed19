//! A heightmap made ready to draw: square, smooth, and with the bounds of its parts known.

use rayon::prelude::*;

use super::heightmap::Heightmap;

const FEWEST_CELLS: usize = 256;
const MAX_CELLS: usize = 4096;
/// Blocks along a side of the grid of bounds.
const BLOCKS: usize = 32;
/// Beyond its edge a heightmap is mirrored, and sinks to 0 within this share of a side, as in `land.glsl`.
pub const APRON: f32 = 0.125;

/// Places on it are `[u, v]` from 0 to 1, along +X and +Z. An oblong heightmap lies across its middle, so that its
/// cells stay square.
pub struct Land {
    /// Samples along a side: a power of two, plus one.
    pub side: usize,
    /// From 0 to 1.
    pub samples: Vec<f32>,
    /// The share of each side that the heightmap covers.
    pub extent: [f32; 2],
    bounds: Vec<[f32; 2]>,
}

impl Land {
    pub fn new(mut map: Heightmap) -> Self {
        if map.step > 1e-3 {
            remove_terraces(&mut map);
        }
        let cells = (map.width.max(map.height) - 1).next_power_of_two().clamp(FEWEST_CELLS, MAX_CELLS);
        let side = cells + 1;
        let extent: [f32; 2] =
            [map.width, map.height].map(|count| (count - 1) as f32 / (map.width.max(map.height) - 1) as f32);
        let samples = if (map.width, map.height) == (side, side) { map.samples } else { resample(&map, side, extent) };
        let block = cells / BLOCKS;
        let bounds_of = |index: usize| {
            let (left, top) = (index % BLOCKS * block, index / BLOCKS * block);
            let heights = (top..=top + block).flat_map(|row| &samples[row * side + left..][..=block]);
            heights.fold([1.0, 0.0], |bounds, height| widen(bounds, [*height; 2]))
        };
        Self { side, bounds: (0..BLOCKS * BLOCKS).into_par_iter().map(bounds_of).collect(), samples, extent }
    }

    pub fn sample(&self, place: [f32; 2]) -> f32 {
        bilinear(&self.samples, [self.side; 2], place)
    }

    /// A least and a greatest value that hold all samples between two corners.
    pub fn bounds(&self, from: [f32; 2], to: [f32; 2]) -> [f32; 2] {
        let block = |place: f32| ((place * BLOCKS as f32) as usize).min(BLOCKS - 1);
        let rows = (block(from[1])..=block(to[1])).map(|row| &self.bounds[row * BLOCKS..]);
        rows.flat_map(|row| &row[block(from[0])..=block(to[0])]).copied().fold([1.0, 0.0], widen)
    }
}

fn widen(bounds: [f32; 2], other: [f32; 2]) -> [f32; 2] {
    [bounds[0].min(other[0]), bounds[1].max(other[1])]
}

fn bilinear(samples: &[f32], [width, height]: [usize; 2], [u, v]: [f32; 2]) -> f32 {
    let split = |place: f32, count: usize| {
        let exact = place.clamp(0.0, 1.0) * (count - 1) as f32;
        let index = (exact as usize).min(count - 2);
        (index, exact - index as f32)
    };
    let ((column, across), (row, down)) = (split(u, width), split(v, height));
    let line = |row: usize| samples[row * width + column] * (1.0 - across) + samples[row * width + column + 1] * across;
    line(row) * (1.0 - down) + line(row + 1) * down
}

fn resample(map: &Heightmap, side: usize, extent: [f32; 2]) -> Vec<f32> {
    let sample = |index: usize| {
        let place: [f32; 2] = [index % side, index / side].map(|along| along as f32 / (side - 1) as f32 - 0.5);
        let beyond: f32 = (place[0].abs() - extent[0] / 2.0).max(place[1].abs() - extent[1] / 2.0);
        let mirrored: [f32; 2] = [0, 1].map(|axis| 1.0 - (1.0 - (place[axis] / extent[axis] + 0.5).abs()).abs());
        bilinear(&map.samples, [map.width, map.height], mirrored) * (1.0 - (beyond / APRON).clamp(0.0, 1.0).powi(2))
    };
    (0..side * side).into_par_iter().map(sample).collect()
}

/// Smooths away the stairs of 8-bit heights. No sample moves further than rounding could have moved it.
fn remove_terraces(map: &mut Heightmap) {
    let (width, height, slack) = (map.width, map.height, map.step / 2.0);
    let stored = map.samples.clone();
    let mut next = stored.clone();
    // The larger the map, the wider its stairs, and the wider the first passes reach.
    let widest = (width.max(height) / 256).clamp(1, 8).ilog2();
    for reach in (0..=widest).rev().flat_map(|power| [1 << power; 3]).chain([1; 3]) {
        let last = &map.samples;
        next.par_chunks_mut(width).enumerate().for_each(|(row, line)| {
            let down = row.min(height - 1 - row).min(reach) * width;
            for (column, sample) in line.iter_mut().enumerate() {
                let (at, across) = (row * width + column, column.min(width - 1 - column).min(reach));
                let mean = (last[at] + last[at - across] + last[at + across] + last[at - down] + last[at + down]) / 5.0;
                *sample = mean.clamp(stored[at] - slack, stored[at] + slack);
            }
        });
        std::mem::swap(&mut map.samples, &mut next);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_row_and_column_lie_towards_zero_and_cells_stay_square() {
        let land = Land::new(Heightmap { width: 3, height: 2, samples: vec![0.0, 0.2, 0.4, 0.6, 0.8, 1.0], step: 0.0 });
        for (place, height) in
            [([0.0, 0.25], 0.0), ([1.0, 0.25], 0.4), ([0.0, 0.75], 0.6), ([0.25, 0.5], 0.4), ([0.5, 1.0], 0.0)]
        {
            assert!((land.sample(place) - height).abs() < 1e-6, "{place:?}");
        }
        assert_eq!((land.bounds([0.0; 2], [1.0; 2]), land.extent), ([0.0, 1.0], [1.0, 0.5]));
    }

    #[test]
    fn an_8_bit_ramp_has_no_stairs() {
        let samples = (0..257 * 257).map(|index| (index % 257 / 5) as f32 / 255.0).collect();
        let land = Land::new(Heightmap { width: 257, height: 257, samples, step: 1.0 / 255.0 });
        let rises = land.samples[20..230].windows(2).map(|pair| (pair[1] - pair[0]) * 255.0 * 5.0);
        assert!(rises.clone().all(|rise| (0.6..1.4).contains(&rise)), "{:?}", rises.collect::<Vec<_>>());
    }
}
