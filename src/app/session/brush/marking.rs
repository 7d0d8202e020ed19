//! What the brush does to the session.

use nalgebra_glm::Vec2;

use super::painting::Painting;
use super::stroke::{Stroke, Tool};
use crate::app::session::editing::history::Direction;
use crate::app::session::state::Session;
use crate::assets::Backdrop;
use crate::scene::{Photo, WaterSource};

/// In heights of the photo, before it is enlarged.
const SCRIBBLE_RADIUS: f32 = 0.008;

impl Session {
    pub fn is_painting(&self) -> bool {
        self.brush.is_active && self.document.scene.has_photo_water()
    }

    /// The mirror also suits a photo that has no water to find.
    pub fn tool(&self) -> Tool {
        let has_water: bool = self.document.scene.photo_water().is_some_and(|it| it.source == WaterSource::Photo);
        self.brush.chosen_tool.unwrap_or(if has_water { Tool::Scribble } else { Tool::Paint })
    }

    /// In heights of the photo. On the screen it is the same at any zoom.
    pub fn brush_radius(&self) -> f32 {
        (if self.tool() == Tool::Paint { self.brush.radius } else { SCRIBBLE_RADIUS }) / self.brush.view.zoom
    }

    pub(in crate::app::session) fn toggle_brush(&mut self) {
        self.brush.is_active = !self.is_painting() && self.document.scene.photo.on().is_some();
        if self.brush.is_active {
            self.brush.view = Photo::default();
            self.document.edit(|scene| _ = scene.photo.switch_on().water.switch_on());
        }
    }

    pub(in crate::app::session) fn begin_stroke(&mut self, at: Vec2) {
        let stroke: Stroke =
            Stroke { tool: self.tool(), erases: self.brush.erases, radius: self.brush_radius(), points: Vec::new() };
        self.change_painting(|painting, _| painting.begin(stroke));
        self.extend_stroke(at);
    }

    pub(in crate::app::session) fn extend_stroke(&mut self, to: Vec2) {
        if let (Some(point), Some(painting)) = (self.on_photo(to), &mut self.brush.painting) {
            painting.extend(point);
        }
    }

    pub(in crate::app::session) fn end_stroke(&mut self) {
        self.with_painting(Painting::end_stroke);
    }

    /// The first finger of a pinch has already left a dot.
    pub(in crate::app::session) fn take_back_touch(&mut self) {
        if self.brush.painting.as_ref().is_some_and(Painting::is_only_touched) {
            self.travel(Direction::Undo);
        }
    }

    pub(in crate::app::session) fn clear_mask(&mut self) {
        self.change_painting(Painting::clear);
    }

    pub(in crate::app::session) fn with_painting<T>(
        &mut self,
        work: impl FnOnce(&mut Painting, &Backdrop) -> T,
    ) -> Option<T> {
        Some(work(self.brush.painting.as_mut()?, self.document.assets.backdrop(&self.document.scene)?))
    }

    fn change_painting(&mut self, change: impl FnOnce(&mut Painting, &Backdrop)) {
        if self.brush.painted().is_none() {
            self.history.forget_strokes();
            self.brush.painting = Painting::new(&self.document.scene, &self.document.assets);
        }
        if self.with_painting(change).is_some() {
            self.history.record_stroke();
        }
    }
}
