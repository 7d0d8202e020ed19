//! Water in the world. `soft_edged.rs` is the technique; the other files are what it draws with, and its extras.

pub mod caustics;
pub mod exact_refraction;
mod gerstner;
pub mod occlusion;
pub mod soft_edged;
pub mod stages;
pub mod surface;

use std::rc::Rc;

use crate::gl::Target;

/// As in `exact_fresnel.glsl`.
const WATER_INDEX: f32 = 1.333;

/// The pictures that line up with the camera's own view. In any other, the water does without.
#[derive(Default)]
pub struct WaterMaps {
    pub reflection: Option<Rc<Target>>,
    /// What lies under the water, for exact refraction.
    pub bed: Option<Rc<Target>>,
}
