//! What every pass is handed: the frame, the GL state that steps start from, and ways to draw.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use glow::HasContext;

use super::shaders::{Features, Shader, Shaders};
use super::state::{self, reset};
use super::step::{Drawn, Inspector, Step};
use super::store::{Recipe, Slot, Store};
use super::view::{View, ViewBlock};
use super::world::{Frame, World};
use crate::assets::Assets;
use crate::error::Result;
use crate::gl::{Format, Geometry, Gl, Layout, Program, Target, UniformBuffer};
use crate::scene::Settings;

pub const ALL_BUFFERS: u32 = glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT;

/// Draws all that a view holds but its mirrors. Passes that need a view of their own are given one.
pub type DrawView = fn(&Painter, &View) -> Drawn;

/// What lasts from frame to frame.
pub struct Resources {
    pub gl: Gl,
    pub store: Store,
    pub shaders: Shaders,
    pub view_block: UniformBuffer,
    pub light_block: UniformBuffer,
    pub daylight_block: UniformBuffer,
    pub shadow_block: UniformBuffer,
    /// For shaders that make their vertices from `gl_VertexID`. A core context needs some array bound.
    pub no_vertices: Geometry,
}

impl Resources {
    pub fn new(gl: &Gl) -> Result<Self> {
        Ok(Self {
            gl: gl.clone(),
            store: Store::default(),
            shaders: Shaders::default(),
            view_block: UniformBuffer::new(gl, 0)?,
            light_block: UniformBuffer::new(gl, 1)?,
            daylight_block: UniformBuffer::new(gl, 2)?,
            shadow_block: UniformBuffer::new(gl, 3)?,
            no_vertices: Geometry::new::<f32>(gl, &[], &[], &[])?,
        })
    }
}

pub struct Painter<'a> {
    pub gl: &'a Gl,
    pub scene: &'a Settings,
    pub assets: &'a Assets,
    pub size: [u32; 2],
    pub world: World<'a>,
    pub store: &'a Store,
    pub resources: &'a Resources,
    pub inspector: Inspector<'a>,
    /// The picture so far, whose bytes are display values; none while the main view is being drawn.
    pub picture: RefCell<Option<Rc<Target>>>,
    uploaded_view: Cell<Option<ViewBlock>>,
}

impl<'a> Painter<'a> {
    pub fn new(resources: &'a Resources, frame: Frame<'a>, inspector: Inspector<'a>) -> Self {
        let (Frame { scene, assets, size, .. }, Resources { gl, store, .. }) = (frame, resources);
        let (picture, uploaded_view) = Default::default();
        Self { gl, scene, assets, size, world: World::new(frame), store, resources, inspector, picture, uploaded_view }
    }

    /// A step in the world. It starts from the state that [`Self::enter`] sets.
    pub fn step<T>(&self, step: &Step, view: &View, body: impl FnOnce() -> Drawn<T>) -> Drawn<T> {
        self.enter(view);
        self.then(step, body)
    }

    /// A step on a flat picture. It starts with every test and all blending off.
    pub fn flat_step<T>(&self, step: &Step, body: impl FnOnce() -> Drawn<T>) -> Drawn<T> {
        reset(self.gl);
        self.then(step, body)
    }

    /// A step that carries on with the state that the last one left.
    pub fn then<T>(&self, step: &Step, body: impl FnOnce() -> Drawn<T>) -> Drawn<T> {
        self.inspector.run(self.gl, step, body)
    }

    /// Sets the state for drawing solid things in a view.
    pub fn enter(&self, view: &View) {
        state::enter(self.gl, view);
        self.look_through(view);
    }

    /// Gives the shaders a view's matrices and planes.
    pub fn look_through(&self, view: &View) {
        let block = view.block();
        if self.uploaded_view.replace(Some(block)) != Some(block) {
            self.resources.view_block.upload(&block);
        }
    }

    /// Blends what follows over what is there. Every shader premultiplies its alpha.
    pub fn blend_over(&self) {
        unsafe { self.gl.enable(glow::BLEND) };
    }

    /// Draws only the edges of the triangles that follow, if the scene asks for that.
    pub fn allow_wireframe(&self) {
        if self.scene.render.wireframe {
            unsafe { self.gl.polygon_mode(glow::FRONT_AND_BACK, glow::LINE) };
        }
    }

