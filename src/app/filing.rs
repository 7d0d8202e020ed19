//! Opening and saving files for the session.

use std::path::{Path, PathBuf};

use super::action::Action;
use super::dialog::{Dialog, Prompt, Purpose};
use super::exports::{Export, Order};
use super::notices::Topic;
use super::picture::fitted;
use super::session::Session;
use super::stage::Origin;
use crate::assets::{FileKind, file_kind};
use crate::error::{Error, Result};
use crate::export::{Format, Job};
use crate::render::{Buffer, check_size};
use crate::scene::{CENTER, Scene, Settings, Source, paths};

impl Session {
    /// If an action would lose something: the question to ask, and the word for going on.
    pub fn loss(&self, action: &Action) -> Option<(String, &'static str)> {
        let replaces = |file: &Path, own: Option<&PathBuf>| {
            let question = format!("{} already exists.", file.display());
            (file.is_file() && own != Some(&paths::absolute(file))).then_some((question, "Replace"))
        };
        let discards = || self.brush.unsaved().map(|_| ("The painted mask has not been saved.".to_owned(), "Discard"));
        let undoes = || {
            self.stage
                .has_changed_on_disk()
                .then(|| ("Another program has changed the scene's file.".to_owned(), "Replace"))
        };
        match action {
            Action::Save => undoes(),
            Action::File(Purpose::SaveScene, file) if self.stage.origin.file == Some(paths::absolute(file)) => undoes(),
            Action::File(Purpose::SaveScene, file) => replaces(file, None),
            Action::File(Purpose::SaveMask, file) => replaces(file, self.brush.painting.as_ref()?.file.as_ref()),
            Action::Export(order) => replaces(&order.file, None),
            Action::Quit if self.export.is_some() => Some(("An export is still running.".into(), "Quit")),
            Action::File(Purpose::Open, file) if self.brush.unsaved().is_some() => {
                discards().filter(|_| matches!(file_kind(file), FileKind::Scene | FileKind::Photo))
            }
            Action::File(Purpose::Use(FileKind::Photo), _) | Action::Preset(_) | Action::Quit => discards(),
            _ => None,
        }
    }

    pub fn ask(&mut self, purpose: Purpose) {
        let offer = match purpose {
            Purpose::SaveScene => Some(self.fresh_file("", "toml")),
            Purpose::SaveMask => Some(self.mask_file(&self.fresh_file("-mask", "png"))),
            _ => None,
        };
        self.dialog = Some(Dialog::File(Prompt::new(purpose, self.folder(), offer)));
    }

    pub fn use_file(&mut self, purpose: &Purpose, file: &Path) {
        let file = &paths::absolute(file);
        let done = match purpose {
            Purpose::Open => self.open_as(file_kind(file), file),
            Purpose::Use(kind) => self.open_as(*kind, file),
            Purpose::Setting(key) => self.set_file(key, file),
            Purpose::SaveScene => self.save_scene(file),
            Purpose::SaveMask => self.save_mask(file),
            Purpose::Export => return,
        };
        self.conclude(if purpose.writes() { Topic::Writing } else { Topic::Loading }, done);
    }

    /// Closes the dialog that asked, or leaves it open with the fault, so that nothing typed is lost.
    fn conclude(&mut self, topic: Topic, done: Result<()>) {
        match (done, self.dialog.as_mut().and_then(Dialog::prompt)) {
            (Ok(()), _) => self.dialog = None,
            (Err(error), Some(prompt)) => prompt.fault = Some(error.to_string()),
            (Err(error), None) => self.notices.error(topic, error),
        }
    }

    /// Opens a preset, with the user's model or photo if it has a place for one. Choosing the preset that is
    /// already on show gives it as it comes.
    pub fn open_preset(&mut self, name: &'static str) {
        let Ok(mut origin) = preset(name) else { return };
        let old = &self.stage.scene;
        if name != self.stage.origin.name {
            if let Some(own) = old.objects.get(CENTER).filter(|_| origin.scene.objects.get(CENTER).is_some())
                && let Some(model) = &own.model
            {
                origin.scene.use_model(model);
                origin.scene.objects.entry(CENTER).up = own.up;
            }
            if let (Some(Source::File(photo)), Some(_)) =
                (old.photo.on().map(|old| &old.image), origin.scene.photo.on())
            {
                origin.scene.use_photo(photo);
            }
        }
        self.stage.open(origin);
    }

    pub fn save(&mut self) {
        match self.stage.origin.file.clone() {
            Some(file) => self.use_file(&Purpose::SaveScene, &file),
            None => self.ask(Purpose::SaveScene),
        }
    }

    pub fn ask_export(&mut self) {
        if self.export.is_some() {
            return self.notices.note("Wait for the export that is running, or cancel it");
        }
        let size = self.stage.assets.photo_size().filter(|_| self.stage.scene.photo.on().is_some());
        let size = size.map_or([1280, 720], |size| fitted(size, [1920, 1920]));
        let order = self.last_order.clone().unwrap_or_else(|| Order::new(&self.stage.scene, size));
        let extension = order.file.extension().and_then(|extension| extension.to_str()).unwrap_or("png");
        let prompt = Prompt::new(Purpose::Export, self.folder(), Some(self.fresh_file("", extension)));
        self.dialog = Some(Dialog::Export(prompt, order));
    }

