//! Writes a snapshot's notes over it: live in the window, or into the picture for a file.

use egui::{Painter, Pos2, Rect, Ui, vec2};
use image::RgbaImage;

use super::layer::{MIN_SCALE, blend_over, rasterise};
use super::{marks, story};
use crate::error::Result;
use crate::gl::Gl;
use crate::render::inspect::{Notes, Snapshot};

/// In a file, a picture is this many points high.
const HEIGHT: f32 = 576.0;

pub fn paint_notes(painter: &Painter, picture: Rect, snapshot: &Snapshot) {
    let unit: f32 = (picture.height() / HEIGHT).clamp(0.9, 1.5);
    match &snapshot.notes {
        Notes::None => {}
        Notes::Marks(marks) => marks::paint(painter, picture, marks, unit),
        Notes::Story(story) => story::paint(painter, picture, story, snapshot.image.dimensions().into(), unit),
    }
}

pub fn with_notes(gl: &Gl, snapshot: &Snapshot) -> Result<RgbaImage> {
    let mut image: RgbaImage = snapshot.image.clone();
    if !matches!(snapshot.notes, Notes::None) {
        let (width, height): (f32, f32) = (image.width() as f32, image.height() as f32);
        let scale: f32 = (width.min(height) / HEIGHT).max(MIN_SCALE);
        let picture: Rect = Rect::from_min_size(Pos2::ZERO, vec2(width, height) / scale);
        let paint = |ui: &mut Ui| paint_notes(ui.painter(), picture, snapshot);
        blend_over(&mut image, &rasterise(gl, snapshot.image.dimensions().into(), scale, paint)?);
    }
    Ok(image)
}
