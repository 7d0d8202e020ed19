//! The menu's short cuts to a technique or a mistake, and pointing at the outside view and at a pixel.

use nalgebra_glm::Vec2;

use super::camera::ZOOM_PER_NOTCH;
use super::comparison::{Comparison, Pair};
use crate::app::session::state::Session;
use crate::overlay::Caption;
use crate::render::Buffer;
use crate::render::inspect::INSET;
use crate::scene::declare::Choice;
use crate::scene::{Mistake, Shading};

const DEGREES_PER_HEIGHT: f32 = 180.0;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Demonstration {
    SphereMap,
    /// Stopped at this step.
    Water(&'static str),
    /// A soft shore beside a hard one.
    Shores,
    Mistake(Mistake),
}

impl Session {
    /// The preset that must be opened first, if this scene cannot show it.
    pub(in crate::app::session) fn preset_to_show(&self, shown: Demonstration) -> Option<&'static str> {
        let scene = &self.document.scene;
        let (can_show, preset): (bool, &str) = match shown {
            Demonstration::SphereMap => (scene.central_object().is_some(), "mirror"),
            Demonstration::Water(_) => (scene.water.on().is_some(), "shore"),
            Demonstration::Shores => (scene.water.on().is_some() && self.document.origin.name == "shore", "shore"),
            Demonstration::Mistake(mistake) => {
                (mistake.lacks(scene).is_none(), if mistake == Mistake::WaterUnclipped { "shore" } else { "mirror" })
            }
        };
        (!can_show).then_some(preset)
    }

    pub(in crate::app::session) fn demonstrate(&mut self, shown: Demonstration) {
        if let Some(preset) = self.preset_to_show(shown) {
            self.open_plain_preset(preset);
            self.awaited = Some(shown);
            return;
        }
        let was_split: bool = self.is_split_against_right();
        self.leave_inspector();
        match shown {
            Demonstration::SphereMap => {
                self.document.edit(|scene| {
                    scene.central_object_mut().into_iter().for_each(|it| it.shading = Shading::SphereMap)
                });
                (self.inspector.until, self.inspector.buffer) = (Some("sphere-map".into()), None);
            }
            Demonstration::Water(step) => {
                (self.inspector.until, self.inspector.buffer) = (Some(step.into()), Some(Buffer::Color));
            }
            Demonstration::Shores => {
                let soft: String = self.document.scene.get("water.shore").unwrap_or_default();
                self.comparison = Some(Comparison::new(Pair { key: "water.shore".into(), values: [soft, "0".into()] }));
            }
            Demonstration::Mistake(mistake) => {
                self.document.edit(|scene| scene.render.mistake = mistake);
                self.split_against_right(was_split);
            }
        }
    }

    pub fn is_split_against_right(&self) -> bool {
        self.comparison.as_ref().is_some_and(|split| split.pair.key == "render.mistake")
    }

    pub fn split_against_right(&mut self, is_wanted: bool) {
        let mistake: Mistake = self.document.scene.render.mistake;
        let pair: Pair = Pair { key: "render.mistake".into(), values: [mistake.word().into(), "none".into()] };
        self.comparison = (is_wanted && mistake != Mistake::None).then(|| Comparison::new(pair));
    }

    /// For the step, the buffer or the mistake on show.
    pub fn caption(&self) -> Option<Caption> {
        self.inspector.caption().or_else(|| Caption::of_mistake(self.document.scene.render.mistake))
    }

    /// Back to the plain, right picture.
    pub fn leave_inspector(&mut self) {
        (self.inspector.until, self.inspector.buffer, self.comparison) = (None, None, None);
        if self.document.scene.render.mistake != Mistake::None {
            self.document.edit(|scene| scene.render.mistake = Mistake::None);
        }
    }

    /// The place in the real picture that a pixel of the window shows, in shares.
    pub(in crate::app::session) fn on_real_picture(&self, at: Vec2) -> Option<[f32; 2]> {
        let mut share: Vec2 = (at - self.corner).component_div(&Vec2::from(self.size.map(|side| side as f32)));
        if self.inspector.shows() == Some(Buffer::Outside) {
            share = (share - Vec2::new(INSET[0], INSET[1])) / INSET[2];
        }
        (share.min() >= 0.0 && share.max() <= 1.0).then_some(share.into())
    }

    /// Whether the pointer there works on the outside view, and not on the camera.
    pub(in crate::app::session) fn is_on_outside_view(&self, at: Vec2) -> bool {
        self.inspector.shows() == Some(Buffer::Outside) && self.on_real_picture(at).is_none()
    }

    pub(in crate::app::session) fn choose_pixel(&mut self, at: Vec2) {
        let pixel: Option<[f32; 2]> = self.on_real_picture(at);
        self.document.edit(|scene| scene.inspect.pixel = pixel);
    }

    pub(in crate::app::session) fn orbit_outside(&mut self, by: Vec2) {
        let degrees: Vec2 = by * DEGREES_PER_HEIGHT / self.size[1].max(1) as f32;
        self.document.edit(|scene| {
            scene.inspect.turn = (scene.inspect.turn - degrees.x) % 360.0;
            scene.inspect.tilt += degrees.y;
        });
    }

    pub(in crate::app::session) fn zoom_outside(&mut self, notches: f32) {
        self.document.edit(|scene| scene.inspect.zoom /= ZOOM_PER_NOTCH.powf(notches));
    }
}
