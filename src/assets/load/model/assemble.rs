//! From the polygons of an OBJ, STL or PLY file to one fitted surface of triangles, sorted by material.

use std::iter::repeat;
use std::ops::Range;
use std::path::Path;

use ahash::{AHashMap, AHashSet};
use nalgebra_glm::{DVec3, Vec3};

use super::normals::{self, Facet, MISSING};
use super::triangulate::{Cutter, face_normal};
use super::{CLAY, Model, PLAIN_SPECULAR, twins};
use crate::assets::model::mesh::{AlphaMode, Material, Mesh, Part, Vertex};
use crate::assets::report::Report;
use crate::error::{Error, Result};

/// Larger coordinates are exporters' marks for "no value", and their squares would overflow.
const FARTHEST: f64 = 1e30;

/// The colour of a corner that has none.
pub const UNCOLORED: [u8; 4] = [0; 4];

/// Faces that share vertices.
#[derive(Default)]
pub struct Batch {
    /// Three for each vertex. Survey coordinates lose their detail in 32 bits, so they are narrowed once fitted.
    pub coordinates: Vec<f64>,
    /// All but their positions.
    pub vertices: Vec<Vertex>,
    pub corners: Vec<u32>,
    /// Faces past the end of this list are triangles.
    pub face_sizes: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq, Default)]
pub struct Style {
    pub material: usize,
    pub smoothing: Smoothing,
}

#[derive(Clone, Copy, PartialEq, Default)]
pub enum Smoothing {
    #[default]
    Unstated,
    Off,
    Group(u32),
}

#[derive(Default)]
pub struct Surface {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
    /// One a triangle.
    facets: Vec<Facet>,
    pub runs: Vec<Run>,
    area: f64,
    bbox: [[f64; 3]; 2],
}

/// Triangles in a row that are drawn alike.
pub struct Run {
    indices: Range<u32>,
    pub material: usize,
    has_twins: bool,
}

/// With one facet, and the key of its face, for each.
#[derive(Clone, Default)]
struct Triangles {
    indices: Vec<u32>,
    facets: Vec<Facet>,
    keys: Vec<u64>,
}

/// The box around a model's points.
pub struct Bounds {
    pub low: DVec3,
    pub high: DVec3,
}

/// `styles` has one for each face. `first_bad_line` is where the first coordinate stands that is not a number.
pub fn surface(
    batches: Vec<Batch>,
    styles: impl Iterator<Item = Style>,
    first_bad_line: Option<usize>,
    file: &Path,
    report: &Report,
) -> Result<Surface> {
    // Stray vertices do not count.
    let mut bounds: Bounds = Bounds::EMPTY;
    for batch in &batches {
        batch.faces().filter(|face| batch.is_sound(face)).flatten().for_each(|&index| bounds.add(&batch.point(index)));
    }
    let (center, half_side) = bounds.fit(first_bad_line, file)?;
    let fit = |point: DVec3| (point - center) / half_side;

    let mut surface: Surface = Surface { bbox: [bounds.low.into(), bounds.high.into()], ..Surface::default() };
    let (mut by_material, mut styles): (Vec<Triangles>, _) = (Vec::new(), styles.zip(1..));
    let (mut cutter, mut points, mut dropped): (Cutter, Vec<DVec3>, usize) = Default::default();
    for mut batch in batches {
        let first: u32 = surface.vertices.len() as u32;
        for (vertex, &point) in batch.vertices.iter_mut().zip(batch.coordinates.as_chunks::<3>().0) {
            vertex.position = Some(fit(point.into())).filter(is_usable).unwrap_or_default().cast().into();
        }
        for (face, (style, face_number)) in batch.faces().zip(&mut styles) {
            if !batch.is_sound(face) {
                dropped += 1;
                continue;
            }
            points.clear();
            points.extend(face.iter().map(|&index| fit(batch.point(index))));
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
            let given = face.iter().map(|&index| Vec3::from(batch.vertices[index as usize].normal));
            let is_reversed = given.sum::<Vec3>().dot(&facet.normal) < 0.0;
            let key: u64 = twins::key(&points, &if is_reversed { -normal } else { normal });
            by_material.resize_with(by_material.len().max(style.material + 1), Triangles::default);
            let Triangles { indices, facets, keys } = &mut by_material[style.material];
            for &[a, b, c] in cutter.cut(&points, &normal) {
                let corners = if is_reversed { [a, c, b] } else { [a, b, c] }.map(|corner| corner as usize);
                surface.area += face_normal(&corners.map(|corner| points[corner])).norm() / 2.0;
                indices.extend(corners.map(|corner| first + face[corner]));
                facets.push(facet);
                keys.push(key);
            }
        }
        append(&mut surface.vertices, batch.vertices);
    }
    let twins: AHashSet<u64> = twins::find(by_material.iter().flat_map(|all| &all.keys).copied().collect());
    for (material, mut triangles) in by_material.into_iter().enumerate() {
        let with_twins: Triangles = triangles.split_off(&twins);
        surface.add(triangles, material, false);
        surface.add(with_twins, material, true);
    }
    surface.area *= half_side * half_side;
    normals::fill_in(&mut surface.vertices, &mut surface.indices, &std::mem::take(&mut surface.facets));
    if dropped > 0 {
        let place: String = see(first_bad_line);
        report.warn(file, format_args!("faces with a coordinate that is not a number{place} are left out: {dropped}"));
    }
    Ok(surface)
}

