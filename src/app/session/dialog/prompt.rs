//! Asking for a file: its typed name, completions, and the system's dialog.

use std::path::{Path, PathBuf, is_separator};
use std::thread::{self, JoinHandle};

use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

use crate::assets::FileKind;

const MAX_COMPLETIONS: usize = 500;

/// A file's name as it is being typed.
pub struct Prompt {
    pub purpose: FilePurpose,
    pub text: String,
    /// Where a relative name starts.
    folder: PathBuf,
    /// Why the last answer would not do.
    pub fault: Option<String>,
    /// Whether the text has yet to take the keyboard.
    pub is_new: bool,
    /// The text that was last completed, and the files and folders that complete it.
    completions: Option<(String, Vec<Completion>)>,
    /// Set by the Browse button, until the window has opened the system's file dialog.
    pub wants_browser: bool,
    /// The system's file dialog, while it is open.
    browser: Option<JoinHandle<Option<PathBuf>>>,
}

#[derive(Clone)]
pub struct Completion {
    pub path: PathBuf,
    pub is_folder: bool,
}

/// What a file is wanted for.
#[derive(Debug, Clone, PartialEq)]
pub enum FilePurpose {
    /// A scene, model, photo, panorama or heightmap.
    Open,
    /// A file of this kind, whatever it looks like.
    Use(FileKind),
    /// The value of the setting with this key.
    Setting(String),
    SaveScene,
    SaveMask,
    Export,
    /// The folder for a picture of each step.
    Slides,
}

impl FilePurpose {
    pub fn writes(&self) -> bool {
        matches!(self, Self::SaveScene | Self::SaveMask | Self::Export | Self::Slides)
    }

    pub fn title(&self) -> String {
        match self {
            Self::Open => "Open a scene, model, photo, panorama or heightmap".into(),
            Self::Use(FileKind::Scene) => "Open a scene".into(),
            Self::Use(FileKind::Model) => "Open a model: OBJ, glTF, VRM, STL, PLY, 3MF or ZIP".into(),
            Self::Use(FileKind::Photo) => "Open a photo".into(),
            Self::Use(FileKind::Panorama) => "Open a panorama".into(),
            Self::Use(FileKind::Heightmap) => "Open a heightmap".into(),
            Self::Setting(key) => format!("Choose {key}"),
            Self::SaveScene => "Save the scene".into(),
            Self::SaveMask => "Save the mask".into(),
            Self::Export => "Export".into(),
            Self::Slides => "Save every step as a slide, in this folder".into(),
        }
    }

    fn extension(&self) -> Option<&'static str> {
        match self {
            Self::SaveScene => Some("toml"),
            Self::SaveMask => Some("png"),
            _ => None,
        }
    }
}

impl Prompt {
    /// Offers a file in `folder`, or else the folder itself.
    pub fn new(purpose: FilePurpose, folder: PathBuf, offer: Option<PathBuf>) -> Self {
        let text = offer.unwrap_or_else(|| folder.join("")).display().to_string();
        Self {
            purpose,
            text,
            folder,
            fault: None,
            is_new: true,
            completions: None,
            wants_browser: false,
            browser: None,
        }
    }

