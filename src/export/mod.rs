//! Stills and clips. Whatever goes wrong, no half file is left and no existing one is harmed.

mod apng;
mod clip;
mod format;
mod frame_source;
mod gif;
mod palette;
mod sequence;
mod slides;
mod still;
mod video;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

pub use clip::Clip;
pub use format::Format;
pub use sequence::{is_numbered, stale_frame};
pub use slides::{slides_in, write_slides};
pub use still::save_still;

use crate::assets::Assets;
use crate::error::{Error, Result};
use crate::files::behind_links;
use crate::gl::Gl;
use crate::overlay::Overlay;
use crate::render::{self, Buffer};
use crate::scene::Settings;
use frame_source::{FrameSource, Frames};

/// What to draw, and where to put it. The output's extension picks the format.
pub struct Job {
    pub scene: Settings,
    pub assets: Assets,
    pub size: [u32; 2],
    /// The moment of a still.
    pub time: f64,
    pub clip: Option<Clip>,
    pub output: PathBuf,
    pub shaders: Option<PathBuf>,
    pub until: Option<String>,
    pub show: Buffer,
    pub overlay: Overlay,
    /// What a split view has on the right of its divider.
    pub right_side: Option<(Settings, Assets)>,
}

/// Counted in frames, and shared with whoever watches the export.
#[derive(Default)]
pub struct Progress {
    pub done: AtomicU64,
    pub total: AtomicU64,
    /// Shared on its own, so that a signal handler can set it.
    pub cancelled: Arc<AtomicBool>,
}

impl Progress {
    fn check(&self, output: &Path) -> Result<()> {
        if self.cancelled.load(Relaxed) { Err(Error::file(output, "cancelled; nothing was written")) } else { Ok(()) }
    }
}

/// Draws and writes `job`, blocking until it is done or cancelled.
pub fn run(job: &Job, gl: &Gl, progress: &Progress) -> Result<()> {
    // Ctrl-C also reaches ffmpeg, whose complaint would be beside the point.
    draw_and_write(job, gl, progress).map_err(|error| progress.check(&job.output).err().unwrap_or(error))
}

fn draw_and_write(job: &Job, gl: &Gl, progress: &Progress) -> Result<()> {
    render::check_size(job.size)?;
    let format = Format::check(&job.output, &job.scene, job.clip)?;
    let clip = job.clip.map(|clip| format.playable(clip));
    keep_inputs(job, clip.filter(|_| format.is_still()))?;
    progress.total.store(clip.map_or(1, Clip::frames).into(), Relaxed);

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
        Format::Mp4 | Format::WebM => source.stream(clip, |frames| video::write(frames, format, transparent, output)),
        Format::Gif => {
            let colors = source.sample_colors(clip)?;
            source.stream(clip, |frames| gif::write(frames, colors.into_palette(), output))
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
