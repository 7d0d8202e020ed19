//! Where new files go, and what they are called.

use std::path::{Path, PathBuf};

use super::state::Session;
use crate::scene::paths;

impl Session {
    /// A name that no file has, after the scene's and in the working folder or the scene's.
    pub fn fresh_file(&self, suffix: &str, extension: &str) -> PathBuf {
        fresh(&self.folder(), Path::new(&self.document.origin.name), suffix, extension)
    }

    pub(super) fn folder(&self) -> PathBuf {
        self.document
            .origin
            .file
            .as_deref()
            .map_or_else(|| std::env::current_dir().unwrap_or_default(), paths::folder_of)
    }

    /// Where the painting was last saved, or else `new`.
    pub(super) fn mask_file(&self, new: &Path) -> PathBuf {
        self.brush.painting.as_ref().and_then(|painting| painting.file.clone()).unwrap_or_else(|| new.to_owned())
    }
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
