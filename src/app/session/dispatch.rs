//! What each action does to the session.

use std::path::Path;

use super::action::Action;
use super::brush::Painting;
use super::camera;
use super::dialog::Dialog;
use super::drag_mode::DragMode;
use super::notices::Topic;
use super::prompt::{FilePurpose, Prompt};
use super::state::Session;
use crate::assets::file_kind;
use crate::scene::paths;
use crate::signals;

impl Session {
    /// Performs an action, after asking if it would lose something.
    pub fn apply(&mut self, action: Action) {
        match self.loss(&action) {
            Some((question, answer)) => {
                let behind = self.dialog.take().and_then(Dialog::under_question).map(Box::new);
                self.dialog = Some(Dialog::Confirm { question, answer, action, behind });
            }
            None => self.perform(action),
        }
    }

    /// Answers the question on show, or cancels any other dialog.
    pub fn answer(&mut self, agrees: bool) {
        if let Some(Dialog::Confirm { action, behind, .. }) = self.dialog.take() {
            self.dialog = behind.map(|behind| *behind);
            if agrees {
                self.perform(action);
            }
        }
    }

    fn perform(&mut self, action: Action) {
        let (time, height) = (self.time, self.size[1].max(1) as f32);
        match action {
            Action::Grab(at) if self.is_painting() => {
                self.begin_stroke();
                self.paint(at, at);
            }
            Action::Grab(_) => {}
            Action::Drag { from, to } if self.is_painting() => self.paint(from, to),
            Action::Drag { from, to } => self.drag_by((to - from) / height, to),
            Action::Pan(_) if self.document.scene.is_flat() => {}
            Action::Pan(by) => self.document.edit(|scene| camera::pan(scene, by / height, time)),
            Action::Zoom(notches) => self.zoom(notches),
            Action::ResetCamera => {
                let home = self.document.home.clone();
                self.document.edit(|scene| scene.camera = home.clone());
            }
            Action::SwitchDrag if self.is_painting() => self.brush.is_active = false,
            Action::SwitchDrag => {
                let drags = DragMode::all_in(&self.document.scene);
                self.chosen_drag = drags.get(usize::from(self.drag() == drags.first().copied())).copied();
            }
            Action::Alpha(change) => {
                let Some(item) = self.item() else { return };
                self.document.edit(|scene| item.alpha(scene).into_iter().for_each(|alpha| *alpha += change));
            }
            Action::Replace(edited) => self.document.edit(|scene| scene.clone_from(&edited)),
            Action::Step(moves) => (self.inspector.moves, self.inspector.buffer) = (self.inspector.moves + moves, None),
            Action::Pause => self.paused ^= true,
            Action::Menu(at) => self.menu = Some(at),
            Action::Help => self.help ^= true,
            Action::Panel(tab) => self.panel = (self.panel != Some(tab)).then_some(tab),
            Action::Escape => self.escape(),
            Action::Brush => self.toggle_brush(),
            Action::Erase => self.brush.erases ^= self.brush.is_active,
            Action::ClearMask => {
                self.begin_stroke();
                self.brush.painting.iter_mut().for_each(Painting::clear);
            }
            Action::Undo => self.brush.painting.iter_mut().for_each(Painting::undo),
            Action::Preset(name) => self.open_preset(name),
            Action::Ask(purpose) => self.ask(purpose),
            Action::File(purpose, file) => self.use_file(&purpose, &file),
            Action::Save => self.save(),
            Action::AskExport => self.ask_export(),
            Action::Export(order) => self.start_export(order),
            Action::FullScreen => self.full_screen ^= true,
            Action::Screenshot => self.wants_screenshot = true,
            Action::Quit => self.quits = true,
        }
    }

    fn escape(&mut self) {
        if self.help {
            self.help = false;
        } else if self.brush.is_active {
            self.brush.is_active = false;
        } else if self.inspector.until.is_some() || self.inspector.buffer.is_some() || self.comparison.is_some() {
            (self.inspector.until, self.inspector.buffer, self.comparison) = (None, None, None);
        } else if self.panel.take().is_none() {
            self.full_screen = false;
            self.notices.0.clear();
        }
    }

    fn ask(&mut self, purpose: FilePurpose) {
        let offer = match purpose {
            FilePurpose::SaveScene => Some(self.fresh_file("", "toml")),
            FilePurpose::SaveMask => Some(self.mask_file(&self.fresh_file("-mask", "png"))),
            _ => None,
        };
        self.dialog = Some(Dialog::File(Prompt::new(purpose, self.folder(), offer)));
    }

    fn save(&mut self) {
        match self.document.origin.file.clone() {
            Some(file) => self.use_file(&FilePurpose::SaveScene, &file),
            None => self.ask(FilePurpose::SaveScene),
        }
    }

    fn use_file(&mut self, purpose: &FilePurpose, file: &Path) {
        let file = &paths::absolute(file);
        let done = match purpose {
            FilePurpose::Open => self.open_as(file_kind(file), file),
            FilePurpose::Use(kind) => self.open_as(*kind, file),
            FilePurpose::Setting(key) => self.set_file(key, file),
            FilePurpose::SaveScene => signals::uninterrupted(|| self.save_scene(file)),
            FilePurpose::SaveMask => signals::uninterrupted(|| self.save_mask(file)),
            FilePurpose::Export => return,
        };
        self.conclude(if purpose.writes() { Topic::Writing } else { Topic::Loading }, done);
    }
}
