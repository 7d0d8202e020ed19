//! Draws frames, and hands them over: to the window, to memory, or to the inspector.

use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use glow::HasContext;
use image::RgbaImage;

use super::buffers::Buffer;
use super::context::FrameContext;
use super::core::{Gpu, Shader, Switches, read_picture, reset};
use super::inspect::{self, Event, Snapshot, Story};
use super::post::{picture, resolve};
use super::step::{Exposed, Inspector, StepRecord, Stop};
use super::world::Frame;
use super::{caption_overrides, frame};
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
    /// The step that it was stopped after.
    until: Option<String>,
    /// The last frame, and whether its alpha counts.
    picture: Option<(Rc<Target>, bool)>,
}

impl Pipeline {
    pub fn new(gl: &Gl) -> Result<Self> {
        Ok(Self { gpu: Gpu::new(gl)?, exposed: Exposed::new(), until: None, picture: None })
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
        self.run(frame, Inspector::stopping_after(until))?;
        self.until = until.map(Into::into);
        Ok(())
    }

    /// Draws a frame slowly, measuring each step.
    pub fn survey(&mut self, frame: Frame) -> Result<Vec<StepRecord>> {
        let mut records: Vec<StepRecord> = self.run(frame, Inspector::measuring())?.0;
        records.iter_mut().for_each(|record| caption_overrides::correct(record, frame.scene));
        Ok(records)
    }

    /// Draws a frame slowly, and tells what each step did to one pixel, which counts from the top left.
    pub fn follow(&mut self, frame: Frame, pixel @ [x, y]: [u32; 2], until: Option<&str>) -> Result<Story> {
        let [width, height] = frame.size;
        if x >= width || y >= height {
            return Err(Error::new(format!("pixel {x},{y} is outside the picture, which is {width}x{height}")));
        }
        let (_, events) = self.run(frame, Inspector::following(pixel, until))?;
        self.until = until.map(Into::into);
        Ok(Story { pixel, events })
    }

    /// The last frame: sRGB with straight alpha, top row first.
    pub fn read(&self) -> RgbaImage {
        self.picture.as_ref().map(|(picture, has_alpha)| read_picture(picture, *has_alpha)).unwrap_or_default()
    }

    /// One of the buffers that drawing `frame` has just left. The picture stays as it is.
    pub fn snapshot(&mut self, frame: Frame, buffer: Buffer) -> Result<Snapshot> {
        let until: Option<String> = self.until.clone();
        match buffer {
            Buffer::Color => Ok(Snapshot::of_colors(self.read())),
            Buffer::Pixel => {
                let pixel: [u32; 2] = inspect::chosen_pixel(frame, until.as_deref());
                let story: Story = self.follow(frame, pixel, until.as_deref())?;
                Ok(Snapshot::of_colors(self.read()).with(inspect::Notes::Story(story)))
            }
            // Before the main view begins there is no picture to set in its corner, so the whole frame's stands in.
            Buffer::Outside if until.is_some() && self.exposed.iter().all(|(known, _)| *known != Buffer::Depth) => {
                self.draw(frame, None)?;
                let snapshot: Snapshot = self.inspect(frame, buffer, until.as_deref(), true)?;
                self.draw(frame, until.as_deref()).map(|()| snapshot)
            }
            _ => self.inspect(frame, buffer, until.as_deref(), false),
        }
    }

    fn inspect(&self, frame: Frame, buffer: Buffer, until: Option<&str>, is_ahead: bool) -> Result<Snapshot> {
        let drawn = inspect::Finished { exposed: &self.exposed, until, is_ahead, picture: &|| self.read() };
        inspect::snapshot(frame, &FrameContext::new(&self.gpu, frame, Inspector::default()), &drawn, buffer)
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

    fn run(&mut self, frame: Frame, inspector: Inspector) -> Result<(Vec<StepRecord>, Vec<Event>)> {
        let gl = &self.gpu.gl;
        check_size(frame.size)?;
        let largest = gl.driver().max_texture_size;
        if frame.size.iter().any(|side| *side > largest) {
            return Err(Error::new(format!("size: this graphics driver draws at most {largest} pixels a side")));
        }
        (self.picture, self.until, self.exposed) = (None, None, Exposed::new());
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
        let events: Vec<Event> = context.inspector.follower.iter().flat_map(|it| it.events.take()).collect();
        Ok((context.inspector.take_records(), events))
    }
}
