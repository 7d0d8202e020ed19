//! Saving the scene and the painted mask.

use std::path::Path;

use super::file_names::fresh;
use super::state::Session;
use crate::error::Result;
use crate::scene::{Settings, paths};

impl Session {
    pub(super) fn save_scene(&mut self, file: &Path) -> Result<()> {
        if self.brush.unsaved().is_some() {
            let beside = fresh(&paths::folder_of(file), file, "-mask", "png");
            // Saving under another name must not change the mask of the scene it was.
            let is_same_scene = self.document.origin.file.as_deref() == Some(file);
            self.save_mask(&if is_same_scene { self.mask_file(&beside) } else { beside })?;
        }
        self.document.save(file)?;
        self.history.mark_saved();
        self.notices.saved(file);
        Ok(())
    }

    pub(super) fn save_mask(&mut self, file: &Path) -> Result<()> {
        let Some(painting) = &mut self.brush.painting else { return Ok(()) };
        let use_mask = |scene: &mut Settings| {
            let waters = scene.photo.0.iter_mut().flat_map(|photo| &mut photo.water.0);
            waters.for_each(|water| water.mask = Some(file.to_owned()));
        };
        // Saving is no edit, so undoing one that came before must not take the mask away.
        let earlier: Vec<&mut Settings> = self.history.scenes().filter(|scene| painting.belongs_to(scene)).collect();
        painting.save(file)?;
        earlier.into_iter().for_each(use_mask);
        self.document.edit(use_mask);
        self.notices.saved(file);
        Ok(())
    }
}
