//! The state of the window.

use std::path::{Path, PathBuf};

use nalgebra_glm::Vec2;

use super::action::{Action, Tab};
use super::brush::Brush;
use super::dialog::Dialog;
use super::dialog::prompt::FilePurpose;
use super::document::asset_load::AssetLoad;
use super::document::{Arrival, Document, Origin};
use super::editing::arrows::ArrowDrag;
use super::editing::history::History;
use super::editing::item::Item;
use super::export::estimate::Trial;
use super::export::options::ExportOptions;
use super::export::task::ExportTask;
use super::launch::Launch;
use super::notices::{Notices, Topic};
use super::view::adaptive_quality::AdaptiveQuality;
use super::view::camera;
use super::view::comparison::Comparison;
use super::view::drag_mode::{DragMode, Grip};
use super::view::inspector::Inspector;
use super::view::teaching::Demonstration;
use crate::error::Result;
use crate::render::inspect::Thing;
use crate::scene::{Arrow, paths};

pub struct Session {
    pub document: Document,
    pub shaders: Option<PathBuf>,
    pub time: f64,
    pub paused: bool,
    /// The camera has been moved by hand, so the window shows its own view and not its path's.
    pub leaves_path: bool,
    pub history: History,
    pub window_size: [u32; 2],
    /// The picture's top left corner and size: the window, less the caption and the side panel.
    pub corner: Vec2,
    pub size: [u32; 2],
    /// Where the pointer last was.
    pub pointer: Vec2,
    pub chosen_drag: Option<DragMode>,
    pub chosen_item: Option<Item>,
    /// It is selected in place of the chosen item.
    pub clicked: Option<Thing>,
    /// Set if the last press was on the selected thing.
    pub(super) grip: Option<Grip>,
    pub arrow_drag: Option<ArrowDrag>,
    pub(super) touched_arrow: Option<Arrow>,
    pub brush: Brush,
    pub inspector: Inspector,
    /// Set if the last press was on the outside view.
    pub(super) holds_outside: bool,
    /// What to show once its preset has opened.
    pub(super) awaited: Option<Demonstration>,
    pub comparison: Option<Comparison>,
    pub adaptive_quality: AdaptiveQuality,
    pub notices: Notices,
    pub export: Option<ExportTask>,
    pub trial: Option<Trial>,
    pub last_export: Option<ExportOptions>,
    pub menu: Option<Vec2>,
    pub panel: Option<Tab>,
    pub dialog: Option<Dialog>,
    /// What to do once the scene has been saved.
    pub(super) after_saving: Option<Action>,
    /// Where to save the scene once its files have loaded, or have failed to.
    pub(super) waiting_save: Option<PathBuf>,
    pub help: bool,
    pub hides_captions: bool,
    /// Scales all text and controls.
    pub text_size: f32,
    pub full_screen: bool,
    pub wants_screenshot: bool,
    pub quits: bool,
}

impl Session {
    pub fn start(Launch { scene, name, file, edits, size, shaders }: Launch) -> Result<Self> {
        let origin = Origin { name, file: file.as_deref().map(paths::absolute), scene };
        let size: [u32; 2] = size.unwrap_or([1280, 720]);
        let mut session = Self {
            document: Document::new(origin, edits),
            shaders,
            time: 0.0,
            paused: false,
            leaves_path: false,
            history: History::default(),
            window_size: size,
            corner: Vec2::zeros(),
            size,
            pointer: Vec2::zeros(),
            chosen_drag: None,
            chosen_item: None,
            clicked: None,
            grip: None,
            arrow_drag: None,
            touched_arrow: None,
            brush: Brush::default(),
            inspector: Inspector::default(),
            holds_outside: false,
            awaited: None,
            comparison: None,
            adaptive_quality: AdaptiveQuality::default(),
            notices: Notices::default(),
            export: None,
            trial: None,
            last_export: None,
            menu: None,
            panel: None,
            dialog: None,
            after_saving: None,
            waiting_save: None,
            help: false,
            hides_captions: false,
            text_size: 1.0,
            full_screen: false,
            wants_screenshot: false,
            quits: false,
        };
        // Most faults in the files are then reported before a window has appeared.
        session.document.load().into_iter().for_each(AssetLoad::wait_a_moment);
        session.poll()?;
        Ok(session)
    }

    pub fn title(&self) -> String {
        let step = self.inspector.until.as_ref().map(|step| format!(", at {step}")).unwrap_or_default();
        let paused = if self.paused { ", paused" } else { "" };
        format!("{}{step}{paused} - mirrorpool", self.document.origin.name).replace(char::is_control, " ")
    }

