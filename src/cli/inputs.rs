//! From a scene's name and the flags after it to the scene itself.

use std::path::Path;

use super::args::Inputs;
use super::{console, tips};
use crate::error::{Error, Result};
use crate::render;
use crate::scene::declare::Choice;
use crate::scene::{CENTER, ModelFormat, Named, Scene, Settings, Turns};

/// How long the clip is that a scene is resolved for.
#[derive(Clone, Copy)]
pub enum ClipLength {
    Seconds(f64),
    Unstated,
}

impl Inputs {
    pub fn name(&self) -> String {
        self.scene.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn scene_file(&self) -> Option<&Path> {
        ends_in(&self.scene, "toml").then_some(&self.scene)
    }

    /// Whether any photo of the user's comes from the command line, and not from a scene file.
    pub fn names_the_photo(&self) -> bool {
        self.scene_file().is_none() || self.photo.is_some() || self.set.iter().any(|(key, _)| key == "photo.image")
    }

    pub fn resolve(&self, clip: Option<ClipLength>) -> Result<Settings> {
        self.size.map(render::check_size).transpose()?;
        let mut scene = self.open()?;
        let opened = scene.clone();
        self.apply(&mut scene, clip)?;
        note_likely_typos("objects", &opened.objects, &scene.objects);
        note_likely_typos("mirrors", &opened.mirrors, &scene.mirrors);
        Ok(scene)
    }

    fn open(&self) -> Result<Settings> {
        if let Some(file) = self.scene_file() {
            return Ok(Scene::open(file)?.settings);
        }
        if ModelFormat::of(&self.scene).is_some() {
            let mut scene = Scene::preset("mirror")?.settings;
            scene.use_model(&self.scene);
            return Ok(scene);
        }
        if self.scene.extension().is_some() {
            let cause = "is neither a .toml scene nor an .obj, .gltf, .glb, .stl or .ply model; \
                convert another kind of model to one of these, or give a picture with --photo, --sky or --heightmap";
            return Err(Error::file(&self.scene, cause));
        }
        if self.turntable == Some(None) && Turns::ALL.iter().any(|turns| self.scene == Path::new(turns.word())) {
            return Err(Error::new(tips::TURNTABLE));
        }
        Ok(Scene::preset(&self.scene.to_string_lossy())?.settings)
    }

    /// Applies the flags. `--set` comes last, so that it can adjust what the others did.
    pub fn apply(&self, scene: &mut Settings, clip: Option<ClipLength>) -> Result<()> {
        self.model.iter().for_each(|file| scene.use_model(file));
        self.photo.iter().for_each(|file| scene.use_photo(file));
        self.hints.iter().for_each(|file| scene.use_hints(file));
        self.mask.iter().for_each(|file| scene.use_mask(file));
        self.heightmap.iter().for_each(|file| scene.use_heightmap(file));
        if self.heightmap.is_some() && self.scene_file().is_none() {
            scene.frame_terrain();
        }
        self.sky.iter().for_each(|file| scene.use_panorama(file));
        scene.render.transparent |= self.transparent;
        if let Some(seconds) = self.r#loop {
            scene.set("loop", &format!("{seconds:?}").to_lowercase())?;
        }
        if let Some(turns) = self.turntable {
            start_turntable(scene, turns);
        }
        self.set.iter().try_for_each(|(key, value)| scene.set(key, value))?;
        if self.turntable.is_some() {
            self.time_turntable(scene, clip)?;
        }
        scene.check()
    }

    /// Makes a clip of a turntable loop, and makes one turn fill the loop.
    fn time_turntable(&self, scene: &mut Settings, clip: Option<ClipLength>) -> Result<()> {
        if scene.is_flat() {
            return Err(Error::new("--turntable: a photo alone has nothing to turn; add --model, or use --loop S"));
        }
        let has_object = scene.central_object().is_some();
        let Some(turntable) = scene.turntable.on_mut() else { return Ok(()) };
        if turntable.turns == Turns::Object && !has_object {
            return Err(Error::new("--turntable: this scene has no object; add --model, or use --turntable=camera"));
        }
        if scene.r#loop == 0.0 {
            scene.r#loop = match clip {
                Some(ClipLength::Seconds(seconds)) => seconds as f32,
                Some(ClipLength::Unstated) => turntable.seconds,
                None => return Ok(()),
            };
        }
        if self.set.iter().all(|(key, _)| key != "turntable.seconds") {
            turntable.seconds = scene.r#loop;
        }
        Ok(())
    }
}

pub fn ends_in(file: &Path, extension: &str) -> bool {
    file.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Any name is valid, so `--set objects.centre.alpha=0` quietly makes a second object.
fn note_likely_typos<T>(table: &str, Named(before): &Named<T>, Named(after): &Named<T>) {
    for (added, _) in &after[before.len()..] {
        if let Some((known, _)) = before.iter().find(|(known, _)| strsim::jaro(known, added) > 0.9) {
            console::say("note", format!("{table}.{added} is new, and was added; did you mean {table}.{known}?"));
        }
    }
}

fn start_turntable(scene: &mut Settings, turns: Option<Turns>) {
    let has_center: bool = scene.objects.get(CENTER).is_some_and(|center| center.enabled);
    scene.start_turntable(turns.unwrap_or(if has_center { Turns::Object } else { Turns::Camera }));
}
