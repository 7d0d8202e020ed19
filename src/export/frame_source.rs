//! The drawing half of an export.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver};
use std::{panic, thread};

use image::RgbaImage;

use super::clip::Clip;
use super::job::{Job, Progress};
use super::palette::Histogram;
use crate::error::{Error, Result};
use crate::gl::Gl;
use crate::overlay::{Layer, with_notes};
use crate::render::{Buffer, Frame, Pipeline, Snapshot};

/// A GIF's palette is chosen from this many moments, each drawn with at most this many pixels a side.
const PALETTE_MOMENTS: u32 = 12;
const PALETTE_SIDE: u32 = 400;

pub struct FrameSource<'a> {
    job: &'a Job,
    gl: &'a Gl,
    progress: &'a Progress,
    pipeline: Pipeline,
    /// The overlay, at the size last drawn.
    layer: Option<Layer>,
}

impl<'a> FrameSource<'a> {
    pub fn new(job: &'a Job, gl: &'a Gl, progress: &'a Progress) -> Result<Self> {
        let mut pipeline = Pipeline::new(gl)?;
        if let Some(folder) = &job.shaders {
            pipeline.load_shaders(folder)?;
        }
        Ok(Self { job, gl, progress, pipeline, layer: None })
    }

    fn draw_scene(&mut self, frame: Frame) -> Result<RgbaImage> {
        self.pipeline.draw(frame, self.job.until.as_deref())?;
        // One side of a split view may lack the buffer.
        let shown: Buffer = if self.job.show.is_in(frame.scene) { self.job.show } else { Buffer::Color };
        let snapshot: Snapshot = self.pipeline.snapshot(frame, shown)?;
        if shown == Buffer::Color { Ok(snapshot.image) } else { with_notes(self.gl, &snapshot) }
    }

    pub fn draw(&mut self, time: f64, size: [u32; 2]) -> Result<RgbaImage> {
        let Job { scene, assets, overlay, right_side, .. } = self.job;
        let kept: Option<Layer> = self.layer.take().filter(|layer| layer.size == size);
        let layer: Layer = kept.map_or_else(|| overlay.draw(self.gl, size), Ok)?;
        let frame: Frame = Frame { scene, assets, time, size: layer.picture_size };
        let right = right_side.as_ref().map(|(scene, assets)| self.draw_scene(Frame { scene, assets, ..frame }));
        let picture: RgbaImage = layer.over(self.draw_scene(frame)?, right.transpose()?);
        self.layer = Some(layer);
        self.pipeline.take_shader_error().map_or(Ok(()), Err)?;
        self.gl.check()?;
        self.progress.check(&self.job.output)?;
        Ok(picture)
    }

    pub fn sample_colors(&mut self, clip: Clip) -> Result<Histogram> {
        let shrink = self.job.size[0].max(self.job.size[1]).div_ceil(PALETTE_SIDE);
        let size = self.job.size.map(|side| side.div_ceil(shrink));
        let moments = clip.frames().min(PALETTE_MOMENTS);
        let mut colors = Histogram::default();
        for moment in 0..moments {
            colors.add(&self.draw(clip.time(moment * clip.frames() / moments, &self.job.scene), size)?);
        }
        Ok(colors)
    }

    /// Draws the clip on this thread while `write` encodes it on another.
    pub fn stream(&mut self, clip: Clip, write: impl FnOnce(Frames) -> Result<()> + Send) -> Result<()> {
        let job = self.job;
        // One frame may wait, so memory does not grow with the clip's length.
        let (sender, pictures) = mpsc::sync_channel(1);
        let frames = Frames { clip, size: job.size, remaining: clip.drawn().len() as u32, pictures };
        thread::scope(|scope| {
            let writer = scope.spawn(|| write(frames));
            for index in clip.drawn() {
                let picture = self.draw(clip.time(index, &job.scene), job.size);
                let failed = picture.is_err();
                // Either side's error reaches the caller through the writer.
                if sender.send(picture).is_err() || failed {
                    break;
                }
                self.progress.done.fetch_add(1, Relaxed);
            }
            drop(sender);
            writer.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
        })
    }
}

/// A clip's pictures as they are drawn. A clip that breaks off ends in an error.
pub struct Frames {
    pub clip: Clip,
    pub size: [u32; 2],
    remaining: u32,
    pictures: Receiver<Result<RgbaImage>>,
}

impl Iterator for Frames {
    type Item = Result<RgbaImage>;

    fn next(&mut self) -> Option<Self::Item> {
        self.remaining = self.remaining.checked_sub(1)?;
        Some(self.pictures.recv().unwrap_or_else(|_| Err(Error::new("drawing stopped before the clip's end"))))
    }
}
