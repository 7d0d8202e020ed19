//! What follows when another program has changed the scene's file.

use crate::app::session::action::Action;
use crate::app::session::dialog::{Dialog, Question};
use crate::app::session::state::Session;
use crate::scene::{Merged, Settings, merge};

const KEYS_NAMED: usize = 4;

impl Session {
    /// `base` is what the file held before. Where both sides have changed a key, the window's value is on show.
    pub(in crate::app::session) fn follow_reload(&mut self, mut base: Settings) {
        let file: Settings = self.document.origin.scene.clone();
        // The file's changes are no edit of the window's, so no undo takes them back.
        for scene in self.history.scenes() {
            if let Ok(merged) = merge(&base, scene, &file) {
                *scene = merged.scene;
            }
        }
        // A question that is still open about an earlier reload is asked again together with this one.
        if let Some(Dialog::Confirm { action: Action::TakeFromFile(earlier), .. }) = &self.dialog {
            base = Settings::clone(earlier);
            self.dialog = self.dialog.take().and_then(Dialog::under_question);
        }
        let conflicts: Vec<String> =
            merge(&base, self.document.latest(), &file).map(|it| it.conflicts).unwrap_or_default();
        if conflicts.is_empty() {
            return;
        }
        // Looking around and trying switches give way unasked.
        if !self.history.has_unsaved_work() {
            return self.take_from_file(&base);
        }
        let more: &str = if conflicts.len() > KEYS_NAMED { " and more" } else { "" };
        let keys: String = conflicts[..conflicts.len().min(KEYS_NAMED)].join(", ");
        let text: String = format!("Both you and {} have changed {keys}{more}.", self.document.origin.name);
        self.confirm(
            Question { refusal: "Keep mine", ..Question::new(text, "Take the file's") },
            Action::TakeFromFile(base.into()),
        );
    }

    /// Lets the file win wherever it has changed since it held `base`.
    pub(in crate::app::session) fn take_from_file(&mut self, base: &Settings) {
        if let Ok(Merged { scene: merged, .. }) = merge(base, &self.document.origin.scene, self.document.latest()) {
            self.document.edit(|scene| scene.clone_from(&merged));
        }
    }
}
