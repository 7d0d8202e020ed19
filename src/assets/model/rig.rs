//! What moves a mesh: its nodes, one clip's tracks, and how each vertex hangs on them.
//!
//! A rigid part is a skin of one joint, so nodes, skins and morph targets are all posed by `pose.vert`.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use nalgebra_glm::{self as glm, DMat4, DQuat, Mat3, Mat4, Vec3};

use super::mesh::Mesh;
use super::track::{Property, Track};

#[derive(Debug, Clone, Default)]
pub struct Rig {
    /// The clip's length.
    pub seconds: f32,
    pub tracks: Vec<Track>,
    /// At rest.
    pub nodes: Vec<Transform>,
    pub weights: Vec<f32>,
    /// Each node with its parent, after that parent.
    pub order: Vec<(usize, Option<usize>)>,
    /// From the space of the topmost nodes to the fitted mesh's.
    pub root: DMat4,
    /// A node, and the matrix that takes vertices into its space.
    pub joints: Vec<(usize, DMat4)>,
    /// One for each of the mesh's.
    pub vertices: Vec<RigVertex>,
    /// For each vertex, a row for each joint: its number and its weight. Then two for each morph target that changes
    /// it: the change of its position with the number of the target's weight, and the change of its normal.
    pub table: Vec<[f32; 4]>,
}

/// Before any joint or morph target has moved it.
#[repr(C)]
#[derive(Debug, Clone, Copy, Pod, Zeroable)]
pub struct RigVertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    pub tangent: [f32; 4],
    /// Where in the table its joints begin, where its morph targets do, and where those end.
    pub rows: [f32; 3],
}

/// A node's place in its parent.
#[derive(Debug, Clone, Copy)]
pub enum Transform {
    Fixed(DMat4),
    Parts { translation: [f64; 3], rotation: [f64; 4], scale: [f64; 3] },
}

pub struct Pose {
    /// The first three rows of each joint's matrix.
    pub joints: Vec<[[f32; 4]; 3]>,
    pub weights: Vec<f32>,
}

impl Transform {
    pub fn matrix(&self) -> DMat4 {
        match *self {
            Self::Fixed(matrix) => matrix,
            Self::Parts { translation, rotation: [x, y, z, w], scale } => {
                let turn: DQuat =
                    Some(glm::quat(x, y, z, w)).filter(|it| it.norm() > 0.0).unwrap_or_else(DQuat::identity);
                glm::translation(&translation.into())
                    * glm::quat_to_mat4(&turn.normalize())
                    * glm::scaling(&scale.into())
            }
        }
    }
}

impl Rig {
    pub fn pose(&self, seconds: f32) -> Pose {
        self.posed_by(&self.tracks, seconds)
    }

    /// Takes a node into the mesh's space.
    pub fn node_matrices(&self, seconds: f32) -> Vec<DMat4> {
        self.play(&self.tracks, seconds).0
    }

    /// Where `pose.vert` puts a vertex.
    pub fn point(&self, vertex: &RigVertex, pose: &Pose) -> Vec3 {
        let [mut x, mut y, mut z] = vertex.position;
        for [[dx, dy, dz, number], _] in self.table[vertex.run(1)].as_chunks().0 {
            let weight: f32 = pose.weights[*number as usize];
            (x, y, z) = (x + weight * dx, y + weight * dy, z + weight * dz);
        }
        Vec3::from(self.blend(vertex, pose).map(|row| row[0] * x + row[1] * y + row[2] * z + row[3]))
    }

    pub fn points(&self, seconds: f32) -> Vec<Vec3> {
        let pose: Pose = self.pose(seconds);
        self.vertices.iter().map(|vertex| self.point(vertex, &pose)).collect()
    }

