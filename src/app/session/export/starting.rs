//! Starting an export of what is on show: the frame, a step, a buffer or a split view, or else slides.

use std::path::Path;

use super::estimate::Estimate;
use super::options::ExportOptions;
use super::task::ExportTask;
use crate::app::session::dialog::Dialog;
use crate::app::session::dialog::prompt::{FilePurpose, Prompt};
use crate::app::session::notices::Topic;
use crate::app::session::state::Session;
use crate::assets::Assets;
use crate::assets::fitted;
use crate::error::{Error, Result};
use crate::export::{self, Format, Job, Progress};
use crate::overlay::Overlay;
use crate::render::{Buffer, Frame, check_size};
use crate::scene::Settings;
use crate::signals;

const BUSY: &str = "Wait for the export that is running, or cancel it";

impl Session {
    /// What is written on a saved picture of what is on show.
    pub fn overlay(&self, has_caption: bool) -> Overlay {
        Overlay {
            caption: self.caption().filter(|_| has_caption),
            divider: self.comparison.as_ref().map(|comparison| comparison.labelled_divider()),
        }
    }

    pub(in crate::app::session) fn ask_export(&mut self) {
        if self.export.is_some() {
            return self.notices.note(BUSY);
        }
        let scene: &Settings = &self.document.scene;
        let mut usual: ExportOptions = ExportOptions::new(scene, self.usual_size());
        if let Some(seconds) = self.document.assets.running_time(scene).filter(|_| scene.r#loop == 0.0) {
            (usual.seconds, usual.loops) = (seconds, !scene.moves());
        }
        let options: ExportOptions = match self.last_export.clone() {
            Some(last) if last.offered_size == usual.offered_size => last,
            // The last size suited another photo, or another crop.
            Some(last) => {
                ExportOptions { shape: usual.size, offered_size: usual.size, is_sized: false, crop: None, ..last }
            }
            None => usual,
        };
        let mut options: ExportOptions = ExportOptions { has_caption: !self.hides_captions, ..options };
        let usual: &str = if scene.photo.on().is_some() && scene.moves() { "mp4" } else { "png" };
        let extension: &str = options.file.extension().and_then(|extension| extension.to_str()).unwrap_or(usual);
        let prompt: Prompt = Prompt::new(FilePurpose::Export, self.folder(), Some(self.fresh_file("", extension)));
        options.set_file(prompt.file());
        self.dialog = Some(Dialog::Export(prompt, options));
    }

    pub(in crate::app::session) fn start_export(&mut self, options: ExportOptions) {
        let started: Result<()> = self.job(&options).and_then(|mut job| {
            signals::uninterrupted(|| Format::check(&job.output, &job.scene, job.clip, &Default::default()))?;
            let estimate: Option<Estimate> = self.estimate_for(&options);
            let limit: Option<f64> = options.byte_limit().filter(|_| estimate.is_none());
            (job.size, self.trial) = (estimate.map_or(job.size, |estimate| estimate.size), None);
            self.export = Some(ExportTask::start(job.output.clone(), move |gl, progress| {
                if let Some(limit) = limit {
                    let trials: Progress = Progress { cancelled: progress.cancelled.clone(), ..Progress::default() };
                    export::shrink_to(limit, &mut job, gl, &trials)?;
                }
                export::run(&job, gl, progress)
            }));
            Ok(())
        });
        self.conclude(Topic::Writing, started);
        self.last_export = Some(options);
    }

    pub(in crate::app::session) fn start_slides(&mut self, folder: &Path) -> Result<()> {
        if self.export.is_some() {
            return Err(Error::new(BUSY));
        }
        let (scene, assets): (Settings, Assets) = (self.shown_scene(), self.document.assets.clone());
        self.trial = None;
        let (time, size, shaders, folder) = (self.time, self.usual_size(), self.shaders.clone(), folder.to_owned());
        self.export = Some(ExportTask::start(folder.clone(), move |gl, progress| {
            let frame: Frame = Frame { scene: &scene, assets: &assets, time, size };
            export::write_slides(frame, shaders.as_deref(), &folder, gl, progress).map(drop)
        }));
        Ok(())
    }

    pub(super) fn job(&self, options: &ExportOptions) -> Result<Job> {
        let mut whole: Settings = options.applied_to(&self.document.scene);
        // A still is the view on show. A clip is the whole of a camera's path.
        if self.leaves_path && !options.is_clip() {
            whole.camera.path.clear();
        }
        let start: f64 = if whole.camera.path.is_empty() { self.time } else { 0.0 };
        let side = |side: usize| -> Option<Result<(Settings, Assets)>> {
            let found = self.comparison.as_ref()?.side(side, &whole).map(|(scene, assets, _)| (scene, assets.clone()));
            Some(found.ok_or_else(|| Error::new("the split view is still loading; try again in a moment")))
        };
        let right_side: Option<(Settings, Assets)> = side(1).transpose()?;
        let (scene, assets) = side(0).transpose()?.unwrap_or_else(|| (whole.clone(), self.export_assets()));
        let job: Job = Job {
            scene,
            assets,
            size: options.size,
            time: self.time,
            clip: options.clip(start),
            output: options.file.clone(),
            shaders: self.shaders.clone(),
            until: self.inspector.until.clone(),
            show: self.inspector.shows().unwrap_or(Buffer::Color),
            overlay: self.overlay(options.has_caption),
            right_side,
        };
        check_size(job.size).map(|()| job)
    }

    /// With a painted mask at its full size.
    fn export_assets(&self) -> Assets {
        let mut assets: Assets = self.document.assets.clone();
        if let Some((painting, photo)) = self.brush.unsaved().zip(self.document.assets.backdrop(&self.document.scene)) {
            assets.set_painted_mask(Some(painting.full_mask(photo).into()));
        }
        assets
    }

    fn usual_size(&self) -> [u32; 2] {
        let scene: &Settings = &self.document.scene;
        let photo: Option<[u32; 2]> = self.document.assets.photo_size().filter(|_| scene.photo.on().is_some());
        let posted: Option<[u32; 2]> = scene.photo.on().and_then(|photo| photo.crop.posted_size());
        posted.unwrap_or_else(|| fitted(photo.unwrap_or([1280, 720]), [1920, 1920]))
    }
}
