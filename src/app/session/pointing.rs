//! What a drag, the wheel and the brush do to the session.

use nalgebra_glm::Vec2;

use super::brush::{Painting, RADII};
use super::camera;
use super::document::Document;
use super::drag_mode::DragMode;
use super::state::Session;

/// Hours that pass in a drag as long as the picture is high.
const HOURS_PER_HEIGHT: f32 = 8.0;

impl Session {
    pub fn drag_by(&mut self, from: Vec2, to: Vec2) {
        if let Some(grip) = self.grip {
            return self.slide(grip, from, to);
        }
        let (time, by) = (self.time, (to - from) / self.size[1].max(1) as f32);
        match self.drag() {
            Some(DragMode::Lift) => self.lift(from, to),
            Some(DragMode::Camera) => self.orbit(by),
            Some(DragMode::Object) => self.document.edit(|scene| camera::turn_object(scene, by, time)),
            Some(DragMode::Sun) => {
                self.document
                    .edit(|scene| scene.sky.hour = (scene.sky.hour + by.x * HOURS_PER_HEIGHT).rem_euclid(24.0));
            }
            Some(DragMode::Waterline) => {
                let line = self.on_photo(to).map(|point| point.y);
                self.document.edit(|scene| scene.photo.switch_on().water.switch_on().waterline = line);
            }
            Some(DragMode::Rain) => self.document.edit(|scene| {
                let rain = scene.rain.switch_on();
                rain.amount += by.x;
                rain.blur -= by.y;
            }),
            None => {}
        }
    }

    fn orbit(&mut self, mut by: Vec2) {
        let Document { scene, assets, .. } = &self.document;
        let mut trial = scene.camera.clone();
        camera::orbit(&mut trial, by);
        let [x, y, z] = trial.position;
        assets.ground_height(scene, x, z).into_iter().for_each(|ground| camera::keep_above(&mut trial, ground));
        // Pressed against the ground and lifted again and again, the eye would creep outwards.
        if trial.position[1] > y {
            by.y = by.y.max(0.0);
        }
        self.document.edit(|scene| camera::orbit(&mut scene.camera, by));
    }

    pub fn zoom(&mut self, notches: f32) {
        let factor = 1.1_f32.powf(notches);
        if self.is_painting() {
            self.brush.radius = (self.brush.radius * factor).clamp(*RADII.start(), *RADII.end());
        } else if self.document.scene.is_flat() {
            self.document.edit(|scene| scene.rain.on_mut().into_iter().for_each(|rain| rain.size *= factor));
        } else {
            self.document.edit(|scene| camera::zoom(&mut scene.camera, notches));
        }
    }

    pub fn toggle_brush(&mut self) {
        self.brush.is_active = !self.is_painting() && self.document.scene.photo.on().is_some();
        if self.brush.is_active {
            self.document.edit(|scene| _ = scene.photo.switch_on().water.switch_on());
        }
    }

    pub fn begin_stroke(&mut self) {
        let Document { scene, assets, .. } = &self.document;
        if self.brush.painted().is_none() {
            self.history.forget_strokes();
            self.brush.painting = assets.paintable_mask(scene).map(|mask| Painting::new(mask, scene));
        }
        if let Some(painting) = &mut self.brush.painting {
            painting.begin_stroke();
            self.history.record_stroke();
        }
    }

    pub fn paint(&mut self, from: Vec2, to: Vec2) {
        if let (Some(from), Some(to), Some(painting)) =
            (self.on_photo(from), self.on_photo(to), &mut self.brush.painting)
        {
            painting.stroke([from, to], self.brush.radius, self.brush.erases);
        }
    }

    /// A pixel of the window, from 0 to 1 across and down the photo.
    fn on_photo(&self, point: Vec2) -> Option<Vec2> {
        self.photo_area().map(|(corner, size)| (point - corner).component_div(&size))
    }
}
