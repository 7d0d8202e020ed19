//! What each action does to the session.

use std::path::Path;

use super::action::Action;
use super::brush::stroke::Tool;
use super::dialog::prompt::{FilePurpose, Prompt};
use super::dialog::{Answer, Dialog, Question};
use super::editing::history::{Direction, Edit};
use super::notices::Topic;
use super::state::Session;
use super::view::drag_mode::DragMode;
use crate::render::Buffer;
use crate::scene::{MAX_ENTRIES, Mistake, Settings, paths};
use crate::signals;

const TEXT_SIZES: [f32; 3] = [1.0, 1.4, 1.8];

impl Session {
    /// Performs an action, after asking if it would lose something.
    pub fn apply(&mut self, action: Action) {
        if !matches!(action, Action::Drag { .. } | Action::Pinch { .. } | Action::Zoom(_) | Action::Alpha(_)) {
            self.end_stroke();
        }
        match self.loss(&action) {
            Some(question) => self.confirm(question, action),
            None => self.perform(action),
        }
    }

    pub(super) fn confirm(&mut self, question: Question, action: Action) {
        let behind = self.dialog.take().and_then(Dialog::under_question).map(Box::new);
        self.dialog = Some(Dialog::Confirm { question, action, behind });
    }

    /// Answers the question on show, or cancels any other dialog.
    pub fn answer(&mut self, answer: Answer) {
        let Some(Dialog::Confirm { action, behind, .. }) = self.dialog.take() else {
            self.after_saving = None;
            return;
        };
        self.dialog = behind.map(|behind| *behind);
        match answer {
            Answer::Cancel if self.dialog.is_none() => self.after_saving = None,
            Answer::Cancel => {}
            Answer::GoOn => self.perform(action),
            Answer::SaveFirst => {
                (self.dialog, self.after_saving) = (None, Some(action));
                self.apply(Action::Save);
            }
        }
    }

    /// Performs an action, and records what it does to the scene.
    fn perform(&mut self, action: Action) {
        let (before, edit): (Settings, Option<Edit>) = (self.document.latest().clone(), self.edit_of(&action));
        let resets: bool = action == Action::ResetCamera;
        if resets && !before.camera.path.is_empty() {
            self.time = 0.0;
        }
        self.dispatch(action);
        let [old, new] = [&before, self.document.latest()].map(|scene| (scene.camera.position, scene.camera.target));
        self.leaves_path = !resets && (self.leaves_path || old != new && !before.camera.path.is_empty());
        if let Some(edit) = edit.filter(|_| *self.document.latest() != before) {
            self.history.record(before, edit);
        }
    }

    fn dispatch(&mut self, action: Action) {
        if let Action::Grab(at) = action {
            self.holds_outside = self.is_on_outside_view(at);
        }
        match action {
            Action::Drag { from, to } if self.holds_outside => self.orbit_outside(to - from),
            Action::Zoom(notches) | Action::Pinch { notches, .. } if self.is_on_outside_view(self.pointer) => {
                self.zoom_outside(notches)
            }
            Action::Grab(_) if self.inspector.is_pointing() => self.grip = None,
            Action::Click(at) if self.inspector.is_pointing() => self.choose_pixel(at),
            Action::Grab(at) if self.is_painting() => self.begin_stroke(at),
            Action::Grab(at) => {
                (self.grip, self.arrow_drag) = (self.grip_at(at), None);
                if self.grip.is_none() && self.is_laying_arrows() {
                    self.grab_arrow(at);
                }
            }
            Action::Click(_) if self.is_painting() => {}
            Action::Click(at) => self.select(at),
            Action::Drag { to, .. } if self.is_painting() => self.extend_stroke(to),
            Action::Drag { from, to } => self.drag_by(from, to),
            Action::Release => self.release_arrow(),
            Action::Pan(by) => self.pan(by),
            Action::Zoom(notches) => self.turn_wheel(notches),
            Action::Pinch { notches, pan } => {
                self.take_back_touch();
                self.zoom(notches);
                self.pan(pan);
            }
            Action::ResetCamera => self.reset_view(),
            Action::AddCameraKey => self.add_camera_key(),
            Action::SwitchDrag if self.is_painting() => self.brush.is_active = false,
            Action::SwitchDrag => {
                let drags = DragMode::all_in(&self.document.scene);
                self.chosen_drag = drags.get(usize::from(self.drag() == drags.first().copied())).copied();
            }
            Action::Lift if self.drag() == Some(DragMode::Lift) => self.chosen_drag = None,
            Action::Lift => (self.chosen_drag, self.brush.is_active) = (Some(DragMode::Lift), false),
            Action::Alpha(change) => {
                let Some(item) = self.item() else { return };
                self.document.edit(|scene| item.alpha(scene).into_iter().for_each(|alpha| *alpha += change));
            }
            Action::Replace(edited) | Action::Edit(edited) => self.document.edit(|scene| scene.clone_from(&edited)),
            Action::TakeFromFile(base) => self.take_from_file(&base),
            Action::Allow(withheld) => self.allow(&withheld),
            Action::Add(kind, name) => self.add(kind, name),
            Action::Remove if self.selected_arrow().is_some() => self.replace_arrow(self.touched_arrow, None),
            Action::Remove => self.remove_selected(),
            Action::Step(moves) => {
                self.inspector.moves += moves;
                self.inspector.buffer.take_if(|buffer| !matches!(buffer, Buffer::Outside | Buffer::Pixel));
            }
            Action::Show(buffer) => self.inspector.buffer = (self.inspector.buffer != Some(buffer)).then_some(buffer),
            Action::Demonstrate(shown) => self.demonstrate(shown),
            Action::TextSize => {
                self.text_size = TEXT_SIZES.into_iter().find(|size| *size > self.text_size).unwrap_or(1.0)
            }
            Action::Pause => self.paused ^= true,
            Action::Menu(at) => self.menu = Some(at),
            Action::Help => self.help ^= true,
            Action::Captions => self.hides_captions ^= true,
            Action::Panel(tab) => self.panel = (self.panel != Some(tab)).then_some(tab),
            Action::Escape => self.escape(),
            Action::Brush => self.toggle_brush(),
            Action::Erase => self.brush.erases ^= self.brush.is_active,
            Action::SwitchTool if self.tool() == Tool::Paint => self.brush.chosen_tool = Some(Tool::Scribble),
            Action::SwitchTool => self.brush.chosen_tool = Some(Tool::Paint),
            Action::Overlay => self.brush.hides_overlay ^= self.brush.is_active,
            Action::ClearMask => self.clear_mask(),
            Action::Crop(crop) => self.crop(crop),
            Action::Undo => self.travel(Direction::Undo),
            Action::Redo => self.travel(Direction::Redo),
            Action::Preset(name) => self.open_preset(name),
            Action::Ask(purpose) => self.ask(purpose),
            Action::File(purpose, file) => self.use_file(&purpose, &file),
            Action::Save => self.save(),
            Action::AskExport => self.ask_export(),
            Action::Export(options) => self.start_export(options),
            Action::FullScreen => self.full_screen ^= true,
            Action::Screenshot => self.wants_screenshot = true,
            Action::Quit => self.quits = true,
        }
    }

