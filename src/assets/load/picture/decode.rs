//! From a file of any known format to upright pixels.

use std::io::{BufReader, Cursor};
use std::path::Path;

use image::codecs::hdr::HdrDecoder;
use image::codecs::tiff::TiffDecoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, ImageResult, Limits, RgbaImage};

use super::heif::{HeifDecoder, is_heif};
use super::{jpeg, openexr, tiff_tags};
use crate::assets::load::source::{MAX_PIXELS, check_pixels, extension, open, unreadable};
use crate::assets::load::{foreign, zstandard};
use crate::assets::report::Report;
use crate::error::{Error, Result};

/// Four floats a pixel, and as much again for a decoder's own use.
const MAX_BYTES: u64 = 32 * MAX_PIXELS;

/// Has read the header only. The contents tell the format; the name does for TGA, which has no mark.
pub fn decoder(file: &Path) -> Result<Box<dyn ImageDecoder>> {
    let (source, head) = (BufReader::new(open(file)?.0), foreign::head(file));
    if is_heif(file) {
        return checked(Ok(HeifDecoder::new(file)?), file);
    }
    // Many cameras' raw files are TIFFs whose first picture is a thumbnail.
    if let Some(refusal) = foreign::refusal(file).filter(|_| !is_unmistakable(&head)) {
        return Err(refusal);
    }
    // `image` does not recognise Radiance's other mark, nor BigTIFF's.
    if head.starts_with(b"#?RGBE") {
        return checked(HdrDecoder::new_nonstrict(source), file);
    }
    if let Some(grey) = openexr::GreyDecoder::new(file) {
        return checked(Ok(grey), file);
    }
    let mut reader = ImageReader::new(source);
    if head.starts_with(b"II+\0") || head.starts_with(b"MM\0+") {
        reader.set_format(ImageFormat::Tiff);
    } else if extension(file) == "tga" {
        reader.set_format(ImageFormat::Tga);
    }
    let mut reader = reader.with_guessed_format().map_err(|cause| unreadable(file, cause))?;
    if !reader.format().is_some_and(|format| format.reading_enabled()) {
        let cause =
            "is not a picture in a known format; use JPEG, PNG, HEIC, AVIF, TIFF, WebP, GIF, BMP, TGA, HDR or EXR";
        return Err(Error::file(file, cause));
    }
    reader.limits(limits());
    checked(reader.into_decoder(), file)
}

/// The same for a picture that `model` holds or names.
pub fn bare_decoder<'a>(bytes: &'a [u8], model: &Path) -> Result<Box<dyn ImageDecoder + 'a>> {
    let unknown = || Error::file(model, "its picture is not a PNG, JPEG or WebP");
    let format: ImageFormat =
        image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled).ok_or_else(unknown)?;
    let mut reader: ImageReader<Cursor<&[u8]>> = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits());
    checked(reader.into_decoder(), model)
}

/// The numbers as they are stored: glTF has colour profiles and orientation tags ignored.
pub fn decode_bare(bytes: &[u8], model: &Path) -> Result<RgbaImage> {
    let picture: ImageResult<DynamicImage> = DynamicImage::from_decoder(bare_decoder(bytes, model)?);
    picture.map(DynamicImage::into_rgba8).map_err(|cause| undecodable(model, cause))
}

fn limits() -> Limits {
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(MAX_BYTES);
    limits
}

fn checked<'a>(decoder: ImageResult<impl ImageDecoder + 'a>, file: &Path) -> Result<Box<dyn ImageDecoder + 'a>> {
    let decoder = decoder.map_err(|cause| undecodable(file, cause))?;
    check_pixels(file, decoder.dimensions())?;
    Ok(Box::new(decoder))
}

/// Whether the contents overrule any name: phones hand over JPEGs that are still called `.heic`.
fn is_unmistakable(head: &[u8]) -> bool {
    matches!(image::guess_format(head), Ok(ImageFormat::Jpeg | ImageFormat::Png | ImageFormat::WebP))
}

/// The numbers that the file holds, turned upright and with straight alpha.
pub fn decode(file: &Path, report: &Report) -> Result<DynamicImage> {
    finish(decoder(file)?, file, report)
}

pub fn finish(mut decoder: impl ImageDecoder, file: &Path, report: &Report) -> Result<DynamicImage> {
    report.advance(file, 0.0);
    let orientation = orientation(&mut decoder);
    let picture = match zstandard::unpack(file)? {
        Some(plain) => TiffDecoder::new(plain)
            .and_then(|mut plain| plain.set_limits(limits()).and_then(|()| DynamicImage::from_decoder(plain))),
        None => DynamicImage::from_decoder(decoder),
    };
    let mut picture = picture.map_err(|cause| undecodable(file, cause))?;
    if picture.has_alpha() && (tiff_tags::is_premultiplied(file) || openexr::is_premultiplied(file)) {
        unpremultiply(&mut picture);
    }
    picture.apply_orientation(orientation);
    if jpeg::is_cut_short(file) {
        report.warn(file, "the file stops before the picture's end, so part of it is missing; copy it again");
    }
    report.advance(file, 1.0);
    Ok(picture)
}

fn unpremultiply(picture: &mut DynamicImage) {
    fn divide<T: Copy + Into<f32>>(samples: &mut [T], from_share: impl Fn(f32) -> T) {
        for [color @ .., alpha] in samples.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3].into() > 0.0) {
            *color = color.map(|channel| from_share(channel.into() / (*alpha).into()));
        }
    }
    match picture {
        DynamicImage::ImageRgba8(bytes) => divide(bytes, |share| (share * 255.0 + 0.5) as u8),
        DynamicImage::ImageRgba16(words) => divide(words, |share| (share * 65535.0 + 0.5) as u16),
        DynamicImage::ImageRgba32F(floats) => divide(floats, |share| share),
        _ => {}
    }
}

/// Damaged metadata is no reason to refuse the pixels.
pub fn orientation(decoder: &mut impl ImageDecoder) -> Orientation {
    decoder.orientation().unwrap_or(Orientation::NoTransforms)
}

fn undecodable(file: &Path, cause: ImageError) -> Error {
    // A decoder of our own has worded it already.
    if let ImageError::IoError(cause) = &cause
        && let Some(worded) = cause.get_ref().and_then(|cause| cause.downcast_ref::<Error>())
    {
        return worded.clone();
    }
    let detail = cause.to_string();
    let detail = detail.trim().trim_end_matches('.');
    match cause {
        ImageError::Unsupported(_) => {
            Error::file(file, format_args!("uses a variant of its format that is not read ({detail}); save it as PNG"))
        }
        _ if detail.contains("rgb channels") => Error::file(
            file,
            "is an EXR with several channels, but not R, G and B; save it as RGB, or with one channel",
        ),
        ImageError::Limits(_) => Error::file(file, "is too large to decode; scale it down"),
        _ => Error::file(file, format_args!("is damaged or cut short ({detail}); save or copy it again")),
    }
}
