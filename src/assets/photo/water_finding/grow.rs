//! Growing scribbles into a region.
//!
//! 1. Water stays below a clear shore, if there is one above the scribbles.
//! 2. Each pixel leans to the scribble that it reaches across the fewest edges: its geodesic distance.
//! 3. The pixels that lean most show what colours and textures water and land have in this photo.
//! 4. A minimum cut weighs those two against a short boundary that runs along edges. 3 and 4 are repeated.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::min_cut;
use super::seeds::Seeds;
use super::sketch::{Lab, Sketch, distance};
use crate::assets::photo::float_image::FloatImage;

/// What a step across and down costs where there is no edge. Water spreads sideways.
const PLAIN_STEPS: [f32; 2] = [0.025, 0.1];
const SHORE_CROSSING: f32 = 200.0;
/// Bins of the histograms: lightness, two of hue, and texture.
const BINS: [usize; 4] = [12, 14, 14, 7];
/// Water mirrors what is above the shore, so the colours there say little against it.
const WEIGHT_ABOVE_SHORE: f32 = 0.02;
/// What leaning and looks are worth to a pixel, where a pixel of boundary on plain ground costs 1.
const LEANING_GAIN: f32 = 0.1;
const LOOKS_GAIN: f32 = 0.07;
const SCRIBBLE_GAIN: f32 = 9.0;
const ROUNDS: usize = 2;

/// 1 on water and 0 on land, as large as the sketch.
#[derive(Clone)]
pub struct Region(pub(super) FloatImage);

pub fn grow(sketch: &Sketch, seeds: &Seeds) -> Region {
    let lab: &FloatImage<Lab> = &sketch.lab;
    let Seeds { water: water_seeds, land: land_seeds, is_above_shore } = seeds;
    let edges: [FloatImage; 2] = edges(lab);
    let crosses_shore = |x, y, axis: usize| axis == 1 && is_above_shore[(x, y)] != is_above_shore.beside(x, y, [0, 1]);

    let steps: [FloatImage; 2] = [0, 1].map(|axis| {
        lab.like(
            |x, y| if crosses_shore(x, y, axis) { SHORE_CROSSING } else { PLAIN_STEPS[axis] + edges[axis][(x, y)] },
        )
    });
    let [to_water, to_land] = [water_seeds, land_seeds].map(|seeds| geodesic_distances(seeds, &steps));
    // From -1 on land to 1 on water.
    let leaning: FloatImage = to_water.zip(&to_land, |water, land| (land - water) / (land + water + 1e-6));

    let boundary_costs: [FloatImage; 2] = [0, 1].map(|axis| {
        let is_free = |x, y| [x + 1 == lab.width, y + 1 == lab.height][axis] || crosses_shore(x, y, axis);
        lab.like(|x, y| if is_free(x, y) { 0.0 } else { 0.05 + 1.0 / (1.0 + 0.3 * edges[axis][(x, y)]) })
    });
    let looks: FloatImage<usize> = looks(lab);
    let trust = |leaning: f32| (0.5 + 0.5 * leaning).powi(8);
    let mut water: FloatImage = leaning.map(|leaning| f32::from(leaning > 0.0));
    for _ in 0..ROUNDS {
        let as_water: Vec<f32> = histogram(&looks, &water.zip(&leaning, |water, leaning| water * trust(leaning)));
        let land: FloatImage = water.zip(&leaning, |water, leaning| (1.0 - water) * trust(-leaning));
        let [above, below] =
            [true, false].map(|side| histogram(&looks, &land.zip(is_above_shore, |it, is| it * f32::from(is == side))));
        let as_land: Vec<f32> =
            above.iter().zip(below).map(|(above, below)| WEIGHT_ABOVE_SHORE * above + below).collect();
        let odds = |(water, land): (&f32, &f32)| ((water + 1e-4) / (land + 1e-4)).ln().clamp(-3.0, 3.0);
        let odds: Vec<f32> = as_water.iter().zip(&as_land).map(odds).collect();
        let gain: FloatImage = lab.like(|x, y| match (x, y) {
            at if water_seeds[at] => SCRIBBLE_GAIN,
            at if land_seeds[at] => -SCRIBBLE_GAIN,
            at => LEANING_GAIN * leaning[at] + LOOKS_GAIN * odds[looks[at]],
        });
        min_cut::improve(&mut water, &gain, &boundary_costs);
    }
    Region(water.map(|share| f32::from(share > 0.5)))
}

