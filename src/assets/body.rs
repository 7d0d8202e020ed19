//! A mesh with the measures that placing and culling need.

use nalgebra_glm::{self as glm, Vec3};

use super::mesh::{Mesh, Part};
use super::shells::{self, Shell};

/// Enough to find the lowest point of a turned mesh on every frame.
const MAX_LANDMARKS: usize = 4096;

pub struct Body {
    pub mesh: Mesh,
    /// The farthest that a vertex lies from the origin.
    pub radius: f32,
    /// The same along each axis.
    pub reach: Vec3,
    shells: Vec<Shell>,
    landmarks: Vec<Vec3>,
}

impl Body {
    pub fn new(mut mesh: Mesh) -> Self {
        let shells: Vec<Shell> = shells::split(&mut mesh);
        let points = || mesh.vertices.iter().map(|vertex| Vec3::from(vertex.position));
        let radius = points().map(|point| point.norm_squared()).fold(0.0, f32::max).sqrt();
        let reach = points().fold(Vec3::zeros(), |reach, point| glm::max2(&reach, &point.abs()));
        let mut landmarks: Vec<Vec3> = points().step_by(mesh.vertices.len().div_ceil(MAX_LANDMARKS).max(1)).collect();
        for axis in 0..3 {
            landmarks.extend(points().min_by(|a, b| a[axis].total_cmp(&b[axis])));
            landmarks.extend(points().max_by(|a, b| a[axis].total_cmp(&b[axis])));
        }
        Self { mesh, radius, reach, shells, landmarks }
    }

    /// The least `dot(vertex, direction)`: exact along the axes, and close in between.
    pub fn least_along(&self, direction: Vec3) -> f32 {
        self.landmarks.iter().map(|point| point.dot(&direction)).fold(f32::INFINITY, f32::min)
    }

    /// The translucent parts, in the order in which to blend them. `eye` is in the mesh's own coordinates.
    pub fn back_to_front(&self, eye: &Vec3) -> impl Iterator<Item = &Part> {
        shells::back_to_front(&self.shells, eye).into_iter().map(|shell| &self.mesh.parts[shell.part])
    }
}