    fn add_camera_key(&mut self) {
        let scene: Settings = self.shown_scene();
        let (shot, mut camera) =
            (scene.camera.shot(scene.clock(self.time), |shot| shot), self.document.latest().camera.clone());
        if scene.is_flat() || camera.path.len() >= MAX_ENTRIES {
            return self.notices.note("This camera can take no further key");
        }
        let time: f32 = camera.add_key(shot);
        self.document.edit(|scene| scene.camera.clone_from(&camera));
        self.leaves_path = true;
        self.notices.note(format!("This view is the path's key at {time} s. Enter plays the path"));
    }

    fn escape(&mut self) {
        if self.help {
            self.help = false;
        } else if self.brush.is_active {
            self.brush.is_active = false;
        } else if self.selected().is_some() {
            self.clicked = None;
        } else if self.inspector.until.is_some() || self.inspector.buffer.is_some() || self.comparison.is_some() {
            (self.inspector.until, self.inspector.buffer, self.comparison) = (None, None, None);
        } else if self.document.scene.render.mistake != Mistake::None {
            self.leave_inspector();
        } else if self.panel.take().is_none() {
            self.full_screen = false;
            self.notices.0.clear();
        }
    }

    fn ask(&mut self, purpose: FilePurpose) {
        let offer = match purpose {
            FilePurpose::SaveScene => Some(self.fresh_file("", "toml")),
            FilePurpose::SaveMask => self.mask_file().cloned().or_else(|| Some(self.fresh_file("-mask", "png"))),
            FilePurpose::Slides => Some(self.fresh_file("-slides", "")),
            _ => None,
        };
        self.dialog = Some(Dialog::File(Prompt::new(purpose, self.folder(), offer)));
    }

    fn save(&mut self) {
        match self.own_file().cloned() {
            Some(file) => self.use_file(&FilePurpose::SaveScene, &file),
            None => self.ask(FilePurpose::SaveScene),
        }
    }

    pub(super) fn use_file(&mut self, purpose: &FilePurpose, file: &Path) {
        let file = &paths::absolute(file);
        if *purpose == FilePurpose::SaveScene && self.document.is_unproven() {
            (self.dialog, self.waiting_save) = (None, Some(file.clone()));
            return self.notices.note("The scene will be saved once it has loaded");
        }
        let done = match purpose {
            FilePurpose::Open => self.open_as(self.kind_of(file), file),
            FilePurpose::Use(kind) => self.open_as(*kind, file),
            FilePurpose::Setting(key) => self.set_file(key, file),
            FilePurpose::SaveScene => signals::uninterrupted(|| self.save_scene(file)),
            FilePurpose::SaveMask => signals::uninterrupted(|| self.save_mask(file)),
            FilePurpose::Slides => self.start_slides(file),
            FilePurpose::Export => return,
        };
        let is_saved: bool = done.is_ok() && *purpose == FilePurpose::SaveScene;
        self.conclude(if purpose.writes() { Topic::Writing } else { Topic::Loading }, done);
        // While a dialog is open, another name can still be tried.
        if let Some(action) = self.after_saving.take_if(|_| self.dialog.is_none()).filter(|_| is_saved) {
            self.apply(action);
        }
    }
}
