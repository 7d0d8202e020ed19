//! Noticing when files change on disk.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use notify::event::{EventKind, ModifyKind};
use notify::{ErrorKind, Event, RecursiveMode, Watcher};

use crate::scene::paths;

/// A save is several events; the file is read once they have stopped for this long.
const SETTLE: Duration = Duration::from_millis(150);

/// What the system has told the watcher's thread.
#[derive(Debug, PartialEq)]
pub enum Changed {
    Paths(Vec<PathBuf>),
    /// Events were lost, so any file may have.
    Unknown,
}

/// Watches the files' folders, since an editor replaces a file by renaming another over it. In place of a folder
/// that is missing it watches the nearest one above, where that will be made again.
pub struct FileWatcher {
    watcher: Box<dyn Watcher>,
    asked: Vec<PathBuf>,
    /// Files, and folders in which every file counts.
    targets: BTreeSet<PathBuf>,
    watched: BTreeSet<PathBuf>,
    /// Why a folder cannot be watched, and whether that has been told.
    fault: Option<(String, bool)>,
    /// When the last change will have settled.
    pub due: Option<Instant>,
}

impl FileWatcher {
    /// `report` is called on another thread, with what to pass to [`Self::notice`].
    pub fn new(report: impl Fn(Changed) + Send + 'static) -> notify::Result<Self> {
        let watcher = notify::recommended_watcher(move |event| changed(event).into_iter().for_each(&report))?;
        Ok(Self::using(Box::new(watcher)))
    }

    fn using(watcher: Box<dyn Watcher>) -> Self {
        Self { watcher, asked: Vec::new(), targets: BTreeSet::new(), watched: BTreeSet::new(), fault: None, due: None }
    }

    /// Watches just these files and folders from now on.
    pub fn follow(&mut self, asked: Vec<PathBuf>) {
        if asked != self.asked {
            self.asked = asked;
            self.renew();
        }
    }

    pub fn notice(&mut self, changed: &Changed) {
        // A file, a folder on the way to one, or something in a folder that counts as a whole.
        let counts = |path: &PathBuf| {
            self.targets.iter().any(|target| target.starts_with(path))
                || path.parent().is_some_and(|folder| self.targets.contains(folder)) && !is_scratch(path)
        };
        if !matches!(changed, Changed::Paths(paths) if !paths.iter().any(counts)) {
            self.due = Some(Instant::now() + SETTLE);
        }
    }

    /// True once for each burst of changes.
    pub fn has_settled(&mut self) -> bool {
        let has_settled: bool = self.due.take_if(|due| *due <= Instant::now()).is_some();
        if has_settled {
            // A folder that was made again is another folder, whatever its name.
            std::mem::take(&mut self.watched).iter().for_each(|folder| drop(self.watcher.unwatch(folder)));
            self.renew();
        }
        has_settled
    }

    /// Why changes will be missed. It is given once.
    pub fn take_fault(&mut self) -> Option<String> {
        let (fault, is_told) = self.fault.as_mut()?;
        (!std::mem::replace(is_told, true)).then(|| fault.clone())
    }

    fn renew(&mut self) {
        // Folders may come and go while the watches are being set.
        loop {
            self.targets = self.asked.iter().flat_map(|path| targets_of(path)).collect();
            let nearest_folder = |target: &PathBuf| target.ancestors().find(|above| above.is_dir()).map(Path::to_owned);
            let folders: BTreeSet<PathBuf> = self.targets.iter().filter_map(nearest_folder).collect();
            if folders == self.watched {
                return;
            }
            self.watched.difference(&folders).for_each(|gone| drop(self.watcher.unwatch(gone)));
            for new in folders.difference(&self.watched) {
                let cause: String =
                    match self.watcher.watch(new, RecursiveMode::NonRecursive).map_err(|error| error.kind) {
                        Ok(()) | Err(ErrorKind::PathNotFound) => continue,
                        Err(ErrorKind::MaxFilesWatch) => {
                            "the system's quota of watches is used up; raise fs.inotify.max_user_watches".into()
                        }
                        Err(other) => notify::Error::new(other).to_string(),
                    };
                let fault: String = format!("{}: changed files will not reload: {cause}", new.display());
                self.fault.get_or_insert((fault, false));
            }
            self.watched = folders;
        }
    }
}

