//! Water in the world. `soft_edged.rs` is the technique; the other files are what it draws with, and its extras.

pub mod caustics;
pub mod exact_refraction;
mod gerstner;
pub mod occlusion;
pub mod soft_edged;
pub mod surface;

/// As in `fresnel.glsl`.
const WATER_INDEX: f32 = 1.333;
