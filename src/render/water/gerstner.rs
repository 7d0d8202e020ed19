//! A sum of Gerstner waves, beside the article's single wave. `gerstner.glsl` adds them up.

use std::f32::consts::TAU;

use nalgebra_glm::{Vec4, vec4};

use crate::gl::Program;
use crate::scene::{Clock, Water};

/// For each wave: its length as a share of `wave_length`, and its heading in degrees.
const WAVES: [(f32, f32); 8] =
    [(1.31, 38.0), (1.0, 9.0), (0.77, 71.0), (0.56, -22.0), (0.41, 52.0), (0.29, 104.0), (0.21, -4.0), (0.15, 77.0)];
/// A point moves at most this many times as far sideways as up.
pub const MAX_SWAY: f32 = 2.0;

/// `rate` is the cycles a second of a wave of `wave_length`. Their crests together reach `wave_height`.
pub fn bind(program: &Program, water: &Water, clock: Clock, rate: f32) {
    let total: f32 = WAVES.iter().map(|(share, _)| share).sum();
    let waves: [Vec4; 8] = WAVES.map(|(share, heading)| {
        let (number, (z, x)) = (TAU / (share * water.wave_length), heading.to_radians().sin_cos());
        // In deep water, a wave four times as long swings half as often.
        let phase: f32 = TAU * clock.phase(f64::from(rate / share.sqrt())) + 100.0 * share;
        vec4(number * x, number * z, water.wave_height * share / total, phase)
    });
    // Above 1 / steepness, crests would loop over.
    let steepness: f32 = waves.iter().map(|wave| wave.xy().norm() * wave.z).sum();
    program.set("gerstner", &waves[..]).set("sway", (0.85 / steepness).min(MAX_SWAY));
}
