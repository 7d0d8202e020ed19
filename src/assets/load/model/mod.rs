//! Wavefront OBJ models: text is tidied, parsed by tobj, cut into triangles, and given normals and materials.

mod alpha;
mod assemble;
mod limits;
mod lines;
mod locate;
mod materials;
mod mtl;
mod normals;
mod textures;
mod tidy;
mod triangulate;
mod twins;
mod words;

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::foreign;
use super::source::open;
use crate::assets::mesh::{Material, Mesh, Part};
use crate::assets::report::Report;
use crate::error::{Error, Result};
use assemble::Surface;
use materials::Library;
use tidy::{Notes, Tidy};

#[derive(Debug, Clone)]
pub struct Model {
    /// Centred, with its longest side fitted to -1..1, in the file's own axes.
    pub mesh: Mesh,
    pub triangles: usize,
    /// In the file's own units, as is `bbox`.
    pub area: f64,
    pub bbox: [[f64; 3]; 2],
    /// How many of the files that its material libraries name were found.
    pub textures: usize,
    /// The files whose change would change it, among them missing ones that may yet appear.
    pub files: Vec<PathBuf>,
}

/// Textures are scaled down to `largest_side`, and further if they are past the budget.
pub fn load_model(file: &Path, largest_side: u32, report: &Report) -> Result<Model> {
    let (mut surface, notes) = read_surface(file, report).map_err(|error| foreign::refusal(file).unwrap_or(error))?;
    normals::fill_in(&mut surface.vertices, &mut surface.indices, &surface.facets);

    let mut library = Library::read(file, &notes, report);
    let names: Vec<&str> = surface.runs.iter().map(|run| notes.materials[run.material].as_str()).collect();
    let parts = surface.runs.into_iter().zip(library.materials(&names, largest_side));
    let parts: Vec<Part> = parts
        .map(|(run, material)| Part {
            indices: run.indices,
            material: Material { double_sided: !run.has_twins, ..material },
        })
        .collect();
    Ok(Model {
        triangles: surface.indices.len() / 3,
        mesh: Mesh { vertices: surface.vertices, indices: surface.indices, parts, ..Mesh::default() },
        area: surface.area,
        bbox: surface.bbox,
        textures: library.textures_found(),
        files: library.into_files(),
    })
}

fn read_surface(file: &Path, report: &Report) -> Result<(Surface, Notes)> {
    let (mut source, size) = open(file)?;
    // Each digit of such text would pass for a number of its own.
    if let [0, ..] | [_, 0, ..] | [0xff, 0xfe, 0, 0, ..] = foreign::head(file)[..] {
        let cause = "is binary, UTF-32, or UTF-16 without a byte-order mark; save it as OBJ text in UTF-8";
        return Err(Error::file(file, cause));
    }
    limits::check_size(file, &mut source, size)?;
    let mut tidy = Tidy::new(file, Progress { source, file, size, done: 0, report });
    let options = tobj::LoadOptions { single_index: true, ..Default::default() };
    let parsed = tobj::load_obj_buf(&mut tidy, &options, |_| Ok(Default::default()));
    let notes = tidy.finish()?;
    let (batches, _) = parsed.map_err(|cause| Error::file(file, format_args!("{cause}; export it again")))?;

    if notes.runs.is_empty() {
        let cause = match notes.vertices {
            0 => "holds no OBJ vertices or faces; export the model as Wavefront OBJ",
            _ => "has no faces, only points, lines or curves; export it as a polygon mesh",
        };
        return Err(Error::file(file, cause));
    }
    let first_bad = notes.first_bad_vertex.map(|line| format!(" (see line {line})")).unwrap_or_default();
    let surface =
        assemble::surface(batches.into_iter().map(|batch| batch.mesh).collect(), &notes).ok_or_else(|| {
            Error::file(
                file,
                format_args!("no face has both usable coordinates and an area{first_bad}; export it again"),
            )
        })?;
    if surface.dropped > 0 {
        let count = surface.dropped;
        report
            .warn(file, format_args!("faces with a coordinate that is not a number{first_bad} are left out: {count}"));
    }
    if surface.area == 0.0 {
        report.warn(file, "no face has an area, so nothing will show; export it again");
    }
    for (loss, line) in &notes.losses {
        report.warn(file, format_args!("{loss} (the first is on line {line})"));
    }
    Ok((surface, notes))
}

/// Reports how much of a file has been read.
struct Progress<'a, R> {
    source: R,
    file: &'a Path,
    size: u64,
    done: u64,
    report: &'a Report,
}

impl<R: Read> Read for Progress<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        self.done += count as u64;
        self.report.advance(self.file, (self.done as f32 / self.size as f32).min(1.0));
        Ok(count)
    }
}
