//! What every pass is handed: the frame, and the wrappers that its steps run in.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use bytemuck::Pod;
use glow::HasContext;

use super::gpu_cache::GpuCache;
use super::shaders::{Shader, Shaders};
use super::state;
use super::step::{Drawn, Inspector, Step};
use super::switches::{Switches, switches};
use crate::assets::Assets;
use crate::error::Result;
use crate::gl::{Geometry, Gl, Program, Target};
use crate::render::view::{View, ViewBlock};
use crate::render::world::{Frame, World};
use crate::scene::{Detail, Settings};

switches! {
    /// Lets a drifting pattern come round.
    LOOP,
}

/// Draws the world, or a part of it, into the view that GL is set up for.
pub type DrawView = fn(&Painter, &View) -> Drawn;

/// What lasts from frame to frame.
pub struct Resources {
    pub gl: Gl,
    pub cache: GpuCache,
    pub shaders: Shaders,
    /// For shaders that make their vertices from `gl_VertexID`. A core context needs some array bound.
    pub no_vertices: Geometry,
}

impl Resources {
    pub fn new(gl: &Gl) -> Result<Self> {
        let no_vertices: Geometry = Geometry::new::<f32>(gl, &[], &[], &[])?;
        Ok(Self { gl: gl.clone(), cache: GpuCache::default(), shaders: Shaders::new(gl), no_vertices })
    }
}

pub struct Painter<'a> {
    pub gl: &'a Gl,
    pub scene: &'a Settings,
    pub assets: &'a Assets,
    pub size: [u32; 2],
    pub world: World<'a>,
    pub cache: &'a GpuCache,
    pub resources: &'a Resources,
    pub inspector: Inspector<'a>,
    /// The picture so far, whose bytes are display values; none while the main view is being drawn.
    pub picture: RefCell<Option<Rc<Target>>>,
    uploaded_view: Cell<Option<ViewBlock>>,
}

impl<'a> Painter<'a> {
    pub fn new(resources: &'a Resources, frame: Frame<'a>, inspector: Inspector<'a>) -> Self {
        let (Frame { scene, assets, size, .. }, Resources { gl, cache, .. }) = (frame, resources);
        let (picture, uploaded_view) = Default::default();
        Self { gl, scene, assets, size, world: World::new(frame), cache, resources, inspector, picture, uploaded_view }
    }

    /// A step that carries on with the state that the last one left, and leaves its own.
    pub fn step<T>(&self, step: &Step, body: impl FnOnce() -> Drawn<T>) -> Drawn<T> {
        self.inspector.run(self.gl, step, body)
    }

    /// A step that draws into whatever view is set up. Its blending, culling and masks are undone after it.
    pub fn pass<T>(&self, step: &Step, body: impl FnOnce() -> Drawn<T>) -> Drawn<T> {
        self.step(step, body).inspect(|_| state::end_pass(self.gl))
    }

    /// A step that starts afresh, with every test and all blending off.
    pub fn flat_step<T>(&self, step: &Step, body: impl FnOnce() -> Drawn<T>) -> Drawn<T> {
        state::reset(self.gl);
        self.step(step, body)
    }

    /// Sets GL up for drawing solid things in a view.
    pub fn enter(&self, view: &View) {
        state::enter(self.gl, view);
        self.look_through(view);
    }

    /// Gives the shaders a view's matrices and planes, and keeps the drawing to its rectangle.
    pub fn look_through(&self, view: &View) {
        let (block, [left, bottom, right, top]) = (view.block(), view.scissor);
        if self.uploaded_view.replace(Some(block)) != Some(block) {
            self.upload_block("View", &block);
        }
        unsafe {
            self.gl.enable(glow::SCISSOR_TEST);
            self.gl.scissor(left, bottom, right - left, top - bottom);
        }
    }

    /// Fills the uniform block of this name, in every shader that has it.
    pub fn upload_block(&self, name: &str, block: &impl Pod) {
        self.resources.shaders.blocks.upload(name, block);
    }

    /// Binds a program.
    pub fn program(&self, shader: &'static Shader, switches: impl Into<Switches>) -> Result<Rc<Program>> {
        self.resources.shaders.get(shader, switches.into()).inspect(|program| program.bind())
    }

    /// Whether meshes, terrain, textures and shadows get their full detail.
    pub fn is_detailed(&self) -> bool {
        match self.scene.render.detail {
            Detail::Auto => self.scene.render.samples > 1,
            detail => detail == Detail::Full,
        }
    }

    /// The switch that `drift.glsl` needs, if the scene loops.
    pub fn looping(&self) -> Switches {
        LOOP.when(self.world.clock.period().is_some())
    }

    /// A pattern that slides at `rate` repeats a second, as `drift.glsl` takes it.
    pub fn drift(&self, rate: f32) -> [f32; 3] {
        let drift = self.world.clock.drift(f64::from(rate));
        [drift.offsets[0], drift.offsets[1], drift.blend]
    }
}
