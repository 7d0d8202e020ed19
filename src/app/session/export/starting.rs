//! Starting an export of what is on show: the frame, a step, a buffer or a split view, or else slides.

use std::path::{Path, PathBuf};

use super::options::ExportOptions;
use super::task::ExportTask;
use crate::app::session::dialog::Dialog;
use crate::app::session::dialog::prompt::{FilePurpose, Prompt};
use crate::app::session::notices::Topic;
use crate::app::session::state::Session;
use crate::assets::Assets;
use crate::assets::fitted;
use crate::error::{Error, Result};
use crate::export::{self, Format, Job};
use crate::overlay::Overlay;
use crate::render::{Buffer, Frame, check_size};
use crate::scene::Settings;
use crate::signals;

const BUSY: &str = "Wait for the export that is running, or cancel it";

impl Session {
    /// What is written on a saved picture of what is on show.
    pub fn overlay(&self, has_caption: bool) -> Overlay {
        Overlay {
            caption: self.inspector.caption().filter(|_| has_caption),
            divider: self.comparison.as_ref().map(|comparison| comparison.labelled_divider()),
        }
    }

    pub(in crate::app::session) fn ask_export(&mut self) {
        if self.export.is_some() {
            return self.notices.note(BUSY);
        }
        let usual: ExportOptions = ExportOptions::new(&self.document.scene, self.usual_size());
        let options: ExportOptions = match self.last_export.clone() {
            Some(last) if last.offered_size == usual.offered_size => last,
            // The last size suited another photo, or another crop.
            Some(last) => ExportOptions { shape: usual.size, offered_size: usual.size, is_sized: false, ..last },
            None => usual,
        };
        let options: ExportOptions = ExportOptions { has_caption: !self.hides_captions, ..options };
        let extension: &str = options.file.extension().and_then(|extension| extension.to_str()).unwrap_or("png");
        let prompt: Prompt = Prompt::new(FilePurpose::Export, self.folder(), Some(self.fresh_file("", extension)));
        self.dialog = Some(Dialog::Export(prompt, options));
    }

    pub(in crate::app::session) fn start_export(&mut self, options: ExportOptions) {
        let started: Result<()> = self.job(&options).map(|job| {
            let file: PathBuf = job.output.clone();
            self.export = Some(ExportTask::start(file, move |gl, progress| export::run(&job, gl, progress)));
        });
        self.conclude(Topic::Writing, started);
        self.last_export = Some(options);
    }

    pub(in crate::app::session) fn start_slides(&mut self, folder: &Path) -> Result<()> {
        if self.export.is_some() {
            return Err(Error::new(BUSY));
        }
        let (scene, assets): (Settings, Assets) = (self.document.scene.clone(), self.document.assets.clone());
        let (time, size, shaders, folder) = (self.time, self.usual_size(), self.shaders.clone(), folder.to_owned());
        self.export = Some(ExportTask::start(folder.clone(), move |gl, progress| {
            let frame: Frame = Frame { scene: &scene, assets: &assets, time, size };
            export::write_slides(frame, shaders.as_deref(), &folder, gl, progress).map(drop)
        }));
        Ok(())
    }

    fn job(&self, options: &ExportOptions) -> Result<Job> {
        let whole: Settings = options.applied_to(&self.document.scene);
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
            clip: options.clip(self.time),
            output: options.file.clone(),
            shaders: self.shaders.clone(),
            until: self.inspector.until.clone(),
            show: self.inspector.shows().unwrap_or(Buffer::Color),
            overlay: self.overlay(options.has_caption),
            right_side,
        };
        check_size(job.size)?;
        signals::uninterrupted(|| Format::check(&job.output, &job.scene, job.clip, &Default::default()))?;
        Ok(job)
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
        fitted(scene.cropped(photo.unwrap_or([1280, 720])), [1920, 1920])
    }
}
