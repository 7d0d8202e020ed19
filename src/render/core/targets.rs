//! What is drawn into: the main view, the flat picture that follows it, and the passes' own targets.

use std::rc::Rc;

use super::gpu_cache::{Recipe, Slot};
use super::painter::Painter;
use super::shaders::Shader;
use super::state::reset;
use super::switches::{Switches, switches};
use crate::error::Result;
use crate::gl::{Format, Layout, Target};
use crate::scene::ToneMap;

static DISPLAY: Shader = Shader("screen.vert", "display.frag");

switches!(MULTISAMPLED, FOUR_SAMPLES);

/// The main view, with all its samples.
pub const SCENE: Slot = Slot::new("scene");
/// The same with one sample a pixel.
pub const RESOLVED: Slot = Slot::new("resolved");
pub const PICTURE: Slot = Slot::new("picture");
const SPARE_PICTURE: Slot = Slot::new("spare picture");

impl Painter<'_> {
    pub fn target(&self, slot: Slot, layout: Layout) -> Result<Rc<Target>> {
        self.cache.keep(slot, Recipe::new(layout), || Target::new(self.gl, layout))
    }

    /// A target of display values that is as large as the picture.
    pub fn ldr_target(&self, slot: Slot) -> Result<Rc<Target>> {
        self.target(slot, Layout::flat(Format::Rgba8, self.size))
    }

    /// A target that is drawn once, and again only when its recipe changes.
    pub fn baked(
        &self,
        slot: Slot,
        layout: Layout,
        recipe: Recipe,
        draw: impl FnOnce(&Target) -> Result<()>,
    ) -> Result<Rc<Target>> {
        self.cache.keep(slot, recipe.with(layout), || {
            let target: Target = Target::new(self.gl, layout)?;
            reset(self.gl);
            target.bind();
            draw(&target).map(|()| target)
        })
    }

    /// Samples a pixel in the main view: as many as are asked for and fit in memory.
    pub fn samples(&self) -> u32 {
        const MAX_SAMPLES: u64 = 1 << 27;
        let room: u64 = MAX_SAMPLES / (u64::from(self.size[0]) * u64::from(self.size[1]));
        self.scene.render.samples.min(self.gl.driver().max_samples).min(room.max(1) as u32)
    }

    /// The main view's formats, with one sample a pixel. OpenGL 3.3 resolves samples only into the very same.
    pub fn scene_layout(&self) -> Layout {
        let format: Format = if self.scene.render.tone_map == ToneMap::None { Format::Srgba8 } else { Format::Rgba16F };
        Layout::flat(format, self.size).with_depth()
    }

    /// A copy of the main view as it stands, with one sample a pixel.
    pub fn copy_scene(&self, slot: Slot, buffers: u32) -> Result<Rc<Target>> {
        let copy: Rc<Target> = self.target(slot, self.scene_layout())?;
        if let Some(scene) = self.cache.current(SCENE) {
            copy.bind();
            scene.blit(buffers);
            scene.bind();
        }
        Ok(copy)
    }

    /// The picture so far, in a target that shaders and blits read as display values. Call it before
    /// setting any state: the main view is an sRGB target, and the first call draws it into a plain one.
    pub fn ldr_picture(&self) -> Result<Rc<Target>> {
        let last: Option<Rc<Target>> = self.picture.borrow().clone();
        if let Some(last) = last.clone().filter(|last| last.layout.color == Some(Format::Rgba8)) {
            return Ok(last);
        }
        let picture: Rc<Target> = self.ldr_target(PICTURE)?;
        reset(self.gl);
        picture.bind();
        match last {
            Some(last) => self.average_samples(&DISPLAY, &last)?,
            None => self.clear([0.0; 4]),
        }
        self.picture.replace(Some(picture.clone()));
        Ok(picture)
    }

    /// Fills the bound target from `view`, with a shader that reads each of a pixel's samples.
    pub fn average_samples(&self, shader: &'static Shader, view: &Target) -> Result<()> {
        let switches: Switches = MULTISAMPLED.when(view.samples > 1) | FOUR_SAMPLES.when(view.samples == 4);
        self.program(shader, switches)?.texture("picture", view.color()).set("samples", view.samples);
        self.fill();
        Ok(())
    }

    /// The picture so far, and the target that an effect draws the next one into, bound.
    pub fn next_picture(&self) -> Result<[Rc<Target>; 2]> {
        let (last, first) = (self.ldr_picture()?, self.ldr_target(PICTURE)?);
        let next: Rc<Target> = if Rc::ptr_eq(&last, &first) { self.ldr_target(SPARE_PICTURE)? } else { first };
        self.picture.replace(Some(next.clone()));
        next.bind();
        Ok([last, next])
    }
}
