//! Scribbles from a file, and the mask that they grow into.

use std::path::Path;
use std::sync::Arc;

use super::backdrop::Backdrop;
use super::load;
use super::mask::Mask;
use super::report::Report;
use super::water_finding::Hints;
use crate::error::Result;

pub struct Grown {
    pub hints: Hints,
    pub mask: Mask,
}

impl Grown {
    pub fn load(file: &Path, photo: &Backdrop, photo_file: Option<&Path>, report: &Report) -> Result<Self> {
        let hints: Hints = photo.hints_in(&load::load_over_photo(file, photo_file, report)?);
        if !hints.has(Hints::WATER) {
            report.warn(file, "marks no water, so that is a guess; scribble white on water, and black on the rest");
        }
        let mask: Mask = Mask::new(Arc::new(photo.mask_of(&photo.grow(&hints), photo.size())));
        Ok(Self { hints, mask })
    }
}
