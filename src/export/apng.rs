//! A clip as an animated PNG: lossless, and with alpha.

use std::io::BufWriter;
use std::path::Path;

use super::frame_source::Frames;
use super::still;
use crate::error::{Error, Result};
use crate::files;

const FOR_EVER: u32 = 0;

pub(super) fn write(frames: Frames, transparent: bool, file: &Path) -> Result<()> {
    let fail = |cause: png::EncodingError| Error::file(file, cause);
    let mut draft = files::draft(file)?;
    let mut encoder = still::png_encoder(BufWriter::new(draft.as_file_mut()), frames.size, transparent);
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    encoder.set_animated(frames.clip.frames(), FOR_EVER).map_err(fail)?;
    // The delay is a fraction of two 16-bit numbers.
    let numerator = (f64::from(u16::MAX) / frames.clip.fps).min(1000.0).floor();
    encoder.set_frame_delay(numerator as u16, (numerator * frames.clip.fps).round() as u16).map_err(fail)?;
    let mut writer = encoder.write_header().map_err(fail)?;
    for picture in frames {
        writer.write_image_data(&still::samples(&picture?, transparent)).map_err(fail)?;
    }
    writer.finish().map_err(fail)?;
    files::commit(draft, file)
}