fn changed(event: notify::Result<Event>) -> Option<Changed> {
    let Some(event) = event.ok().filter(|event| !event.need_rescan()) else { return Some(Changed::Unknown) };
    // Our own reads are reported too.
    let is_read: bool = matches!(event.kind, EventKind::Access(_) | EventKind::Modify(ModifyKind::Metadata(_)));
    (!is_read).then_some(Changed::Paths(event.paths))
}

/// A link may be replaced, or the file it leads to. A folder of shaders also stands for the folders directly in it.
fn targets_of(path: &Path) -> Vec<PathBuf> {
    let names: Vec<PathBuf> =
        [Some(paths::absolute(path)), dunce::canonicalize(path).ok()].into_iter().flatten().collect();
    let entries = names.iter().filter_map(|name| name.read_dir().ok()).flatten().flatten();
    let inner: Vec<PathBuf> = entries.map(|entry| entry.path()).filter(|it| it.is_dir() && !is_scratch(it)).collect();
    [names, inner].concat()
}

/// Editors write such files beside the one that is open, even while it is unsaved.
fn is_scratch(file: &Path) -> bool {
    file.file_name().map(OsStr::to_string_lossy).is_some_and(|name| name.starts_with(['.', '#']) || name.ends_with('~'))
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::sync::mpsc::{self, Receiver};

    use notify::event::Flag;

    use super::*;

    /// Passes events on until a burst of them has settled.
    fn wait_for_change(watcher: &mut FileWatcher, events: &Receiver<Changed>) {
        let start = Instant::now();
        while !watcher.has_settled() {
            assert!(start.elapsed() < Duration::from_secs(30), "no change was noticed");
            events.recv_timeout(Duration::from_millis(10)).iter().for_each(|changed| watcher.notice(changed));
        }
        events.try_iter().for_each(drop);
    }

    #[test]
    fn a_folder_that_is_deleted_and_made_again_is_still_watched() {
        let (root, (sender, events)) = (tempfile::tempdir().unwrap(), mpsc::channel());
        let (outer, file) = (root.path().join("export"), root.path().join("export/models/a.obj"));
        let make = || fs::create_dir_all(file.parent().unwrap()).and_then(|()| fs::write(&file, "made")).unwrap();
        make();
        let mut watcher = FileWatcher::new(move |changed| drop(sender.send(changed))).unwrap();
        watcher.follow(vec![file.clone()]);
        for pauses in [false, true] {
            fs::remove_dir_all(&outer).unwrap();
            if pauses {
                wait_for_change(&mut watcher, &events);
            }
            make();
            wait_for_change(&mut watcher, &events);
            fs::write(&file, "edited").unwrap();
            wait_for_change(&mut watcher, &events);
        }
        assert_eq!(watcher.take_fault(), None);
    }

    #[test]
    fn a_shader_in_an_inner_folder_counts() {
        let (root, (sender, events)) = (tempfile::tempdir().unwrap(), mpsc::channel());
        fs::create_dir(root.path().join("water")).unwrap();
        let mut watcher = FileWatcher::new(move |changed| drop(sender.send(changed))).unwrap();
        watcher.follow(vec![root.path().into()]);
        watcher.notice(&Changed::Paths(vec![paths::absolute(&root.path().join("water/.water.frag.swp"))]));
        assert_eq!(watcher.due, None);
        fs::write(root.path().join("water/water.frag"), "").unwrap();
        wait_for_change(&mut watcher, &events);
    }

    struct OutOfWatches;

    impl Watcher for OutOfWatches {
        fn new<F: notify::EventHandler>(_: F, _: notify::Config) -> notify::Result<Self> {
            Ok(Self)
        }

        fn watch(&mut self, _: &Path, _: RecursiveMode) -> notify::Result<()> {
            Err(notify::Error::new(ErrorKind::MaxFilesWatch))
        }

        fn unwatch(&mut self, _: &Path) -> notify::Result<()> {
            Ok(())
        }

        fn kind() -> notify::WatcherKind {
            notify::WatcherKind::NullWatcher
        }
    }

    #[test]
    fn a_used_up_quota_is_told_once_and_lost_events_count_as_a_change() {
        let mut watcher = FileWatcher::using(Box::new(OutOfWatches));
        watcher.follow(vec!["a.toml".into()]);
        assert!(watcher.take_fault().unwrap().contains("max_user_watches"));
        watcher.follow(vec!["src/b.toml".into()]);
        assert_eq!((watcher.take_fault(), watcher.due), (None, None));
        watcher.notice(&changed(Ok(Event::new(EventKind::Other).set_flag(Flag::Rescan))).unwrap());
        assert!(watcher.due.is_some());
    }
}
