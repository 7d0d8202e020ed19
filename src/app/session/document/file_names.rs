//! Where new files go, and what they are called.

use std::path::{Path, PathBuf};

use crate::app::session::state::Session;
use crate::scene::{Scene, Settings, Source, paths};

impl Session {
    /// A name that no file has, in the working folder or the scene's. It follows the scene's file, or else the photo.
    pub fn fresh_file(&self, suffix: &str, extension: &str) -> PathBuf {
        let photo: Option<&PathBuf> = photo_file(self.document.latest()).filter(|_| self.own_file().is_none());
        fresh(&self.folder(), photo.map_or(Path::new(&self.document.origin.name), |photo| photo), suffix, extension)
    }

    /// The file that the scene came from, unless that is the scene of another photo.
    pub(in crate::app::session) fn own_file(&self) -> Option<&PathBuf> {
        self.document.origin.file.as_ref().filter(|file| {
            let saved: Settings =
                Scene::open(file).map_or_else(|_| self.document.origin.scene.clone(), |it| it.settings);
            photo_file(&saved).zip(photo_file(self.document.latest())).is_none_or(|(then, now)| then == now)
        })
    }

    pub(in crate::app::session) fn folder(&self) -> PathBuf {
        self.document
            .origin
            .file
            .as_deref()
            .map_or_else(|| std::env::current_dir().unwrap_or_default(), paths::folder_of)
    }

    /// Where the painted mask was last saved.
    pub(in crate::app::session) fn mask_file(&self) -> Option<&PathBuf> {
        self.brush.painting.as_ref()?.mask_file.as_ref()
    }
}

fn photo_file(scene: &Settings) -> Option<&PathBuf> {
    if let Source::File(file) = &scene.photo.on()?.image { Some(file) } else { None }
}

/// `STEM[suffix].extension` in `folder`, with a number after it if that name is taken.
pub fn fresh(folder: &Path, named_after: &Path, suffix: &str, extension: &str) -> PathBuf {
    let stem = format!("{}{suffix}", named_after.file_stem().unwrap_or_default().display());
    let mut file = folder.join(&stem).with_added_extension(extension);
    for number in 2.. {
        if file.symlink_metadata().is_err() {
            break;
        }
        file = folder.join(format!("{stem}-{number}")).with_added_extension(extension);
    }
    file
}
