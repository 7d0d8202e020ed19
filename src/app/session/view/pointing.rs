//! What a drag and the wheel do to the session.

use nalgebra_glm::Vec2;

use super::camera;
use super::drag_mode::DragMode;
use crate::app::session::brush::RADII;
use crate::app::session::brush::stroke::Tool;
use crate::app::session::document::Document;
use crate::app::session::state::Session;
use crate::scene::{Photo, Settings};

/// Hours that pass in a drag as long as the picture is high.
const HOURS_PER_HEIGHT: f32 = 8.0;
const GROWTH_PER_NOTCH: f32 = 1.1;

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
            Some(DragMode::Flow) => self.drag_arrow(to - from),
            Some(DragMode::Waterline) => {
                let line = self.on_photo(to).map(|point| point.y);
                self.document.edit(|scene| scene.photo.switch_on().water.switch_on().waterline = line);
            }
            Some(DragMode::Rain) => self.document.edit(|scene| {
                let rain = scene.rain.switch_on();
                rain.amount += by.x;
                rain.blur -= by.y;
            }),
            Some(DragMode::Crop) => self.move_photo(to - from),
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

    pub fn pan(&mut self, by: Vec2) {
        let (time, height): (f64, f32) = (self.time, self.size[1].max(1) as f32);
        match self.is_painting() || self.document.scene.is_flat() {
            true => self.move_photo(by),
            false => self.document.edit(|scene| camera::pan(scene, by / height, time)),
        }
    }

    /// The wheel sizes the paint or the rain, where a drag works on those.
    pub fn turn_wheel(&mut self, notches: f32) {
        let (scene, factor): (&Settings, f32) = (&self.document.scene, GROWTH_PER_NOTCH.powf(notches));
        match self.is_painting() {
            true if self.tool() == Tool::Paint => {
                self.brush.radius = (self.brush.radius * factor).clamp(*RADII.start(), *RADII.end());
            }
            false if scene.is_flat() && scene.rain.on().is_some() && self.drag() != Some(DragMode::Crop) => {
                self.document.edit(|scene| scene.rain.switch_on().size *= factor);
            }
            _ => self.zoom(notches),
        }
    }

    pub fn zoom(&mut self, notches: f32) {
        match self.is_painting() || self.document.scene.is_flat() {
            true => self.enlarge_photo(camera::ZOOM_PER_NOTCH.powf(-notches)),
            false => self.document.edit(|scene| camera::zoom(&mut scene.camera, notches)),
        }
    }

    pub fn reset_view(&mut self) {
        let (home, photo) =
            (self.document.home.clone(), self.document.origin.scene.photo.0.clone().unwrap_or_default());
        if self.is_painting() {
            self.brush.view = Photo::default();
        } else {
            self.document.edit(|scene| {
                scene.camera = crate::scene::Camera { path: scene.camera.path.clone(), ..home.clone() };
                scene.photo.on_mut().into_iter().for_each(|it| (it.zoom, it.focus) = (photo.zoom, photo.focus));
            });
        }
    }
}
