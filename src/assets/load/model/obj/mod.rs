//! Wavefront OBJ: text is tidied, parsed by tobj, cut into triangles, and given normals and materials.

mod alpha;
mod materials;
mod mtl;
mod textures;
mod tidy;

use std::iter::repeat_n;
use std::path::Path;

use self::materials::Library;
use self::tidy::{NO_COLOR, Notes, Tidy};
use super::assemble::{self, Batch, Surface};
use super::locate::Finder;
use super::progress::Progress;
use super::{Model, limits};
use crate::assets::load::foreign;
use crate::assets::load::source::open;
use crate::assets::report::Report;
use crate::error::{Error, Result};

pub fn read(file: &Path, finder: &Finder, largest_side: u32, report: &Report) -> Result<Model> {
    let (batches, notes) = parse(file, report)?;
    let is_bytes: bool = batches.iter().flat_map(|batch| &batch.vertex_color).any(|&channel| channel >= 2.0);
    let color_scale: f64 = if is_bytes { 1.0 } else { 255.0 };
    let batches: Vec<Batch> = batches.into_iter().map(|batch| narrow(batch, color_scale, &notes.paint)).collect();
    let styles = notes.runs.iter().flat_map(|&(style, faces)| repeat_n(style, faces));
    let surface: Surface = assemble::surface(batches, styles, notes.first_bad_vertex, file, report)?;
    for (loss, line) in &notes.losses {
        report.warn(file, format_args!("{loss} (the first is on line {line})"));
    }

    let mut library: Library = Library::read(file, finder, &notes, report);
    let names: Vec<&[u8]> = surface.runs.iter().map(|run| &notes.materials[run.material][..]).collect();
    let model: Model = surface.into_model(library.materials(&names, largest_side));
    Ok(Model { textures: library.textures_found(), files: library.into_files(), ..model })
}

fn parse(file: &Path, report: &Report) -> Result<(Vec<tobj::Mesh>, Notes)> {
    let (mut source, size) = open(file)?;
    // Each digit of such text would pass for a number of its own.
    if let [0, ..] | [_, 0, ..] | [0xff, 0xfe, 0, 0, ..] = foreign::head(file)[..] {
        let cause = "is binary, UTF-32, or UTF-16 without a byte-order mark; save it as OBJ text in UTF-8";
        return Err(Error::file(file, cause));
    }
    limits::check_obj(file, &mut source, size)?;
    let mut tidy = Tidy::new(file, Progress::new(source, size, file, report));
    let options = tobj::LoadOptions { single_index: true, ..Default::default() };
    let parsed = tobj::load_obj_buf(&mut tidy, &options, |_| Ok(Default::default()));
    let notes: Notes = tidy.finish()?;
    let (batches, _) = parsed.map_err(|cause| Error::file(file, format_args!("{cause}; export it again")))?;
    if notes.runs.is_empty() {
        let cause: &str = match notes.vertices {
            0 => "holds no OBJ vertices or faces; export the model as Wavefront OBJ",
            _ => "has no faces, only points, lines or curves; export it as a polygon mesh",
        };
        return Err(Error::file(file, cause));
    }
    Ok((batches.into_iter().map(|batch| batch.mesh).collect(), notes))
}

fn narrow(parsed: tobj::Mesh, color_scale: f64, paint: &[[u8; 3]]) -> Batch {
    let (normals, uvs) = (parsed.normals.as_chunks::<3>().0, parsed.texcoords.as_chunks::<2>().0);
    let vertex = |(index, color): (usize, &[f64; 3])| {
        let color: [u8; 3] = if color[..2] == NO_COLOR {
            paint.get(-color[2] as usize).copied().unwrap_or([255; 3])
        } else if color.iter().all(|channel| channel.is_finite()) {
            color.map(|channel| (channel * color_scale + 0.5) as u8)
        } else {
            [255; 3]
        };
        assemble::vertex(
            normals.get(index).copied().unwrap_or_default(),
            uvs.get(index).copied().unwrap_or_default(),
            color,
        )
    };
    let vertices = parsed.vertex_color.as_chunks::<3>().0.iter().enumerate().map(vertex).collect();
    Batch { coordinates: parsed.positions, vertices, corners: parsed.indices, face_sizes: parsed.face_arities }
}