    /// The file that the text names, with the extension that it needs to be opened again.
    pub fn file(&self) -> PathBuf {
        let path = self.path();
        match self.purpose.extension() {
            Some(wanted) if !path.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted)) && !path.is_dir() => {
                path.with_added_extension(wanted)
            }
            _ => path,
        }
    }

    /// The text as a shell would take it: quotes fall away, and `~` is the home folder.
    fn path(&self) -> PathBuf {
        let text = self.text.trim();
        let unquoted = |quote: char| text.strip_prefix(quote)?.strip_suffix(quote);
        let text = unquoted('"').or_else(|| unquoted('\'')).unwrap_or(text);
        match (text.strip_prefix("~/"), std::env::home_dir()) {
            (Some(rest), Some(home)) => home.join(rest),
            _ => self.folder.join(text),
        }
    }

    /// What lies in the typed folder and begins with the typed name, folders first.
    pub fn completions(&mut self) -> &[Completion] {
        self.completions.take_if(|(text, _)| *text != self.text);
        let path = self.path();
        &self.completions.get_or_insert_with(|| (self.text.clone(), complete(&path.to_string_lossy()))).1
    }

    /// Types as much as all the completions have in common.
    pub fn complete(&mut self) {
        let mut names = self.completions().iter().map(|found| {
            let path = if found.is_folder { found.path.join("") } else { found.path.clone() };
            path.display().to_string()
        });
        let Some(first) = names.next() else { return };
        let common = names.fold(first, |common, name| {
            common.chars().zip(name.chars()).take_while(|(one, other)| one == other).map(|(one, _)| one).collect()
        });
        // Names that differ in case have less in common than was typed.
        if common.len() >= self.path().as_os_str().len() {
            self.text = common;
        }
    }

    /// Opens the system's file dialog, on a thread of its own so that the scene goes on.
    /// It stays in front of its `parent`.
    pub fn browse(&mut self, parent: &(impl HasWindowHandle + HasDisplayHandle)) {
        self.wants_browser = false;
        let path = self.path();
        let dialog = rfd::FileDialog::new().set_title(self.purpose.title()).set_parent(parent);
        let dialog = dialog.set_directory(path.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new(".")));
        self.browser = Some(match path.file_name().filter(|_| self.purpose.writes()) {
            _ if self.purpose == FilePurpose::Slides => thread::spawn(|| dialog.pick_folder()),
            Some(name) => {
                let dialog = dialog.set_file_name(name.to_string_lossy());
                thread::spawn(|| dialog.save_file())
            }
            None => thread::spawn(|| dialog.pick_file()),
        });
    }

    pub fn is_browsing(&self) -> bool {
        self.wants_browser || self.browser.is_some()
    }

    /// The file chosen in the system's dialog, once that has closed.
    pub fn browsed(&mut self) -> Option<PathBuf> {
        let file = self.browser.take_if(|browser| browser.is_finished())?.join().ok().flatten();
        // A system without a file dialog answers just as Cancel does.
        self.fault = file.is_none().then(|| "No file was chosen. If no dialog appeared, type the path.".into());
        file.inspect(|file| self.text = file.display().to_string())
    }
}

fn complete(text: &str) -> Vec<Completion> {
    let (folder, start) = text.split_at(text.rfind(is_separator).map_or(0, |end| end + 1));
    let start = start.to_lowercase();
    let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    let fitting = entries.filter(|entry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        name.starts_with(&start) && name.starts_with('.') == start.starts_with('.')
    });
    let paths = fitting.take(MAX_COMPLETIONS).map(|entry| Path::new(folder).join(entry.file_name()));
    let mut found: Vec<_> = paths.map(|path| Completion { is_folder: path.is_dir(), path }).collect();
    found.sort_by_cached_key(|found| (!found.is_folder, found.path.to_string_lossy().to_lowercase()));
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_scene_gets_the_extension_that_opens_it() {
        for (typed, file) in [("a", "a.toml"), (" \"my lake.v2\" ", "my lake.v2.toml"), ("'/a.TOML'", "/a.TOML")] {
            assert_eq!(
                Prompt::new(FilePurpose::SaveScene, "/scenes".into(), Some(typed.into())).file(),
                Path::new("/scenes").join(file)
            );
        }
    }

    #[test]
    fn completions_ignore_case_and_hidden_files_and_put_folders_first() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir(folder.path().join("photos")).unwrap();
        for name in ["Park.jpg", "lake.jpg", ".private"] {
            std::fs::write(folder.path().join(name), "").unwrap();
        }
        let names = |start: &str| -> Vec<_> {
            let found = complete(&format!("{}/{start}", folder.path().display()));
            found.iter().map(|found| found.path.file_name().unwrap().to_owned()).collect()
        };
        assert_eq!(names(""), ["photos", "lake.jpg", "Park.jpg"]);
        assert_eq!(names("p"), ["photos", "Park.jpg"]);
        for (typed, completed) in [("L", "lake.jpg"), ("ph", "photos/"), ("p", "p"), ("x", "x")] {
            let mut prompt = Prompt::new(FilePurpose::Open, folder.path().into(), Some(typed.into()));
            prompt.complete();
            assert_eq!(prompt.file().as_os_str(), folder.path().join(completed).as_os_str());
        }
    }
}
