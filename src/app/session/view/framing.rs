//! Which part of a photo is on show: the scene's crop, or the brush's own zoom.

use nalgebra_glm::Vec2;

use super::drag_mode::DragMode;
use crate::app::session::state::Session;
use crate::render::Buffer;
use crate::render::Placement;
use crate::scene::walk::keep_in_range;
use crate::scene::{Crop, Fit, Photo, Settings, WaterSource};

impl Session {
    /// The scene as the window draws it. The brush needs all of the photo, with no effect over it.
    pub fn shown_scene(&self) -> Settings {
        let mut scene: Settings = self.document.scene.clone();
        if self.leaves_path {
            scene.camera.path.clear();
        }
        if let Some(photo) = scene.photo.on_mut().filter(|_| self.is_painting()) {
            (photo.fit, photo.crop) = (Fit::Contain, Crop::None);
            (photo.zoom, photo.focus) = (self.brush.view.zoom, self.brush.view.focus);
            // Ripples would move the very edges that the mask is being fitted to.
            if !self.brush.hides_overlay && photo.water.on().is_some_and(|it| it.source == WaterSource::Photo) {
                photo.water.switch_off();
            }
            scene.rain.switch_off();
            scene.blur.switch_off();
            scene.edges.switch_off();
        }
        if self.inspector.shows() == Some(Buffer::Outside) {
            scene.inspect.pixel = self.on_real_picture(self.pointer).or(scene.inspect.pixel);
        }
        scene
    }

    /// The whole photo's top left corner and size in the window.
    pub fn photo_area(&self) -> Option<(Vec2, Vec2)> {
        let [left, top, width, height] = self.placement()?.photo;
        Some((self.corner + Vec2::new(left, top), Vec2::new(width, height)))
    }

    /// A pixel of the window, from 0 to 1 across and down the photo.
    pub(in crate::app::session) fn on_photo(&self, point: Vec2) -> Option<Vec2> {
        self.photo_area().map(|(corner, size)| (point - corner).component_div(&size))
    }

    pub(in crate::app::session) fn move_photo(&mut self, by: Vec2) {
        let Some(placement) = self.placement() else { return };
        let focus: [f32; 2] = placement.focus_after(self.document.assets.focus(&self.shown_scene()), by.into());
        self.frame(|photo| photo.focus = Some(focus));
    }

    /// What is under the pointer stays there.
    pub(in crate::app::session) fn enlarge_photo(&mut self, factor: f32) {
        let Some(spot) = self.on_photo(self.pointer) else { return };
        // A focus that lies past what can be shown would make the zoom drift.
        self.move_photo(Vec2::zeros());
        self.frame(|photo| photo.zoom *= factor);
        if let Some((corner, size)) = self.photo_area() {
            self.move_photo(self.pointer - corner - spot.component_mul(&size));
        }
    }

    /// Takes a shape, or else the next one, and lets a drag move it.
    pub(in crate::app::session) fn crop(&mut self, crop: Option<Crop>) {
        let Some(photo) = self.document.scene.photo.on() else { return };
        let crop: Crop = crop.unwrap_or(Crop::ALL[(photo.crop as usize + 1) % Crop::ALL.len()]);
        (self.brush.is_active, self.chosen_drag) = (false, crop.shape().map(|_| DragMode::Crop));
        self.frame(|photo| photo.crop = crop);
    }

    fn placement(&self) -> Option<Placement> {
        Placement::of(&self.shown_scene(), &self.document.assets, self.size)
    }

    fn frame(&mut self, change: impl Fn(&mut Photo)) {
        if self.is_painting() {
            change(&mut self.brush.view);
            keep_in_range(&mut self.brush.view);
        } else {
            self.document.edit(|scene| scene.photo.on_mut().into_iter().for_each(&change));
        }
    }
}
