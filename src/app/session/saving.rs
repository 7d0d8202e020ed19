//! Saving the scene and the painted mask.

use std::path::Path;

use super::file_names::fresh;
use super::state::Session;
use crate::error::Result;
use crate::scene::paths;

impl Session {
    pub(super) fn save_scene(&mut self, file: &Path) -> Result<()> {
        if self.brush.unsaved().is_some() {
            let beside = fresh(&paths::folder_of(file), file, "-mask", "png");
            // Saving under another name must not change the mask of the scene it was.
            let is_same_scene = self.document.origin.file.as_deref() == Some(file);
            self.save_mask(&if is_same_scene { self.mask_file(&beside) } else { beside })?;
        }
        self.document.save(file)?;
        self.notices.saved(file);
        Ok(())
    }

    pub(super) fn save_mask(&mut self, file: &Path) -> Result<()> {
        let Some(painting) = &mut self.brush.painting else { return Ok(()) };
        painting.save(file)?;
        self.document.edit(|scene| {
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
