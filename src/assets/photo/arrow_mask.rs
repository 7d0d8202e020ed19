//! The mask that arrows grow into, where nothing else marks the water.

use std::sync::Arc;

use image::RgbaImage;

use super::backdrop::Backdrop;
use super::flow::grid;
use super::mask::Mask;
use super::water_finding::Hints;
use crate::assets::load::fitted;
use crate::scene::{Arrow, PhotoWater};

/// Along the photo's longer side. An arrow is a scribble one cell wide.
const HINT_CELLS: u32 = 200;
/// Each new arrow grows the mask again, so it is kept small enough for the water to follow at once.
const MASK_BOUNDS: [u32; 2] = [2048; 2];

#[derive(Clone)]
pub struct ArrowMask {
    pub mask: Mask,
    /// What it was grown from.
    photo: Arc<RgbaImage>,
    arrows: Vec<Arrow>,
    waterline: Option<f32>,
}

impl ArrowMask {
    pub fn grow(photo: &Backdrop, water: &PhotoWater) -> Self {
        // A few short arrows say less about a lake than its shore does.
        let holds_the_arrows = |found: &&Mask| water.arrows.iter().all(|&[u, v, ..]| found.is_wet(u, v));
        let found: Option<&Mask> =
            water.waterline.map_or_else(|| photo.found_water().filter(holds_the_arrows), |_| None);
        let grown = || {
            let hints: Hints = Hints::along(&water.arrows, water.waterline, grid(photo.size(), HINT_CELLS));
            Mask::new(photo.mask_of(&photo.grow(&hints), fitted(photo.size(), MASK_BOUNDS)).into())
        };
        let mask: Mask = found.cloned().unwrap_or_else(grown);
        Self { mask, photo: photo.picture.clone(), arrows: water.arrows.clone(), waterline: water.waterline }
    }

    pub fn is_for(&self, photo: &Backdrop, water: &PhotoWater) -> bool {
        Arc::ptr_eq(&self.photo, &photo.picture) && self.arrows == water.arrows && self.waterline == water.waterline
    }
}
