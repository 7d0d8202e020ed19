//! An export that runs while the window goes on.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, JoinHandle};

use crate::app::session::notices::{Notices, Topic};
use crate::error::{Error, Result};
use crate::export::Progress;
use crate::gl::{Gl, Headless};
use crate::signals;

/// An export under way, with a GL context of its own.
pub struct ExportTask {
    pub file: PathBuf,
    progress: Arc<Progress>,
    thread: JoinHandle<Result<()>>,
}

impl ExportTask {
    pub fn start(file: PathBuf, write: impl FnOnce(&Gl, &Progress) -> Result<()> + Send + 'static) -> Self {
        let progress: Arc<Progress> = Arc::default();
        let shared: Arc<Progress> = progress.clone();
        let thread: JoinHandle<Result<()>> =
            thread::spawn(move || signals::cancellable(&shared.cancelled, || write(Headless::new()?.gl(), &shared)));
        Self { file, progress, thread }
    }

    pub fn share_done(&self) -> f32 {
        self.progress.done.load(Relaxed) as f32 / self.progress.total.load(Relaxed).max(1) as f32
    }

    pub fn cancel(&self) {
        self.progress.cancelled.store(true, Relaxed);
    }

    pub fn is_done(&self) -> bool {
        self.thread.is_finished()
    }

    /// Waits for the end, and says how it went.
    pub fn finish(self, notices: &mut Notices) {
        match self.thread.join().unwrap_or_else(|_| Err(Error::file(&self.file, "the export stopped unexpectedly"))) {
            Ok(()) => notices.saved(&self.file),
            Err(_) if self.progress.cancelled.load(Relaxed) => notices.note("Export cancelled"),
            Err(error) => notices.error(Topic::Writing, error),
        }
    }
}
