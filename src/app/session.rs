//! The state of the window, and what each action does to it.

use std::path::PathBuf;

use nalgebra_glm::Vec2;

use super::action::Action;
use super::brush::{Brush, Painting};
use super::compare::Comparison;
use super::dialog::Dialog;
use super::exports::{Export, Order};
use super::governor::Governor;
use super::handles::{AlphaItem, Drag, has_photo_water};
use super::inspector::Inspector;
use super::load::Load;
use super::notices::{Notices, Topic};
use super::stage::{Origin, Stage};
use super::{Launch, camera};
use crate::error::Result;
use crate::render::photo_rect;
use crate::scene::paths;

/// A page of the side panel.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tab {
    Steps,
    Buffers,
    Compare,
    Settings,
}

pub struct Session {
    pub stage: Stage,
    pub shaders: Option<PathBuf>,
    pub time: f64,
    pub paused: bool,
    /// The size of the picture: the window, less the side panel.
    pub size: [u32; 2],
    pub chosen_drag: Option<Drag>,
    pub chosen_item: Option<AlphaItem>,
    pub brush: Brush,
    pub inspector: Inspector,
    pub comparison: Option<Comparison>,
    pub governor: Governor,
    pub notices: Notices,
    pub export: Option<Export>,
    pub last_order: Option<Order>,
    pub menu: Option<Vec2>,
    pub panel: Option<Tab>,
    pub dialog: Option<Dialog>,
    pub help: bool,
    pub full_screen: bool,
    pub wants_screenshot: bool,
    pub quits: bool,
}

impl Session {
    pub fn start(Launch { scene, name, file, edits, size, shaders }: Launch) -> Result<Self> {
        let origin = Origin { name, file: file.as_deref().map(paths::absolute), scene };
        let mut session = Self {
            stage: Stage::new(origin, edits),
            shaders,
            time: 0.0,
            paused: false,
            size: size.unwrap_or([1280, 720]),
            chosen_drag: None,
            chosen_item: None,
            brush: Brush::default(),
            inspector: Inspector::default(),
            comparison: None,
            governor: Governor::default(),
            notices: Notices::default(),
            export: None,
            last_order: None,
            menu: None,
            panel: None,
            dialog: None,
            help: false,
            full_screen: false,
            wants_screenshot: false,
            quits: false,
        };
        // Most faults in the files are then reported before a window has appeared.
        session.stage.load().into_iter().for_each(Load::wait_a_moment);
        session.poll()?;
        Ok(session)
    }

    pub fn title(&self) -> String {
        let step = self.inspector.until.as_ref().map(|step| format!(", at {step}")).unwrap_or_default();
        let paused = if self.paused { ", paused" } else { "" };
        format!("{}{step}{paused} - mirrorpool", self.stage.origin.name).replace(char::is_control, " ")
    }

    /// What a drag moves: the choice, while the scene offers it.
    pub fn drag(&self) -> Option<Drag> {
        chosen_or_first(Drag::all_in(&self.stage.scene), self.chosen_drag.as_ref())
    }

    pub fn item(&self) -> Option<AlphaItem> {
        chosen_or_first(AlphaItem::all_in(&self.stage.scene), self.chosen_item.as_ref())
    }

    /// Whether the picture changes by itself. Either side of a comparison may.
    pub fn is_moving(&self) -> bool {
        !self.paused && self.stage.is_set && (self.stage.scene.moves() || self.comparison.is_some())
    }

    pub fn is_painting(&self) -> bool {
        self.brush.in_hand && has_photo_water(&self.stage.scene)
    }

    /// The photo's top left corner and size in the picture.
    pub fn photo_area(&self) -> Option<(Vec2, Vec2)> {
        let [left, top, width, height] =
            photo_rect(self.stage.scene.photo.on()?, self.stage.assets.photo_size()?, self.size);
        Some((Vec2::new(left, top), Vec2::new(width, height)))
    }

    /// Whether another thread is at work, so that [`Self::poll`] is needed.
    pub fn is_waiting(&self) -> bool {
        self.stage.load().is_some()
            || self.export.is_some()
            || self.comparison.as_ref().is_some_and(Comparison::is_loading)
    }

