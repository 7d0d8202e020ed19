//! Models in every format, read into one kind of mesh.

mod archive;
mod assemble;
mod gltf;
mod limits;
mod lines;
mod locate;
mod normals;
mod obj;
mod options;
mod ply;
mod progress;
mod scalar;
mod stl;
mod tangents;
mod three_mf;
mod triangulate;
mod twins;
mod words;

use std::path::{Path, PathBuf};

use self::locate::Finder;
pub use self::options::ModelOptions;
use super::foreign;
use crate::assets::model::mesh::Mesh;
use crate::assets::model::props::Props;
use crate::assets::report::{Report, Withheld};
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
    pub props: Props,
    pub triangles: usize,
    /// In the file's own units, as is `bbox`.
    pub area: f64,
    pub bbox: [[f64; 3]; 2],
    /// How many of the pictures that its materials name were found.
    pub textures: usize,
    /// The files whose change would change it, among them missing ones that may yet appear.
    pub files: Vec<PathBuf>,
}

/// Its textures are scaled down to `largest_side`, and further if they are past the budget.
pub fn load_model(file: &Path, options: &ModelOptions, largest_side: u32, report: &Report) -> Result<Model> {
    let textures: Option<&Path> = options.textures.as_deref();
    if let Some(folder) = textures.filter(|folder| !folder.is_dir()) {
        report.warn(folder, "is not a folder, so no textures are looked for in it");
    }
    read_with(file, textures.as_slice(), file, options, largest_side, report)
}

/// `named` is the file that the scene names: this one, or the archive that it came out of.
fn read_with(
    file: &Path,
    granted: &[&Path],
    named: &Path,
    options: &ModelOptions,
    largest_side: u32,
    report: &Report,
) -> Result<Model> {
    let (format, finder) = (ModelFormat::of(file).unwrap_or(ModelFormat::Obj), Finder::new(file, granted));
    let model: Result<Model> = match format {
        ModelFormat::Zip => return archive::read(file, granted, options, largest_side, report),
        ModelFormat::Obj => obj::read(file, &finder, largest_side, report),
        ModelFormat::Gltf => gltf::read(file, &finder, options, largest_side, report),
        ModelFormat::Ply => ply::read(file, &finder, largest_side, report),
        ModelFormat::Stl => stl::read(file, report),
        ModelFormat::ThreeMf => three_mf::read(file, report),
    };
    if let Some(folder) = finder.into_withheld() {
        report.withhold(Withheld { model: named.to_owned(), folder });
    }
    let explain = |error: Error| match format {
        ModelFormat::ThreeMf if foreign::head(file).starts_with(b"PK") => error,
        _ => foreign::refusal(file).or_else(|| misnamed(file, format)).unwrap_or(error),
    };
    let mut model: Model = model.map_err(explain)?;
    options.choose(file, &model.props.animations, &model.props.variants)?;
    tangents::fill_in(&mut model.mesh);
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
