//! PLY, binary and text: polygons with normals, colours on their vertices or faces, and a scanner's textures.

mod polygons;
mod table;

use std::path::{Path, PathBuf};

use image::ImageDecoder;

use self::polygons::Polygons;
use self::table::{Header, Reader};
use super::assemble::{self, Style, Surface};
use super::limits::{self, MAX_TRIANGLES, MAX_VERTICES, too_many};
use super::locate::{Finder, Miss, expected};
use super::progress::Progress;
use super::{CLAY, Model, PLAIN_SPECULAR};
use crate::assets::load::budget;
use crate::assets::load::picture::{decoder, fitted, load_picture, resize};
use crate::assets::load::source::open;
use crate::assets::model::mesh::{AlphaMode, Map, Material};
use crate::assets::report::Report;
use crate::error::{Error, Result};

pub fn read(file: &Path, finder: &Finder, largest_side: u32, report: &Report) -> Result<Model> {
    let (source, size) = open(file)?;
    limits::check_bytes(file, size)?;
    let mut reader: Reader = Reader::new(Progress::new(source, size, file, report), file);
    let header: Header = reader.header()?;
    check_claims(&header, file)?;
    let mut polygons: Polygons = Polygons::read(&mut reader, &header, file)?;

    let names: &[String] = if polygons.has_uvs { &header.textures } else { &[] };
    let (maps, files) = textures(names, file, finder, largest_side, report);
    let textures: usize = maps.iter().flatten().count();
    // A scan has the same colours on its vertices as in its texture, and both would darken it.
    let is_colored: bool = polygons.has_colors() && textures == 0;
    let numbers: Vec<u16> = std::mem::take(&mut polygons.texture_numbers);
    let style =
        |face: usize| Style { material: numbers.get(face).map_or(0, |&number| number.into()), ..Style::default() };
    let batch = polygons.into_batch(is_colored, file)?;
    let alpha_mode: AlphaMode = batch.alpha_mode();
    let surface: Surface = assemble::surface(vec![batch], (0..).map(style), None, file, report)?;

    let material = |number: usize| {
        let texture: Option<Map> = maps.get(number).cloned().flatten();
        let diffuse: [f32; 3] = if is_colored || texture.is_some() { [1.0; 3] } else { CLAY };
        Material { diffuse, specular: PLAIN_SPECULAR, texture, ..Material::default() }.with_alpha(alpha_mode)
    };
    let materials: Vec<Material> = surface.runs.iter().map(|run| material(run.material)).collect();
    Ok(Model { textures, files, ..surface.into_model(materials) })
}

fn check_claims(header: &Header, file: &Path) -> Result<()> {
    let count = |name: &str| header.elements.iter().filter(|it| it.name == name).map(|it| it.count).max().unwrap_or(0);
    if count("face") == 0 && count("tristrips") == 0 {
        Err(Error::file(file, "is a point cloud, with no faces; make a mesh of it first, for example in MeshLab"))
    } else if count("face") > MAX_TRIANGLES {
        Err(too_many(file, MAX_TRIANGLES, "triangles"))
    } else if count("vertex") > MAX_VERTICES {
        Err(too_many(file, MAX_VERTICES, "vertices"))
    } else {
        Ok(())
    }
}

/// A map for each name that can be read, and the files to watch.
fn textures(
    names: &[String],
    model: &Path,
    finder: &Finder,
    largest_side: u32,
    report: &Report,
) -> (Vec<Option<Map>>, Vec<PathBuf>) {
    let found: Vec<Result<PathBuf, Miss>> = names.iter().map(|name| finder.find(name, model)).collect();
    let size = |file: &PathBuf| decoder(file).ok().map(|header| header.dimensions().into());
    let sizes: Vec<[u32; 2]> = found.iter().flatten().filter_map(size).collect();
    let side: u32 = budget::texture_side(&sizes, largest_side, model, report);
    let load = |(name, file): (&String, &Result<PathBuf, Miss>)| {
        let file = file.as_ref().map_err(|miss| report.warn(model, format_args!("the texture {name} {miss}"))).ok()?;
        let warn = |error: Error| report.warn(model, format_args!("a texture is left out: {error}"));
        let picture = load_picture(file, u32::MAX, report).map_err(warn).ok()?;
        let size: [u32; 2] = fitted(picture.dimensions().into(), [side; 2]);
        Some(Map::new(resize(picture, size).into()))
    };
    let files = names.iter().zip(&found).filter_map(|(name, file)| file.clone().ok().or_else(|| expected(name, model)));
    (names.iter().zip(&found).map(load).collect(), files.collect())
}
