//! Models in every format, read into one kind of mesh.

mod assemble;
mod gltf;
mod limits;
mod lines;
mod locate;
mod normals;
mod obj;
mod ply;
mod progress;
mod scalar;
mod stl;
mod triangulate;
mod twins;
mod words;

use std::path::{Path, PathBuf};

use super::foreign;
use crate::assets::mesh::Mesh;
use crate::assets::report::Report;
use crate::error::{Error, Result};
use crate::scene::ModelFormat;

/// The colour of a bare shape, dark enough to stand out from a light backdrop.
const CLAY: [f32; 3] = [0.6; 3];
/// For a material that states no highlight.
const PLAIN_SPECULAR: [f32; 3] = [0.25; 3];

#[derive(Debug, Clone)]
pub struct Model {
    /// Centred, with its longest side fitted to -1..1, in the file's own axes.
    pub mesh: Mesh,
    pub triangles: usize,
    /// In the file's own units, as is `bbox`.
    pub area: f64,
    pub bbox: [[f64; 3]; 2],
    /// How many of the pictures that its materials name were found.
    pub textures: usize,
    /// The files whose change would change it, among them missing ones that may yet appear.
    pub files: Vec<PathBuf>,
}

/// Textures are scaled down to `largest_side`, and further if they are past the budget.
pub fn load_model(file: &Path, largest_side: u32, report: &Report) -> Result<Model> {
    let format: ModelFormat = ModelFormat::of(file).unwrap_or(ModelFormat::Obj);
    let read: fn(&Path, u32, &Report) -> Result<Model> = match format {
        ModelFormat::Obj => obj::read,
        ModelFormat::Gltf => gltf::read,
        ModelFormat::Stl => stl::read,
        ModelFormat::Ply => ply::read,
    };
    let explain = |error: Error| foreign::refusal(file).or_else(|| misnamed(file, format)).unwrap_or(error);
    let model: Model = read(file, largest_side, report).map_err(explain)?;
    if model.area == 0.0 {
        report.warn(file, "no face has an area, so nothing will show; export it again");
    }
    Ok(model)
}

fn misnamed(file: &Path, named: ModelFormat) -> Option<Error> {
    let (format, name, extension): (ModelFormat, &str, &str) = match foreign::head(file)[..] {
        [b's', b'o', b'l', b'i', b'd', ..] => (ModelFormat::Stl, "an STL", "stl"),
        [b'p', b'l', b'y', b'\r' | b'\n', ..] => (ModelFormat::Ply, "a PLY", "ply"),
        [b'g', b'l', b'T', b'F', ..] => (ModelFormat::Gltf, "a glTF", "glb"),
        _ => return None,
    };
    (format != named).then(|| Error::file(file, format_args!("is {name} model; end its name in .{extension}")))
}
