//! Converting a picture from its embedded colour profile to sRGB.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use image::{DynamicImage, ImageBuffer, ImageDecoder};
use moxcms::{ColorProfile, DataColorSpace, Layout, TransformExecutor, TransformOptions};
use rayon::prelude::*;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;

use super::{decode, is_light, jpeg};
use crate::assets::Report;
use crate::assets::load::open;
use crate::error::Result;
use crate::scene::{linear_to_srgb, srgb_to_linear};

const CHUNK_PIXELS: usize = 1 << 14;

/// Upright. A picture of light, which is linear, is left as it is.
pub fn decode_to_srgb(file: &Path, report: &Report) -> Result<DynamicImage> {
    let mut decoder = decode::decoder(file)?;
    let embedded = decoder.icc_profile().ok().flatten().or_else(|| tiff_profile(file));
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
    // Black point compensation, as photo editors apply it: the darkest print is only a dark grey.
    let darkest = run(&*transform, &[255; 4], Layout::Rgba)?.into_iter().take(3).max()?.min(128);
    let light = |byte: u8| srgb_to_linear(f32::from(byte) / 255.0);
    let deepen = |byte: u8| linear_to_srgb(((light(byte) - light(darkest)) / (1.0 - light(darkest))).max(0.0));
    let deepened: Vec<u8> = (0..=255).map(|byte| (deepen(byte) * 255.0 + 0.5) as u8).collect();
    let mut pixels = run(&*transform, &inks, Layout::Rgba)?;
    pixels.iter_mut().for_each(|byte| *byte = deepened[usize::from(*byte)]);
    ImageBuffer::from_raw(width, height, pixels).map(DynamicImage::ImageRgba8)
}

fn tiff_decoder(file: &Path) -> Option<Decoder<BufReader<File>>> {
    Decoder::new(BufReader::new(open(file).ok()?.0)).ok()
}

/// `image` allows a TIFF's tags a small share of its pixels' size, and silently drops a profile that needs more.
fn tiff_profile(file: &Path) -> Option<Vec<u8>> {
    tiff_decoder(file)?.get_tag_u8_vec(Tag::IccProfile).ok()
}

fn tiff_inks(file: &Path) -> Option<Vec<u8>> {
    // Its size has been checked against our own limit.
    let mut decoder = tiff_decoder(file)?.with_limits(Limits::unlimited());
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
