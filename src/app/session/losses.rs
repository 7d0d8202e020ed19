//! Which actions would lose work, and so need a question first.

use std::path::{Path, PathBuf};

use super::action::Action;
use super::prompt::FilePurpose;
use super::state::Session;
use crate::assets::{FileKind, file_kind};
use crate::scene::paths;

impl Session {
    /// If an action would lose something: the question to ask, and the word for going on.
    pub fn loss(&self, action: &Action) -> Option<(String, &'static str)> {
        let replaces = |file: &Path, own: Option<&PathBuf>| {
            let question = format!("{} already exists.", file.display());
            (file.is_file() && own != Some(&paths::absolute(file))).then_some((question, "Replace"))
        };
        let discards = || self.brush.unsaved().map(|_| ("The painted mask has not been saved.".to_owned(), "Discard"));
        let undoes = || {
            self.document
                .has_changed_on_disk()
                .then(|| ("Another program has changed the scene's file.".to_owned(), "Replace"))
        };
        match action {
            Action::Save => undoes(),
            Action::File(FilePurpose::SaveScene, file) if self.document.origin.file == Some(paths::absolute(file)) => {
                undoes()
            }
            Action::File(FilePurpose::SaveScene, file) => replaces(file, None),
            Action::File(FilePurpose::SaveMask, file) => replaces(file, self.brush.painting.as_ref()?.file.as_ref()),
            Action::Export(options) => replaces(&options.file, None),
            Action::Quit if self.export.is_some() => Some(("An export is still running.".into(), "Quit")),
            Action::File(FilePurpose::Open, file) if self.brush.unsaved().is_some() => {
                discards().filter(|_| matches!(file_kind(file), FileKind::Scene | FileKind::Photo))
            }
            Action::File(FilePurpose::Use(FileKind::Photo), _) | Action::Preset(_) | Action::Quit => discards(),
            _ => None,
        }
    }
}
