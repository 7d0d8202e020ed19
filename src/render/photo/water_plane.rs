//! What both kinds of water on a photo share: where it is, the plane that it lies on, and rain on it.

use std::rc::Rc;

use super::backdrop::{self, Photo};
use crate::assets::Mask;
use crate::error::Result;
use crate::gl::{Format, Program, Target, Texture};
use crate::render::context::FrameContext;
use crate::render::core::{Recipe, Slot, Switches, switches};
use crate::render::rain_clock;
use crate::scene::PhotoWater;

switches!(MASK, RAIN);

const MASK_MAP: Slot = Slot::new("photo mask");

pub struct WaterPlane<'a> {
    frame: &'a FrameContext<'a>,
    water: &'a PhotoWater,
    /// The whole photo's size in the picture.
    size: [f32; 2],
    mask: Option<(&'a Mask, Rc<Target>)>,
}

impl<'a> WaterPlane<'a> {
    /// It may draw, so call it before binding a target.
    pub fn new(frame: &'a FrameContext<'a>, photo: &Photo, water: &'a PhotoWater) -> Result<Self> {
        let [.., width, height] = photo.placement.photo;
        let fitted = |mask: &'a Mask| {
            let (size, recipe) = (mask.image.dimensions().into(), Recipe::new(()).with_asset(&mask.image));
            let upload = || Texture::from_pixels(frame.gl, Format::R8, size, &mask.image).map(Rc::new);
            backdrop::shrunk(frame, MASK_MAP, recipe, size, [width, height], upload).map(|map| (mask, map))
        };
        let mask: Option<(&Mask, Rc<Target>)> = frame.assets.mask(frame.scene).map(fitted).transpose()?;
        Ok(Self { frame, water, size: [width, height], mask })
    }

    pub fn switches(&self) -> Switches {
        MASK.when(self.mask.is_some()) | RAIN.when(self.water.rain > 0.0)
    }

    /// Draws the part of the photo that has water, with the bound program.
    pub fn draw(&self, program: &Program) {
        program.set("waterline", self.frame.assets.waterline(self.frame.scene)).set("edge", self.water.edge);
        self.draw_masked(program.set("water_color", self.water.color.0.map(|channel| f32::from(channel) / 255.0)));
    }

    /// The same, for a program that has no use for the waterline.
    pub fn draw_masked(&self, program: &Program) {
        let (FrameContext { scene, assets, world, .. }, water, [width, height]) = (self.frame, self.water, self.size);
        let waterline: f32 = assets.waterline(scene);
        program.set("alpha", water.alpha);
        // A photo that looks down on its water was taken from close by, so its ripples look larger.
        let horizon: f32 = assets.horizon(scene);
        let size: f32 = water.ripples.size * (1.0 - horizon).clamp(1.0, 1.6).powf(1.5);
        program.set("plane", [horizon, width / height, 1.0 / height, size]);
        program.set("rain", water.rain).set("rain_clock", rain_clock::for_rings(world.clock, 1.0));
        let top: f32 = self.mask.as_ref().map_or(waterline, |(mask, map)| {
            program.texture("mask", map.color());
            (mask.first_row - 2.0 / height).max(0.0)
        });
        backdrop::draw_from(self.frame, program, top);
    }
}
