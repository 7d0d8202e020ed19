//! Photos, textures, masks and panoramas.

mod av1;
mod color_space;
mod decode;
mod exposure;
mod heif;
mod jpeg;
mod mask;
mod openexr;
mod profile;
mod shrink;
mod sphere;
mod tiff_tags;

use std::path::Path;

pub use decode::{bare_decoder, decode, decode_bare, decoder};
use exposure::is_light;
pub use heif::is_heif;
use image::{GrayImage, RgbaImage};
pub use openexr::GREY_FLOATS;
use shrink::shrink_for_driver;
pub use shrink::{fitted, halve, resize};
pub use sphere::Crop;

use crate::assets::panorama::Panorama;
use crate::assets::report::Report;
use crate::error::Result;

/// Upright, in sRGB, with straight alpha, and no longer than `largest_side`.
pub fn load_picture(file: &Path, largest_side: u32, report: &Report) -> Result<RgbaImage> {
    let picture = match profile::decode_to_srgb(file, report)? {
        light if is_light(&light) => exposure::develop_if_bright(&light),
        picture => picture.into_rgba8(),
    };
    Ok(shrink_for_driver(picture, largest_side, file, report))
}

/// For noise, normals and the like, whose numbers a colour profile must not change.
pub fn load_data_picture(file: &Path, largest_side: u32, report: &Report) -> Result<RgbaImage> {
    Ok(shrink_for_driver(decode(file, report)?.into_rgba8(), largest_side, file, report))
}

/// 255 is water. It keeps its own size, whatever that of the `photo` that it is for.
pub fn load_mask(file: &Path, photo: Option<&Path>, largest_side: u32, report: &Report) -> Result<GrayImage> {
    Ok(mask::water(&shrink_for_driver(load_over_photo(file, photo, report)?, largest_side, file, report), file, report))
}

/// Scribbles for a `photo` that has this size when upright.
pub fn load_hints(file: &Path, photo: Option<&Path>, [width, height]: [u32; 2], report: &Report) -> Result<RgbaImage> {
    let hints: RgbaImage = load_over_photo(file, photo, report)?;
    let (own_width, own_height) = hints.dimensions();
    let fitting_height: f32 = own_width as f32 * height as f32 / width as f32;
    if (own_height as f32 - fitting_height).abs() > (0.02 * fitting_height).max(1.0) {
        let shapes: String = format!("{own_width} x {own_height} is not the shape of the photo, {width} x {height}");
        report.warn(file, format_args!("{shapes}, so it is stretched; scribble on a layer over the whole photo"));
    }
    Ok(hints)
}

/// A mask or hints as they are stored, turned as their `photo` is.
fn load_over_photo(file: &Path, photo: Option<&Path>, report: &Report) -> Result<RgbaImage> {
    let mut picture = decode(file, report)?;
    if let Some(orientation) = photo.and_then(|photo| mask::missing_turn(file, photo, report)) {
        picture.apply_orientation(orientation);
    }
    Ok(mask::into_bytes(picture))
}

pub fn load_panorama(file: &Path, largest_side: u32, report: &Report) -> Result<Panorama> {
    let (mut panorama, mut radiance) = match profile::decode_to_srgb(file, report)? {
        light if is_light(&light) => exposure::develop_panorama(&light),
        picture => (picture.into_rgba8(), None),
    };
    panorama.pixels_mut().for_each(|pixel| pixel[3] = 255);
    let (width, height) = panorama.dimensions();
    if let Some(crop) = Crop::stated(&mut *decoder(file)?) {
        radiance.take_if(|_| !crop.is_whole());
        panorama = crop.complete(panorama, largest_side);
    } else if !is_equirectangular(width, height) {
        let doubt = "is not twice as wide as high, as a full panorama is; it is stretched around the sky";
        report.warn(file, format_args!("{width} x {height} {doubt}"));
    }
    Ok(Panorama { picture: shrink_for_driver(panorama, largest_side, file, report).into(), radiance })
}

pub fn is_equirectangular(width: u32, height: u32) -> bool {
    (1.95..2.05).contains(&(width as f32 / height as f32))
}
