//! A mesh with the measures that placing and culling need.

use nalgebra_glm::{self as glm, Vec3};

use super::mesh::{Mesh, Part};
use super::props::Props;
use super::rig::{Pose, Rig};
use super::shells::{self, Shell};
use super::simplify;
use crate::assets::load::Model;

/// Enough to find the lowest point of a turned mesh on every frame.
const MAX_LANDMARKS: usize = 4096;
/// The outline has a point for each cell of a cube around the mesh, with this many cells along a side.
const OUTLINE_CELLS: usize = 16;
/// Vertices that are posed to measure a motion, and the least and the most moments at which it is measured.
const POSED_VERTICES: usize = 4_000_000;
const MOMENTS: [usize; 2] = [24, 128];
/// Room for what a motion does between those moments.
const MOTION_MARGIN: f32 = 1.02;

/// The measures of an animated mesh hold its whole motion.
pub struct Body {
    pub mesh: Mesh,
    pub props: Props,
    /// The length of one of the mesh's units, in those of its file.
    pub unit: f32,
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
        let swept: Option<Vec<Vec3>> = mesh.rig.as_ref().map(swept);
        let count: usize = swept.as_ref().map_or(mesh.vertices.len(), Vec::len);
        let point =
            |index: usize| swept.as_ref().map_or_else(|| mesh.vertices[index].position.into(), |all| all[index]);
        let (points, margin) = (|| (0..count).map(point), if swept.is_some() { MOTION_MARGIN } else { 1.0 });
        let radius: f32 = margin * points().map(|point| point.norm_squared()).fold(0.0, f32::max).sqrt();
        let half_size: Vec3 = margin * half_size(points());
        let spread = (0..count).step_by(count.div_ceil(MAX_LANDMARKS).max(1)).map(point);
        let landmarks: Vec<Vec3> = spread.chain(extremes(points())).collect();
        let outline: Vec<Vec3> = outline(points(), &half_size);
        Self { mesh, props: Props::default(), unit: 1.0, radius, half_size, outline, shells, landmarks }
    }

    pub fn of_model(Model { mesh, props, bbox: [low, high], .. }: Model) -> Self {
        let unit: f64 = (0..3).map(|axis| (high[axis] - low[axis]) / 2.0).fold(0.0, f64::max);
        let mut body: Self = Self { props, unit: unit.clamp(1e-6, 1e6) as f32, ..Self::new(mesh) };
        simplify::add_coarser(&mut body.mesh, body.radius);
        body
    }

    /// The least `dot(vertex, direction)`: exact along the axes, and close in between.
    pub fn least_along(&self, direction: Vec3) -> f32 {
        self.landmarks.iter().map(|point| point.dot(&direction)).fold(f32::INFINITY, f32::min)
    }

    /// Gives the place of a vertex at a moment of the mesh's animation.
    pub fn vertices_at(&self, seconds: f32) -> impl Fn(u32) -> Vec3 {
        let posed: Option<(&Rig, Pose)> = self.mesh.rig.as_ref().map(|rig| (rig, rig.pose(seconds)));
        move |index| match &posed {
            Some((rig, pose)) => rig.point(&rig.vertices[index as usize], pose),
            None => self.mesh.vertices[index as usize].position.into(),
        }
    }

    /// The translucent parts, in the order in which to blend them. `eye` is in the mesh's own coordinates.
    pub fn back_to_front(&self, eye: &Vec3, vertex: &impl Fn(u32) -> Vec3) -> Vec<&Part> {
        let moved = |shell: &Shell| {
            let indices: &[u32] = self.mesh.indices_of(&self.mesh.parts[shell.part]);
            Shell::around(shell.part, indices.iter().copied().map(vertex))
        };
        let posed: Option<Vec<Shell>> = self.mesh.rig.as_ref().map(|_| self.shells.iter().map(moved).collect());
        let order: Vec<&Shell> = shells::back_to_front(posed.as_ref().unwrap_or(&self.shells), eye);
        order.into_iter().map(|shell| &self.mesh.parts[shell.part]).collect()
    }
}

/// The points that bound a motion: at each moment, its outline and its extremes.
fn swept(rig: &Rig) -> Vec<Vec3> {
    let bounding = |seconds: f32| {
        let mut points: Vec<Vec3> = rig.points(seconds);
        points.retain(|point| point.as_slice().iter().all(|along| along.abs() < 1e9));
        let all = || points.iter().copied();
        [outline(all(), &half_size(all())), extremes(all())].concat()
    };
    let count: usize = (POSED_VERTICES / rig.table.len().max(1)).clamp(MOMENTS[0], MOMENTS[1]);
    let points: Vec<Vec3> = rig.telling_moments(count).into_iter().flat_map(bounding).collect();
    if points.is_empty() { vec![Vec3::zeros()] } else { points }
}

fn half_size(points: impl Iterator<Item = Vec3>) -> Vec3 {
    points.fold(Vec3::zeros(), |half_size, point| glm::max2(&half_size, &point.abs()))
}

/// The first and the last along each axis.
fn extremes(points: impl Iterator<Item = Vec3> + Clone) -> Vec<Vec3> {
    let ends = |axis: usize| {
        let order = |a: &Vec3, b: &Vec3| a[axis].total_cmp(&b[axis]);
        [points.clone().min_by(order), points.clone().max_by(order)]
    };
    (0..3).flat_map(ends).flatten().collect()
}

/// Directions are measured in the mesh's own box, so that a long or a flat one is outlined as finely as any.
fn outline(points: impl Iterator<Item = Vec3>, half_size: &Vec3) -> Vec<Vec3> {
    let mut farthest: Vec<(f32, Vec3)> = vec![(0.0, Vec3::zeros()); 6 * OUTLINE_CELLS * OUTLINE_CELLS];
    let to_box: Vec3 = half_size.map(|side| 1.0 / side.max(1e-9));
    for point in points {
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
