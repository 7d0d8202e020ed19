//! Scribbles from a file, and the mask that they grow into.

use std::path::Path;
use std::sync::Arc;

use super::backdrop::Backdrop;
use super::mask::Mask;
use super::water_finding::Hints;
use crate::assets::load;
use crate::assets::report::Report;
use crate::error::Result;

pub struct Grown {
    pub hints: Hints,
    pub mask: Mask,
}

impl Grown {
    pub fn load(file: &Path, photo: &Backdrop, photo_file: Option<&Path>, report: &Report) -> Result<Self> {
        let hints: Hints = photo.hints_in(&load::load_hints(file, photo_file, photo.size(), report)?);
        if !hints.has(Hints::WATER) {
            report.warn(file, "marks no water, so that is a guess; scribble white on water, and black on the rest");
        }
        // Scribbles that were flattened onto white or black.
        let marks: &[u8] = hints.0.as_raw();
        if 20 * marks.iter().filter(|mark| **mark == Hints::UNKNOWN).count() < marks.len() {
            let remedy: &str = "scribble on a transparent or grey layer, or give it with --mask";
            report.warn(file, format_args!("is nearly all white or black, which leaves nothing to grow; {remedy}"));
        }
        let mask: Mask = Mask::new(Arc::new(photo.mask_of(&photo.grow(&hints), photo.size())));
        Ok(Self { hints, mask })
    }
}
