//! The description of a scene: plain data, with its defaults, bounds and file format.

mod camera_path;
mod clock;
pub mod declare;
mod inputs;
mod merge;
mod migration;
mod model_format;
mod motion;
pub mod paths;
mod read;
mod save_in_place;
mod settings;
mod staging;
#[cfg(test)]
mod tests;
mod values;
pub mod walk;
mod write;

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use camera_path::{Shot, hermite};
pub use clock::Clock;
pub use inputs::CENTER;
pub use merge::{Merged, merge};
pub use model_format::ModelFormat;
pub use motion::rotation;
pub use read::{MAX_ENTRIES, suggestion};
pub use settings::*;
pub use values::{Arrow, Color, Named, Optional, Scale, Source, Switched, linear_to_srgb, srgb_to_linear};

use crate::error::{Error, Result};
use crate::files;

const MAX_FILE_BYTES: u64 = 1 << 20;

macro_rules! presets {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../assets/presets/", $name, ".toml")))),*]
    };
}

const PRESETS: [(&str, &str); 11] =
    presets!("mirror", "hall", "studio", "lake", "shore", "pool", "landscape", "photo", "ripple", "rain", "showcase");
/// The preset for a photo that comes with no scene, named on the command line or dropped on the window.
pub const PHOTO_PRESET: &str = "ripple";

/// All that is drawn, and how. Its keys are those of the scene file format.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Scene {
    pub(crate) settings: Settings,
}

impl Scene {
    /// The names of the built-in scenes.
    pub fn presets() -> impl Iterator<Item = &'static str> {
        PRESETS.iter().map(|(name, _)| *name)
    }

    /// A built-in scene.
    pub fn preset(name: &str) -> Result<Self> {
        let Some((_, text)) = PRESETS.iter().find(|(known, _)| *known == name) else {
            let known: Vec<&str> = Self::presets().collect();
            return Err(Error::new(format!(
                "no preset is called `{name}`{} Give one of {}, a .toml scene or a model",
                suggestion(name, &known).unwrap_or(".".into()),
                known.join(", ")
            )));
        };
        Self::from_toml(text)
    }

    /// A scene from TOML text. Paths in it start from the working folder.
    pub fn from_toml(text: &str) -> Result<Self> {
        Ok(Self { settings: read::scene(text, Path::new("scene"), Path::new(""))? })
    }

    /// Reads a scene file. Paths in it start from its folder; for a link, from that of the file behind it, unless
    /// all that it names lies beside the link.
    pub fn open(file: impl AsRef<Path>) -> Result<Self> {
        let file = file.as_ref();
        Ok(Self { settings: read_as(&decode(&read_bytes(file)?), file)? })
    }

    /// Sets a dotted key to a TOML value, as `--set` does. An error leaves the scene as it was.
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        self.settings.set(key, value)
    }

    /// The whole scene as TOML, with absolute paths.
    pub fn to_toml(&self) -> String {
        write::document(&self.settings, None).to_string()
    }

    /// Writes the scene, so that it still finds its files after its folder has moved. In a file that holds a scene
    /// only what differs is changed, and comments stay. The file is written in one step, or not at all.
    pub fn save(&self, file: impl AsRef<Path>) -> Result<()> {
        let file = file.as_ref();
        self.settings.check_file_names()?;
        files::check_replaceable(file)?;
        let bytes: Vec<u8> = read_bytes(file).unwrap_or_default();
        let text: Cow<str> = decode(&bytes);
        if read_as(&text, file).is_err() {
            return self.replace(file);
        }
        let edited: String =
            save_in_place::update(&text, &self.settings, &paths::Home::new(file, &text), |text| read_as(text, file))?;
        if edited == text { Ok(()) } else { files::write(file, &save_in_place::encoded_like(&edited, &bytes)) }
    }

    /// The same with every key, whatever the file held.
    pub(crate) fn replace(&self, file: &Path) -> Result<()> {
        self.settings.check_file_names()?;
        files::check_replaceable(file)?;
        let home = paths::Home::new(file, &decode(&read_bytes(file).unwrap_or_default()));
        files::write(file, write::document(&self.settings, Some(&home)).to_string().as_bytes())
    }
}

fn read_as(text: &str, file: &Path) -> Result<Settings> {
    let beside: Settings = read::scene(text, file, &paths::folder_of(file))?;
    if !file.is_symlink() || beside.files().iter().all(|named| named.exists()) {
        return Ok(beside);
    }
    read::scene(text, file, &paths::true_folder_of(file))
}

fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

fn read_bytes(file: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(file)
        .and_then(|opened| opened.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::file(file, format!("cannot be read: {cause}; check the path")))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Error::file(file, "is too large for a scene file, which holds at most 1 MB"));
    }
    Ok(bytes)
}

impl Settings {
    /// See [`Scene::set`].
    pub fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let mut changed = self.clone();
        read::setting(&mut changed, key, value)?;
        changed.follow(key);
        *self = changed;
        Ok(())
    }

    /// The TOML value of a dotted key, as [`Self::set`] takes it.
    pub fn get(&self, key: &str) -> Option<String> {
        Some(write::value(read::find(&mut self.clone(), key).ok()?, None)?.to_string())
    }

    /// Refuses keys that are each within bounds, but together describe no picture.
    pub fn check(&self) -> Result<()> {
        if self.camera.position == self.camera.target {
            return Err(Error::new("camera.target: is the same point as camera.position; move one of them"));
        }
        if let Some(key) = self.camera.path.iter().find(|key| {
            let shot: Shot = self.camera.shot_at(key);
            shot.position == shot.target
        }) {
            let cause: &str = "has its target at its position; move one of them";
            return Err(Error::new(format!("camera.path: the key at {} seconds {cause}", key.time)));
        }
        let lamps: usize = self.lights.on().count();
        if lamps > MAX_LAMPS {
            let remedy: &str = "remove some, or set their `enabled` to false";
            return Err(Error::new(format!("lights: at most {MAX_LAMPS} can be on, not {lamps}; {remedy}")));
        }
        Ok(())
    }

    /// Refuses a file name that TOML cannot hold.
    pub fn check_file_names(&self) -> Result<()> {
        match self.files().iter().find(|file| file.to_str().is_none()) {
            Some(file) => {
                Err(Error::file(file, "a scene cannot hold this name, which is not Unicode; rename the file"))
            }
            None => Ok(()),
        }
    }
}
