//! Tangents for normal maps whose file gives none, by MikkTSpace: bakers use it, and glTF asks for it.

use ahash::AHashMap;
use bevy_mikktspace::{Geometry, TangentSpace};

use crate::assets::model::mesh::{Map, Mesh};

/// The method takes time with the square of the corners that meet at a point: about 36 a point on an even mesh. Past
/// this sum, triangles are small enough for the frame of each, which the shader works out, to do as well.
const MAX_WORK: usize = 10_000_000;

/// Triangles under one normal map.
struct Faces<'a> {
    mesh: &'a Mesh,
    map: &'a Map,
    /// Where each starts among the mesh's indices.
    starts: Vec<usize>,
    /// Three for each.
    tangents: Vec<[f32; 4]>,
}

/// Vertices are split where their corners get different tangents.
pub fn fill_in(mesh: &mut Mesh) {
    let mut allowance: usize = MAX_WORK;
    let mut found: Vec<(Vec<usize>, Vec<[f32; 4]>)> = Vec::new();
    for part in mesh.parts.iter().filter(|part| !part.material.is_faceted) {
        let Some(map) = &part.material.normal_map else { continue };
        let starts = (part.indices.start as usize..part.indices.end as usize).step_by(3);
        let starts: Vec<usize> = starts.filter(|&start| needs_tangents(mesh, start)).collect();
        let Some(left) = spend(mesh, &starts, allowance).filter(|_| !starts.is_empty()) else { continue };
        allowance = left;
        let mut faces: Faces = Faces { mesh, map, tangents: vec![[0.0; 4]; 3 * starts.len()], starts };
        if bevy_mikktspace::generate_tangents(&mut faces).is_ok() {
            found.push((faces.starts, faces.tangents));
        }
    }
    let mut copies: AHashMap<(u32, [u32; 4]), u32> = AHashMap::new();
    for (starts, tangents) in found {
        mesh.tangents.resize(mesh.vertices.len(), [0.0; 4]);
        for (corner, tangent) in starts.into_iter().flat_map(|start| start..start + 3).zip(tangents) {
            let index: usize = mesh.indices[corner] as usize;
            if mesh.tangents[index][3] == 0.0 {
                mesh.tangents[index] = tangent;
            } else if mesh.tangents[index] != tangent {
                mesh.indices[corner] = *copies.entry((index as u32, tangent.map(f32::to_bits))).or_insert_with(|| {
                    mesh.vertices.push(mesh.vertices[index]);
                    mesh.second_uvs.extend(mesh.second_uvs.get(index).copied());
                    mesh.rig.iter_mut().for_each(|rig| rig.vertices.push(rig.vertices[index]));
                    mesh.tangents.push(tangent);
                    mesh.vertices.len() as u32 - 1
                });
            }
        }
    }
}

fn needs_tangents(mesh: &Mesh, start: usize) -> bool {
    let [a, b, c] = [0, 1, 2].map(|corner| mesh.vertices[mesh.indices[start + corner] as usize].position);
    let has_own: bool = mesh.tangents.get(mesh.indices[start] as usize).is_some_and(|tangent| tangent[3] != 0.0);
    !has_own && a != b && b != c && c != a
}

/// What is left of the allowance after these triangles, if it is enough for them.
fn spend(mesh: &Mesh, starts: &[usize], mut allowance: usize) -> Option<usize> {
    let mut corners_at: AHashMap<[u32; 3], usize> = AHashMap::new();
    for &index in starts.iter().flat_map(|&start| &mesh.indices[start..start + 3]) {
        let count: &mut usize = corners_at.entry(mesh.vertices[index as usize].position.map(f32::to_bits)).or_default();
        *count += 1;
        // The odd numbers add up to the square.
        allowance = allowance.checked_sub(2 * *count - 1)?;
    }
    Some(allowance)
}

impl Faces<'_> {
    fn index(&self, face: usize, corner: usize) -> usize {
        self.mesh.indices[self.starts[face] + corner] as usize
    }
}

impl Geometry for Faces<'_> {
    fn num_faces(&self) -> usize {
        self.starts.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.mesh.vertices[self.index(face, corner)].position
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.mesh.vertices[self.index(face, corner)].normal
    }

    /// The place on the map, which may be turned or mirrored.
    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        let index: usize = self.index(face, corner);
        let second: Option<&[f32; 2]> = self.mesh.second_uvs.get(index).filter(|_| self.map.uses_second_uvs);
        let [u, v] = *second.unwrap_or(&self.mesh.vertices[index].uv);
        let ([u, v], (sin, cos)) = ([u * self.map.scale[0], v * self.map.scale[1]], self.map.rotation.sin_cos());
        [cos * u - sin * v, sin * u + cos * v]
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        let tangent: Option<[f32; 4]> = space.map(|space| space.tangent_encoded());
        self.tangents[3 * face + corner] = tangent.filter(|it| it.iter().all(|x| x.is_finite())).unwrap_or_default();
    }
}
