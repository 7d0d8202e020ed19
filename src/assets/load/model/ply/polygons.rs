//! What the tables of vertices and faces mean.

use std::path::Path;

use ahash::AHashMap;

use super::table::{Element, Header, Reader, Row};
use crate::assets::load::model::assemble::{self, Batch};
use crate::assets::load::model::limits::{MAX_CORNERS, MAX_TRIANGLES, too_many};
use crate::assets::load::model::scalar::Scalar;
use crate::assets::model::mesh::Vertex;
use crate::error::{Error, Result};

const COLOR_NAMES: [&[&str]; 3] =
    [&["red", "r", "diffuse_red"], &["green", "g", "diffuse_green"], &["blue", "b", "diffuse_blue"]];
const UV_NAMES: [&[&str]; 2] = [&["s", "u", "texture_u", "texture_s"], &["t", "v", "texture_v", "texture_t"]];

/// Each list of colours or texture coordinates is empty if the file has none.
#[derive(Default)]
pub struct Polygons {
    batch: Batch,
    vertex_colors: Vec<[f32; 4]>,
    corner_colors: Vec<[f32; 4]>,
    corner_uvs: Vec<[f32; 2]>,
    /// For each face.
    pub texture_numbers: Vec<u16>,
    pub has_uvs: bool,
}

impl Polygons {
    pub fn read(reader: &mut Reader, header: &Header, file: &Path) -> Result<Self> {
        let mut polygons: Self = Self::default();
        // Edges and the like may follow, which need not be read.
        let is_needed = |element: &Element| ["vertex", "face", "tristrips"].contains(&element.name.as_str());
        for element in &header.elements[..header.elements.iter().rposition(is_needed).map_or(0, |last| last + 1)] {
            match element.name.as_str() {
                "vertex" => polygons.read_vertices(reader, element, file)?,
                "face" | "tristrips" if element.count > 0 => polygons.read_faces(reader, element, file)?,
                _ => reader.rows(element, |_| Ok(()))?,
            }
        }
        Ok(polygons)
    }

    pub fn has_colors(&self) -> bool {
        self.vertex_colors.len() + self.corner_colors.len() > 0
    }

    /// With only the vertices that faces use, each doubled wherever its corners differ.
    pub fn into_batch(self, is_colored: bool, file: &Path) -> Result<Batch> {
        let Batch { coordinates, vertices, mut corners, face_sizes } = self.batch;
        let is_by_vertex: bool = !self.vertex_colors.is_empty();
        let colors: &[[f32; 4]] = if is_by_vertex { &self.vertex_colors } else { &self.corner_colors };
        let [color_scale, alpha_scale] = [0..3, 3..4].map(|channels| {
            if colors.iter().flat_map(|color| &color[channels.clone()]).any(|&value| value >= 2.0) {
                1.0
            } else {
                255.0
            }
        });
        // An alpha of all zeros is an unused channel.
        let has_alpha: bool = colors.iter().any(|color| color[3] > 0.0);
        let mut batch: Batch = Batch { face_sizes, ..Batch::default() };
        let mut numbers: AHashMap<(u32, [u32; 2], [u8; 4]), u32> = AHashMap::new();
        for (place, corner) in corners.iter_mut().enumerate() {
            let index: usize = *corner as usize;
            let lacks = || format!("a face names a vertex that is not among its {}; export it again", vertices.len());
            let mut vertex: Vertex = *vertices.get(index).ok_or_else(|| Error::file(file, lacks()))?;
            vertex.uv = self.corner_uvs.get(place).copied().unwrap_or(vertex.uv);
            if let Some(color) = colors.get(if is_by_vertex { index } else { place }).filter(|_| is_colored) {
                vertex.color = color.map(|channel| (channel * color_scale + 0.5) as u8);
                vertex.color[3] = if has_alpha { (color[3] * alpha_scale + 0.5) as u8 } else { 255 };
            }
            *corner = *numbers.entry((*corner, vertex.uv.map(f32::to_bits), vertex.color)).or_insert_with(|| {
                batch.coordinates.extend(&coordinates[3 * index..][..3]);
                batch.vertices.push(vertex);
                batch.vertices.len() as u32 - 1
            });
        }
        Ok(Batch { corners, ..batch })
    }

