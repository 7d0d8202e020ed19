//! Draws frames, and hands them over: to the window, to memory, or to the inspector.

use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use glow::HasContext;
use image::RgbaImage;

use super::buffers::Buffer;
use super::core::{Inspector, Painter, Resources, Shader, StepRecord, Stop, Switches, read_picture, reset};
use super::frame;
use super::inspect::{self, Snapshot};
use super::post::resolve;
use super::world::Frame;
use crate::error::{Error, Result};
use crate::gl::{Gl, Target};

static CHECKERS: Shader = Shader("screen.vert", "checkers.frag");

pub const MAX_SIDE: u32 = 16384;
pub const MAX_PIXELS: u64 = 8192 * 8192;

pub fn check_size([width, height]: [u32; 2]) -> Result<()> {
    let is_within = width.max(height) <= MAX_SIDE && (1..=MAX_PIXELS).contains(&(u64::from(width) * u64::from(height)));
    is_within.then_some(()).ok_or_else(|| {
        Error::new(format!(
            "size: {width}x{height} is past the limit; each side is from 1 to {MAX_SIDE}, and the whole at most 8192x8192"
        ))
    })
}

pub struct Pipeline {
    resources: Resources,
    /// The last frame, and whether its alpha counts.
    picture: Option<(Rc<Target>, bool)>,
}

impl Pipeline {
    pub fn new(gl: &Gl) -> Result<Self> {
        Ok(Self { resources: Resources::new(gl)?, picture: None })
    }

    /// Uses the shaders in a folder from now on, in place of the embedded ones of the same names.
    pub fn load_shaders(&mut self, folder: &Path) -> Result<()> {
        self.resources.shaders.load(folder)?;
        self.resources.cache.forget_drawings();
        Ok(())
    }

    /// Why one of those shaders did not compile. Its last good version was drawn with.
    pub fn take_shader_error(&mut self) -> Option<Error> {
        self.resources.shaders.take_error()
    }

    /// Draws a frame, or its steps up to and including `until`.
    pub fn draw(&mut self, frame: Frame, until: Option<&str>) -> Result<()> {
        self.run(frame, Inspector::stopping_after(until)).map(drop)
    }

    /// Draws a frame slowly, measuring each step.
    pub fn survey(&mut self, frame: Frame) -> Result<Vec<StepRecord>> {
        self.run(frame, Inspector::measuring())
    }

    /// The last frame: sRGB with straight alpha, top row first.
    pub fn read(&self) -> RgbaImage {
        self.picture.as_ref().map(|(picture, has_alpha)| read_picture(picture, *has_alpha)).unwrap_or_default()
    }

    /// One of the buffers that drawing `frame` has just left. The picture stays as it is.
    pub fn snapshot(&mut self, frame: Frame, buffer: Buffer) -> Result<Snapshot> {
        match buffer {
            Buffer::Color => Ok(Snapshot::of_colors(self.read())),
            _ => inspect::snapshot(&Painter::new(&self.resources, frame, Inspector::default()), buffer),
        }
    }

    /// Stretches the last frame over the window, and shows these columns of it.
    pub fn present(&self, window: [u32; 2], columns: Range<u32>) {
        let Resources { gl, shaders, no_vertices, .. } = &self.resources;
        let Some((picture, has_alpha)) = &self.picture else { return };
        reset(gl);
        unsafe {
            gl.disable(glow::FRAMEBUFFER_SRGB);
            gl.bind_framebuffer(glow::FRAMEBUFFER, None);
            gl.viewport(0, 0, window[0] as i32, window[1] as i32);
            gl.enable(glow::SCISSOR_TEST);
            gl.scissor(columns.start as i32, 0, columns.len() as i32, window[1] as i32);
            if let Some(Ok(program)) = has_alpha.then(|| shaders.get(&CHECKERS, Switches::none())) {
                program.bind();
                program.texture("picture", picture.color());
                no_vertices.bind();
                gl.draw_arrays(glow::TRIANGLES, 0, 3);
            } else {
                picture.stretch(window, glow::COLOR_BUFFER_BIT);
            }
            gl.disable(glow::SCISSOR_TEST);
            gl.active_texture(glow::TEXTURE0);
        }
    }

    /// The vertex and fragment source of each shader variant used so far.
    #[cfg(test)]
    pub fn shader_variants(&self) -> Vec<[String; 2]> {
        self.resources.shaders.variants()
    }

    fn run(&mut self, frame: Frame, inspector: Inspector) -> Result<Vec<StepRecord>> {
        let gl = &self.resources.gl;
        check_size(frame.size)?;
        let largest = gl.driver().max_texture_size;
        if frame.size.iter().any(|side| *side > largest) {
            return Err(Error::new(format!("size: this graphics driver draws at most {largest} pixels a side")));
        }
        self.picture = None;
        self.resources.cache.begin_frame();
        let painter = Painter::new(&self.resources, frame, inspector);
        let outcome = frame::draw(&painter);
        reset(gl);
        if let Err(Stop::Failed(error)) = outcome {
            return Err(error);
        }
        if painter.picture.borrow().is_none() {
            resolve::make_picture(&painter)?;
        }
        // The main view's sRGB bytes are display values already, and using them saves a pass. But a card's
        // blit to the window may decode them, and their alpha is premultiplied in linear light.
        if !gl.driver().software || frame.scene.render.transparent || painter.picture.borrow().is_none() {
            painter.ldr_picture()?;
        }
        self.picture = painter.picture.take().map(|picture| (picture, frame.scene.render.transparent));
        Ok(painter.inspector.take_records())
    }
}