    /// Binds a program.
    pub fn program(&self, shader: &'static Shader, features: Features) -> Result<Rc<Program>> {
        self.resources.shaders.get(self.gl, shader, features).inspect(|program| program.bind())
    }

    /// Samples a pixel in the main view: as many as are asked for and fit in memory.
    pub fn samples(&self) -> u32 {
        const MAX_SAMPLES: u64 = 1 << 27;
        let room = MAX_SAMPLES / (u64::from(self.size[0]) * u64::from(self.size[1]));
        self.scene.render.samples.min(self.gl.driver().max_samples).min(room.max(1) as u32)
    }

    /// With anti-aliasing come the other refinements of a pixel or so: finer meshes, and blended mip levels.
    pub fn is_smooth(&self) -> bool {
        self.scene.render.samples > 1
    }

    /// The feature that lets a drifting pattern come round, if the scene loops.
    pub fn looping(&self) -> Features {
        Features::LOOP.when(self.world.clock.period().is_some())
    }

    /// A pattern that slides at `rate` repeats a second, as `drift.glsl` takes it.
    pub fn drift(&self, rate: f32) -> [f32; 3] {
        let drift = self.world.clock.drift(f64::from(rate));
        [drift.offsets[0], drift.offsets[1], drift.blend]
    }

    pub fn target(&self, slot: Slot, layout: Layout) -> Result<Rc<Target>> {
        self.store.keep(slot, Recipe::new(layout), || Target::new(self.gl, layout))
    }

    /// A target of display values that is as large as the picture.
    pub fn sheet(&self, slot: Slot) -> Result<Rc<Target>> {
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
        self.store.keep(slot, recipe.with(layout), || {
            let target = Target::new(self.gl, layout)?;
            reset(self.gl);
            target.bind();
            draw(&target).map(|()| target)
        })
    }

    /// Sets every pixel of the bound target's colour, depth and stencil.
    pub fn clear(&self, [red, green, blue, alpha]: [f32; 4]) {
        unsafe {
            self.gl.clear_color(red, green, blue, alpha);
            self.gl.clear(ALL_BUFFERS);
        }
    }

    /// Leaves the colours, for a target whose sky is there already or will cover them.
    pub fn clear_depth_and_stencil(&self) {
        unsafe { self.gl.clear(glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT) };
    }

    /// Draws the one triangle of `screen.vert` or `sky.vert`.
    pub fn fill(&self) {
        self.draw_vertices(glow::TRIANGLES, 3);
    }

    /// Draws vertices that the shader makes from their numbers.
    pub fn draw_vertices(&self, mode: u32, count: u32) {
        self.inspector.count_draw(self.gl, if mode == glow::TRIANGLES { count / 3 } else { count - 2 });
        self.resources.no_vertices.bind();
        unsafe { self.gl.draw_arrays(mode, 0, count as i32) };
    }

    pub fn draw_triangles(&self, geometry: &Geometry, indices: Range<u32>) {
        self.inspector.count_draw(self.gl, indices.len() as u32 / 3);
        geometry.bind();
        unsafe {
            self.gl.draw_elements(glow::TRIANGLES, indices.len() as i32, glow::UNSIGNED_INT, 4 * indices.start as i32)
        };
    }

    /// A copy of the main view as it stands, with one sample a pixel: their mean in linear light.
    pub fn copy_scene(&self, slot: Slot, buffers: u32) -> Result<Rc<Target>> {
        // OpenGL 3.3 resolves samples only into the very same formats.
        let copy = self.target(slot, Layout::flat(Format::Srgba8, self.size).with_depth())?;
        if let Some(scene) = self.store.current::<Target>(Slot::Scene) {
            copy.bind();
            scene.blit(buffers);
            scene.bind();
        }
        Ok(copy)
    }

    /// The picture so far, and the sheet that an effect draws the next one into, bound.
    pub fn next_picture(&self) -> Result<[Rc<Target>; 2]> {
        let first = self.sheet(Slot::Picture)?;
        let last = self.picture.take().unwrap_or_else(|| first.clone());
        let next = if Rc::ptr_eq(&last, &first) { self.sheet(Slot::SparePicture)? } else { first };
        self.picture.replace(Some(next.clone()));
        next.bind();
        Ok([last, next])
    }
}