/// For a format with one plain material, whose vertices may have colours. If none has, it is clay.
pub fn plain_model(mut batch: Batch, file: &Path, report: &Report) -> Result<Model> {
    let is_colored: bool = batch.vertices.iter().any(|vertex| vertex.color != UNCOLORED);
    let (diffuse, filler): ([f32; 3], u8) = if is_colored { ([1.0; 3], (255.0 * CLAY[0]) as u8) } else { (CLAY, 255) };
    for vertex in batch.vertices.iter_mut().filter(|vertex| vertex.color == UNCOLORED) {
        vertex.color = [filler, filler, filler, 255];
    }
    let material: Material = Material { diffuse, specular: PLAIN_SPECULAR, ..Material::default() };
    let material: Material = material.with_alpha(batch.alpha_mode());
    Ok(surface(vec![batch], repeat(Style::default()), None, file, report)?.into_model(repeat(material)))
}

/// A vertex that has yet to get its position. A normal of zero is a missing one.
pub fn vertex(normal: [f64; 3], uv: [f64; 2], [red, green, blue]: [u8; 3]) -> Vertex {
    let normal: Option<DVec3> = Some(normal.into()).filter(is_usable).and_then(|normal| normal.try_normalize(1e-12));
    Vertex {
        position: [0.0; 3],
        normal: normal.map_or(MISSING, |normal| normal.cast().into()),
        uv: uv.map(|value| if value.abs() < FARTHEST { value as f32 } else { 0.0 }),
        color: [red, green, blue, 255],
    }
}

pub fn is_usable(point: &DVec3) -> bool {
    point.x.abs() < FARTHEST && point.y.abs() < FARTHEST && point.z.abs() < FARTHEST
}

impl Bounds {
    pub const EMPTY: Self =
        Self { low: DVec3::new(FARTHEST, FARTHEST, FARTHEST), high: DVec3::new(-FARTHEST, -FARTHEST, -FARTHEST) };

    pub fn add(&mut self, point: &DVec3) {
        (self.low, self.high) = (self.low.zip_map(point, f64::min), self.high.zip_map(point, f64::max));
    }

    /// Its middle, and half of its longest side.
    pub fn fit(&self, first_bad_line: Option<usize>, file: &Path) -> Result<(DVec3, f64)> {
        let half_side: f64 = (self.high - self.low).max() / 2.0;
        if half_side < 1.0 / FARTHEST {
            let cause: &str = "no face has both usable coordinates and an area";
            return Err(Error::file(file, format_args!("{cause}{}; export it again", see(first_bad_line))));
        }
        Ok(((self.low + self.high) / 2.0, half_side))
    }
}

/// Makes a batch of loose corners, with one vertex for all that agree in place and colour.
#[derive(Default)]
pub struct Welder {
    pub batch: Batch,
    numbers: AHashMap<([u64; 3], [u8; 4]), u32>,
}

impl Welder {
    pub fn add(&mut self, point: [f64; 3], color: [u8; 4]) {
        let Self { batch, numbers } = self;
        // Adding zero turns -0 into 0.
        let number: u32 = *numbers.entry((point.map(|value| (value + 0.0).to_bits()), color)).or_insert_with(|| {
            batch.coordinates.extend(point);
            batch.vertices.push(Vertex { color, ..vertex([0.0; 3], [0.0; 2], [0; 3]) });
            batch.vertices.len() as u32 - 1
        });
        batch.corners.push(number);
    }
}

impl Batch {
    pub fn alpha_mode(&self) -> AlphaMode {
        if self.vertices.iter().all(|vertex| vertex.color[3] == 255) { AlphaMode::Opaque } else { AlphaMode::Blend }
    }

    fn faces(&self) -> impl Iterator<Item = &[u32]> {
        let (mut sizes, mut rest) = (self.face_sizes.iter(), &self.corners[..]);
        std::iter::from_fn(move || rest.split_off(..sizes.next().map_or(3, |&size| size as usize)))
    }

    fn point(&self, index: u32) -> DVec3 {
        self.coordinates.as_chunks::<3>().0[index as usize].into()
    }

    fn is_sound(&self, face: &[u32]) -> bool {
        face.iter().all(|&index| is_usable(&self.point(index)))
    }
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
    /// `materials` has one for each run.
    pub fn into_model(self, materials: impl IntoIterator<Item = Material>) -> Model {
        let part = |(run, material): (Run, Material)| Part {
            indices: run.indices,
            material: Material { double_sided: !run.has_twins, ..material },
        };
        let parts: Vec<Part> = self.runs.into_iter().zip(materials).map(part).collect();
        Model {
            triangles: self.indices.len() / 3,
            mesh: Mesh { vertices: self.vertices, indices: self.indices, parts, ..Mesh::default() },
            props: Default::default(),
            area: self.area,
            bbox: self.bbox,
            textures: 0,
            files: Vec::new(),
        }
    }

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
pub fn append<T>(all: &mut Vec<T>, mut more: Vec<T>) {
    if all.is_empty() { *all = more } else { all.append(&mut more) }
}

fn see(line: Option<usize>) -> String {
    line.map(|line| format!(" (see line {line})")).unwrap_or_default()
}