    /// What a drag moves: the choice, while the scene offers it.
    pub fn drag(&self) -> Option<DragMode> {
        chosen_or_first(DragMode::all_in(&self.document.scene), self.chosen_drag.as_ref())
    }

    pub fn item(&self) -> Option<Item> {
        let selected: Option<Item> = self.selected().cloned().map(Item::from);
        selected.or_else(|| chosen_or_first(Item::all_in(&self.document.scene), self.chosen_item.as_ref()))
    }

    /// The photo, if its water is to move and only the user can say where that is.
    pub fn photo_without_water(&self) -> Option<&Path> {
        self.document.assets.photo_without_water(&self.document.scene)
    }

    /// Whether the picture changes by itself. Either side of a comparison may.
    pub fn is_moving(&self) -> bool {
        let Document { scene, assets, is_loaded, .. } = &self.document;
        !self.paused
            && *is_loaded
            && (scene.moves() || assets.animation_seconds(scene).is_some() || self.comparison.is_some())
    }

    /// Whether another thread is at work, so that [`Self::poll`] is needed.
    pub fn is_waiting(&self) -> bool {
        self.document.load().is_some()
            || self.waiting_save.is_some()
            || self.export.is_some()
            || self.trial.as_ref().is_some_and(Trial::is_running)
            || self.comparison.as_ref().is_some_and(Comparison::is_loading)
    }

    /// Closes the dialog that asked, or leaves it open with the fault, so that nothing typed is lost.
    pub(super) fn conclude(&mut self, topic: Topic, done: Result<()>) {
        match (done, self.dialog.as_mut().and_then(Dialog::prompt)) {
            (Ok(()), _) => self.dialog = None,
            (Err(error), Some(prompt)) => prompt.fault = Some(error.to_string()),
            (Err(error), None) => self.notices.error(topic, error),
        }
    }

    /// Takes in what other threads have finished. It fails only if the first scene does.
    pub fn poll(&mut self) -> Result<()> {
        if let Some(file) = self.waiting_save.take_if(|_| !self.document.is_unproven() && self.dialog.is_none()) {
            self.use_file(&FilePurpose::SaveScene, &file);
        }
        let revision = self.document.revision;
        let mut asked_about: Option<PathBuf> = self.photo_without_water().map(Into::into);
        match self.document.poll(&mut self.notices)? {
            Some(Arrival::Opened) => {
                self.start_afresh();
                self.leaves_path = false;
                asked_about = None;
                if let Some(shown) = self.awaited.take().filter(|shown| self.preset_to_show(*shown).is_none()) {
                    self.demonstrate(shown);
                }
            }
            Some(Arrival::Reloaded(base)) => self.follow_reload(*base),
            Some(Arrival::Assets) | None => {}
        }
        if self.photo_without_water().is_some_and(|photo| Some(photo) != asked_about.as_deref()) {
            self.brush.is_active = true;
        }
        self.follow_export_dialog();
        let Document { scene, assets, .. } = &mut self.document;
        let [x, _, z] = scene.camera.position;
        if let Some(ground) = assets.ground_height(scene, x, z) {
            camera::keep_above(&mut scene.camera, ground);
        }
        self.inspector.buffer.take_if(|buffer| !buffer.is_in(scene));
        let dropped = self.brush.painting.take_if(|painting| !painting.belongs_to(scene)).is_some();
        if dropped {
            self.history.forget_strokes();
        }
        let painted = self.brush.painting.as_mut().is_some_and(|painting| std::mem::take(&mut painting.needs_upload));
        if dropped || painted || revision != self.document.revision {
            self.document.assets.set_painted_mask(self.brush.unsaved().map(|painting| painting.mask.clone().into()));
            self.document.revision += 1;
        }
        if let Some(Err(error)) = self.comparison.as_mut().map(|split| split.poll(&self.document, &mut self.notices)) {
            self.comparison = None;
            self.notices.error(Topic::Loading, error);
        }
        if let Some(export) = self.export.take_if(|export| export.is_done()) {
            export.finish(&mut self.notices);
        }
        self.notices.expire();
        Ok(())
    }

    /// Forgets all that belonged to the last scene.
    fn start_afresh(&mut self) {
        (self.time, self.chosen_drag, self.chosen_item, self.clicked, self.grip) = (0.0, None, None, None, None);
        (self.comparison, self.last_export) = (None, None);
        (self.brush, self.inspector, self.history) = Default::default();
        self.notices
            .0
            .retain(|notice| notice.offer.as_ref().is_none_or(|it| self.document.scene.files().contains(&it.model)));
        self.adaptive_quality.start_over();
    }
}

fn chosen_or_first<T: PartialEq>(offered: Vec<T>, chosen: Option<&T>) -> Option<T> {
    offered.into_iter().min_by_key(|offer| Some(offer) != chosen)
}
