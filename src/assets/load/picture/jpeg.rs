//! What `image` does not tell of a JPEG.

use std::path::Path;

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::assets::load::foreign;

fn contents(file: &Path) -> Option<Vec<u8>> {
    foreign::head(file).starts_with(b"\xff\xd8\xff").then(|| std::fs::read(file).ok())?
}

/// The decoder fills a missing end with grey and says nothing.
pub fn is_cut_short(file: &Path) -> bool {
    contents(file).is_some_and(|bytes| find_end(&bytes).is_none())
}

/// Segments are stepped over, since a thumbnail inside one has an end of its own.
fn find_end(bytes: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += memchr::memchr(0xff, bytes.get(at..)?)? + 1;
        match *bytes.get(at..)? {
            [0xd9, ..] => return Some(at),
            [0x00 | 0x01 | 0xd0..=0xd8 | 0xff, ..] => {}
            [_, high, low, ..] => at += 1 + usize::from(u16::from_be_bytes([high, low])),
            _ => return None,
        }
    }
}

/// Cyan, magenta, yellow and black for each pixel, from the decoder that `image` uses. `image` itself mixes them
/// into RGB before a profile can say what the inks look like.
pub fn inks(file: &Path) -> Option<Vec<u8>> {
    let options = DecoderOptions::default().set_max_width(usize::MAX).set_max_height(usize::MAX);
    let options = options.jpeg_set_out_colorspace(ColorSpace::CMYK);
    let mut inks = JpegDecoder::new_with_options(ZCursor::new(contents(file)?), options).decode().ok()?;
    // Adobe's convention, which all writers follow, stores full ink as 0.
    inks.iter_mut().for_each(|ink| *ink = 255 - *ink);
    Some(inks)
}
