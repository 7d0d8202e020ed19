//! The default terrain: a lake bed in a ring of mountains, which opens towards the sunset.

use nalgebra_glm::{lerp_scalar as mix, smoothstep};
use rayon::prelude::*;

use super::noise::{fractal, perlin};
use crate::assets::heightmap::Heightmap;

const SIDE: usize = 1025;
/// The sample at the shore: height 0 with the default `low` and `high`.
const SHORE: f32 = 0.2;

pub fn valley() -> Heightmap {
    let place = |index: usize| [index % SIDE, index / SIDE].map(|along| along as f32 / (SIDE - 1) as f32);
    let samples = (0..SIDE * SIDE).into_par_iter().map(|index| height(place(index))).collect();
    Heightmap { width: SIDE, height: SIDE, samples, step: 0.0 }
}

fn height(place @ [u, v]: [f32; 2]) -> f32 {
    let bend = [perlin(place, [4, 4], 61), perlin(place, [4, 4], 62)];
    let bent = [u + 0.035 * bend[0], v + 0.035 * bend[1]];
    let [x, z] = bent.map(|along| 2.0 * along - 1.0);
    let rolling = fractal(place, [8, 8], 5, 0.45, 63);
    // Zero on the shore, and negative in the lake.
    let inland = (x * x * 0.7 + z * z * 1.2).sqrt() - 0.4 + 0.1 * rolling;
    let bed = SHORE * (0.85 * smoothstep(0.0, 0.36, -inland) + 0.15 * (-inland * 3.0).clamp(0.0, 1.0));
    let meadow = 0.1 * smoothstep(0.0, 0.35, inland).powf(0.55) * (1.0 + 0.5 * rolling);
    let pass = mix(1.0, 0.3, smoothstep(0.45, 0.0, (z + 0.05).abs()) * smoothstep(0.0, 0.4, -x));
    let mountains = smoothstep(0.0, 0.5, inland) * pass * (0.05 + 0.68 * ridges(bent));
    (SHORE - bed + meadow + mountains).clamp(0.0, 1.0)
}

/// A ridged multifractal: noise folded into crests, and rougher the higher it is.
fn ridges(place: [f32; 2]) -> f32 {
    let (mut sum, mut weight, mut strength) = (0.0, 1.0, 0.62);
    for level in 0..7 {
        // Shifted, so that the octaves' grids do not line up.
        let shifted = place.map(|along| along + 0.137 * level as f32);
        let crest = (1.0 - perlin(shifted, [4 << level; 2], 70 + level).abs()).powi(2) * weight;
        sum += crest * strength;
        weight = (crest * 1.7).min(1.0);
        strength *= 0.43;
    }
    sum
}
