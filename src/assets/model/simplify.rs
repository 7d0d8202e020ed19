//! Versions of a model with fewer triangles, for shadows, reflections and drafts. They share its vertices.

use meshoptimizer_rs::{Attributes, Positions, SimplifyOptions, SimplifySettings, Workspace};
use nalgebra_glm::Vec3;
use rayon::prelude::*;

use super::mesh::{Mesh, Part, Vertex};

/// The radius in pixels that each version suits. At that size it strays from the one before by `ERROR` pixels.
const RADII: [f32; 4] = [800.0, 320.0, 128.0, 50.0];
const ERROR: f32 = 0.6;
/// A smaller model is quick as it is, and a larger one would take seconds longer to open.
const TRIANGLES: std::ops::Range<usize> = 8_000..600_000;
/// An animated mesh keeps its shape at so many moments, or a straight arm would lose its elbow.
const MOMENTS: usize = 6;
/// What a change of normal, of texture coordinates and of colour counts for, and of place at one of those moments.
const WEIGHTS: [f32; 8] = [0.25, 0.25, 0.25, 2.0, 2.0, 0.5, 0.5, 0.5];
const POSED_WEIGHT: f32 = 10.0;

pub fn add_coarser(mesh: &mut Mesh, radius: f32) {
    if !TRIANGLES.contains(&(mesh.indices.len() / 3)) {
        return;
    }
    let moments = mesh.rig.iter().flat_map(|rig| rig.telling_moments(MOMENTS).into_iter().map(|at| rig.points(at)));
    let poses: Vec<Vec<Vec3>> = moments.collect();
    let versions: Vec<Vec<Vec<u32>>> =
        mesh.parts.par_iter().map(|part| versions(mesh, part, &poses, radius).unwrap_or_default()).collect();
    for (level, suits) in RADII.into_iter().enumerate() {
        let mut parts: Vec<Part> = mesh.parts.clone();
        for (part, indices) in parts.iter_mut().zip(&versions).filter_map(|(part, all)| Some((part, all.get(level)?))) {
            part.indices = mesh.indices.len() as u32..(mesh.indices.len() + indices.len()) as u32;
            mesh.indices.extend(indices);
        }
        mesh.coarser.insert(0, (suits, parts));
    }
}

/// A part's indices for each of `RADII`. A translucent part has none, since its own triangles are sorted.
fn versions(mesh: &Mesh, part: &Part, poses: &[Vec<Vec3>], radius: f32) -> Option<Vec<Vec<u32>>> {
    if part.material.is_translucent() {
        return None;
    }
    let own: &[u32] = mesh.indices_of(part);
    // The simplifier reads every vertex that it is given, so it gets only this part's.
    let mut used: Vec<u32> = own.to_vec();
    used.sort_unstable();
    used.dedup();
    let mut indices: Vec<u32> = own.iter().map(|index| used.partition_point(|other| other < index) as u32).collect();
    let positions: Vec<[f32; 3]> = used.iter().map(|&index| mesh.vertices[index as usize].position).collect();
    let attributes_of = |&index: &u32| {
        let Vertex { normal, uv, color: [red, green, blue, _], .. } = mesh.vertices[index as usize];
        let posed = poses.iter().flat_map(move |points| <[f32; 3]>::from(points[index as usize]));
        normal.into_iter().chain(uv).chain([red, green, blue].map(|byte| f32::from(byte) / 255.0)).chain(posed)
    };
    let attributes: Vec<f32> = used.iter().flat_map(attributes_of).collect();
    let weights: Vec<f32> = WEIGHTS.into_iter().chain(std::iter::repeat_n(POSED_WEIGHT, 3 * poses.len())).collect();

    let mut workspace: Workspace = Workspace::default();
    let next = |suits: f32| {
        let options: SimplifyOptions = SimplifyOptions::ERROR_ABSOLUTE;
        let simplified = meshoptimizer_rs::simplify_with_attributes(
            &indices,
            Positions::from_packed(&positions),
            Attributes::from_interleaved(&attributes, used.len(), weights.len(), weights.len(), 0).ok()?,
            &weights,
            None,
            SimplifySettings { target_index_count: 0, target_error: ERROR * radius / suits, options },
            &mut workspace,
        );
        indices = simplified.ok()?.indices;
        Some(indices.iter().map(|&index| used[index as usize]).collect())
    };
    RADII.into_iter().map(next).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assets::generate;
    use crate::scene::Shape;

    #[test]
    fn coarser_versions_of_a_ring_have_fewer_triangles_and_stay_on_it() {
        let mut mesh = Mesh { coarser: Vec::new(), ..generate::shape(Shape::Torus).mesh.clone() };
        add_coarser(&mut mesh, 1.4);
        let counts: Vec<usize> = mesh.coarser.iter().map(|(_, parts)| parts[0].indices.len()).collect();
        assert!(counts.is_sorted() && counts[0] < mesh.parts[0].indices.len() / 3, "{counts:?}");
        for (suits, parts) in &mesh.coarser {
            for corners in mesh.indices_of(&parts[0]).chunks(3) {
                let middle =
                    corners.iter().map(|&at| Vec3::from(mesh.vertices[at as usize].position)).sum::<Vec3>() / 3.0;
                let pixels = ((middle.xz().norm() - 1.0).hypot(middle.y) - 0.4).abs() * suits / 1.4;
                assert!(pixels < 2.0, "{pixels} at {suits}");
            }
        }
    }
}
