//! Noticing when files change on disk.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use notify::event::{EventKind, ModifyKind};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::scene::paths;

/// A save is several events; the file is read once they have stopped for this long.
const SETTLE: Duration = Duration::from_millis(150);

/// Watches the files' folders, since an editor replaces a file by renaming another over it.
pub struct FileWatcher {
    watcher: RecommendedWatcher,
    asked: Vec<PathBuf>,
    /// Files, and folders in which every file counts.
    targets: BTreeSet<PathBuf>,
    folders: BTreeSet<PathBuf>,
    /// When the last change will have settled.
    pub due: Option<Instant>,
}

impl FileWatcher {
    /// `changed` is called on another thread, with paths to pass to [`Self::notice`].
    pub fn new(changed: impl Fn(Vec<PathBuf>) + Send + 'static) -> notify::Result<Self> {
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            // Our own reads are reported too.
            let is_read = |kind| matches!(kind, EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(_)));
            if let Some(event) = event.ok().filter(|event| !is_read(event.kind)) {
                changed(event.paths);
            }
        })?;
        Ok(Self { watcher, asked: Vec::new(), targets: BTreeSet::new(), folders: BTreeSet::new(), due: None })
    }

    /// Watches just these files and folders from now on.
    pub fn follow(&mut self, asked: Vec<PathBuf>) {
        if asked == self.asked {
            return;
        }
        // A link may be replaced, or the file it leads to.
        let both_names = |path: &PathBuf| [Some(paths::absolute(path)), dunce::canonicalize(path).ok()];
        self.targets = asked.iter().flat_map(both_names).flatten().collect();
        let folder = |target: &PathBuf| if target.is_dir() { target.clone() } else { paths::folder_of(target) };
        let folders: BTreeSet<PathBuf> = self.targets.iter().map(folder).collect();
        // A folder that is missing or unreadable holds nothing to reload.
        for gone in self.folders.difference(&folders) {
            self.watcher.unwatch(gone).ok();
        }
        for new in folders.difference(&self.folders) {
            self.watcher.watch(new, RecursiveMode::NonRecursive).ok();
        }
        (self.asked, self.folders) = (asked, folders);
    }

    pub fn notice(&mut self, changed: &[PathBuf]) {
        let counts = |path: &Path| self.targets.contains(path);
        if changed.iter().any(|path| counts(path) || (path.parent().is_some_and(counts) && !is_scratch(path))) {
            self.due = Some(Instant::now() + SETTLE);
        }
    }

    /// True once for each burst of changes.
    pub fn has_settled(&mut self) -> bool {
        self.due.take_if(|due| *due <= Instant::now()).is_some()
    }
}

/// Editors write such files beside the one that is open, even while it is unsaved.
fn is_scratch(file: &Path) -> bool {
    file.file_name().map(OsStr::to_string_lossy).is_some_and(|name| name.starts_with(['.', '#']) || name.ends_with('~'))
}
