//! One picture as a PNG or a JPEG.

use std::borrow::Cow;
use std::io::Write;
use std::path::Path;

use image::codecs::jpeg::JpegEncoder;
use image::{ExtendedColorType, RgbaImage};

use super::format::Format;
use crate::error::{Error, Result};
use crate::files;

const JPEG_QUALITY: u8 = 92;

/// Writes a PNG, with alpha if the picture uses it, or a JPEG.
pub fn save_still(picture: &RgbaImage, file: &Path) -> Result<()> {
    save(picture, Format::of(file)?, picture.pixels().any(|pixel| pixel[3] < 255), file)
}

pub(super) fn save(picture: &RgbaImage, format: Format, transparent: bool, file: &Path) -> Result<()> {
    files::write(file, &encode(picture, format, transparent).map_err(|cause| Error::file(file, cause))?)
}

pub(super) fn encode(picture: &RgbaImage, format: Format, transparent: bool) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match format {
        Format::Png => {
            let mut encoder = png_encoder(&mut bytes, picture.dimensions().into(), transparent);
            encoder.set_compression(png::Compression::Fast);
            // Trying every filter on each row takes longer than drawing a simple scene.
            encoder.set_filter(png::Filter::Paeth);
            let mut writer = encoder.write_header().map_err(Error::new)?;
            writer.write_image_data(&samples(picture, transparent)).map_err(Error::new)?;
            writer.finish().map_err(Error::new)?;
        }
        Format::Jpeg => JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY)
            .encode(&samples(picture, false), picture.width(), picture.height(), ExtendedColorType::Rgb8)
            .map_err(Error::new)?,
        _ => return Err(Error::new("a single picture is a .png or a .jpg")),
    }
    Ok(bytes)
}

pub(super) fn png_encoder<W: Write>(to: W, [width, height]: [u32; 2], transparent: bool) -> png::Encoder<'static, W> {
    let mut encoder = png::Encoder::new(to, width, height);
    encoder.set_color(if transparent { png::ColorType::Rgba } else { png::ColorType::Rgb });
    encoder
}

/// RGBA if `transparent`, else RGB.
pub(super) fn samples(picture: &RgbaImage, transparent: bool) -> Cow<'_, [u8]> {
    if transparent {
        return picture.as_raw().into();
    }
    let pixels = picture.as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]);
    pixels.collect::<Vec<_>>().into_flattened().into()
}
