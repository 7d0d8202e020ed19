//! What a dropped file is meant to be.

use std::path::Path;

use image::{ColorType, ImageDecoder, ImageFormat};

use super::source::extension;
use super::{foreign, heights, picture};
use crate::error::{Error, Result};
use crate::scene::ModelFormat;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Scene,
    Model,
    Photo,
    Panorama,
    Heightmap,
}

/// Judges by the name and the header alone, so it is quick. A file of no known kind counts as a photo, whose loader
/// then says what is wrong with it.
pub fn file_kind(file: &Path) -> FileKind {
    kind(file, false)
}

/// The same where a photo is what is expected, so that a picture's shape and greyness say nothing.
pub fn file_kind_among_photos(file: &Path) -> FileKind {
    kind(file, true)
}

/// Refuses a file that counts as a photo only because it is of no known kind.
pub fn check_picture(file: &Path) -> Result<()> {
    match picture::decoder(file) {
        Err(_)
            if file.is_file()
                && foreign::refusal(file).is_none()
                && ImageFormat::from_path(file).is_err()
                && !picture::is_heif(file) =>
        {
            let models: &str = ".obj, .gltf, .glb, .vrm, .stl, .ply, .3mf or .zip";
            Err(Error::file(file, format_args!("is not a .toml scene, a picture, or a model ({models}); convert it")))
        }
        header => header.map(drop),
    }
}

fn kind(file: &Path, expects_photo: bool) -> FileKind {
    match extension(file).as_str() {
        "toml" => FileKind::Scene,
        _ if ModelFormat::of(file).is_some() => FileKind::Model,
        _ if heights::is_only_heights(file) => FileKind::Heightmap,
        _ => picture_kind(file, expects_photo).unwrap_or(FileKind::Photo),
    }
}

fn picture_kind(file: &Path, expects_photo: bool) -> Result<FileKind> {
    let mut header = picture::decoder(file)?;
    let (width, height) = header.dimensions();
    let name = file.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_named_heights = ["heightmap", "heightfield"].iter().any(|word| name.contains(word))
        || name.split(|letter: char| !letter.is_alphabetic()).any(|word| ["height", "dem"].contains(&word));
    Ok(match header.color_type() {
        _ if is_named_heights => FileKind::Heightmap,
        _ if picture::Crop::stated(&mut *header).is_some() => FileKind::Panorama,
        ColorType::Rgb32F | ColorType::Rgba32F if picture::is_equirectangular(width, height) => FileKind::Panorama,
        _ if header.original_color_type() == picture::GREY_FLOATS => FileKind::Heightmap,
        _ if expects_photo => FileKind::Photo,
        ColorType::L16 | ColorType::La16 => FileKind::Heightmap,
        ColorType::L8 if width == height => FileKind::Heightmap,
        _ if width >= 1024 && width == height.saturating_mul(2) => FileKind::Panorama,
        _ => FileKind::Photo,
    })
}
