//! What `image` does not tell of a TIFF.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::{ExtraSamples, Tag};

use crate::assets::load::source::open;

fn decoder(file: &Path) -> Option<Decoder<BufReader<File>>> {
    Decoder::new(BufReader::new(open(file).ok()?.0)).ok()
}

/// `image` allows a TIFF's tags a small share of its pixels' size, and silently drops a profile that needs more.
pub fn profile(file: &Path) -> Option<Vec<u8>> {
    decoder(file)?.get_tag_u8_vec(Tag::IccProfile).ok()
}

pub fn inks(file: &Path) -> Option<Vec<u8>> {
    // Its size has been checked against our own limit.
    let mut decoder = decoder(file)?.with_limits(Limits::unlimited());
    match (decoder.colortype().ok()?, decoder.read_image().ok()?) {
        (tiff::ColorType::CMYK(_), DecodingResult::U8(inks)) => Some(inks),
        (tiff::ColorType::CMYK(_), DecodingResult::U16(inks)) => {
            Some(inks.iter().map(|ink| (ink >> 8) as u8).collect())
        }
        _ => None,
    }
}

pub fn is_premultiplied(file: &Path) -> bool {
    let extras: Option<Vec<u16>> = decoder(file).and_then(|mut tags| tags.get_tag_u16_vec(Tag::ExtraSamples).ok());
    extras.is_some_and(|extras| extras.first() == Some(&ExtraSamples::AssociatedAlpha.to_u16()))
}
