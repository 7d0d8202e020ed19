//! Which actions are edits, and taking them back.

use std::mem::discriminant;

use super::history::{Change, Direction, Edit};
use crate::app::session::action::Action;
use crate::app::session::dialog::prompt::FilePurpose;
use crate::app::session::state::Session;
use crate::app::session::view::drag_mode::DragMode;

impl Session {
    /// How to record what `action` does to the scene; `None` if that is not to be undone.
    pub(in crate::app::session) fn edit_of(&self, action: &Action) -> Option<Edit> {
        let (goes_on, is_work): (bool, bool) = match action {
            Action::Undo | Action::Redo | Action::Save => return None,
            Action::File(purpose, _) if purpose.writes() => return None,
            Action::Drag { .. } => {
                let lifts: bool = self.selected().is_some() && self.drag() == Some(DragMode::Lift);
                let fits_photo: bool = matches!(self.drag(), Some(DragMode::Waterline | DragMode::Crop));
                (true, self.grip.is_some() || lifts || fits_photo && !self.document.scene.files().is_empty())
            }
            Action::Pan(_) | Action::Zoom(_) | Action::Pinch { .. } | Action::Alpha(_) => (true, false),
            Action::Edit(_) => (true, true),
            Action::Add(..)
            | Action::AddCameraKey
            | Action::Allow(_)
            | Action::Remove
            | Action::Release
            | Action::File(FilePurpose::Setting(_), _) => (false, true),
            _ => (false, false),
        };
        Some(Edit { gesture: goes_on.then(|| discriminant(action)), is_work })
    }

    pub(in crate::app::session) fn travel(&mut self, direction: Direction) {
        loop {
            match self.history.travel(direction, self.document.latest()) {
                Some(Change::Scene(wanted, _)) => return self.document.edit(|scene| scene.clone_from(&wanted)),
                Some(Change::Stroke) if self.with_painting(|it, photo| it.travel(direction, photo)) == Some(true) => {
                    return;
                }
                // A stroke cannot be drawn again while its photo is switched off.
                Some(Change::Stroke) => {}
                None if direction == Direction::Undo => return self.notices.note("Nothing to undo"),
                None => return self.notices.note("Nothing to redo"),
            }
        }
    }
}
