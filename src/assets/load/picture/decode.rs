//! From a file of any known format to upright pixels.

use std::io::BufReader;
use std::path::Path;

use image::codecs::hdr::HdrDecoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, ImageResult, Limits};

use super::jpeg;
use crate::assets::Report;
use crate::assets::load::{MAX_PIXELS, check_pixels, extension, foreign, open, unreadable};
use crate::error::{Error, Result};

/// Four floats a pixel, and as much again for a decoder's own use.
const MAX_BYTES: u64 = 32 * MAX_PIXELS;

/// Has read the header only. The contents tell the format; the name does for TGA, which has no mark.
pub fn decoder(file: &Path) -> Result<Box<dyn ImageDecoder>> {
    let (source, head) = (BufReader::new(open(file)?.0), foreign::head(file));
    // Many cameras' raw files are TIFFs whose first picture is a thumbnail.
    if let Some(refusal) = foreign::refusal(file).filter(|_| !is_unmistakable(&head)) {
        return Err(refusal);
    }
    // `image` does not recognise Radiance's other mark, nor BigTIFF's.
    if head.starts_with(b"#?RGBE") {
        return checked(HdrDecoder::new_nonstrict(source), file);
    }
    let mut reader = ImageReader::new(source);
    if head.starts_with(b"II+\0") || head.starts_with(b"MM\0+") {
        reader.set_format(ImageFormat::Tiff);
    } else if extension(file) == "tga" {
        reader.set_format(ImageFormat::Tga);
    }
    let mut reader = reader.with_guessed_format().map_err(|cause| unreadable(file, cause))?;
    if !reader.format().is_some_and(|format| format.reading_enabled()) {
        let cause = "is not a picture in a known format; use JPEG, PNG, TIFF, WebP, GIF, BMP, TGA, HDR or EXR";
        return Err(Error::file(file, cause));
    }
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(MAX_BYTES);
    reader.limits(limits);
    checked(reader.into_decoder(), file)
}

fn checked(decoder: ImageResult<impl ImageDecoder + 'static>, file: &Path) -> Result<Box<dyn ImageDecoder>> {
    let decoder = decoder.map_err(|cause| undecodable(file, cause))?;
    check_pixels(file, decoder.dimensions())?;
    Ok(Box::new(decoder))
}

/// Whether the contents overrule any name: phones hand over JPEGs that are still called `.heic`.
fn is_unmistakable(head: &[u8]) -> bool {
    matches!(image::guess_format(head), Ok(ImageFormat::Jpeg | ImageFormat::Png | ImageFormat::WebP))
}

/// The numbers that the file holds, turned upright.
pub fn decode(file: &Path, report: &Report) -> Result<DynamicImage> {
    finish(decoder(file)?, file, report)
}

pub fn finish(mut decoder: impl ImageDecoder, file: &Path, report: &Report) -> Result<DynamicImage> {
    report.advance(file, 0.0);
    let orientation = orientation(&mut decoder);
    let mut picture = DynamicImage::from_decoder(decoder).map_err(|cause| undecodable(file, cause))?;
    picture.apply_orientation(orientation);
    if jpeg::is_cut_short(file) {
        report.warn(file, "the file stops before the picture's end, so part of it is missing; copy it again");
    }
    report.advance(file, 1.0);
    Ok(picture)
}

/// Damaged metadata is no reason to refuse the pixels.
pub fn orientation(decoder: &mut impl ImageDecoder) -> Orientation {
    decoder.orientation().unwrap_or(Orientation::NoTransforms)
}

fn undecodable(file: &Path, cause: ImageError) -> Error {
    let detail = cause.to_string();
    let detail = detail.trim().trim_end_matches('.');
    match cause {
        ImageError::Unsupported(_) => {
            Error::file(file, format_args!("uses a variant of its format that is not read ({detail}); save it as PNG"))
        }
        _ if detail.contains("rgb channels") => {
            Error::file(file, "is an EXR without R, G and B channels; save it as RGB, or as a float TIFF")
        }
        ImageError::Limits(_) => Error::file(file, "is too large to decode; scale it down"),
        _ => Error::file(file, format_args!("is damaged or cut short ({detail}); save or copy it again")),
    }
}
