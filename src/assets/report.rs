//! What a loader has to say while it works.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Filled by loaders, and readable from another thread meanwhile.
#[derive(Debug, Default)]
pub struct Report(Mutex<Contents>);

#[derive(Debug, Default)]
struct Contents {
    warnings: Vec<String>,
    progress: Option<(PathBuf, f32)>,
}

impl Report {
    /// Says what was lost or guessed in `file`. The same warning is kept once.
    pub fn warn(&self, file: &Path, message: impl std::fmt::Display) {
        let warning = format!("{}: {message}", file.display());
        let warnings = &mut self.lock().warnings;
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }

    /// `share` of `file` has been read, from 0 to 1.
    pub fn advance(&self, file: &Path, share: f32) {
        self.lock().progress = Some((file.to_owned(), share));
    }

    pub fn progress(&self) -> Option<(PathBuf, f32)> {
        self.lock().progress.clone()
    }

    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.lock().warnings)
    }

    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
