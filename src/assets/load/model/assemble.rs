//! From tobj's batches of faces to one fitted surface of triangles, sorted by material.

use std::iter::repeat_n;
use std::ops::Range;

use ahash::AHashSet;
use nalgebra_glm::{DVec3, Vec3};

use super::normals::{Facet, MISSING};
use super::tidy::{NO_COLOR, Notes, Smoothing};
use super::triangulate::{Cutter, face_normal};
use super::twins;
use crate::assets::mesh::Vertex;

/// Larger coordinates are exporters' marks for "no value", and their squares would overflow.
const FARTHEST: f64 = 1e30;

#[derive(Default)]
pub struct Surface {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    /// One a triangle.
    pub facets: Vec<Facet>,
    pub runs: Vec<Run>,
    pub area: f64,
    pub bbox: [[f64; 3]; 2],
    /// Faces left out for a bad coordinate.
    pub dropped: usize,
}

/// Triangles in a row that are drawn alike.
pub struct Run {
    pub indices: Range<u32>,
    /// Its number in the notes.
    pub material: usize,
    pub has_twins: bool,
}

/// With one facet, and the key of its face, for each.
#[derive(Clone, Default)]
struct Triangles {
    indices: Vec<u32>,
    facets: Vec<Facet>,
    keys: Vec<u64>,
}

/// `None` if the usable faces have no extent to fit.
pub fn surface(batches: Vec<tobj::Mesh>, notes: &Notes) -> Option<Surface> {
    let [low, high] = bounds(&batches);
    let (center, half_side) = ((low + high) / 2.0, (high - low).max() / 2.0);
    if half_side < 1.0 / FARTHEST {
        return None;
    }
    // Survey coordinates lose their detail in 32 bits, so they are narrowed only after this.
    let fit = |point: DVec3| (point - center) / half_side;
    let is_bytes = batches.iter().flat_map(|batch| &batch.vertex_color).any(|&channel| channel >= 2.0);
    let color_scale = if is_bytes { 1.0 } else { 255.0 };

    let mut surface = Surface { bbox: [low.into(), high.into()], ..Surface::default() };
    surface.vertices.reserve_exact(batches.iter().map(|batch| batch.positions.len() / 3).sum());
    let mut by_material = vec![Triangles::default(); notes.materials.len()];
    let mut styles = notes.runs.iter().flat_map(|&(style, faces)| repeat_n(style, faces)).zip(1..);
    let (mut cutter, mut points) = (Cutter::default(), Vec::new());
    for batch in batches {
        let first = surface.vertices.len() as u32;
        let indices = 0..batch.positions.len() as u32 / 3;
        surface.vertices.extend(indices.map(|index| vertex(&batch, index, fit, color_scale, &notes.paint)));
        for (face, (style, face_number)) in faces(&batch).zip(&mut styles) {
            if !is_sound(&batch, face) {
                surface.dropped += 1;
                continue;
            }
            points.clear();
            points.extend(face.iter().map(|&index| fit(position(&batch, index))));
            let normal = face_normal(&points);
            let facet = Facet {
                normal: normal.try_normalize(0.0).unwrap_or_default().cast(),
                group: match style.smoothing {
                    Smoothing::Unstated => None,
                    Smoothing::Group(group) => Some(group),
                    Smoothing::Off => Some(u32::MAX - face_number),
                },
            };
            // Mirrored parts are often exported with their winding reversed and their normals right.
            let given = face.iter().map(|index| Vec3::from(surface.vertices[(first + index) as usize].normal));
            let is_reversed = given.sum::<Vec3>().dot(&facet.normal) < 0.0;
            let key: u64 = twins::key(&points, &if is_reversed { -normal } else { normal });
            let Triangles { indices, facets, keys } = &mut by_material[style.material];
            for &[a, b, c] in cutter.cut(&points, &normal) {
                let corners = if is_reversed { [a, c, b] } else { [a, b, c] }.map(|corner| corner as usize);
                surface.area += face_normal(&corners.map(|corner| points[corner])).norm() / 2.0;
                indices.extend(corners.map(|corner| first + face[corner]));
                facets.push(facet);
                keys.push(key);
            }
        }
    }
    let twins: AHashSet<u64> = twins::find(by_material.iter().flat_map(|all| &all.keys).copied().collect());
    for (material, mut triangles) in by_material.into_iter().enumerate() {
        let with_twins: Triangles = triangles.split_off(&twins);
        surface.add(triangles, material, false);
        surface.add(with_twins, material, true);
    }
    surface.area *= half_side * half_side;
    Some(surface)
}