    pub fn start_export(&mut self, order: Order) {
        let job = Job {
            scene: order.applied_to(&self.stage.scene),
            assets: self.stage.assets.clone(),
            size: order.size,
            time: self.time,
            clip: order.clip(self.time),
            output: order.file.clone(),
            shaders: self.shaders.clone(),
            until: None,
            show: Buffer::Color,
        };
        let checked = check_size(job.size).and_then(|()| Format::check(&job.output, &job.scene, job.clip));
        let started = checked.map(|_| self.export = Some(Export::start(job)));
        self.conclude(Topic::Writing, started);
        self.last_order = Some(order);
    }

    /// A name that no file has, after the scene's and in the working folder or the scene's.
    pub fn fresh_file(&self, suffix: &str, extension: &str) -> PathBuf {
        fresh(&self.folder(), Path::new(&self.stage.origin.name), suffix, extension)
    }

    fn folder(&self) -> PathBuf {
        self.stage.origin.file.as_deref().map_or_else(|| std::env::current_dir().unwrap_or_default(), paths::folder_of)
    }

    fn open_as(&mut self, kind: FileKind, file: &Path) -> Result<()> {
        // Said at once, while a mistyped name can still be mended.
        if !file.is_file() {
            return Err(Error::file(
                file,
                if file.is_dir() { "is a folder; name a file in it" } else { "no such file; check the path" },
            ));
        }
        // The last export's size suited the last photo.
        self.last_order.take_if(|_| kind == FileKind::Photo);
        let scene = self.stage.latest();
        // A preset that has no place for the file gives way to one that has.
        let (bring, home): (fn(&mut Settings, &Path), _) = match kind {
            FileKind::Scene => {
                self.stage.open(Origin::file(file, Scene::open(file)?.settings));
                return Ok(());
            }
            FileKind::Model => (Settings::use_model, scene.is_flat().then_some("mirror")),
            FileKind::Panorama => (change_sky, scene.is_flat().then_some("mirror")),
            FileKind::Heightmap => (Settings::use_heightmap, scene.terrain.on().is_none().then_some("landscape")),
            FileKind::Photo => (change_photo, scene.photo.on().is_none().then_some("photo")),
        };
        match home.filter(|_| self.stage.origin.file.is_none() && scene.files().is_empty()) {
            Some(name) => {
                let mut origin = preset(name)?;
                bring(&mut origin.scene, file);
                self.stage.open(origin);
            }
            None => self.stage.edit(|scene| bring(scene, file)),
        }
        Ok(())
    }

    fn set_file(&mut self, key: &str, file: &Path) -> Result<()> {
        let mut edited = self.stage.latest().clone();
        edited.set(key, &toml::Value::from(&*file.to_string_lossy()).to_string())?;
        self.perform(Action::Replace(edited.into()));
        Ok(())
    }

    fn save_scene(&mut self, file: &Path) -> Result<()> {
        if self.brush.unsaved().is_some() {
            let beside = fresh(&paths::folder_of(file), file, "-mask", "png");
            // Saving under another name must not change the mask of the scene it was.
            let is_same_scene = self.stage.origin.file.as_deref() == Some(file);
            self.save_mask(&if is_same_scene { self.mask_file(&beside) } else { beside })?;
        }
        self.stage.save(file)?;
        self.notices.saved(file);
        Ok(())
    }

    /// Where the painting was last saved, or else `new`.
    fn mask_file(&self, new: &Path) -> PathBuf {
        self.brush.painting.as_ref().and_then(|painting| painting.file.clone()).unwrap_or_else(|| new.to_owned())
    }

    fn save_mask(&mut self, file: &Path) -> Result<()> {
        let Some(painting) = &mut self.brush.painting else { return Ok(()) };
        painting.save(file)?;
        self.stage.edit(|scene| {
            scene
                .photo
                .0
                .iter_mut()
                .flat_map(|photo| &mut photo.water.0)
                .for_each(|water| water.mask = Some(file.to_owned()))
        });
        self.notices.saved(file);
        Ok(())
    }
}

fn preset(name: &str) -> Result<Origin> {
    Ok(Origin { name: name.into(), file: None, scene: Scene::preset(name)?.settings })
}

/// A photo would hide the new sky.
fn change_sky(scene: &mut Settings, file: &Path) {
    scene.use_panorama(file);
    scene.photo.switch_off();
}

/// The old photo's mask and waterline say nothing of the new one.
fn change_photo(scene: &mut Settings, file: &Path) {
    scene.use_photo(file);
    if let Some(water) = &mut scene.photo.switch_on().water.0 {
        (water.mask, water.waterline) = (None, None);
    }
}

fn fresh(folder: &Path, named_after: &Path, suffix: &str, extension: &str) -> PathBuf {
    let stem = format!("{}{suffix}", named_after.file_stem().unwrap_or_default().display());
    let mut file = folder.join(format!("{stem}.{extension}"));
    for number in 2.. {
        if file.symlink_metadata().is_err() {
            break;
        }
        file = folder.join(format!("{stem}-{number}.{extension}"));
    }
    file
}
