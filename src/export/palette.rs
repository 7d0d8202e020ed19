//! Choosing a GIF's colours, and mixing them to stand for all the others.

use std::collections::BTreeMap;

use image::RgbaImage;
use nalgebra_glm::DVec3;

/// The entry that no colour is given, which leaves it free to mean "unchanged" or "clear".
pub const UNUSED: u8 = 0;
/// A GIF's pixel is solid from this alpha on, and else clear.
pub const LEAST_SOLID: u8 = 128;
const COLORS: usize = 255;
const REFINEMENTS: usize = 4;
const RECENT_BITS: u32 = 19;
/// How much the eye minds an error in each channel.
const WEIGHTS: [f64; 3] = [3.0, 4.0, 2.0];

/// The colours seen, gathered in cells of 4 x 4 x 4 levels.
#[derive(Default)]
pub struct Histogram(BTreeMap<[u8; 3], Blend>);

/// A weighted mean of colours.
#[derive(Clone, Copy, Default)]
struct Blend {
    sum: DVec3,
    weight: f64,
}

impl Blend {
    fn add(&mut self, color: DVec3, weight: f64) {
        self.sum += color * weight;
        self.weight += weight;
    }

    fn mean(&self) -> DVec3 {
        self.sum / self.weight
    }
}

/// Colours, with their weights, that one entry stands for.
struct Cluster {
    members: Vec<(DVec3, f64)>,
    mean: DVec3,
    /// The squared error along each channel.
    spread: DVec3,
}

impl Cluster {
    fn new(members: Vec<(DVec3, f64)>) -> Self {
        let mut blend = Blend::default();
        members.iter().for_each(|&(color, weight)| blend.add(color, weight));
        let mean = blend.mean();
        let spread: DVec3 = members.iter().map(|(color, weight)| (color - mean).map(|off| off * off * weight)).sum();
        Self { members, mean, spread: spread.component_mul(&DVec3::from(WEIGHTS)) }
    }
}

impl Histogram {
    pub fn add(&mut self, picture: &RgbaImage) {
        for pixel in picture.pixels().filter(|pixel| pixel[3] >= LEAST_SOLID) {
            let color = [pixel[0], pixel[1], pixel[2]];
            self.0.entry(color.map(|level| level / 4)).or_default().add(color.map(f64::from).into(), 1.0);
        }
    }

    /// Halves the cluster with the most error until there are enough, then refines by k-means.
    pub fn into_palette(mut self) -> Palette {
        if self.0.is_empty() {
            self.0.entry([0; 3]).or_default().add(DVec3::zeros(), 1.0);
        }
        // The root keeps a large sky from taking the entries that a small bright thing needs.
        let cells: Vec<_> = self.0.values().map(|cell| (cell.mean(), cell.weight.sqrt())).collect();
        let mut clusters = vec![Cluster::new(cells.clone())];
        while clusters.len() < COLORS {
            clusters.sort_by(|a, b| a.spread.sum().total_cmp(&b.spread.sum()));
            let Some(worst) = clusters.pop_if(|worst| worst.spread.sum() > 1e-6) else { break };
            let channel = worst.spread.imax();
            let (low, high) = worst.members.iter().partition(|(color, _)| color[channel] < worst.mean[channel]);
            clusters.extend([low, high].map(Cluster::new));
        }
        let mut colors: Vec<[u8; 3]> = clusters.iter().map(|cluster| levels(cluster.mean)).collect();
        for _ in 0..REFINEMENTS {
            let mut blends = vec![Blend::default(); colors.len()];
            for &(color, weight) in &cells {
                blends[nearest(&colors, levels(color))].add(color, weight);
            }
            colors = blends.iter().filter(|blend| blend.weight > 0.0).map(|blend| levels(blend.mean())).collect();
        }
        colors.sort_by_key(|&color| distance(color, [0; 3]));
        colors.insert(UNUSED.into(), [0; 3]);
        Palette { colors, nearest: vec![UNUSED; 1 << 24], recent: vec![None; 1 << RECENT_BITS] }
    }
}

/// The entries for a 2 x 2 block of pixels, by row and column.
type Tile = [[u8; 2]; 2];

