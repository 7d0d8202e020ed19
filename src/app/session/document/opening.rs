//! Opening a preset or a file.

use std::path::Path;

use super::Origin;
use crate::app::session::state::Session;
use crate::assets::{FileKind, Withheld, file_kind, file_kind_among_photos};
use crate::error::{Error, Result};
use crate::scene::{CENTER, Object, PHOTO_PRESET, Photo, Scene, Settings, Source};

impl Session {
    /// Opens a preset, with the user's model or photo if it has a place for one. Choosing the preset that is
    /// already on show gives it as it comes.
    pub fn open_preset(&mut self, name: &'static str) {
        let Ok(mut origin) = preset(name) else { return };
        let old = &self.document.scene;
        if name != self.document.origin.name {
            if let Some(own) = old.objects.get(CENTER).filter(|_| origin.scene.objects.get(CENTER).is_some())
                && let Some(model) = &own.model
            {
                origin.scene.use_model_in_preset(model);
                let center: &mut Object = origin.scene.objects.entry(CENTER);
                (center.up, center.textures) = (own.up, own.textures.clone());
                (center.animation, center.variant) = (own.animation.clone(), own.variant.clone());
            }
            if let (Some(Source::File(photo)), Some(_)) =
                (old.photo.on().map(|old| &old.image), origin.scene.photo.on())
            {
                origin.scene.use_photo(photo);
                if let (Some(old), Some(new)) = (old.photo_water(), origin.scene.photo.switch_on().water.on_mut()) {
                    (new.mask, new.hints, new.waterline) = (old.mask.clone(), old.hints.clone(), old.waterline);
                    new.arrows.clone_from(&old.arrows);
                }
            }
        }
        self.document.open(origin);
    }

    /// Opens a preset as it comes.
    pub(in crate::app::session) fn open_plain_preset(&mut self, name: &str) {
        preset(name).into_iter().for_each(|origin| self.document.open(origin));
    }

    pub(in crate::app::session) fn kind_of(&self, file: &Path) -> FileKind {
        if self.document.latest().is_flat() { file_kind_among_photos(file) } else { file_kind(file) }
    }

    pub(in crate::app::session) fn open_as(&mut self, kind: FileKind, file: &Path) -> Result<()> {
        // Said at once, while a mistyped name can still be mended.
        if !file.is_file() {
            return Err(Error::file(
                file,
                if file.is_dir() { "is a folder; name a file in it" } else { "no such file; check the path" },
            ));
        }
        let bring: fn(&mut Settings, &Path) = match kind {
            FileKind::Scene => {
                self.document.open(Origin::file(file, Scene::open(file)?.settings));
                return Ok(());
            }
            FileKind::Model if self.preset_for(kind).is_some() => Settings::stage_model,
            FileKind::Model if self.document.origin.file.is_some() => Settings::use_model,
            FileKind::Model => Settings::use_model_in_preset,
            FileKind::Panorama => change_sky,
            FileKind::Heightmap if self.document.origin.file.is_some() => Settings::use_heightmap,
            FileKind::Heightmap => change_land,
            FileKind::Photo => change_photo,
        };
        match self.preset_for(kind) {
            Some(name) => {
                let mut origin = preset(name)?;
                bring(&mut origin.scene, file);
                self.document.open(origin);
            }
            None => self.document.edit(|scene| bring(scene, file)),
        }
        Ok(())
    }

    pub(in crate::app::session) fn allow(&mut self, Withheld { model, folder }: &Withheld) {
        let shows = |object: &Object| object.model.as_ref() == Some(model);
        self.document.edit(|scene| {
            // A model that was refused its geometry has not come into the scene yet.
            if !scene.objects.0.iter().any(|(_, object)| shows(object)) {
                scene.use_model(model);
            }
            let objects = scene.objects.0.iter_mut().filter(|(_, object)| shows(object));
            objects.for_each(|(_, object)| object.textures = Some(folder.clone()));
        });
    }

    /// A preset that has no place for a kind of file gives way to this one, which has.
    pub(in crate::app::session) fn preset_for(&self, kind: FileKind) -> Option<&'static str> {
        let scene: &Settings = self.document.latest();
        let preset: Option<&str> = match kind {
            FileKind::Scene => None,
            FileKind::Model | FileKind::Panorama => scene.is_flat().then_some("mirror"),
            FileKind::Heightmap => scene.terrain.on().is_none().then_some("landscape"),
            FileKind::Photo => scene.photo.on().is_none().then_some(PHOTO_PRESET),
        };
        preset.filter(|_| self.document.origin.file.is_none() && scene.files().is_empty())
    }

    pub(in crate::app::session) fn set_file(&mut self, key: &str, file: &Path) -> Result<()> {
        let mut edited = self.document.latest().clone();
        edited.set(key, &toml::Value::from(&*file.to_string_lossy()).to_string())?;
        self.document.edit(|scene| scene.clone_from(&edited));
        Ok(())
    }
}

fn preset(name: &str) -> Result<Origin> {
    Ok(Origin { name: name.into(), file: None, scene: Scene::preset(name)?.settings })
}

/// A preset's view was composed for its own land.
fn change_land(scene: &mut Settings, file: &Path) {
    scene.use_heightmap(file);
    scene.frame_terrain();
}

/// A photo would hide the new sky.
fn change_sky(scene: &mut Settings, file: &Path) {
    scene.use_panorama(file);
    scene.photo.switch_off();
}

/// The old photo's water and framing say nothing of the new one.
fn change_photo(scene: &mut Settings, file: &Path) {
    scene.use_photo(file);
    let photo: &mut Photo = scene.photo.switch_on();
    (photo.focus, photo.zoom) = (Photo::default().focus, 1.0);
    if let Some(water) = &mut photo.water.0 {
        (water.mask, water.hints, water.waterline, water.horizon) = (None, None, None, None);
        water.arrows.clear();
    }
}
