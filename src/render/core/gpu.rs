//! What lasts from frame to frame: programs, and GL objects that are slow to make.

use std::cell::RefCell;
use std::rc::Rc;

use bytemuck::Pod;

use super::draw::DrawLog;
use super::gpu_cache::{GpuCache, Recipe, Slot};
use super::pixel_tests::PixelWatch;
use super::shaders::{Shader, Shaders};
use super::state::reset;
use super::switches::Switches;
use crate::error::Result;
use crate::gl::{Geometry, Gl, Layout, Program, Target};

pub struct Gpu {
    pub gl: Gl,
    pub cache: GpuCache,
    pub shaders: Shaders,
    /// While there is one, draws are counted in it.
    pub draw_log: RefCell<Option<DrawLog>>,
    /// While there is one, each draw is examined at its pixel.
    pub pixel_watch: RefCell<Option<PixelWatch>>,
    /// For shaders that make their vertices from `gl_VertexID`. A core context needs some array bound.
    pub(super) no_vertices: Geometry,
}

impl Gpu {
    pub fn new(gl: &Gl) -> Result<Self> {
        let no_vertices: Geometry = Geometry::new::<f32>(gl, &[], &[], &[])?;
        let (cache, draw_log, pixel_watch) = Default::default();
        Ok(Self { gl: gl.clone(), cache, shaders: Shaders::new(gl), draw_log, pixel_watch, no_vertices })
    }

    /// Binds a program.
    pub fn program(&self, shader: &'static Shader, switches: impl Into<Switches>) -> Result<Rc<Program>> {
        self.shaders.get(shader, switches.into()).inspect(|program| program.bind())
    }

    /// Fills the uniform block of this name, in every shader that has it.
    pub fn upload_block(&self, name: &str, block: &impl Pod) {
        self.shaders.blocks.upload(name, block);
    }

    /// A target to draw into. What it holds is undefined.
    pub fn target(&self, slot: Slot, layout: Layout) -> Result<Rc<Target>> {
        self.cache.keep(slot, Recipe::new(layout), || Target::new(&self.gl, layout))
    }

    /// A target that is drawn once, and again only when its recipe changes.
    pub fn baked(
        &self,
        slot: Slot,
        layout: Layout,
        recipe: Recipe,
        draw: impl FnOnce(&Rc<Target>) -> Result<()>,
    ) -> Result<Rc<Target>> {
        // Under a type of its own, so that it is never the target that `Self::target` hands out to be drawn over.
        let make = || Target::new(&self.gl, layout).map(Rc::new);
        let target: Rc<Target> =
            Rc::clone(&*self.cache.keep(slot.retyped::<Rc<Target>>(), Recipe::new(layout), make)?);
        self.cache.keep(slot.retyped::<()>(), recipe.with_object(&target), || {
            reset(&self.gl);
            target.bind();
            draw(&target)
        })?;
        Ok(target)
    }
}
