//! The scene on show with its assets, and the one being loaded to replace it.

pub mod asset_load;
mod file_names;
mod losses;
mod opening;
mod reloading;
mod saving;

use std::path::{Path, PathBuf};

use self::asset_load::AssetLoad;
use crate::app::session::launch::Edits;
use crate::app::session::notices::{Notices, Topic};
use crate::assets::{Assets, USUAL_LARGEST_SIDE};
use crate::error::Result;
use crate::scene::walk::keep_in_range;
use crate::scene::{Camera, Scene, Settings, merge, paths};

pub struct Document {
    /// False until the first load has ended. After that, `scene` can always be drawn with `assets`.
    pub is_loaded: bool,
    pub scene: Settings,
    pub assets: Assets,
    /// Grows whenever `assets` changes.
    pub revision: u64,
    pub origin: Origin,
    /// The camera that the scene was opened with.
    pub home: Camera,
    pub largest_side: u32,
    /// The command line's changes, while they still apply to the origin's file.
    edits: Option<Edits>,
    pending: Option<Pending>,
    /// The files of a reload that failed. Mending one of them brings another try.
    refused: Vec<PathBuf>,
}

/// Where a scene came from.
pub struct Origin {
    pub name: String,
    pub file: Option<PathBuf>,
    /// The scene as it was opened or last saved.
    pub scene: Settings,
}

/// What a finished load has brought.
pub enum Arrival {
    /// The assets for the scene as it is being edited.
    Assets,
    /// The file's changes, joined with the window's. It holds what the file held before.
    Reloaded(Box<Settings>),
    Opened,
}

struct Pending {
    scene: Settings,
    load: AssetLoad,
    /// Set when a scene is opened or reloaded, not when the one on show is edited.
    origin: Option<Origin>,
    is_new: bool,
    edited_meanwhile: bool,
}

impl Origin {
    pub fn file(file: &Path, scene: Settings) -> Self {
        let name = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self { name, file: Some(paths::absolute(file)), scene }
    }
}

impl Document {
    pub fn new(origin: Origin, edits: Edits) -> Self {
        let mut document = Self {
            is_loaded: false,
            scene: origin.scene.clone(),
            assets: Assets::default(),
            revision: 0,
            home: origin.scene.camera.clone(),
            origin,
            largest_side: USUAL_LARGEST_SIDE,
            edits: Some(edits),
            pending: None,
            refused: Vec::new(),
        };
        document.begin(document.scene.clone(), None, false);
        document
    }

    /// Keeps pictures within what the driver allows, from now on.
    pub fn limit_pictures(&mut self, largest_side: u32) {
        if largest_side < std::mem::replace(&mut self.largest_side, largest_side) {
            (self.is_loaded, self.assets) = (false, Assets::default());
            self.begin(self.scene.clone(), None, false);
        }
    }

    /// The scene with every edit, those still loading too.
    pub fn latest(&self) -> &Settings {
        self.pending.as_ref().filter(|pending| !pending.is_new).map_or(&self.scene, |pending| &pending.scene)
    }

    pub fn load(&self) -> Option<&AssetLoad> {
        Some(&self.pending.as_ref()?.load)
    }

    /// Whether [`Self::latest`] names a file that may yet fail to load.
    pub fn is_unproven(&self) -> bool {
        self.pending.as_ref().is_some_and(|pending| !pending.is_new && !self.assets.fits(&pending.scene))
    }

    pub fn cancel_load(&mut self) {
        self.pending = None;
    }

    /// Takes effect at once, or when the assets it needs have loaded.
    pub fn edit(&mut self, change: impl Fn(&mut Settings)) {
        let changed = |scene: &Settings| {
            let mut scene = scene.clone();
            change(&mut scene);
            keep_in_range(&mut scene);
            scene
        };
        let next = changed(&self.scene);
        match &mut self.pending {
            Some(pending) if !pending.is_new => {
                pending.scene = changed(&pending.scene);
                pending.edited_meanwhile = true;
            }
            _ if !self.assets.fits(&next) => self.begin(next.clone(), None, false),
            _ => {}
        }
        if self.assets.fits(&next) {
            self.scene = next;
        }
    }

