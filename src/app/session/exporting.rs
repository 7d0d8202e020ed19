//! Starting an export of what is on show.

use super::dialog::Dialog;
use super::export_options::ExportOptions;
use super::export_task::ExportTask;
use super::notices::Topic;
use super::prompt::{FilePurpose, Prompt};
use super::state::Session;
use crate::app::size::fitted;
use crate::export::{self, Format, Job};
use crate::render::{Buffer, check_size};

impl Session {
    pub fn ask_export(&mut self) {
        if self.export.is_some() {
            return self.notices.note("Wait for the export that is running, or cancel it");
        }
        let size = self.document.assets.photo_size().filter(|_| self.document.scene.photo.on().is_some());
        let size = size.map_or([1280, 720], |size| fitted(size, [1920, 1920]));
        let options = self.last_export.clone().unwrap_or_else(|| ExportOptions::new(&self.document.scene, size));
        let extension = options.file.extension().and_then(|extension| extension.to_str()).unwrap_or("png");
        let prompt = Prompt::new(FilePurpose::Export, self.folder(), Some(self.fresh_file("", extension)));
        self.dialog = Some(Dialog::Export(prompt, options));
    }

    pub fn start_export(&mut self, options: ExportOptions) {
        let job = Job {
            scene: options.applied_to(&self.document.scene),
            assets: self.document.assets.clone(),
            size: options.size,
            time: self.time,
            clip: options.clip(self.time),
            output: options.file.clone(),
            shaders: self.shaders.clone(),
            until: None,
            show: Buffer::Color,
        };
        let checked = check_size(job.size).and_then(|()| Format::check(&job.output, &job.scene, job.clip));
        let started = checked.map(|_| {
            self.export =
                Some(ExportTask::start(job.output.clone(), move |gl, progress| export::run(&job, gl, progress)))
        });
        self.conclude(Topic::Writing, started);
        self.last_export = Some(options);
    }
}
