//! The size of the file that the export dialog describes, worked out while the dialog is open.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::thread::{self, JoinHandle};

use super::options::ExportOptions;
use crate::app::session::dialog::Dialog;
use crate::app::session::state::Session;
use crate::export::{self, Job, Progress};
use crate::gl::Headless;
use crate::signals;

#[derive(Clone, Copy)]
pub struct Estimate {
    /// Smaller than the options' own, if that would pass their limit.
    pub size: [u32; 2],
    pub bytes: f64,
}

/// Dropping it cancels it and waits: some drivers crash if two threads draw without a window at once.
pub struct Trial {
    options: ExportOptions,
    progress: Arc<Progress>,
    estimate: Arc<OnceLock<Estimate>>,
    thread: Option<JoinHandle<()>>,
}

impl Trial {
    /// A fault leaves no estimate. The export itself reports it.
    fn start(options: ExportOptions, job: Option<Job>) -> Self {
        let (progress, estimate): (Arc<Progress>, Arc<OnceLock<Estimate>>) = Default::default();
        let (watched, result, limit) = (progress.clone(), estimate.clone(), options.byte_limit());
        let work = move |mut job: Job| {
            let shrink =
                || export::shrink_to(limit.unwrap_or(f64::INFINITY), &mut job, Headless::new()?.gl(), &watched);
            if let Ok(bytes) = signals::cancellable(&watched.cancelled, shrink) {
                result.get_or_init(|| Estimate { size: job.size, bytes });
            }
        };
        Self { options, progress, estimate, thread: job.map(|job| thread::spawn(move || work(job))) }
    }

    pub fn is_running(&self) -> bool {
        self.thread.is_some()
    }

    fn cancel(&self) {
        self.progress.cancelled.store(true, Relaxed);
    }
}

impl Drop for Trial {
    fn drop(&mut self) {
        self.cancel();
        self.thread.take().map(JoinHandle::join);
    }
}

impl Session {
    /// For the dialog as it stands.
    pub fn estimate(&self) -> Option<Estimate> {
        self.estimate_for(&self.dialog_options()?)
    }

    pub(super) fn estimate_for(&self, options: &ExportOptions) -> Option<Estimate> {
        self.trial.as_ref().filter(|trial| trial.options == unnamed(options))?.estimate.get().copied()
    }

    /// Keeps the trial in step with the dialog, and never waits for it.
    pub(in crate::app::session) fn follow_export_dialog(&mut self) {
        let wanted: Option<ExportOptions> = self.dialog_options();
        if let Some(trial) = &mut self.trial {
            trial.thread.take_if(|thread| thread.is_finished());
            if wanted.as_ref() != Some(&trial.options) {
                trial.cancel();
            }
        }
        if self.trial.as_ref().is_none_or(|trial| trial.progress.cancelled.load(Relaxed) && !trial.is_running()) {
            self.trial = wanted.map(|options| Trial::start(options.clone(), self.job(&options).ok()));
        }
    }

    fn dialog_options(&self) -> Option<ExportOptions> {
        if let Some(Dialog::Export(_, options)) = &self.dialog { Some(unnamed(options)) } else { None }
    }
}

/// Typing a name starts no new trial, unless it changes the format.
fn unnamed(options: &ExportOptions) -> ExportOptions {
    let file: PathBuf = PathBuf::from("trial").with_extension(options.file.extension().unwrap_or_default());
    ExportOptions { file, ..options.clone() }
}