    pub fn open(&mut self, origin: Origin) {
        self.begin(origin.scene.clone(), Some(origin), true);
    }

    /// Takes in whatever has changed on disk.
    pub fn reload(&mut self) -> Result<()> {
        if self.pending.as_ref().is_some_and(|pending| pending.is_new) {
            return Ok(());
        }
        let on_disk: Option<Origin> = self.read_again()?;
        // An earlier reload may still be under way.
        let last: &Origin = self.pending.as_ref().and_then(|pending| pending.origin.as_ref()).unwrap_or(&self.origin);
        let scene: Settings = match &on_disk {
            Some(new) if new.scene != last.scene => merge(&last.scene, self.latest(), &new.scene)?.scene,
            _ => self.latest().clone(),
        };
        self.begin(scene, on_disk.filter(|new| new.scene != self.origin.scene), false);
        Ok(())
    }

    /// Whether the scene's file holds something that has not been taken in, such as an edit with a fault.
    pub fn has_changed_on_disk(&self) -> bool {
        let is_known = || matches!(self.read_again(), Ok(Some(new)) if new.scene == self.origin.scene);
        self.origin.file.as_deref().is_some_and(Path::exists) && !is_known()
    }

    fn read_again(&self) -> Result<Option<Origin>> {
        let Some(file) = &self.origin.file else { return Ok(None) };
        let mut scene = Scene::open(file)?.settings;
        if let Some(edits) = &self.edits {
            edits(&mut scene)?;
        }
        Ok(Some(Origin::file(file, scene)))
    }

    pub fn save(&mut self, file: &Path) -> Result<()> {
        let scene: Scene = Scene { settings: self.latest().clone() };
        if self.origin.file.as_deref() == Some(file) { scene.save(file) } else { scene.replace(file) }?;
        // A reload that is still under way has been saved with the rest.
        self.pending.iter_mut().filter(|pending| !pending.is_new).for_each(|pending| pending.origin = None);
        // As it reads back, so that the watcher's report of this write changes nothing.
        self.origin = Origin::file(file, Scene::open(file)?.settings);
        self.edits = None;
        Ok(())
    }

    /// Every file that the picture depends on.
    pub fn files(&self) -> Vec<PathBuf> {
        [self.assets.files(), self.scene.files(), self.refused.clone(), self.origin.file.iter().cloned().collect()]
            .concat()
    }

    /// Puts a finished load on show.
    pub fn poll(&mut self, notices: &mut Notices) -> Result<Option<Arrival>> {
        let Some(pending) = self.pending.take_if(|pending| pending.load.is_done()) else { return Ok(None) };
        match pending.load.finish(notices) {
            Err(error) if !self.is_loaded => return Err(error),
            Err(error) => {
                notices.error(Topic::Loading, error);
                if pending.origin.is_some() && !pending.is_new {
                    self.refused = pending.scene.files();
                }
            }
            Ok(assets) if pending.edited_meanwhile && !assets.fits(&pending.scene) => {
                let load = AssetLoad::start(&pending.scene, &assets, self.largest_side);
                self.pending = Some(Pending { load, edited_meanwhile: false, ..pending });
            }
            Ok(assets) => {
                notices.resolve(Topic::Loading);
                (self.is_loaded, self.scene, self.assets) = (true, pending.scene, assets);
                self.revision += 1;
                self.refused.clear();
                let Some(origin) = pending.origin else { return Ok(Some(Arrival::Assets)) };
                self.home = origin.scene.camera.clone();
                let base: Settings = std::mem::replace(&mut self.origin, origin).scene;
                if pending.is_new {
                    self.edits = None;
                    return Ok(Some(Arrival::Opened));
                }
                notices.note(format!("Reloaded {}", self.origin.name));
                return Ok(Some(Arrival::Reloaded(base.into())));
            }
        }
        Ok(None)
    }

    fn begin(&mut self, scene: Settings, origin: Option<Origin>, is_new: bool) {
        let load = AssetLoad::start(&scene, &self.assets, self.largest_side);
        self.pending = Some(Pending { scene, load, origin, is_new, edited_meanwhile: false });
    }
}
