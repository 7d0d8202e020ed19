//! Draws frames, and hands them over: to the window, to memory, or to the inspector.

use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use glow::HasContext;
use image::RgbaImage;

use super::buffers::Buffer;
use super::context::FrameContext;
use super::core::{Gpu, Shader, Switches, read_picture, reset};
use super::frame;
use super::inspect::{self, Snapshot};
use super::post::{picture, resolve};
use super::step::{Exposed, Inspector, StepRecord, Stop};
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
    gpu: Gpu,
    /// The last frame's buffers.
    exposed: Exposed,
    /// The last frame, and whether its alpha counts.
    picture: Option<(Rc<Target>, bool)>,
}

impl Pipeline {
    pub fn new(gl: &Gl) -> Result<Self> {
        Ok(Self { gpu: Gpu::new(gl)?, exposed: Exposed::new(), picture: None })
    }

    /// Uses the shaders in a folder from now on, in place of the embedded ones of the same names.
    pub fn load_shaders(&mut self, folder: &Path) -> Result<()> {
        self.gpu.shaders.load(folder)?;
        self.gpu.cache.forget_drawings();
        Ok(())
    }

    /// Why one of those shaders did not compile. Its last good version was drawn with.
    pub fn take_shader_error(&mut self) -> Option<Error> {
        self.gpu.shaders.take_error()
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
            _ => inspect::snapshot(&FrameContext::new(&self.gpu, frame, Inspector::default()), &self.exposed, buffer),
        }
    }

    /// Stretches the last frame over the window, and shows these columns of it.
    pub fn present(&self, window: [u32; 2], columns: Range<u32>) {
        let (gpu, gl) = (&self.gpu, &self.gpu.gl);
        let Some((last, has_alpha)) = &self.picture else { return };
        // Drivers differ on whether a blit to the window decodes an sRGB target.
        let Ok(picture) = picture::as_display_values(gpu, last.clone()) else { return };
        reset(gl);
        unsafe {
            gl.disable(glow::FRAMEBUFFER_SRGB);
            gl.bind_framebuffer(glow::FRAMEBUFFER, None);
            gl.viewport(0, 0, window[0] as i32, window[1] as i32);
            gl.enable(glow::SCISSOR_TEST);
            gl.scissor(columns.start as i32, 0, columns.len() as i32, window[1] as i32);
            if let Some(Ok(program)) = has_alpha.then(|| gpu.program(&CHECKERS, Switches::none())) {
                program.texture("picture", picture.color());
                gpu.fill();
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
        self.gpu.shaders.variants()
    }

    fn run(&mut self, frame: Frame, inspector: Inspector) -> Result<Vec<StepRecord>> {
        let gl = &self.gpu.gl;
        check_size(frame.size)?;
        let largest = gl.driver().max_texture_size;
        if frame.size.iter().any(|side| *side > largest) {
            return Err(Error::new(format!("size: this graphics driver draws at most {largest} pixels a side")));
        }
        (self.picture, self.exposed) = (None, Exposed::new());
        self.gpu.cache.begin_frame();
        let context: FrameContext = FrameContext::new(&self.gpu, frame, inspector);
        let outcome = frame::draw(&context);
        reset(gl);
        let picture: Rc<Target> = match outcome {
            Ok(picture) => picture,
            Err(Stop::Reached) => resolve::picture_so_far(&context)?,
            Err(Stop::Failed(error)) => return Err(error),
        };
        self.picture = Some((picture, frame.scene.render.transparent));
        self.exposed = context.inspector.exposed.take();
        Ok(context.inspector.take_records())
    }
}
