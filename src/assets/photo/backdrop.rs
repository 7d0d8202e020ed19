//! A photo, and what can be told from it about its water.

use std::sync::{Arc, OnceLock};

use image::{GrayImage, Luma, RgbaImage};

use super::mask::Mask;
use super::water_finding::{Hints, Region, Seeds, Shore, Sketch, find_water, grow};

pub struct Backdrop {
    pub picture: Arc<RgbaImage>,
    /// The water that the photo itself marks.
    pub water: Option<Mask>,
    sketch: OnceLock<Sketch>,
    shore: OnceLock<Option<Shore>>,
    found: OnceLock<Option<Mask>>,
}

impl Backdrop {
    /// Its transparent pixels are water.
    pub fn new(picture: RgbaImage) -> Self {
        let (width, height) = picture.dimensions();
        let holes = || GrayImage::from_fn(width, height, |x, y| Luma([255 - picture[(x, y)][3]]));
        let water = picture.pixels().any(|pixel| pixel[3] < 128).then(|| Mask::new(Arc::new(holes())));
        Self::with_water(picture, water)
    }

    pub fn with_water(picture: RgbaImage, water: Option<Mask>) -> Self {
        Self {
            picture: Arc::new(picture),
            water,
            sketch: OnceLock::new(),
            shore: OnceLock::new(),
            found: OnceLock::new(),
        }
    }

    pub fn size(&self) -> [u32; 2] {
        self.picture.dimensions().into()
    }

    pub fn shore(&self) -> Option<Shore> {
        *self.shore.get_or_init(|| Shore::find(self.sketch()))
    }

    /// The water, if it can be found with no help and be trusted.
    pub fn found_water(&self) -> Option<&Mask> {
        let find = || find_water(self.sketch(), &self.shore()?);
        self.found.get_or_init(|| Some(Mask::new(self.mask_of(&find()?, self.size()).into()))).as_ref()
    }

    pub fn hints_in(&self, picture: &RgbaImage) -> Hints {
        Hints::read(picture, self.sketch())
    }

    pub fn grow(&self, hints: &Hints) -> Region {
        grow(self.sketch(), &Seeds::scribbled(self.sketch(), hints))
    }

    pub fn mask_of(&self, region: &Region, size: [u32; 2]) -> GrayImage {
        region.mask(self.sketch(), &self.picture, size)
    }

    fn sketch(&self) -> &Sketch {
        self.sketch.get_or_init(|| Sketch::of(&self.picture))
    }
}
