//! Noise, most of which tiles over the unit square, and a way to paint pictures with it.

use image::RgbaImage;
use nalgebra_glm::{Vec3, Vec4, lerp_scalar as mix, smoothstep};
use rayon::prelude::*;

fn hash(x: u32, y: u32, seed: u32) -> u32 {
    scramble(spread(x, y, seed))
}

fn spread(x: u32, y: u32, z: u32) -> u32 {
    x.wrapping_mul(0x9e37_79b1) ^ y.wrapping_mul(0x85eb_ca77) ^ z.wrapping_mul(0xc2b2_ae3d)
}

fn scramble(mut bits: u32) -> u32 {
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ (bits >> 13)).wrapping_mul(0x297a_2d39);
    bits ^ (bits >> 16)
}

/// From 0 to 1, and always the same for the same arguments.
pub fn random(x: u32, y: u32, seed: u32) -> f32 {
    (hash(x, y, seed) >> 8) as f32 / (1 << 24) as f32
}

/// The cell that a coordinate lies in, and how far into it.
fn split(place: f32) -> (u32, f32) {
    let cell = place as i32 - i32::from(place < 0.0);
    (cell as u32, place - cell as f32)
}

/// Perlin's gradient noise, from about -1 to 1. Each count of cells is a power of two.
pub fn perlin([u, v]: [f32; 2], cells: [u32; 2], seed: u32) -> f32 {
    let ((column, x), (row, y)) = (split(u * cells[0] as f32), split(v * cells[1] as f32));
    let corner = |right: u32, down: u32| {
        let bits = hash(column.wrapping_add(right) & (cells[0] - 1), row.wrapping_add(down) & (cells[1] - 1), seed);
        f32::from(bits as i16) * (x - right as f32) + f32::from((bits >> 16) as i16) * (y - down as f32)
    };
    let [across, down] = [x, y].map(|t| t * t * t * (t * (t * 6.0 - 15.0) + 10.0));
    mix(mix(corner(0, 0), corner(1, 0), across), mix(corner(0, 1), corner(1, 1), across), down) / 20000.0
}

/// Four independent values from -1 to 1, smooth in space. On a sphere it has no seam and no pole.
pub fn value_noise(place: Vec3) -> Vec4 {
    let corner = |number: u32| {
        let [(x, along_x), (y, along_y), (z, along_z)] = [0, 1, 2].map(|axis: usize| {
            let ((cell, within), step) = (split(place[axis]), number >> axis & 1);
            (cell.wrapping_add(step), 1.0 - (smoothstep(0.0, 1.0, within) - step as f32).abs())
        });
        let bytes: [u8; 4] = scramble(spread(x, y, z) ^ 0x5bd1_e995).to_le_bytes();
        Vec4::from(bytes.map(|byte| f32::from(byte) / 128.0 - 1.0)) * along_x * along_y * along_z
    };
    (0..8).map(corner).sum()
}

/// Octaves of [`perlin`], each twice as fine as the last and `gain` times as strong.
pub fn fractal(place: [f32; 2], cells: [u32; 2], octaves: u32, gain: f32, seed: u32) -> f32 {
    let octave = |level: u32| perlin(place, cells.map(|count| count << level), seed.wrapping_mul(31) + level);
    (0..octaves).rev().fold(0.0, |finer, level| octave(level) + gain * finer)
}

/// Where a place lies among points scattered one to a cell. Distances are in cells.
pub struct Scatter {
    pub nearest: f32,
    pub second: f32,
    /// A number from 0 to 1 that belongs to the nearest point.
    pub tone: f32,
}

/// Worley's cellular noise. `cells` is a power of two.
pub fn scatter(place: [f32; 2], cells: u32, seed: u32) -> Scatter {
    let [(column, x), (row, y)] = place.map(|along| split(along * cells as f32));
    let (mut nearest, mut second, mut tone) = (9.0, 9.0_f32, 0);
    for (right, down) in (0..9).map(|index| (index % 3 - 1, index / 3 - 1)) {
        let wrap = |cell: u32, step: i32| cell.wrapping_add_signed(step) & (cells - 1);
        let [a, b, c, _] = hash(wrap(column, right), wrap(row, down), seed).to_le_bytes();
        let squared =
            (right as f32 + f32::from(a) / 255.0 - x).powi(2) + (down as f32 + f32::from(b) / 255.0 - y).powi(2);
        second = second.min(squared.max(nearest));
        if squared < nearest {
            (nearest, tone) = (squared, c);
        }
    }
    Scatter { nearest: nearest.sqrt(), second: second.sqrt(), tone: f32::from(tone) / 255.0 }
}

/// A smooth function that tiles, worked out once on a grid. That is quicker than at every pixel.
pub struct Field {
    size: [u32; 2],
    values: Vec<f32>,
}

impl Field {
    /// Each side is a power of two.
    pub fn new(size @ [width, height]: [u32; 2], value: impl Fn([f32; 2]) -> f32 + Sync) -> Self {
        let place = |index: u32| [(index % width) as f32 / width as f32, (index / width) as f32 / height as f32];
        Self { size, values: (0..width * height).into_par_iter().map(|index| value(place(index))).collect() }
    }

    pub fn at(&self, [u, v]: [f32; 2]) -> f32 {
        let [width, height] = self.size;
        let ((column, x), (row, y)) = (split(u * width as f32), split(v * height as f32));
        let corner = |right: u32, down: u32| {
            self.values[((row.wrapping_add(down) & (height - 1)) * width + (column.wrapping_add(right) & (width - 1)))
                as usize]
        };
        mix(mix(corner(0, 0), corner(1, 0), x), mix(corner(0, 1), corner(1, 1), x), y)
    }
}

/// A picture whose channels, from 0 to 1, are a function of the place in it.
pub fn paint([width, height]: [u32; 2], channels: impl Fn([f32; 2]) -> [f32; 4] + Sync) -> RgbaImage {
    let mut picture = RgbaImage::new(width, height);
    picture.par_chunks_mut(4 * width as usize).enumerate().for_each(|(row, line)| {
        for (column, pixel) in line.chunks_exact_mut(4).enumerate() {
            let place = [(column as f32 + 0.5) / width as f32, (row as f32 + 0.5) / height as f32];
            pixel.copy_from_slice(&channels(place).map(|value| (value * 255.0 + 0.5) as u8));
        }
    });
    picture
}

pub fn opaque(color: Vec3) -> [f32; 4] {
    color.push(1.0).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_tiles() {
        for step in 0..64 {
            let along = step as f32 / 64.0;
            let at = |place| [fractal(place, [4, 8], 3, 0.5, 1), scatter(place, 8, 2).nearest];
            for (a, b) in [(at([0.0, along]), at([1.0, along])), (at([along, -0.25]), at([along, 0.75]))] {
                assert!((a[0] - b[0]).abs() < 1e-5 && (a[1] - b[1]).abs() < 1e-5, "{a:?} {b:?}");
            }
        }
        assert!((0..64).any(|step| perlin([step as f32 / 64.0, 0.3], [4, 4], 1).abs() > 0.3));
    }

    #[test]
    fn a_field_follows_its_function_past_the_edges() {
        let noise = |place| perlin(place, [4, 8], 1);
        let field = Field::new([128, 256], noise);
        for step in -200..400 {
            let place = [step as f32 / 197.0, step as f32 / -311.0];
            assert!((field.at(place) - noise(place)).abs() < 0.01, "{place:?}");
        }
    }
}