    /// About `count` moments that show the whole motion: half of them keys, where it tends to turn back.
    pub fn telling_moments(&self, count: usize) -> Vec<f32> {
        let mut keys: Vec<f32> = self.tracks.iter().flat_map(|track| &track.times).copied().collect();
        keys.sort_unstable_by(f32::total_cmp);
        keys.dedup();
        // Uneven steps, which no spin can keep pace with.
        let between = (0..count / 2).map(|number| (0.618_034 * number as f32).fract() * self.seconds);
        keys.iter().copied().step_by(keys.len().div_ceil(count / 2).max(1)).chain(between).collect()
    }

    /// Its vertices, with the normals and tangents that were worked out for the mesh at rest.
    pub fn completed_vertices(&self, mesh: &Mesh) -> Vec<RigVertex> {
        let rest: Pose = self.posed_by(&[], 0.0);
        let complete = |(index, vertex): (usize, &RigVertex)| {
            let mut vertex: RigVertex = *vertex;
            let linear = || {
                let rows: [[f32; 4]; 3] = self.blend(&self.vertices[index], &rest);
                let linear: Mat3 = Mat3::from_fn(|row, column| rows[row][column]);
                linear / linear.amax().max(f32::MIN_POSITIVE)
            };
            if vertex.normal == [0.0; 3] {
                vertex.normal = (linear().transpose() * Vec3::from(mesh.vertices[index].normal)).into();
            }
            if let Some((&[x, y, z, sign], back)) =
                mesh.tangents.get(index).and_then(|it| Some((it, linear().try_inverse()?)))
            {
                vertex.tangent = (back * Vec3::new(x, y, z)).push(sign * back.determinant().signum()).into();
            }
            vertex
        };
        self.vertices.iter().enumerate().map(complete).collect()
    }

    fn blend(&self, vertex: &RigVertex, pose: &Pose) -> [[f32; 4]; 3] {
        let mut sum: [[f32; 4]; 3] = [[0.0; 4]; 3];
        for &[number, weight, ..] in &self.table[vertex.run(0)] {
            let joint: &[f32] = pose.joints[number as usize].as_flattened();
            sum.as_flattened_mut().iter_mut().zip(joint).for_each(|(sum, element)| *sum += weight * element);
        }
        sum
    }

    fn posed_by(&self, tracks: &[Track], seconds: f32) -> Pose {
        let (matrices, weights) = self.play(tracks, seconds);
        let rows = |(node, bind): &(usize, DMat4)| {
            let matrix: Mat4 = (matrices[*node] * bind).cast();
            std::array::from_fn(|row| std::array::from_fn(|column| matrix[(row, column)]))
        };
        Pose { joints: self.joints.iter().map(rows).collect(), weights }
    }

    fn play(&self, tracks: &[Track], seconds: f32) -> (Vec<DMat4>, Vec<f32>) {
        let (mut nodes, mut weights) = (self.nodes.clone(), self.weights.clone());
        for track in tracks {
            let value: Vec<f32> = track.at(seconds);
            let node: usize = match track.property {
                Property::Translation(node) | Property::Rotation(node) | Property::Scale(node) => node,
                Property::Weights(first) => {
                    weights[first..][..value.len()].copy_from_slice(&value);
                    continue;
                }
            };
            let Transform::Parts { translation, rotation, scale } = &mut nodes[node] else { continue };
            let part: &mut [f64] = match track.property {
                Property::Translation(_) => translation,
                Property::Rotation(_) => rotation,
                _ => scale,
            };
            part.iter_mut().zip(value).for_each(|(to, from)| *to = from.into());
        }
        let mut matrices: Vec<DMat4> = nodes.iter().map(Transform::matrix).collect();
        for &(node, parent) in &self.order {
            matrices[node] = parent.map_or(self.root, |parent| matrices[parent]) * matrices[node];
        }
        (matrices, weights)
    }
}

impl RigVertex {
    /// Its joints' rows of the table, or its morph targets'.
    fn run(&self, which: usize) -> Range<usize> {
        self.rows[which] as usize..self.rows[which + 1] as usize
    }
}
