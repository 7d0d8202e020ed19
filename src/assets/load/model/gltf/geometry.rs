//! All of a scene's primitives as one mesh in world space.

use std::collections::BTreeMap;

use nalgebra_glm::{self as glm, DMat3, DMat4, DVec3, Vec3};

use super::primitive::Primitive;
use crate::assets::load::model::assemble::{self, Bounds, is_usable};
use crate::assets::load::model::normals::MISSING;
use crate::assets::model::mesh::{Mesh, Vertex};
use crate::scene::linear_to_srgb;

/// What triangles must share to be drawn together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Style {
    pub material: Option<usize>,
    pub is_faceted: bool,
    pub has_vertex_alpha: bool,
}

pub struct Geometry {
    /// Its positions count from `origin`, so that a model far from zero keeps its detail in 32 bits.
    mesh: Mesh,
    origin: Option<DVec3>,
    pub groups: BTreeMap<Style, Vec<u32>>,
    pub bounds: Bounds,
    pub area: f64,
    /// Triangles left out for a coordinate that is not a number.
    pub dropped: usize,
}

impl Geometry {
    pub fn new() -> Self {
        Self {
            mesh: Mesh::default(),
            origin: None,
            groups: BTreeMap::new(),
            bounds: Bounds::EMPTY,
            area: 0.0,
            dropped: 0,
        }
    }

    /// Adds one copy of a primitive. Where `joints` move a vertex, they take the place of `matrix`.
    pub fn add(&mut self, primitive: &Primitive, material: Option<usize>, matrix: &DMat4, joints: &[DMat4]) {
        let first: usize = self.mesh.vertices.len();
        let to_normal: DMat3 = normal_matrix(matrix);
        for index in primitive.used.iter().map(|&index| index as usize) {
            let skin: Option<DMat4> = primitive.skin_matrix(index, joints);
            let [point, normal] = primitive.point_and_normal(index);
            let point: DVec3 = (skin.as_ref().unwrap_or(matrix) * point.push(1.0)).xyz();
            self.add_vertex(primitive, index, point, skin.as_ref().map_or(to_normal, normal_matrix) * normal);
            if let Some(tangents) = &primitive.tangents {
                self.add_tangent(tangents.get(index, [0.0, 0.0, 0.0, 1.0]), skin.as_ref().unwrap_or(matrix));
            }
        }

        let vertices: &mut [Vertex] = &mut self.mesh.vertices[first..];
        let lacks_normal: Vec<bool> = vertices.iter().map(|vertex| vertex.normal == MISSING).collect();
        let has_vertex_alpha: bool = vertices.iter().any(|vertex| vertex.color[3] < 255);
        let style: Style = Style { material, is_faceted: primitive.normals.is_none(), has_vertex_alpha };
        let indices: &mut Vec<u32> = self.groups.entry(style).or_default();
        let skin: Option<DMat4> =
            primitive.used.first().and_then(|&index| primitive.skin_matrix(index as usize, joints));
        let is_mirrored: bool = glm::mat4_to_mat3(skin.as_ref().unwrap_or(matrix)).determinant() < 0.0;
        for &[a, b, c] in &primitive.triangles {
            let corners: [usize; 3] = if is_mirrored { [a, c, b] } else { [a, b, c] }.map(|corner| corner as usize);
            let [a, b, c] = corners.map(|corner| Vec3::from(vertices[corner].position).cast::<f64>());
            let facing: DVec3 = (b - a).cross(&(c - a));
            if facing.x.is_nan() || facing.y.is_nan() {
                self.dropped += 1;
                continue;
            }
            self.area += facing.norm() / 2.0;
            indices.extend(corners.map(|corner| (first + corner) as u32));
            for corner in corners.into_iter().filter(|&corner| lacks_normal[corner]) {
                let facing: Vec3 = facing.try_normalize(0.0).unwrap_or_default().cast();
                vertices[corner].normal = (Vec3::from(vertices[corner].normal) + facing).into();
            }
        }
        for (vertex, _) in vertices.iter_mut().zip(lacks_normal).filter(|(_, lacks)| *lacks) {
            vertex.normal = Vec3::from(vertex.normal).try_normalize(1e-6).unwrap_or(Vec3::y()).into();
        }
    }

    fn add_vertex(&mut self, primitive: &Primitive, index: usize, point: DVec3, normal: DVec3) {
        // The format counts v from the top.
        let uvs =
            primitive.uvs.each_ref().map(|uvs| Some(uvs.as_ref()?.get(index, [0.0; 2])).map(|[u, v]| [u, 1.0 - v]));
        let mut vertex: Vertex = assemble::vertex(normal.into(), uvs[0].unwrap_or_default(), [255; 3]);
        vertex.position = [f32::NAN; 3];
        if is_usable(&point) {
            self.bounds.add(&point);
            vertex.position = (point - *self.origin.get_or_insert(point)).cast().into();
        }
        if let Some(colors) = &primitive.colors {
            let [red, green, blue, alpha] = colors.get(index, [1.0; 4]).map(|channel| channel as f32);
            let [red, green, blue] = [red, green, blue].map(linear_to_srgb);
            vertex.color = [red, green, blue, alpha].map(|share| (255.0 * share + 0.5) as u8);
        }
        if let Some(uv) = uvs[1] {
            self.mesh.second_uvs.resize(self.mesh.vertices.len(), [0.0; 2]);
            self.mesh.second_uvs.push(assemble::vertex([0.0; 3], uv, [0; 3]).uv);
        }
        self.mesh.vertices.push(vertex);
    }

    /// Gives it to the last vertex.
    fn add_tangent(&mut self, [x, y, z, sign]: [f64; 4], matrix: &DMat4) {
        let linear: DMat3 = glm::mat4_to_mat3(matrix);
        let along: Option<DVec3> =
            Some(linear * DVec3::new(x, y, z)).filter(is_usable).and_then(|it| it.try_normalize(0.0));
        let sign: f32 = if (sign < 0.0) == (linear.determinant() < 0.0) { 1.0 } else { -1.0 };
        self.mesh.tangents.resize(self.mesh.vertices.len() - 1, [0.0; 4]);
        self.mesh.tangents.push(along.map_or([0.0; 4], |along| along.cast().push(sign).into()));
    }

    /// Takes the vertices out, centred and scaled.
    pub fn fitted(&mut self, center: DVec3, half_side: f64) -> Mesh {
        let (mut mesh, shift): (Mesh, DVec3) =
            (std::mem::take(&mut self.mesh), self.origin.unwrap_or_default() - center);
        for Vertex { position, .. } in &mut mesh.vertices {
            let point: DVec3 = (Vec3::from(*position).cast::<f64>() + shift) / half_side;
            *position = Some(point).filter(is_usable).unwrap_or_default().cast().into();
        }
        if !mesh.second_uvs.is_empty() {
            mesh.second_uvs.resize(mesh.vertices.len(), [0.0; 2]);
        }
        if !mesh.tangents.is_empty() {
            mesh.tangents.resize(mesh.vertices.len(), [0.0; 4]);
        }
        mesh
    }
}

/// The inverse transpose, scaled to about 1.
fn normal_matrix(matrix: &DMat4) -> DMat3 {
    let linear: DMat3 = glm::mat4_to_mat3(matrix);
    (linear / linear.amax()).try_inverse().unwrap_or_default().transpose()
}
