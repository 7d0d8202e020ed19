//! The brush that marks the water on a photo, and the view of the photo while it is in hand.

mod marking;
pub mod painting;
pub mod stroke;

use std::ops::RangeInclusive;

use self::painting::Painting;
use self::stroke::Tool;
use crate::scene::Photo;

pub const RADII: RangeInclusive<f32> = 0.003..=0.3;

pub struct Brush {
    pub is_active: bool,
    /// Until one is chosen, it suits the scene.
    pub chosen_tool: Option<Tool>,
    pub erases: bool,
    /// Of the paint, in heights of the photo before it is enlarged.
    pub radius: f32,
    pub hides_overlay: bool,
    /// Its zoom and focus stand in for the scene's, and are not saved.
    pub view: Photo,
    pub painting: Option<Painting>,
}

impl Default for Brush {
    fn default() -> Self {
        Self {
            is_active: false,
            chosen_tool: None,
            erases: false,
            radius: 0.05,
            hides_overlay: false,
            view: Photo::default(),
            painting: None,
        }
    }
}

impl Brush {
    /// The painting, unless it is blank: the scene's own mask or waterline then marks the water.
    pub fn painted(&self) -> Option<&Painting> {
        self.painting.as_ref().filter(|painting| !painting.is_blank())
    }

    pub fn unsaved(&self) -> Option<&Painting> {
        self.painted().filter(|painting| painting.is_unsaved)
    }
}