    fn read_vertices(&mut self, reader: &mut Reader, element: &Element, file: &Path) -> Result<()> {
        let position = columns(element, [&["x"], &["y"], &["z"]]);
        let position = position.ok_or_else(|| Error::file(file, "its vertices lack x, y or z; export it again"))?;
        let (normal, uv) = (columns(element, [&["nx"], &["ny"], &["nz"]]), columns(element, UV_NAMES));
        let color = color_of(element);
        self.has_uvs |= uv.is_some();
        reader.rows(element, |row| {
            self.batch.coordinates.extend(values(row, position));
            let normal: [f64; 3] = normal.map_or([0.0; 3], |normal| values(row, normal));
            self.batch.vertices.push(assemble::vertex(normal, uv.map_or([0.0; 2], |uv| values(row, uv)), [255; 3]));
            self.vertex_colors.extend(color(row));
            Ok(())
        })
    }

    fn read_faces(&mut self, reader: &mut Reader, element: &Element, file: &Path) -> Result<()> {
        let lacks = || Error::file(file, "its faces lack `vertex_indices`; export it again");
        let corners: usize = element.find(&["vertex_indices", "vertex_index"]).ok_or_else(lacks)?;
        let (uvs, texture, color) = (element.find(&["texcoord"]), element.find(&["texnumber"]), color_of(element));
        self.has_uvs |= uvs.is_some();
        reader.rows(element, |row| {
            if element.name == "tristrips" {
                // A negative number ends a strip, and every other triangle is turned over.
                let mut triangles =
                    row[corners].split(|&index| index < 0.0).flat_map(|strip| strip.array_windows().zip(0..));
                return triangles.try_for_each(|(&[a, b, c], place)| {
                    self.add_face(&if place % 2 == 0 { [a, b, c] } else { [b, a, c] }, file)
                });
            }
            if row[corners].len() < 3 {
                return Ok(());
            }
            self.add_face(&row[corners], file)?;
            let end: usize = self.batch.corners.len();
            if let Some(uvs) = uvs {
                let pairs = row[uvs].as_chunks::<2>().0.iter();
                self.corner_uvs.extend(pairs.map(|&uv| assemble::vertex([0.0; 3], uv, [0; 3]).uv));
                self.corner_uvs.resize(end, [0.0; 2]);
            }
            color(row).into_iter().for_each(|color| self.corner_colors.resize(end, color));
            self.texture_numbers.extend(texture.map(|texture| values(row, [texture])[0] as u16));
            Ok(())
        })
    }

    fn add_face(&mut self, corners: &[f64], file: &Path) -> Result<()> {
        if corners.len() > MAX_CORNERS {
            return Err(Error::file(file, format_args!("a face is past the limit of {MAX_CORNERS} corners")));
        }
        self.batch.corners.extend(corners.iter().map(|&index| if index >= 0.0 { index as u32 } else { u32::MAX }));
        self.batch.face_sizes.push(corners.len() as u32);
        if self.batch.corners.len() - 2 * self.batch.face_sizes.len() > MAX_TRIANGLES {
            return Err(too_many(file, MAX_TRIANGLES, "triangles"));
        }
        Ok(())
    }
}

fn columns<const N: usize>(element: &Element, names: [&[&str]; N]) -> Option<[usize; N]> {
    names.iter().map(|names| element.find(names)).collect::<Option<Vec<usize>>>()?.try_into().ok()
}

fn values<const N: usize>(row: &Row, columns: [usize; N]) -> [f64; N] {
    columns.map(|column| row[column].first().copied().unwrap_or(0.0))
}

/// Reads a row's colour. Floats and wide integers stay as they are, since they may run to 1 or to 255.
fn color_of(element: &Element) -> impl Fn(&Row) -> Option<[f32; 4]> {
    let (columns, alpha) = (columns(element, COLOR_NAMES), element.find(&["alpha", "a", "diffuse_alpha"]));
    move |row| {
        let share = |column: usize| {
            let kind: Scalar = element.properties[column].kind;
            (values(row, [column])[0] / if matches!(kind, Scalar::U8 | Scalar::U16) { kind.full() } else { 1.0 }) as f32
        };
        let [red, green, blue] = columns?.map(share);
        Some([red, green, blue, alpha.map_or(1.0, share)])
    }
}
