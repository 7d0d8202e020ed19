//! What every pass is handed: the scene at its moment, the GPU, and the wrappers that its steps run in.

use std::cell::Cell;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use glow::HasContext;
use image::RgbaImage;

use super::buffers::Buffer;
use super::core::{Alpha, Gpu, SetClipping, Slot, Switches, end_pass, reset, set_enabled, switches};
use super::step::{Drawn, Inspector, Step};
use super::view::{Kind, View, ViewBlock};
use super::world::{Frame, World};
use crate::assets::Assets;
use crate::error::Result;
use crate::gl::{Format, Gl, Layout, Target, Texture};
use crate::scene::Settings;

switches! {
    /// Lets a drifting pattern come round.
    LOOP,
    /// Makes a pass draw its inner values, not its colours, for the inspector.
    pub INSPECT,
}

/// Draws the world, or a part of it, into a view that GL is set up for.
pub type DrawView<'a> = &'a dyn Fn(&View) -> Drawn;

/// It holds nothing that a pass has made: passes return that, and take it as arguments.
pub struct FrameContext<'a> {
    pub gl: &'a Gl,
    pub scene: &'a Settings,
    pub assets: &'a Assets,
    pub size: [u32; 2],
    pub world: World<'a>,
    pub inspector: Inspector<'a>,
    gpu: &'a Gpu,
    uploaded_view: Cell<Option<ViewBlock>>,
}

impl Deref for FrameContext<'_> {
    type Target = Gpu;

    fn deref(&self) -> &Gpu {
        self.gpu
    }
}

impl<'a> FrameContext<'a> {
    pub fn new(gpu: &'a Gpu, frame @ Frame { scene, assets, size, .. }: Frame<'a>, inspector: Inspector<'a>) -> Self {
        Self {
            gl: &gpu.gl,
            scene,
            assets,
            size,
            world: World::new(frame),
            inspector,
            gpu,
            uploaded_view: Cell::new(None),
        }
    }

    /// A step that carries on with the state that the last one left, and leaves its own.
    pub fn step<T>(&self, step: &Step, body: impl FnOnce() -> Drawn<T>) -> Drawn<T> {
        self.inspector.run(self, step, body)
    }

    /// A step that draws into whatever view is set up. Its blending, culling and masks are undone after it.
    pub fn pass<T>(&self, step: &Step, body: impl FnOnce() -> Drawn<T>) -> Drawn<T> {
        self.step(step, body).inspect(|_| end_pass(self.gl))
    }

    /// A step that starts afresh, with every test and all blending off.
    pub fn flat_step<T>(&self, step: &Step, body: impl FnOnce() -> Drawn<T>) -> Drawn<T> {
        reset(self.gl);
        self.step(step, body)
    }

    /// Sets GL up for drawing solid things in a view: its target, depth test, winding, clip plane and stencil mark.
    pub fn enter(&self, view: &View) {
        view.target.iter().for_each(|target| target.resume());
        reset(self.gl);
        unsafe {
            self.gl.enable(glow::DEPTH_TEST);
            self.gl.front_face(view.front_face());
            set_enabled(self.gl, glow::CLIP_DISTANCE0, view.clip_plane.is_some());
            if let Some(mark) = view.stencil {
                self.gl.enable(glow::STENCIL_TEST);
                self.gl.stencil_func(glow::EQUAL, mark, 0xff);
            }
        }
        self.look_through(view);
    }

    /// Gives the shaders a view's matrices and planes, and keeps the drawing to its rectangle.
    pub fn look_through(&self, view: &View) {
        let (block, [left, bottom, right, top]) = (view.block(), view.scissor);
        if self.uploaded_view.replace(Some(block)) != Some(block) {
            self.upload_block("View", &block);
            self.pixel_watch.borrow_mut().iter_mut().for_each(|watch| watch.set_clipping = self.clipping());
        }
        unsafe {
            self.gl.enable(glow::SCISSOR_TEST);
            self.gl.scissor(left, bottom, right - left, top - bottom);
        }
    }

    /// Switches the clip plane of the view that the shaders now have.
    pub fn clipping(&self) -> SetClipping {
        let block: Option<ViewBlock> = self.uploaded_view.get();
        Box::new(move |gpu: &Gpu, is_on: bool| {
            block.iter().for_each(|block| gpu.upload_block("View", &if is_on { *block } else { block.unclipped() }));
        })
    }

    /// The target of one of the buffers that the inspector shows.
    pub fn buffer(&self, buffer: Buffer, layout: Layout) -> Result<Rc<Target>> {
        self.target(Slot::new(buffer.name()), layout).inspect(|target| self.inspector.expose(buffer, target))
    }

    /// Shows the inspector a target that each view has, if this is the camera's own.
    pub fn expose_if_direct(&self, view: &View, buffer: Buffer, target: &Rc<Target>) {
        if view.is_direct() {
            self.inspector.expose(buffer, target);
        }
    }

    /// The formats of a view of the world, with one sample a pixel. A tone map needs light beyond white.
    pub fn view_layout(&self, size: [u32; 2]) -> Layout {
        Layout::flat(if self.scene.is_tone_mapped() { Format::Rgba16F } else { Format::Srgba8 }, size).with_depth()
    }

    /// Samples a pixel in the main view: as many as are asked for and fit in memory.
    pub fn samples(&self) -> u32 {
        const MAX_SAMPLES: u64 = 1 << 27;
        let room: u64 = MAX_SAMPLES / (u64::from(self.size[0]) * u64::from(self.size[1]));
        self.scene.render.samples.min(self.gl.driver().max_samples).min(room.max(1) as u32)
    }

    /// Whether meshes, terrain, textures and shadows get their full detail.
    pub fn is_detailed(&self) -> bool {
        self.scene.is_detailed()
    }

    /// A repeating texture, filtered as finely as the detail asks.
    pub fn tiling(&self, picture: &Arc<RgbaImage>, alpha: Alpha) -> Result<Rc<Texture>> {
        let filter: u32 = if self.is_detailed() { glow::LINEAR_MIPMAP_LINEAR } else { glow::LINEAR_MIPMAP_NEAREST };
        self.mipmapped(picture, alpha, filter)
    }

    /// Whether the camera's view is drawn over nothing. A backdrop is put behind it after the tone map.
    pub fn leaves_sky_out(&self) -> bool {
        self.scene.render.transparent || self.scene.backdrop().is_some() && !self.world.is_underwater
    }

    /// What `border.glsl` takes.
    pub fn border_fade(&self, view: &View) -> f32 {
        if self.scene.render.transparent && view.kind == Kind::Main { 0.1 } else { 0.0 }
    }

    /// Draws only the edges of the triangles that follow, if the scene asks for that.
    pub fn allow_wireframe(&self) {
        if self.scene.render.wireframe {
            unsafe { self.gl.polygon_mode(glow::FRONT_AND_BACK, glow::LINE) };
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
