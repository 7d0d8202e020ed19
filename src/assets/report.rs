//! What a loader has to say while it works.

use std::collections::HashSet;
use std::panic::Location;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// More warnings of one kind than this are only counted.
const MAX_ALIKE: usize = 3;

/// Filled by loaders, and readable from another thread meanwhile.
#[derive(Debug, Default)]
pub struct Report(Mutex<Contents>);

#[derive(Debug, Default)]
struct Contents {
    seen: HashSet<String>,
    /// Grouped by the line of code that gave them.
    kinds: Vec<(&'static Location<'static>, Vec<String>)>,
    progress: Option<(PathBuf, f32)>,
    withheld: Vec<Withheld>,
}

/// A folder with files that a model names, but may not read.
#[derive(Debug, Clone, PartialEq)]
pub struct Withheld {
    pub model: PathBuf,
    pub folder: PathBuf,
}

impl Report {
    /// Says what was lost or guessed in `file`. The same warning is kept once.
    #[track_caller]
    pub fn warn(&self, file: &Path, message: impl std::fmt::Display) {
        let (warning, origin): (String, &Location) = (format!("{}: {message}", file.display()), Location::caller());
        let mut contents: MutexGuard<Contents> = self.lock();
        if contents.seen.insert(warning.clone()) {
            match contents.kinds.iter_mut().find(|(known, _)| *known == origin) {
                Some((_, alike)) => alike.push(warning),
                None => contents.kinds.push((origin, vec![warning])),
            }
        }
    }

    /// Changes the warnings so far.
    pub fn reword(&self, change: impl Fn(String) -> String) {
        let mut contents: MutexGuard<Contents> = self.lock();
        contents.kinds.iter_mut().flat_map(|(_, alike)| alike).for_each(|it| *it = change(std::mem::take(it)));
    }

    pub fn withhold(&self, withheld: Withheld) {
        self.lock().withheld.push(withheld);
    }

    pub fn take_withheld(&self) -> Vec<Withheld> {
        std::mem::take(&mut self.lock().withheld)
    }

    /// `share` of `file` has been read, from 0 to 1.
    pub fn advance(&self, file: &Path, share: f32) {
        self.lock().progress = Some((file.to_owned(), share));
    }

    pub fn progress(&self) -> Option<(PathBuf, f32)> {
        self.lock().progress.clone()
    }

    pub fn take_warnings(&self) -> Vec<String> {
        let mut contents: MutexGuard<Contents> = self.lock();
        contents.seen.clear();
        let shorten = |(_, mut alike): (&Location, Vec<String>)| {
            if let more @ 1.. = alike.len().saturating_sub(MAX_ALIKE) {
                alike.truncate(MAX_ALIKE);
                alike[MAX_ALIKE - 1] += &format!(" (and {more} more like this)");
            }
            alike
        };
        contents.kinds.drain(..).flat_map(shorten).collect()
    }

    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
