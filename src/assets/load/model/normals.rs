//! Normals for the vertices that a file gives none.

use ahash::AHashMap;
use nalgebra_glm::Vec3;

use crate::assets::disjoint_sets::DisjointSets;
use crate::assets::model::mesh::Vertex;

pub const MISSING: [f32; 3] = [0.0; 3];
/// The cosine of 40 degrees. Without smoothing groups, a sharper edge stays sharp.
const CREASE: f32 = 0.766;

/// What a triangle keeps of the face that it was cut from.
#[derive(Clone, Copy)]
pub struct Facet {
    /// Of length 1, or 0 if the face has no area.
    pub normal: Vec3,
    /// Faces in one group are smooth where they touch. Without one, the angle between them decides.
    pub group: Option<u32>,
}

/// What two corners at one point may have in common.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Bond {
    Group(u32),
    EdgeTo(u32),
}

/// Gives each corner the angle-weighted mean normal of the faces that it is smooth with. Vertices on a crease are
/// split, and those that are smooth across a seam in the texture get the same normal.
pub fn fill_in(vertices: &mut Vec<Vertex>, indices: &mut [u32], facets: &[Facet]) {
    if vertices.iter().all(|vertex| vertex.normal != MISSING) {
        return;
    }
    let (points, point_of) = weld(vertices);
    let corner_points: Vec<u32> = indices.iter().map(|&index| point_of[index as usize]).collect();
    let (starts, corners_by_point) = sort_by_point(&corner_points, points.len());
    let neighbors =
        |corner: u32| [1, 2].map(|step| corner_points[(corner - corner % 3 + (corner + step) % 3) as usize]);
    let facet = |corner: u32| &facets[corner as usize / 3];

    let (mut bonds, mut patches, mut sums, mut lacking) = (Vec::new(), DisjointSets::default(), Vec::new(), Vec::new());
    for (point, range) in points.iter().zip(starts.windows(2)) {
        let corners = &corners_by_point[range[0] as usize..range[1] as usize];
        bonds.clear();
        for (place, &corner) in corners.iter().enumerate() {
            match facet(corner).group {
                Some(group) => bonds.push((Bond::Group(group), place, None)),
                None => bonds.extend(
                    neighbors(corner)
                        .into_iter()
                        .zip([true, false])
                        .map(|(other, leaves)| (Bond::EdgeTo(other), place, Some(leaves))),
                ),
            }
        }
        bonds.sort_unstable_by_key(|&(bond, ..)| bond);
        // Each corner counts twice, as it is wound and reversed, so that a face wound the wrong way joins its neighbours.
        patches.reset(2 * corners.len());
        for (at, &(bond, a, a_leaves)) in bonds.iter().enumerate() {
            // Four faces meet at an edge of a sheet that has one for each side.
            for &(_, b, b_leaves) in bonds[at + 1..].iter().take(3).take_while(|(other, ..)| *other == bond) {
                // Faces that agree run along their edge in opposite directions.
                let disagree: bool = a_leaves.is_some() && a_leaves == b_leaves;
                let cosine: f32 = facet(corners[a]).normal.dot(&facet(corners[b]).normal);
                if matches!(bond, Bond::Group(_)) || (if disagree { -cosine } else { cosine }) > CREASE {
                    patches.join(2 * a, 2 * b + usize::from(disagree));
                    patches.join(2 * a + 1, 2 * b + usize::from(!disagree));
                }
            }
        }

        sums.clear();
        sums.resize(2 * corners.len(), Vec3::zeros());
        lacking.clear();
        for (place, &corner) in corners.iter().enumerate() {
            let [to_next, to_last] = neighbors(corner).map(|other| points[other as usize] - point);
            let (patch, share) = (patches.root(2 * place), facet(corner).normal * to_next.angle(&to_last));
            sums[patch] += share;
            sums[patches.root(2 * place + 1)] -= share;
            if vertices[indices[corner as usize] as usize].normal == MISSING {
                lacking.push((indices[corner as usize], patch, corner));
            }
        }

        lacking.sort_unstable_by_key(|&(vertex, patch, _)| (vertex, patch));
        for sharers in lacking.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let (vertex, patch, corner) = sharers[0];
            // The two sides of a sheet cancel out, and a face without area has no direction.
            let normal = [sums[patch], facet(corner).normal].iter().find_map(|normal| normal.try_normalize(1e-6));
            let index = assign(vertices, vertex, normal.unwrap_or(Vec3::y()).into());
            sharers.iter().for_each(|&(.., corner)| indices[corner as usize] = index);
        }
    }
}

/// Gives a vertex its normal or, if it has got another already, makes a copy.
fn assign(vertices: &mut Vec<Vertex>, index: u32, normal: [f32; 3]) -> u32 {
    let vertex = &mut vertices[index as usize];
    if vertex.normal == MISSING {
        vertex.normal = normal;
        return index;
    }
    let copy = Vertex { normal, ..*vertex };
    vertices.push(copy);
    vertices.len() as u32 - 1
}

/// The distinct positions, and which of them each vertex is at.
fn weld(vertices: &[Vertex]) -> (Vec<Vec3>, Vec<u32>) {
    let mut points = Vec::new();
    let mut numbers = AHashMap::with_capacity(vertices.len());
    let point_of = vertices.iter().map(|vertex| {
        // Adding zero turns -0 into 0.
        *numbers.entry(vertex.position.map(|value| (value + 0.0).to_bits())).or_insert_with(|| {
            points.push(vertex.position.into());
            points.len() as u32 - 1
        })
    });
    let point_of = point_of.collect();
    (points, point_of)
}

/// A counting sort: where each point's corners start (and the last one's end), and the corners.
fn sort_by_point(corner_points: &[u32], points: usize) -> (Vec<u32>, Vec<u32>) {
    let mut starts = vec![0; points + 1];
    corner_points.iter().for_each(|&point| starts[point as usize] += 1);
    (1..=points).for_each(|point| starts[point] += starts[point - 1]);
    let mut corners = vec![0; corner_points.len()];
    for (corner, &point) in corner_points.iter().enumerate().rev() {
        starts[point as usize] -= 1;
        corners[starts[point as usize] as usize] = corner as u32;
    }
    (starts, corners)
}
