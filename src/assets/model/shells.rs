//! A mesh's translucent parts as connected pieces, and the order in which to blend them.

use std::collections::BTreeMap;

use ahash::AHashMap;
use nalgebra_glm::Vec3;

use super::mesh::{Mesh, Part, Vertex};
use crate::assets::disjoint_sets::DisjointSets;

/// Each costs two draw calls. Past this many in a mesh, pieces share a part, and their order is only by distance.
const MAX_SHELLS: usize = 256;
/// Boxes that overlap by no more than this only touch, as a glass does the table that it stands on.
const TOUCH: f32 = 1e-3;

/// A translucent part, and the box around it.
pub struct Shell {
    /// Its place among the mesh's parts.
    pub part: usize,
    least: Vec3,
    most: Vec3,
}

/// Gives each connected piece of a translucent part a part of its own.
pub fn split(mesh: &mut Mesh) -> Vec<Shell> {
    let translucent: usize = mesh.parts.iter().filter(|part| part.material.is_translucent()).count();
    let max_each: usize = (MAX_SHELLS / translucent.max(1)).max(1);
    let mut shells: Vec<Shell> = Vec::new();
    for part in std::mem::take(&mut mesh.parts) {
        if !part.material.is_translucent() {
            mesh.parts.push(part);
            continue;
        }
        let mut start: u32 = part.indices.start;
        let pieces: Vec<Vec<u32>> = pieces(&mesh.vertices, mesh.indices_of(&part));
        for group in pieces.chunks(pieces.len().div_ceil(max_each).max(1)).map(<[_]>::concat) {
            let end: u32 = start + group.len() as u32;
            mesh.indices[start as usize..end as usize].copy_from_slice(&group);
            let points = group.iter().map(|&index| Vec3::from(mesh.vertices[index as usize].position));
            shells.push(Shell::around(mesh.parts.len(), points));
            mesh.parts.push(Part { indices: start..end, material: part.material.clone() });
            start = end;
        }
    }
    shells
}

/// The indices of each set of triangles that touch. Positions count, since a crease or a seam doubles vertices.
fn pieces(vertices: &[Vertex], indices: &[u32]) -> Vec<Vec<u32>> {
    let mut touching: DisjointSets = DisjointSets::default();
    touching.reset(indices.len() / 3);
    let mut first_at: AHashMap<[u32; 3], usize> = AHashMap::new();
    for (corner, &index) in indices.iter().enumerate() {
        // Adding zero turns -0 into 0.
        let point: [u32; 3] = vertices[index as usize].position.map(|value| (value + 0.0).to_bits());
        touching.join(*first_at.entry(point).or_insert(corner / 3), corner / 3);
    }
    let mut pieces: BTreeMap<usize, Vec<u32>> = BTreeMap::new();
    for (triangle, corners) in indices.chunks_exact(3).enumerate() {
        pieces.entry(touching.root(triangle)).or_default().extend(corners);
    }
    pieces.into_values().collect()
}

/// The farthest first, so that a drink comes before its glass; but each after all that it may hide, however near.
/// `eye` is in the mesh's own coordinates.
pub fn back_to_front<'a>(shells: &'a [Shell], eye: &Vec3) -> Vec<&'a Shell> {
    let mut waiting: Vec<&Shell> = shells.iter().collect();
    waiting.sort_by(|a, b| a.distance(eye).total_cmp(&b.distance(eye)));
    if shells.len() > MAX_SHELLS {
        return waiting.into_iter().rev().collect();
    }
    // A topological sort, depth first.
    let (mut path, mut order): (Vec<&Shell>, Vec<&Shell>) = (Vec::new(), Vec::new());
    while let Some(shell) = path.pop().or_else(|| waiting.pop()) {
        match waiting.iter().rposition(|other| shell.is_in_front_of(other, eye)) {
            Some(place) => path.extend([shell, waiting.remove(place)]),
            None => order.push(shell),
        }
    }
    order
}

impl Shell {
    pub fn around(part: usize, points: impl Iterator<Item = Vec3>) -> Self {
        let empty: (Vec3, Vec3) = (Vec3::repeat(f32::MAX), Vec3::repeat(f32::MIN));
        let (least, most) = points.fold(empty, |(least, most), point| (least.inf(&point), most.sup(&point)));
        Self { part, least, most }
    }

    /// To the surface of its box. From inside, the outer of two boxes is then the farther.
    fn distance(&self, eye: &Vec3) -> f32 {
        let outside: Vec3 = (self.least - eye).sup(&(eye - self.most));
        if outside.max() > 0.0 { outside.sup(&Vec3::zeros()).norm() } else { -outside.max() }
    }

    /// Whether a plane parts the two boxes, and the eye is on this one's side of every such plane.
    fn is_in_front_of(&self, other: &Self, eye: &Vec3) -> bool {
        let mut sides = (0..3).filter_map(|axis| {
            let is_below: bool = self.most[axis] <= other.least[axis] + TOUCH;
            match (is_below, other.most[axis] <= self.least[axis] + TOUCH) {
                (true, false) => Some(eye[axis] < self.most[axis]),
                (false, true) => Some(eye[axis] > self.least[axis]),
                _ => None,
            }
        });
        sides.next() == Some(true) && sides.all(|is_on_this_side| is_on_this_side)
    }
}

#[cfg(test)]
mod tests {
    use nalgebra_glm::vec3;

    use super::*;

    #[test]
    fn a_table_comes_before_the_drink_on_it_and_that_before_its_glass() {
        let shell = |part, half_size: f32, bottom, top| Shell {
            part,
            least: vec3(-half_size, bottom, -half_size),
            most: vec3(half_size, top, half_size),
        };
        let shells = [shell(0, 0.1, 0.0, 0.3), shell(1, 1.0, -0.05, 0.0), shell(2, 0.09, 0.02, 0.2)];
        let order = |eye| back_to_front(&shells, &eye).iter().map(|shell| shell.part).collect::<Vec<_>>();
        assert_eq!(order(vec3(0.5, 1.0, 3.0)), [1, 2, 0]);
        assert_eq!(order(vec3(0.5, -1.0, 3.0)), [2, 0, 1]);
    }
}
