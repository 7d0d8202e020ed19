//! What a model brings beside its mesh: lamps, cameras, and the names of its clips and variants.

use nalgebra_glm::{Mat4, Vec3};

#[derive(Debug, Clone, Default)]
pub struct Props {
    /// One that has no name goes by its number.
    pub animations: Vec<String>,
    pub variants: Vec<String>,
    pub lamps: Vec<ModelLamp>,
    pub cameras: Vec<ModelCamera>,
}

/// A lamp shines, and a camera looks, along the -Z of its node.
#[derive(Debug, Clone, Copy)]
pub struct Mount {
    pub node: usize,
    /// Into the fitted mesh's space, at rest.
    pub matrix: Mat4,
}

/// Lengths are in the fitted mesh's units.
#[derive(Debug, Clone)]
pub struct ModelLamp {
    pub mount: Mount,
    pub is_sun: bool,
    /// What a white surface that faces it gives back: from a distance of 1, unless it is a sun.
    pub color: Vec3,
    pub range: f32,
    /// A spot's light begins to fade at the first angle from its axis, and ends at the second. In radians.
    pub cone: Option<[f32; 2]>,
}

#[derive(Debug, Clone)]
pub struct ModelCamera {
    pub name: String,
    pub mount: Mount,
    /// Vertical, in degrees.
    pub fov: f32,
}
