//! The nebula's clouds: swirled fractal noise, read as the density of glowing gas, its hue, and the dust before it.

use image::RgbaImage;
use nalgebra_glm::{self as glm, Mat3, Vec3, Vec4, smoothstep, vec3};
use rayon::prelude::*;

use super::noise::value_noise;
use crate::scene::linear_to_srgb;

const SIDE: u32 = 384;

/// The six faces of a cube map, one below the other in OpenGL's order. Alpha is what the dust lets through.
pub fn nebula() -> RgbaImage {
    let texel = |index: u32| {
        let [s, t] = [index % SIDE, index / SIDE % SIDE].map(|along| (2 * along + 1) as f32 / SIDE as f32 - 1.0);
        let faces = [[1.0, -t, -s], [-1.0, -t, s], [s, 1.0, t], [s, -1.0, -t], [s, -t, 1.0], [-s, -t, -1.0]];
        let (light, dust) = gas(Vec3::from(faces[(index / SIDE / SIDE) as usize]).normalize());
        // The shoulder of `color.glsl`.
        let shown: Vec3 = light.map(|it| linear_to_srgb(it.min(1.25) - (it - 0.75).clamp(0.0, 0.5).powi(2)));
        [shown.x, shown.y, shown.z, 1.0 - dust].map(|channel| (255.0 * channel).round() as u8)
    };
    let texels: Vec<[u8; 4]> = (0..6 * SIDE * SIDE).into_par_iter().map(texel).collect();
    RgbaImage::from_raw(SIDE, 6 * SIDE, texels.into_flattened()).expect("it has this size")
}

/// The light from a direction, and the dust there.
fn gas(direction: Vec3) -> (Vec3, f32) {
    let broad: Vec4 = fractal((0.7 * direction).add_scalar(3.1), 2, 0.5);
    let fine: Vec4 = fractal(1.5 * direction + 0.1 * broad.xyz(), 7, 0.62);
    // The gas gathers in a tilted band, brighter above than below. Chrome needs such large shapes to show.
    let off_band: f32 = direction.dot(&vec3(0.36, 0.9, -0.25)) - 0.18 + 0.2 * broad.w;
    let band: f32 = (-6.0 * off_band * off_band).exp();
    let density: f32 = smoothstep(-0.35, 1.72, 0.85 * band + 0.42 * fine.x + 0.12 * (direction.y + direction.z) + 0.12);
    let hue: f32 = 0.55 * broad.x + 0.3 * fine.y + 0.75 * band - 0.25 * direction.x - 0.42;
    let mut tint: Vec3 = glm::lerp(&vec3(0.02, 0.5, 0.95), &vec3(0.16, 0.12, 0.95), smoothstep(-0.65, -0.15, hue));
    tint = glm::lerp(&tint, &vec3(0.9, 0.08, 0.45), smoothstep(-0.1, 0.35, hue));
    tint = glm::lerp(&tint, &vec3(1.0, 0.4, 0.08), smoothstep(0.35, 0.85, hue));
    let filaments: f32 = 1.0 - ((fine.z + 0.4 * fine.x).abs() * 2.2).min(1.0);
    let core: f32 = density * density;
    let light: Vec3 = vec3(0.004, 0.007, 0.03)
        + tint * (0.12 * density + core * (0.75 + 0.3 * filaments * filaments))
        + vec3(1.0, 0.88, 0.8) * 0.55 * core.powi(3);
    let dust: f32 = smoothstep(0.15, 1.1, fine.w + 0.3 * broad.y);
    (light * (1.0 - 0.85 * dust), dust)
}

/// Each octave is turned as well as doubled, so that their grids do not line up.
fn fractal(mut place: Vec3, octaves: i32, gain: f32) -> Vec4 {
    let turn: Mat3 = 0.68 * Mat3::new(2.0, -1.0, 2.0, 2.0, 2.0, -1.0, -1.0, 2.0, 2.0);
    let octave = |level: i32| {
        place = (turn * place).add_scalar(7.3);
        gain.powi(level) * value_noise(place)
    };
    (0..octaves).map(octave).sum()
}