    /// Takes in what other threads have finished. It fails only if the first scene does.
    pub fn poll(&mut self) -> Result<()> {
        let revision = self.stage.revision;
        if self.stage.poll(&mut self.notices)? {
            (self.time, self.chosen_drag, self.chosen_item) = (0.0, None, None);
            (self.comparison, self.last_order) = (None, None);
            (self.brush, self.inspector) = Default::default();
            self.governor.start_over();
        }
        let Stage { scene, assets, .. } = &mut self.stage;
        let [x, _, z] = scene.camera.position;
        if let Some(ground) = assets.ground_height(scene, x, z) {
            camera::keep_above(&mut scene.camera, ground);
        }
        self.inspector.buffer.take_if(|buffer| !buffer.is_in(scene));
        let dropped =
            self.brush.painting.take_if(|painting| painting.is_undone() || !painting.belongs_to(scene)).is_some();
        let wet = self.brush.painting.as_mut().is_some_and(|painting| std::mem::take(&mut painting.wet));
        if dropped || wet || revision != self.stage.revision {
            self.stage.assets.set_painted_mask(self.brush.unsaved().map(|painting| painting.mask.clone().into()));
            self.stage.revision += 1;
        }
        if let Some(Err(error)) = self.comparison.as_mut().map(|split| split.poll(&self.stage, &mut self.notices)) {
            self.comparison = None;
            self.notices.error(Topic::Loading, error);
        }
        if let Some(export) = self.export.take_if(|export| export.is_done()) {
            export.finish(&mut self.notices);
        }
        self.notices.expire();
        Ok(())
    }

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

    pub fn perform(&mut self, action: Action) {
        let (time, height) = (self.time, self.size[1].max(1) as f32);
        match action {
            Action::Grab(at) if self.is_painting() => {
                self.begin_stroke();
                self.paint(at, at);
            }
            Action::Grab(_) => {}
            Action::Drag { from, to } if self.is_painting() => self.paint(from, to),
            Action::Drag { from, to } => self.drag_by((to - from) / height, to),
            Action::Pan(_) if self.stage.scene.is_flat() => {}
            Action::Pan(by) => self.stage.edit(|scene| camera::pan(scene, by / height, time)),
            Action::Zoom(notches) => self.zoom(notches),
            Action::ResetCamera => {
                let home = self.stage.home.clone();
                self.stage.edit(|scene| scene.camera = home.clone());
            }
            Action::SwitchDrag if self.is_painting() => self.brush.in_hand = false,
            Action::SwitchDrag => {
                let drags = Drag::all_in(&self.stage.scene);
                self.chosen_drag = drags.get(usize::from(self.drag() == drags.first().copied())).copied();
            }
            Action::Alpha(change) => {
                let Some(item) = self.item() else { return };
                self.stage.edit(|scene| item.alpha(scene).into_iter().for_each(|alpha| *alpha += change));
            }
            Action::Replace(edited) => self.stage.edit(|scene| scene.clone_from(&edited)),
            Action::Step(moves) => (self.inspector.moves, self.inspector.buffer) = (self.inspector.moves + moves, None),
            Action::Pause => self.paused ^= true,
            Action::Menu(at) => self.menu = Some(at),
            Action::Help => self.help ^= true,
            Action::Panel(tab) => self.panel = (self.panel != Some(tab)).then_some(tab),
            Action::Escape => self.escape(),
            Action::Brush => self.take_brush(),
            Action::Erase => self.brush.erases ^= self.brush.in_hand,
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
        } else if self.brush.in_hand {
            self.brush.in_hand = false;
        } else if self.inspector.until.is_some() || self.inspector.buffer.is_some() || self.comparison.is_some() {
            (self.inspector.until, self.inspector.buffer, self.comparison) = (None, None, None);
        } else if self.panel.take().is_none() {
            self.full_screen = false;
            self.notices.0.clear();
        }
    }
}

fn chosen_or_first<T: PartialEq>(offered: Vec<T>, chosen: Option<&T>) -> Option<T> {
    offered.into_iter().min_by_key(|offer| Some(offer) != chosen)
}