pub struct Palette {
    /// From dark to light.
    colors: Vec<[u8; 3]>,
    /// The entry for every 24-bit colour, filled in when first needed.
    nearest: Vec<u8>,
    /// Tiles already mixed, by a hash of their colour. One frame's colours are mostly the last one's.
    recent: Vec<Option<([u8; 3], Tile)>>,
}

impl Palette {
    pub fn bytes(&self) -> &[u8] {
        self.colors.as_flattened()
    }

    /// Pattern dithering. Unlike in error diffusion, a pixel depends on no other, so nothing crawls
    /// from frame to frame.
    pub fn dither(&mut self, color: [u8; 3], x: u32, y: u32) -> u8 {
        let hash = (packed(color).wrapping_mul(0x9e37_79b9) >> (u32::BITS - RECENT_BITS)) as usize;
        let tile = match self.recent[hash] {
            Some((mixed, tile)) if mixed == color => tile,
            _ => self.mix(color),
        };
        self.recent[hash] = Some((color, tile));
        tile[y as usize % 2][x as usize % 2]
    }

    /// Four entries that average to `color`, the lighter two on one diagonal.
    fn mix(&mut self, color: [u8; 3]) -> Tile {
        let mut error = [0; 3];
        let mut entries = [UNUSED; 4].map(|_| {
            // Making up only part of the error avoids specks of far-off colours.
            let entry = self.entry([0, 1, 2].map(|c| (i32::from(color[c]) + error[c] * 3 / 4).clamp(0, 255) as u8));
            let found = self.colors[usize::from(entry)];
            error = [0, 1, 2].map(|c| error[c] + i32::from(color[c]) - i32::from(found[c]));
            entry
        });
        entries.sort_unstable();
        [[entries[0], entries[2]], [entries[3], entries[1]]]
    }

    fn entry(&mut self, color: [u8; 3]) -> u8 {
        let entry = &mut self.nearest[packed(color) as usize];
        if *entry == UNUSED {
            *entry = 1 + nearest(&self.colors[1..], color) as u8;
        }
        *entry
    }
}

fn packed([red, green, blue]: [u8; 3]) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}

fn levels(color: DVec3) -> [u8; 3] {
    color.map(|level| level.round() as u8).into()
}

fn distance(a: [u8; 3], b: [u8; 3]) -> u32 {
    let along = |channel: usize| WEIGHTS[channel] as u32 * u32::from(a[channel].abs_diff(b[channel])).pow(2);
    along(0) + along(1) + along(2)
}

fn nearest(colors: &[[u8; 3]], color: [u8; 3]) -> usize {
    (0..colors.len()).min_by_key(|&index| distance(colors[index], color)).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use image::Rgba;

    use super::*;

    /// The mean error of a tile's average colour, over a picture's pixels.
    fn tile_error(picture: &RgbaImage) -> f64 {
        let mut histogram = Histogram::default();
        histogram.add(picture);
        let mut palette = histogram.into_palette();
        let errors = picture.pixels().map(|&Rgba([red, green, blue, _])| {
            let tile = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| palette.dither([red, green, blue], x, y));
            assert!(!tile.contains(&UNUSED));
            let sum: DVec3 = tile.iter().map(|&entry| DVec3::from(palette.colors[entry as usize].map(f64::from))).sum();
            (sum / 4.0 - DVec3::from([red, green, blue].map(f64::from))).amax()
        });
        errors.sum::<f64>() / f64::from(picture.width() * picture.height())
    }

    #[test]
    fn a_few_flat_colours_stay_exact() {
        assert_eq!(tile_error(&RgbaImage::from_pixel(1, 1, Rgba([0, 0, 0, 255]))), 0.0);
        assert_eq!(tile_error(&RgbaImage::from_fn(15, 17, |x, y| Rgba([x as u8 * 17, y as u8 * 9, 77, 255]))), 0.0);
    }

    #[test]
    fn a_gradient_is_mixed_from_its_neighbours() {
        // The nearest of 255 entries alone would be more than 5 levels off on average.
        let error = tile_error(&RgbaImage::from_fn(256, 256, |x, y| Rgba([x as u8, y as u8, 128, 255])));
        assert!(error < 2.5, "{error}");
    }
}
