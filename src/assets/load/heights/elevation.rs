//! One-channel TIFFs, whose samples may be signed or floating-point and may have a value for "no data".

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use tiff::ColorType;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;

use super::grid::{Grid, Unit};
use crate::assets::load::source::{MAX_PIXELS, check_pixels, open};
use crate::assets::load::zstandard;
use crate::error::{Error, Result};

fn limits() -> Limits {
    let mut limits = Limits::default();
    limits.decoding_buffer_size = usize::try_from(8 * MAX_PIXELS).unwrap_or(usize::MAX);
    limits.intermediate_buffer_size = limits.decoding_buffer_size;
    limits
}

/// A decoder and its bits a sample, if the file is such a TIFF.
fn decoder(file: &Path) -> Option<(Decoder<BufReader<File>>, u8)> {
    let mut decoder = Decoder::new(BufReader::new(open(file).ok()?.0)).ok()?.with_limits(limits());
    match decoder.colortype().ok()? {
        ColorType::Gray(bits @ (8 | 16 | 32 | 64)) => Some((decoder, bits)),
        _ => None,
    }
}

pub fn is_deep(file: &Path) -> bool {
    decoder(file).is_some_and(|(_, bits)| bits > 8)
}

/// `None` for any other kind of file.
pub fn read(file: &Path) -> Result<Option<Grid>> {
    let Some((mut decoder, _)) = decoder(file) else { return Ok(None) };
    let unreadable =
        |cause| Error::file(file, format_args!("cannot be decoded ({cause}); save it again, uncompressed"));
    let (width, height) = decoder.dimensions().map_err(unreadable)?;
    check_pixels(file, (width, height))?;
    let void = decoder.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(|text| text.trim().parse::<f32>().ok());
    // A GeoTIFF's numbers are metres, which use little of sixteen bits.
    let is_survey = decoder.find_tag(Tag::ModelPixelScaleTag).is_ok_and(|tag| tag.is_some());

    let samples = match zstandard::unpack(file)? {
        Some(plain) => Decoder::new(plain).and_then(|plain| plain.with_limits(limits()).read_image()),
        None => decoder.read_image(),
    };
    let (mut values, unit) = match samples.map_err(unreadable)? {
        DecodingResult::U8(samples) => (floats(samples, f32::from), Unit::ShareOf(255.0)),
        DecodingResult::U16(samples) if is_survey => (floats(samples, f32::from), Unit::Whole),
        DecodingResult::U16(samples) => (floats(samples, f32::from), Unit::ShareOf(65535.0)),
        DecodingResult::U32(samples) => (floats(samples, |sample| sample as f32), Unit::Whole),
        DecodingResult::U64(samples) => (floats(samples, |sample| sample as f32), Unit::Whole),
        DecodingResult::I8(samples) => (floats(samples, f32::from), Unit::Whole),
        DecodingResult::I16(samples) => (floats(samples, f32::from), Unit::Whole),
        DecodingResult::I32(samples) => (floats(samples, |sample| sample as f32), Unit::Whole),
        DecodingResult::I64(samples) => (floats(samples, |sample| sample as f32), Unit::Whole),
        DecodingResult::F16(samples) => (floats(samples, f32::from), Unit::Real),
        DecodingResult::F32(samples) => (samples, Unit::Real),
        DecodingResult::F64(samples) => (floats(samples, |sample| sample as f32), Unit::Real),
    };
    values.iter_mut().filter(|value| Some(**value) == void).for_each(|value| *value = f32::NAN);
    Ok(Some(Grid { width: width as usize, height: height as usize, values, unit }))
}

fn floats<T>(samples: Vec<T>, convert: impl Fn(T) -> f32) -> Vec<f32> {
    samples.into_iter().map(convert).collect()
}
