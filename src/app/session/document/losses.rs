//! Which actions would lose work, and so need a question first.

use std::path::{Path, PathBuf};

use crate::app::session::action::Action;
use crate::app::session::dialog::Question;
use crate::app::session::dialog::prompt::FilePurpose;
use crate::app::session::state::Session;
use crate::assets::FileKind;
use crate::export::slides_in;
use crate::scene::paths;

impl Session {
    /// The question to ask, if an action would lose something.
    pub(in crate::app::session) fn loss(&self, action: &Action) -> Option<Question> {
        let replaces = |file: &Path, own: Option<&PathBuf>| {
            let is_another: bool = file.is_file() && own != Some(&paths::absolute(file));
            is_another.then(|| Question::new(format!("{} already exists.", file.display()), "Replace"))
        };
        let overwrites_edit = || {
            let question = || Question::new("Another program has changed the scene's file.", "Replace");
            self.document.has_changed_on_disk().then(question)
        };
        let brings = |kind: FileKind| {
            let is_another_scene: bool = kind == FileKind::Scene || self.preset_for(kind).is_some();
            self.discards(is_another_scene, is_another_scene || kind == FileKind::Photo)
        };
        match action {
            Action::Save => self.own_file().and_then(|_| overwrites_edit()),
            Action::File(FilePurpose::SaveScene, file) if self.own_file() == Some(&paths::absolute(file)) => {
                overwrites_edit()
            }
            Action::File(FilePurpose::SaveScene, file) => replaces(file, None),
            Action::File(FilePurpose::SaveMask, file) => replaces(file, self.mask_file()),
            Action::File(FilePurpose::Slides, folder) if !slides_in(folder).is_empty() => {
                Some(Question::new(format!("{} already holds slides.", folder.display()), "Replace"))
            }
            Action::Export(options) => replaces(&options.file, None),
            Action::Quit if self.export.is_some() => {
                let unsaved: String = self.discards(true, true).map(|it| format!(" {}", it.text)).unwrap_or_default();
                Some(Question::new(format!("An export is still running.{unsaved}"), "Quit"))
            }
            Action::File(FilePurpose::Open, file) if file.is_file() => brings(self.kind_of(file)),
            Action::File(FilePurpose::Use(kind), file) if file.is_file() => brings(*kind),
            Action::Demonstrate(shown) => self.preset_to_show(*shown).and_then(|_| self.discards(true, true)),
            Action::Preset(_) | Action::Quit => self.discards(true, true),
            _ => None,
        }
    }

    /// For an action that does away with the scene's settings, its painted mask, or both.
    fn discards(&self, settings: bool, mask: bool) -> Option<Question> {
        let is_edited: bool = self.history.has_unsaved_work() && *self.document.latest() != self.document.origin.scene;
        let text: &str = match (settings && is_edited, mask && self.brush.unsaved().is_some()) {
            (true, true) => "The scene's edits and the painted mask have not been saved.",
            (true, false) => "The scene's edits have not been saved.",
            (false, true) => "The painted mask has not been saved.",
            (false, false) => return None,
        };
        Some(Question { offers_saving: true, ..Question::new(text, "Discard") })
    }
}
