//! Painting where the water is on a photo.

use std::path::{Path, PathBuf};

use image::{GrayImage, ImageFormat};
use nalgebra_glm::Vec2;

use super::history::Direction;
use crate::error::{Error, Result};
use crate::files;
use crate::scene::{Settings, Source};

pub const RADII: std::ops::RangeInclusive<f32> = 0.003..=0.3;
const MAX_UNDOS: usize = 24;
/// The share of the radius over which a stroke fades out.
const SOFTNESS: f32 = 0.25;

pub struct Brush {
    pub is_active: bool,
    pub erases: bool,
    /// In heights of the photo.
    pub radius: f32,
    pub painting: Option<Painting>,
}

impl Default for Brush {
    fn default() -> Self {
        Self { is_active: false, erases: false, radius: 0.05, painting: None }
    }
}

impl Brush {
    /// The painting, unless every stroke of it has been undone: the scene's own mask or waterline then marks the water.
    pub fn painted(&self) -> Option<&Painting> {
        self.painting.as_ref().filter(|painting| painting.strokes > 0 || painting.file.is_some())
    }

    pub fn unsaved(&self) -> Option<&Painting> {
        self.painted().filter(|painting| painting.unsaved)
    }
}

pub struct Painting {
    pub mask: GrayImage,
    /// The file that it was last saved to.
    pub file: Option<PathBuf>,
    /// Whether the mask has changed since the renderer was given it.
    pub needs_upload: bool,
    unsaved: bool,
    /// How many strokes the mask holds. Only the last [`MAX_UNDOS`] can be undone.
    strokes: usize,
    /// The masks that undoing and redoing go back to.
    undos: Vec<GrayImage>,
    redos: Vec<GrayImage>,
    /// The photo and the mask file that it was painted over.
    ground: Option<(Source, Option<PathBuf>)>,
}

impl Painting {
    pub fn new(mask: GrayImage, scene: &Settings) -> Self {
        let (undos, redos) = Default::default();
        Self { mask, file: None, needs_upload: false, unsaved: false, strokes: 0, undos, redos, ground: ground(scene) }
    }

    /// Whether `scene` has the photo that it was painted over, with that photo's mask or the one saved from here.
    pub fn belongs_to(&self, scene: &Settings) -> bool {
        ground(scene).is_some_and(|(photo, mask)| {
            let is_ours = |old: &Option<PathBuf>| *old == mask || (mask.is_some() && mask == self.file);
            self.ground.as_ref().is_some_and(|(old_photo, old_mask)| *old_photo == photo && is_ours(old_mask))
        })
    }

    /// Begins what one undo takes back.
    pub fn begin_stroke(&mut self) {
        if self.undos.len() == MAX_UNDOS {
            self.undos.remove(0);
        }
        self.undos.push(self.mask.clone());
        self.redos.clear();
        self.strokes += 1;
    }

    pub fn clear(&mut self) {
        self.mask.fill(0);
        (self.needs_upload, self.unsaved) = (true, true);
    }

    /// Undoes or redoes a stroke. False if there is none left.
    pub fn travel(&mut self, direction: Direction) -> bool {
        let (from, to, change): (&mut Vec<GrayImage>, &mut Vec<GrayImage>, isize) = match direction {
            Direction::Undo => (&mut self.undos, &mut self.redos, -1),
            Direction::Redo => (&mut self.redos, &mut self.undos, 1),
        };
        let Some(mask) = from.pop() else { return false };
        to.push(std::mem::replace(&mut self.mask, mask));
        (self.strokes, self.needs_upload, self.unsaved) = (self.strokes.saturating_add_signed(change), true, true);
        true
    }

    /// A line with round ends. Points run from 0 to 1 across and down the photo.
    pub fn stroke(&mut self, ends: [Vec2; 2], radius: f32, erases: bool) {
        let size = Vec2::new(self.mask.width() as f32, self.mask.height() as f32);
        let [from, to] = ends.map(|end| end.component_mul(&size));
        let (along, radius) = (to - from, radius * size.y);
        let (low, high) = (from.inf(&to).add_scalar(-radius), from.sup(&to).add_scalar(radius + 1.0).inf(&size));
        let length_squared = along.norm_squared().max(f32::EPSILON);
        for y in low.y as u32..high.y as u32 {
            for x in low.x as u32..high.x as u32 {
                let (right, down) = (x as f32 + 0.5 - from.x, y as f32 + 0.5 - from.y);
                let share = ((right * along.x + down * along.y) / length_squared).clamp(0.0, 1.0);
                let distance = (right - share * along.x).hypot(down - share * along.y);
                let cover = (255.0 * (radius - distance) / (SOFTNESS * radius)) as u8;
                let value = &mut self.mask[(x, y)].0[0];
                *value = if erases { (*value).min(255 - cover) } else { (*value).max(cover) };
            }
        }
        (self.needs_upload, self.unsaved) = (true, true);
    }

    pub fn save(&mut self, file: &Path) -> Result<()> {
        let mut draft = files::draft(file)?;
        self.mask.write_to(&mut draft, ImageFormat::Png).map_err(|cause| Error::file(file, cause))?;
        files::commit(draft, file)?;
        // The scene names the last file until the new one has loaded.
        if let (Some((_, mask)), Some(last)) = (&mut self.ground, self.file.replace(file.to_owned())) {
            *mask = Some(last);
        }
        self.unsaved = false;
        Ok(())
    }
}

fn ground(scene: &Settings) -> Option<(Source, Option<PathBuf>)> {
    let photo = scene.photo.0.as_ref()?;
    Some((photo.image.clone(), photo.water.0.as_ref()?.mask.clone()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stroke_is_unbroken_and_round_and_can_be_erased_and_undone() {
        let mut painting = Painting::new(GrayImage::new(200, 100), &Settings::default());
        let at = |painting: &Painting, x, y| painting.mask[(x, y)].0[0];
        painting.begin_stroke();
        painting.stroke([Vec2::new(-0.5, 0.5), Vec2::new(0.5, 0.5)], 0.1, false);
        assert!((0..106).all(|x| at(&painting, x, 50) == 255));
        assert_eq!([at(&painting, 50, 56), at(&painting, 50, 61), at(&painting, 108, 58)], [255, 0, 0]);
        let painted = painting.mask.clone();
        painting.begin_stroke();
        painting.stroke([Vec2::new(0.25, 0.5); 2], 0.05, true);
        assert_eq!([at(&painting, 50, 50), at(&painting, 60, 50)], [0, 255]);
        let erased = painting.mask.clone();
        assert!(painting.travel(Direction::Undo) && painting.mask == painted);
        assert!(painting.travel(Direction::Redo) && painting.mask == erased && !painting.travel(Direction::Redo));
    }
}