impl Triangles {
    /// Takes out those whose face has one of these keys.
    fn split_off(&mut self, keys: &AHashSet<u64>) -> Self {
        let mut taken: Self = Self::default();
        if !keys.is_empty() {
            let all: Self = std::mem::take(self);
            for ((corners, facet), key) in all.indices.chunks_exact(3).zip(all.facets).zip(all.keys) {
                let side: &mut Self = if keys.contains(&key) { &mut taken } else { self };
                side.indices.extend(corners);
                side.facets.push(facet);
                side.keys.push(key);
            }
        }
        taken
    }
}

impl Surface {
    fn add(&mut self, Triangles { indices, facets, .. }: Triangles, material: usize, has_twins: bool) {
        if !indices.is_empty() {
            let start: u32 = self.indices.len() as u32;
            self.runs.push(Run { indices: start..start + indices.len() as u32, material, has_twins });
            append(&mut self.indices, indices);
            append(&mut self.facets, facets);
        }
    }
}

/// Most large models have one material, and so are not copied.
fn append<T>(all: &mut Vec<T>, mut more: Vec<T>) {
    if all.is_empty() { *all = more } else { all.append(&mut more) }
}

/// Of the faces that will be drawn: stray vertices do not count.
fn bounds(batches: &[tobj::Mesh]) -> [DVec3; 2] {
    let (mut low, mut high) = (DVec3::repeat(FARTHEST), DVec3::repeat(-FARTHEST));
    for batch in batches {
        for &index in faces(batch).filter(|face| is_sound(batch, face)).flatten() {
            let point = position(batch, index);
            (low, high) = (low.zip_map(&point, f64::min), high.zip_map(&point, f64::max));
        }
    }
    [low, high]
}

fn faces(batch: &tobj::Mesh) -> impl Iterator<Item = &[u32]> {
    // tobj lists no sizes for a batch of triangles.
    let mut sizes = batch.face_arities.iter();
    let mut rest = &batch.indices[..];
    std::iter::from_fn(move || rest.split_off(..sizes.next().map_or(3, |&size| size as usize)))
}

fn position(batch: &tobj::Mesh, index: u32) -> DVec3 {
    batch.positions.as_chunks::<3>().0[index as usize].into()
}

fn is_usable(point: &DVec3) -> bool {
    point.x.abs() < FARTHEST && point.y.abs() < FARTHEST && point.z.abs() < FARTHEST
}

fn is_sound(batch: &tobj::Mesh, face: &[u32]) -> bool {
    face.iter().all(|&index| is_usable(&position(batch, index)))
}

fn vertex(batch: &tobj::Mesh, index: u32, fit: impl Fn(DVec3) -> DVec3, color_scale: f64, paint: &[[u8; 3]]) -> Vertex {
    let point = Some(fit(position(batch, index))).filter(is_usable).unwrap_or_default();
    let normal = batch.normals.as_chunks::<3>().0.get(index as usize).map(|&normal| DVec3::from(normal));
    let normal = normal.filter(is_usable).and_then(|normal| normal.try_normalize(1e-12));
    let uv = batch.texcoords.as_chunks::<2>().0.get(index as usize).unwrap_or(&[0.0; 2]);
    let color = batch.vertex_color.as_chunks::<3>().0[index as usize];
    let [red, green, blue] = if color[..2] == NO_COLOR {
        paint.get(-color[2] as usize).copied().unwrap_or([255; 3])
    } else if color.iter().all(|channel| channel.is_finite()) {
        color.map(|channel| (channel * color_scale + 0.5) as u8)
    } else {
        [255; 3]
    };
    Vertex {
        position: point.cast().into(),
        normal: normal.map_or(MISSING, |normal| normal.cast().into()),
        uv: uv.map(|value| if value.abs() < FARTHEST { value as f32 } else { 0.0 }),
        color: [red, green, blue, 255],
    }
}