/// The square of the change to the right and downward, against what is usual nearby: ripples and gravel are no edges.
fn edges(lab: &FloatImage<Lab>) -> [FloatImage; 2] {
    let changes: [FloatImage; 2] =
        [[1, 0], [0, 1]].map(|to| lab.like(|x, y| distance(lab[(x, y)], lab.beside(x, y, to))));
    let both: FloatImage = changes[0].zip(&changes[1], f32::midpoint);
    let (overall, nearby): (f32, FloatImage) = (both.mean() + 1e-4, both.blurred([4, 4]));
    changes.map(|changes| changes.zip(&nearby, |change, nearby| (change / nearby.midpoint(overall)).powi(2)))
}

/// Dijkstra's shortest paths, with the cost of each `steps` to the right and downward.
fn geodesic_distances(seeds: &FloatImage<bool>, [across, down]: &[FloatImage; 2]) -> FloatImage {
    let (width, count): (usize, usize) = (seeds.width, seeds.values.len());
    let mut distances: FloatImage = seeds.map(|is_seed| if is_seed { 0.0 } else { 1e9 });
    // Positive floats sort as their bits do.
    let entry = |distance: f32, index: usize| Reverse(u64::from(distance.to_bits()) << 32 | index as u64);
    let mut queue: BinaryHeap<Reverse<u64>> =
        (0..count).filter(|index| seeds.values[*index]).map(|index| entry(0.0, index)).collect();
    while let Some(Reverse(next)) = queue.pop() {
        let (distance, index): (f32, usize) = (f32::from_bits((next >> 32) as u32), next as u32 as usize);
        if distance > distances.values[index] {
            continue;
        }
        let mut reach = |neighbour: usize, step: f32| {
            if distance + step < distances.values[neighbour] {
                distances.values[neighbour] = distance + step;
                queue.push(entry(distance + step, neighbour));
            }
        };
        if index % width > 0 {
            reach(index - 1, across.values[index - 1]);
        }
        if index % width + 1 < width {
            reach(index + 1, across.values[index]);
        }
        if index >= width {
            reach(index - width, down.values[index - width]);
        }
        if index + width < count {
            reach(index + width, down.values[index]);
        }
    }
    distances
}

/// Each pixel's bin. Texture is measured across only, since water is smooth that way even where it ripples.
fn looks(lab: &FloatImage<Lab>) -> FloatImage<usize> {
    let roughness: FloatImage = lab.like(|x, y| distance(lab[(x, y)], lab.beside(x, y, [1, 0]))).blurred([2, 2]);
    let [light, green_red, blue_yellow] = [0, 1, 2].map(|channel| lab.map(|color| color[channel]));
    let features: [FloatImage; 4] = [light, green_red, blue_yellow, roughness.map(|rough| (rough + 0.003).ln())];
    features.iter().zip(BINS).fold(lab.map(|_| 0), |bins: FloatImage<usize>, (feature, count)| {
        let mean: f32 = feature.mean();
        let span: f32 = 5.0 * feature.map(|value| (value - mean).powi(2)).mean().sqrt().max(0.02);
        bins.zip(feature, |bin, value| {
            bin * count + ((((value - mean) / span + 0.5) * count as f32) as usize).min(count - 1)
        })
    })
}

/// The share of the `weights` in each bin, smoothed along each axis.
/// A few stray pixels do not make a whole one.
fn histogram(looks: &FloatImage<usize>, weights: &FloatImage) -> Vec<f32> {
    let total: f32 = weights.values.iter().sum::<f32>() + 1e-3 * weights.values.len() as f32;
    let mut shares: Vec<f32> = vec![0.0; BINS.iter().product()];
    looks.values.iter().zip(&weights.values).for_each(|(bin, weight)| shares[*bin] += weight / total);
    let mut stride: usize = shares.len();
    for count in BINS {
        stride /= count;
        let smoothed = |bin: usize| {
            let place: usize = bin / stride % count;
            let (before, after) =
                (bin - stride * usize::from(place > 0), bin + stride * usize::from(place + 1 < count));
            0.5 * shares[bin] + 0.25 * (shares[before] + shares[after])
        };
        shares = (0..shares.len()).map(smoothed).collect();
    }
    shares
}
