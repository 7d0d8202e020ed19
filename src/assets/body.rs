//! A mesh with the measures that placing and culling need.

use nalgebra_glm::{self as glm, Vec3};

use super::mesh::{Mesh, Part, Vertex};
use super::shells::{self, Shell};

/// Enough to find the lowest point of a turned mesh on every frame.
const MAX_LANDMARKS: usize = 4096;
/// The outline has a point for each cell of a cube around the mesh, with this many cells along a side.
const OUTLINE_CELLS: usize = 16;

pub struct Body {
    pub mesh: Mesh,
    /// The farthest that a vertex lies from the origin.
    pub radius: f32,
    /// The same along each axis.
    pub half_size: Vec3,
    /// The farthest vertex in each direction from the origin.
    pub outline: Vec<Vec3>,
    shells: Vec<Shell>,
    landmarks: Vec<Vec3>,
}

impl Body {
    pub fn new(mut mesh: Mesh) -> Self {
        let shells: Vec<Shell> = shells::split(&mut mesh);
        let points = || mesh.vertices.iter().map(|vertex| Vec3::from(vertex.position));
        let radius = points().map(|point| point.norm_squared()).fold(0.0, f32::max).sqrt();
        let half_size = points().fold(Vec3::zeros(), |half_size, point| glm::max2(&half_size, &point.abs()));
        let mut landmarks: Vec<Vec3> = points().step_by(mesh.vertices.len().div_ceil(MAX_LANDMARKS).max(1)).collect();
        for axis in 0..3 {
            landmarks.extend(points().min_by(|a, b| a[axis].total_cmp(&b[axis])));
            landmarks.extend(points().max_by(|a, b| a[axis].total_cmp(&b[axis])));
        }
        let outline: Vec<Vec3> = outline(&mesh.vertices, &half_size);
        Self { mesh, radius, half_size, outline, shells, landmarks }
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

/// Directions are measured in the mesh's own box, so that a long or a flat one is outlined as finely as any.
fn outline(vertices: &[Vertex], half_size: &Vec3) -> Vec<Vec3> {
    let mut farthest: Vec<(f32, Vec3)> = vec![(0.0, Vec3::zeros()); 6 * OUTLINE_CELLS * OUTLINE_CELLS];
    let to_box: Vec3 = half_size.map(|side| 1.0 / side.max(1e-9));
    for point in vertices.iter().map(|vertex| Vec3::from(vertex.position)) {
        let boxed: Vec3 = point.component_mul(&to_box);
        let axis: usize = boxed.iamax();
        let cell =
            |step: usize| ((boxed[(axis + step) % 3] / boxed[axis] + 1.0) * 0.499 * OUTLINE_CELLS as f32) as usize;
        let face: usize = 2 * axis + usize::from(boxed[axis] < 0.0);
        let best: &mut (f32, Vec3) = &mut farthest[(face * OUTLINE_CELLS + cell(1)) * OUTLINE_CELLS + cell(2)];
        if boxed.norm_squared() > best.0 {
            *best = (boxed.norm_squared(), point);
        }
    }
    farthest.into_iter().filter(|(distance, _)| *distance > 0.0).map(|(_, point)| point).collect()
}
