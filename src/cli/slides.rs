//! `mirrorpool slides`: a captioned picture of each step.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use indicatif::ProgressBar;

use super::args::Slides;
use super::console;
use super::headless::HeadlessScene;
use super::render::check_time;
use crate::error::{Error, Result};
use crate::export::{self, Progress};
use crate::signals;

pub fn run(Slides { output, time, drawing }: &Slides) -> Result<()> {
    check_time(*time)?;
    let headless: HeadlessScene =
        HeadlessScene::new(drawing.inputs.resolve(None)?, &drawing.inputs, drawing.inputs.size.into())?;
    let progress: Progress = Progress::default();
    let update = |bar: &ProgressBar| {
        bar.set_length(progress.total.load(Relaxed));
        bar.set_position(progress.done.load(Relaxed));
    };
    let written: Vec<PathBuf> = signals::cancellable(&progress.cancelled, || {
        console::with_bar("Slide {pos}/{len} {wide_bar}", update, || {
            let shaders = drawing.shaders.as_deref();
            export::write_slides(headless.frame(*time), shaders, output, headless.context.gl(), &progress)
        })
    })?;
    if let Some(stale) = export::slides_in(output).into_iter().filter(|file| !written.contains(file)).min() {
        console::say(
            "warning",
            Error::file(&stale, "this and any other slides of an earlier scene are left as they are"),
        );
    }
    Ok(())
}
