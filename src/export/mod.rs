//! Stills and clips. Whatever goes wrong, no half file is left and no existing one is harmed.

mod apng;
mod check;
mod clip;
mod encoder;
mod estimate;
mod ffmpeg;
mod format;
mod frame_source;
mod gif;
mod h264_level;
mod job;
mod palette;
mod sequence;
mod slides;
mod still;
mod video;

use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

pub use clip::Clip;
pub use estimate::shrink_to;
pub use format::Format;
pub use job::{Job, Progress};
pub use sequence::{is_numbered, stale_frame};
pub use slides::{slides_in, write_slides};
pub use still::save_still;

use crate::error::{Error, Result};
use crate::files::behind_links;
use crate::gl::Gl;
use crate::render;
use frame_source::FrameSource;

/// Draws and writes `job`, blocking until it is done or cancelled.
pub fn run(job: &Job, gl: &Gl, progress: &Progress) -> Result<()> {
    // Ctrl-C also reaches ffmpeg, whose complaint would be beside the point.
    draw_and_write(job, gl, progress).map_err(|error| progress.check(&job.output).err().unwrap_or(error))
}

fn draw_and_write(job: &Job, gl: &Gl, progress: &Progress) -> Result<()> {
    render::check_size(job.size)?;
    let format = Format::check_request(&job.output, &job.scene, job.clip)?;
    let clip = job.clip.map(|clip| format.playable(clip));
    keep_inputs(job, clip.filter(|_| format.is_still()))?;
    progress.total.store(clip.map_or(1, |clip| clip.drawn().len() as u64), Relaxed);

    let mut source = FrameSource::new(job, gl, progress)?;
    let (output, transparent) = (&job.output, job.scene.render.transparent);
    let Some(clip) = clip else {
        still::save(&source.draw(job.time, job.size)?, format, transparent, output)?;
        progress.done.store(1, Relaxed);
        return Ok(());
    };
    match format {
        Format::Png | Format::Jpeg => {
            source.stream(clip, |frames| sequence::write(frames, format, transparent, output))
        }
        Format::Apng => source.stream(clip, |frames| apng::write(frames, transparent, output)),
        Format::Mp4 | Format::WebM | Format::Mov => {
            source.stream(clip, |frames| video::write(frames, format, job, progress))
        }
        Format::Gif => {
            let colors = source.sample_colors(clip)?;
            source.stream(clip, |frames| gif::write(frames, colors.into_palette(), transparent, output))
        }
    }
}

/// Refuses to write over a file that the scene reads.
fn keep_inputs(job: &Job, sequence: Option<Clip>) -> Result<()> {
    let is_written = |input: &Path| match sequence {
        Some(clip) => sequence::holds(&job.output, clip.frames(), input),
        None => behind_links(&job.output) == input,
    };
    match job.assets.files().iter().find(|input| is_written(&behind_links(input))) {
        Some(input) => Err(Error::file(input, "the scene reads this file; choose another name for the result")),
        None => Ok(()),
    }
}
