//! Converting a picture from its embedded colour profile to sRGB.

use std::io::BufReader;
use std::path::Path;

use image::{DynamicImage, ImageBuffer, ImageDecoder};
use moxcms::{ColorProfile, DataColorSpace, Layout, TransformExecutor, TransformOptions};
use rayon::prelude::*;
use tiff::decoder::DecodingResult;

use super::{decode, is_light, jpeg};
use crate::assets::Report;
use crate::assets::load::open;
use crate::error::Result;

const CHUNK_PIXELS: usize = 1 << 14;

/// Upright. A picture of light, which is linear, is left as it is.
pub fn decode_to_srgb(file: &Path, report: &Report) -> Result<DynamicImage> {
    let mut decoder = decode::decoder(file)?;
    let embedded = decoder.icc_profile().ok().flatten();
    let (stored_size, orientation) = (decoder.dimensions(), decode::orientation(&mut decoder));
    let picture = decode::finish(decoder, file, report)?;
    let Some(embedded) = embedded.filter(|_| !is_light(&picture)) else { return Ok(picture) };

    let converted = ColorProfile::new_from_slice(&embedded).ok().and_then(|profile| match profile.color_space {
        DataColorSpace::Cmyk => {
            let mut printed = from_inks(file, stored_size, &profile)?;
            printed.apply_orientation(orientation);
            Some(printed)
        }
        _ => from_channels(&picture, &profile),
    });
    Ok(converted.unwrap_or_else(|| {
        report.warn(file, "its colour profile cannot be used, so colours may be off; save it as sRGB");
        picture
    }))
}

fn from_channels(picture: &DynamicImage, profile: &ColorProfile) -> Option<DynamicImage> {
    let (srgb, options) = (ColorProfile::new_srgb(), TransformOptions::default());
    let (width, height) = (picture.width(), picture.height());
    let is_grey = profile.color_space == DataColorSpace::Gray && !picture.color().has_color();
    let layout = if is_grey { Layout::GrayAlpha } else { Layout::Rgba };
    // Sixteen bits are kept through the conversion: a linear or very wide profile would band in eight.
    if picture.color().bytes_per_pixel() > picture.color().channel_count() {
        let source = if is_grey { picture.to_luma_alpha16().into_raw() } else { picture.to_rgba16().into_raw() };
        let transform = profile.create_transform_16bit(layout, &srgb, Layout::Rgba, options).ok()?;
        ImageBuffer::from_raw(width, height, run(&*transform, &source, layout)?).map(DynamicImage::ImageRgba16)
    } else {
        let source = if is_grey { picture.to_luma_alpha8().into_raw() } else { picture.to_rgba8().into_raw() };
        let transform = profile.create_transform_8bit(layout, &srgb, Layout::Rgba, options).ok()?;
        ImageBuffer::from_raw(width, height, run(&*transform, &source, layout)?).map(DynamicImage::ImageRgba8)
    }
}

fn from_inks(file: &Path, (width, height): (u32, u32), profile: &ColorProfile) -> Option<DynamicImage> {
    let inks = jpeg::inks(file).or_else(|| tiff_inks(file))?;
    let (srgb, options) = (ColorProfile::new_srgb(), TransformOptions::default());
    // moxcms calls any four channels `Rgba`.
    let transform = profile.create_transform_8bit(Layout::Rgba, &srgb, Layout::Rgba, options).ok()?;
    ImageBuffer::from_raw(width, height, run(&*transform, &inks, Layout::Rgba)?).map(DynamicImage::ImageRgba8)
}

fn tiff_inks(file: &Path) -> Option<Vec<u8>> {
    let mut decoder = tiff::decoder::Decoder::new(BufReader::new(open(file).ok()?.0)).ok()?;
    // Its size has been checked against our own limit.
    decoder = decoder.with_limits(tiff::decoder::Limits::unlimited());
    match (decoder.colortype().ok()?, decoder.read_image().ok()?) {
        (tiff::ColorType::CMYK(_), DecodingResult::U8(inks)) => Some(inks),
        (tiff::ColorType::CMYK(_), DecodingResult::U16(inks)) => {
            Some(inks.iter().map(|ink| (ink >> 8) as u8).collect())
        }
        _ => None,
    }
}

/// Gives RGBA.
fn run<T>(transform: &(dyn TransformExecutor<T> + Send + Sync), source: &[T], layout: Layout) -> Option<Vec<T>>
where
    T: Copy + Default + Send + Sync,
{
    let mut result = vec![T::default(); source.len() / layout.channels() * 4];
    let chunks = source.par_chunks(CHUNK_PIXELS * layout.channels()).zip(result.par_chunks_mut(CHUNK_PIXELS * 4));
    chunks.try_for_each(|(from, to)| transform.transform(from, to)).ok()?;
    Some(result)
}
