//! How a picture states what its numbers mean.

use std::io::BufReader;
use std::path::Path;

use exif::{In, Tag, Value};
use image::ImageDecoder;
use moxcms::{
    Chromaticity, CicpColorPrimaries, CicpProfile, ColorPrimaries, ColorProfile, MatrixCoefficients,
    TransferCharacteristics, curve_from_gamma,
};
use png::{CodingIndependentCodePoints, Info, ScaledFloat};

use super::{heif, openexr, tiff_tags};
use crate::assets::load::source::open;

/// White, red, green and blue.
type Chromaticities = [[f32; 2]; 4];

const SRGB: Chromaticities = [[0.3127, 0.329], [0.64, 0.33], [0.3, 0.6], [0.15, 0.06]];
/// The white of paper in an HDR picture, in cd/m², by ITU-R BT.2408.
const PAPER_WHITE: f32 = 203.0;

pub enum ColorSpace {
    /// Also what a picture that states nothing is taken for.
    Srgb,
    Profile(ColorProfile),
    /// Its largest sample is `peak` times as bright as white.
    Hdr {
        profile: ColorProfile,
        peak: f32,
    },
    Unusable,
}

/// Of several statements the first counts, in the order that the PNG specification gives.
pub fn stated(decoder: &mut dyn ImageDecoder, file: &Path) -> ColorSpace {
    let png = open(file).ok().and_then(|(source, _)| png::Decoder::new(BufReader::new(source)).read_info().ok());
    let png: Option<&Info> = png.as_ref().map(png::Reader::info);
    png.and_then(|info| from_code_points(info.coding_independent_code_points?))
        .or_else(|| from_heif(heif::code_points(file)?))
        .or_else(|| decoder.icc_profile().ok().flatten().or_else(|| tiff_tags::profile(file)).map(from_icc))
        .or_else(|| from_png_chunks(png?))
        .or_else(|| from_exif(decoder.exif_metadata().ok()??))
        .or_else(|| from_chromaticities(openexr::chromaticities(file)?, Some(1.0)))
        .unwrap_or(ColorSpace::Srgb)
}

fn from_icc(bytes: Vec<u8>) -> ColorSpace {
    ColorProfile::new_from_slice(&bytes).map_or(ColorSpace::Unusable, ColorSpace::Profile)
}

fn from_code_points(points: CodingIndependentCodePoints) -> Option<ColorSpace> {
    let transfer: TransferCharacteristics = points.transfer_function.try_into().ok()?;
    let profile: ColorProfile = ColorProfile::new_from_cicp(CicpProfile {
        color_primaries: CicpColorPrimaries::try_from(points.color_primaries).ok()?,
        transfer_characteristics: transfer,
        matrix_coefficients: MatrixCoefficients::Identity,
        full_range: true,
    });
    // Code points that it does not know leave the profile without curves.
    profile.red_trc.as_ref()?;
    Some(match transfer {
        _ if !points.is_video_full_range_image => ColorSpace::Unusable,
        TransferCharacteristics::Smpte2084 => ColorSpace::Hdr { profile, peak: 10000.0 / PAPER_WHITE },
        TransferCharacteristics::Hlg => ColorSpace::Hdr { profile, peak: 1000.0 / PAPER_WHITE },
        _ => ColorSpace::Profile(profile),
    })
}

fn from_heif((primaries, transfer): (u8, u8)) -> Option<ColorSpace> {
    const SRGB_CURVE: u8 = 13;
    // Viewers take an unstated curve, and those of video, for sRGB's.
    let transfer_function: u8 = if [1, 2, 6, 14, 15].contains(&transfer) { SRGB_CURVE } else { transfer };
    let color_primaries: u8 = if primaries == 2 { 1 } else { primaries };
    let points = CodingIndependentCodePoints {
        color_primaries,
        transfer_function,
        matrix_coefficients: 0,
        is_video_full_range_image: true,
    };
    ((color_primaries, transfer_function) != (1, SRGB_CURVE)).then(|| from_code_points(points))?
}

fn from_png_chunks(info: &Info) -> Option<ColorSpace> {
    if info.srgb.is_some() {
        return Some(ColorSpace::Srgb);
    }
    let pair = |(x, y): (ScaledFloat, ScaledFloat)| [x.into_value(), y.into_value()];
    let corners: Chromaticities = info.chrm_chunk.map_or(SRGB, |at| [at.white, at.red, at.green, at.blue].map(pair));
    // Writers put 2.2 for sRGB's curve.
    let gamma: Option<f32> = info.gama_chunk.map(|inverse| 1.0 / inverse.into_value());
    from_chromaticities(corners, gamma.filter(|gamma| (0.1..10.0).contains(gamma) && (gamma - 2.2).abs() > 0.03))
}

/// Without a gamma, the curve is sRGB's.
fn from_chromaticities(corners: Chromaticities, gamma: Option<f32>) -> Option<ColorSpace> {
    if gamma.is_none() && are_srgb(corners) {
        return None;
    }
    let [white, red, green, blue] = corners.map(|[x, y]| Chromaticity::new(x, y));
    let mut profile: ColorProfile = ColorProfile::new_srgb();
    profile.update_rgb_colorimetry(white.to_xyyb(), ColorPrimaries { red, green, blue });
    if let Some(gamma) = gamma {
        [profile.red_trc, profile.green_trc, profile.blue_trc] = [gamma; 3].map(|gamma| Some(curve_from_gamma(gamma)));
    }
    let spans_colors: bool = profile.colorant_matrix().determinant().is_some_and(f64::is_normal);
    Some(if spans_colors { ColorSpace::Profile(profile) } else { ColorSpace::Unusable })
}

fn are_srgb(corners: Chromaticities) -> bool {
    corners.as_flattened().iter().zip(SRGB.as_flattened()).all(|(a, b)| (a - b).abs() < 0.002)
}

/// A camera set to Adobe RGB embeds no profile. It marks the space as uncalibrated and the file as `R03` or, outside
/// the standard, gives the space as 2.
fn from_exif(bytes: Vec<u8>) -> Option<ColorSpace> {
    let tags = exif::Reader::new().continue_on_error(true).read_raw(bytes);
    let tags: exif::Exif = tags.or_else(|damage| damage.distill_partial_result(drop)).ok()?;
    let value = |tag: Tag| Some(&tags.get_field(tag, In::PRIMARY)?.value);
    let is_r03: bool = matches!(value(Tag::InteroperabilityIndex), Some(Value::Ascii(words)) if words.iter().any(|word| word == b"R03"));
    let space: Option<u32> = value(Tag::ColorSpace).and_then(|space| space.get_uint(0));
    (space == Some(2) || is_r03 && space != Some(1)).then(|| ColorSpace::Profile(ColorProfile::new_adobe_rgb()))
}
