//! Actions and the menu, tried on a session with no window. Only exports, `comparisons` and `leaks` need GL.

mod comparisons;
mod dragging;
mod editing;
mod files;
mod interface;
mod leaks;
mod painting;
mod photos;
mod teaching;

use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use super::Launch;
use crate::Scene;
use crate::app::session::{Action, Answer, Dialog, FilePurpose, Kind, Session};

const TRIANGLE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

fn start(scene: Scene, name: &str, file: Option<PathBuf>) -> Session {
    let edits = Box::new(|_: &mut _| Ok(()));
    let launch =
        Launch { scene: scene.settings, name: name.into(), file, edits, size: Some([200, 100]), shaders: None };
    let mut session = Session::start(launch).unwrap();
    settle(&mut session);
    session
}

/// A session on a scene that, like a preset, has no file.
fn unsaved(tables: &str) -> Session {
    start(Scene::from_toml(&format!("version = 1\n{tables}")).unwrap(), "demo", None)
}

/// A session on `demo.toml` in `folder`.
fn opened(folder: &TempDir, tables: &str) -> Session {
    let file = write(folder, "demo.toml", &format!("version = 1\n{tables}"));
    start(Scene::open(&file).unwrap(), "demo.toml", Some(file))
}

fn write(folder: &TempDir, name: &str, text: &str) -> PathBuf {
    std::fs::write(path(folder, name), text).unwrap();
    path(folder, name)
}

fn path(folder: &TempDir, name: &str) -> PathBuf {
    crate::scene::paths::absolute(&folder.path().join(name))
}

/// Waits for whatever is loading.
fn settle(session: &mut Session) {
    session.poll().unwrap();
    while session.is_waiting() {
        std::thread::sleep(Duration::from_millis(2));
        session.poll().unwrap();
    }
}

fn act(session: &mut Session, action: Action) {
    session.apply(action);
    settle(session);
}

fn drop_file(session: &mut Session, file: &Path) {
    act(session, Action::File(FilePurpose::Open, file.into()));
}

fn errors(session: &Session) -> Vec<&str> {
    let errors = session.notices.0.iter().filter(|notice| matches!(notice.kind, Kind::Error(_)));
    errors.map(|notice| notice.text.as_str()).collect()
}

fn is_asking(session: &Session) -> bool {
    matches!(session.dialog, Some(Dialog::Confirm { .. }))
}
