//! How large a file will be, from short trials of it. No formula would do: calm water and foam differ tenfold.

use std::path::PathBuf;

use tempfile::TempDir;

use super::{Clip, Format, Job, Progress};
use crate::assets::fitted;
use crate::error::{Error, Result};
use crate::gl::Gl;

/// A larger picture is tried at this size, and taken to cost as much for each pixel.
const TRIAL_BOUNDS: [u32; 2] = [1920; 2];
/// An estimate must stay within this share of a limit, since it may be too low.
const MARGIN: f64 = 0.9;

/// Makes the picture smaller until its file should stay under a number of bytes, and gives the last estimate.
pub fn shrink_to(limit: f64, job: &mut Job, gl: &Gl, progress: &Progress) -> Result<f64> {
    loop {
        let bytes: f64 = estimate_bytes(job, gl, progress)?;
        if bytes <= MARGIN * limit || job.size.contains(&1) {
            return Ok(bytes);
        }
        // A smaller picture has more detail in each pixel, so it is aimed lower still.
        let scale: f64 = (MARGIN * MARGIN * limit / bytes).sqrt();
        job.size = job.size.map(|side| ((f64::from(side) * scale) as u32).max(1));
    }
}

fn estimate_bytes(job: &Job, gl: &Gl, progress: &Progress) -> Result<f64> {
    let format: Format = Format::of(&job.output)?;
    let folder: TempDir = TempDir::new().map_err(|cause| Error::file(&std::env::temp_dir(), cause))?;
    let output: PathBuf = folder.path().join("trial").with_extension(job.output.extension().unwrap_or_default());
    let (clip, size) = (job.clip.map(|clip| format.playable(clip)), fitted(job.size, TRIAL_BOUNDS));
    let pixels = |[width, height]: [u32; 2]| f64::from(width) * f64::from(height);
    let trial = |frames: u32| -> Result<f64> {
        let clip: Option<Clip> = clip.map(|clip| Clip { duration: f64::from(frames) / clip.fps, ..clip });
        super::run(&Job { clip, size, output: output.clone(), ..job.clone() }, gl, progress)?;
        let bytes: u64 = output.metadata().map_err(|cause| Error::file(&output, cause))?.len();
        Ok(bytes as f64 * pixels(job.size) / pixels(size))
    };
    // A clip's first and last frames cost more than the others, so two trials that both have those tell the rate.
    let [short, long]: [u32; 2] = if format == Format::Mp4 { [18, 30] } else { [2, 10] };
    match clip.map_or(1, Clip::frames) {
        frames if frames <= long => trial(frames),
        frames => {
            let (few, more): (f64, f64) = (trial(short)?, trial(long)?);
            Ok(more + (more - few).max(0.0) * f64::from(frames - long) / f64::from(long - short))
        }
    }
}
