//! Heightmaps: headerless RAW files, ASCII grids, elevation TIFFs, and ordinary pictures.

mod ascii;
mod elevation;
mod grid;
mod guess;
mod raw;
mod reading;

use std::path::Path;

use image::{DynamicImage, ImageFormat};

use super::source::{extension, open};
use super::{foreign, picture};
use crate::assets::heightmap::Heightmap;
use crate::assets::report::Report;
use crate::error::Result;
use crate::scene::RawLayout;
use grid::{Grid, Unit};

/// `layout` matters only for a headerless file.
pub fn load_heightmap(file: &Path, layout: &RawLayout, report: &Report) -> Result<Heightmap> {
    open(file)?;
    report.advance(file, 0.0);
    let heightmap = read_grid(file, layout, report)?.into_heightmap(file)?;
    report.advance(file, 1.0);
    Ok(heightmap)
}

/// The heights in the file's own unit.
pub fn read_grid(file: &Path, layout: &RawLayout, report: &Report) -> Result<Grid> {
    if ascii::is_grid(file) {
        ascii::read(file)
    } else if is_headerless(file) {
        raw::read(file, layout, report)
    } else if let Some(grid) = elevation::read(file)? {
        Ok(grid)
    } else {
        Ok(from_picture(&picture::decode(file, report)?, file, report))
    }
}

/// Whether the file could be nothing but a heightmap.
pub fn is_only_heights(file: &Path) -> bool {
    (raw::depths_by_extension(file).is_some() && is_headerless(file))
        || elevation::is_deep(file)
        || ascii::is_grid(file)
}

fn is_headerless(file: &Path) -> bool {
    let head = foreign::head(file);
    // Only long marks count, since heights may spell a short one such as BMP's.
    let is_marked = matches!(image::guess_format(&head), Ok(ImageFormat::Png | ImageFormat::Tiff))
        || head.get(6..10).is_some_and(|mark| mark == b"JFIF" || mark == b"Exif");
    let is_named_otherwise =
        || ImageFormat::from_extension(extension(file)).is_some() || foreign::refusal(file).is_some();
    !is_marked && (raw::depths_by_extension(file).is_some() || !is_named_otherwise())
}

/// A pixel's height is the mean of its colour's channels.
fn from_picture(picture: &DynamicImage, file: &Path, report: &Report) -> Grid {
    let channels = usize::from(picture.color().channel_count());
    let ((values, colored), unit) = match (picture.as_flat_samples_u16(), picture.as_flat_samples_f32()) {
        (Some(words), _) => (means(words.samples, channels, 65535.0), Unit::ShareOf(65535.0)),
        (_, Some(floats)) => (means(floats.samples, channels, 1.0), Unit::Real),
        _ => (means(picture.as_bytes(), channels, 255.0), Unit::ShareOf(255.0)),
    };
    if colored > values.len() / 10 {
        report.warn(file, "is in colour, and its brightness is taken for height; a heightmap is normally grey");
    }
    Grid { width: picture.width() as usize, height: picture.height() as usize, values, unit }
}

/// Also counts the pixels that are clearly not grey.
fn means<T: Copy + Into<f32>>(samples: &[T], channels: usize, white: f32) -> (Vec<f32>, usize) {
    let mut colored = 0;
    let means = samples.chunks_exact(channels).map(|pixel| {
        let &[red, green, blue, ..] = pixel else { return pixel[0].into() };
        let [red, green, blue]: [f32; 3] = [red.into(), green.into(), blue.into()];
        colored += usize::from((red - green).abs().max((green - blue).abs()) > 0.05 * white.max(green));
        green + (red - green + (blue - green)) / 3.0
    });
    (means.collect(), colored)
}
