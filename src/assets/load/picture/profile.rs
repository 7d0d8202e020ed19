//! Converting a picture from the colour space that it states to sRGB.

use std::path::Path;

use image::{DynamicImage, ImageBuffer, ImageDecoder, Rgba32FImage};
use moxcms::{ColorProfile, DataColorSpace, Layout, Matrix3f, TransformExecutor, TransformOptions, Vector3f};
use rayon::prelude::*;

use super::color_space::{self, ColorSpace};
use super::exposure::is_light;
use super::{decode, jpeg, tiff_tags};
use crate::assets::report::Report;
use crate::error::Result;
use crate::scene::{linear_to_srgb, srgb_to_linear};

const CHUNK_PIXELS: usize = 1 << 14;

/// Upright. Floating-point and HDR pictures come as linear light, and others as display values.
pub fn decode_to_srgb(file: &Path, report: &Report) -> Result<DynamicImage> {
    let mut decoder = decode::decoder(file)?;
    let space: ColorSpace = color_space::stated(&mut *decoder, file);
    let (stored_size, orientation) = (decoder.dimensions(), decode::orientation(&mut decoder));
    let picture = decode::finish(decoder, file, report)?;
    let converted = match space {
        ColorSpace::Srgb => return Ok(picture),
        ColorSpace::Unusable => None,
        ColorSpace::Hdr { profile, peak } => to_light(&picture, &profile, peak),
        ColorSpace::Profile(profile) if is_light(&picture) => to_light(&picture, &profile, 1.0),
        ColorSpace::Profile(profile) if profile.color_space == DataColorSpace::Cmyk => {
            from_inks(file, stored_size, &profile).map(|mut printed| {
                printed.apply_orientation(orientation);
                printed
            })
        }
        ColorSpace::Profile(profile) => from_channels(&picture, &profile),
    };
    Ok(converted.unwrap_or_else(|| {
        report.warn(file, "its colour profile cannot be used, so colours may be off; save it as sRGB");
        picture
    }))
}

/// Unlike a transform from moxcms, this keeps what is brighter than white. A sample of 1 becomes `peak`.
fn to_light(picture: &DynamicImage, profile: &ColorProfile, peak: f32) -> Option<DynamicImage> {
    let curves = [&profile.red_trc, &profile.green_trc, &profile.blue_trc];
    let [Some(red), Some(green), Some(blue)] = curves.map(|curve| curve.as_ref()?.make_linear_evaluator().ok()) else {
        return None;
    };
    // A curve ends at 1, and is continued as the power that agrees with it halfway.
    let gamma: f32 = -green.evaluate_value(0.5).log2();
    let (curves, matrix): (_, Matrix3f) =
        ([red, green, blue], profile.transform_matrix(&ColorProfile::new_srgb()).to_f32());
    let mut light: Rgba32FImage = picture.to_rgba32f();
    light.par_chunks_exact_mut(4).for_each(|pixel| {
        let linear: [f32; 3] = [0, 1, 2].map(|channel| match pixel[channel] {
            sample @ 1.0.. => peak * sample.powf(gamma),
            sample => peak * curves[channel].evaluate_value(sample.max(0.0)),
        });
        pixel[..3].copy_from_slice(&matrix.mul_vector(Vector3f { v: linear }).v);
    });
    Some(light.into())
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
    let inks = jpeg::inks(file).or_else(|| tiff_tags::inks(file))?;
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
