//! Photos, textures, masks and panoramas.

mod decode;
mod exposure;
mod jpeg;
mod mask;
mod profile;
mod shrink;

use std::path::Path;

pub use decode::{decode, decoder};
use image::{DynamicImage, GrayImage, RgbaImage};
use shrink::shrink;

use crate::assets::Report;
use crate::error::Result;

/// Upright, in sRGB, with straight alpha, and no longer than `largest_side`.
pub fn load_picture(file: &Path, largest_side: u32, report: &Report) -> Result<RgbaImage> {
    let picture = match profile::decode_to_srgb(file, report)? {
        light if is_light(&light) => exposure::develop_if_bright(&light),
        picture => picture.into_rgba8(),
    };
    Ok(shrink(picture, largest_side, file, report))
}

/// For noise, normals and the like, whose numbers a colour profile must not change.
pub fn load_data_picture(file: &Path, largest_side: u32, report: &Report) -> Result<RgbaImage> {
    Ok(shrink(decode(file, report)?.into_rgba8(), largest_side, file, report))
}

/// 255 is water. It keeps its own size, whatever the photo's.
pub fn load_mask(file: &Path, largest_side: u32, report: &Report) -> Result<GrayImage> {
    Ok(mask::water(&load_data_picture(file, largest_side, report)?, file, report))
}

/// Equirectangular, opaque, and exposed for display.
pub fn load_panorama(file: &Path, largest_side: u32, report: &Report) -> Result<RgbaImage> {
    let mut panorama = match profile::decode_to_srgb(file, report)? {
        light if is_light(&light) => exposure::develop(&light),
        picture => picture.into_rgba8(),
    };
    let (width, height) = panorama.dimensions();
    if !is_equirectangular(width, height) {
        let doubt = "is not twice as wide as high, as a full panorama is; it is stretched around the sky";
        report.warn(file, format_args!("{width} x {height} {doubt}"));
    }
    panorama.pixels_mut().for_each(|pixel| pixel[3] = 255);
    Ok(shrink(panorama, largest_side, file, report))
}

pub fn is_equirectangular(width: u32, height: u32) -> bool {
    (1.95..2.05).contains(&(width as f32 / height as f32))
}

/// Whether it holds amounts of light, which have no upper end, rather than display values.
fn is_light(picture: &DynamicImage) -> bool {
    matches!(picture, DynamicImage::ImageRgb32F(_) | DynamicImage::ImageRgba32F(_))
}
