//! Saving the scene, and the mask and the hints that the brush has made.

use std::path::{Path, PathBuf};

use super::file_names::fresh;
use crate::app::session::brush::painting::Painting;
use crate::app::session::state::Session;
use crate::error::Result;
use crate::scene::{PhotoWater, Settings, paths};

impl Session {
    pub(in crate::app::session) fn save_scene(&mut self, file: &Path) -> Result<()> {
        if let Some(painting) = self.brush.unsaved() {
            // Saving under another name must not change the mask of the scene it was.
            let is_same_scene: bool = self.document.origin.file.as_deref() == Some(file);
            let place = |last: &Option<PathBuf>, suffix: &str| {
                last.clone()
                    .filter(|_| is_same_scene)
                    .unwrap_or_else(|| fresh(&paths::folder_of(file), file, suffix, "png"))
            };
            let mask: PathBuf = place(&painting.mask_file, "-mask");
            if let Some(hints) = painting.is_grown().then(|| place(&painting.hints_file, "-hints")) {
                self.brush.painting.as_mut().map(|painting| painting.save_hints(&hints)).transpose()?;
                self.use_saved(&hints, |water| &mut water.hints);
            }
            self.save_mask(&mask)?;
        }
        self.document.save(file)?;
        self.history.mark_saved();
        self.notices.saved(file);
        Ok(())
    }

    pub(in crate::app::session) fn save_mask(&mut self, file: &Path) -> Result<()> {
        if self.with_painting(|painting, photo| painting.save_mask(file, photo)).transpose()?.is_some() {
            self.use_saved(file, |water| &mut water.mask);
        }
        Ok(())
    }

    fn use_saved(&mut self, file: &Path, key: fn(&mut PhotoWater) -> &mut Option<PathBuf>) {
        let name = |scene: &mut Settings| {
            let waters = scene.photo.0.iter_mut().flat_map(|photo| &mut photo.water.0);
            waters.for_each(|water| *key(water) = Some(file.to_owned()));
        };
        // Saving is no edit, so undoing one that came before must not take the file away.
        let painting: Option<&Painting> = self.brush.painting.as_ref();
        self.history.scenes().filter(|scene| painting.is_some_and(|it| it.belongs_to(scene))).for_each(name);
        self.document.edit(name);
        self.notices.saved(file);
    }
}
