//! From a scene's name and the flags after it to the scene itself.

use std::path::Path;

use super::args::Inputs;
use super::{console, tips};
use crate::assets::{FileKind, check_picture, file_kind};
use crate::error::{Error, Result};
use crate::render;
use crate::scene::declare::Choice;
use crate::scene::{CENTER, Named, PHOTO_PRESET, Scene, Settings, Turns, paths};

/// How long the clip is that a scene is resolved for.
#[derive(Clone, Copy)]
pub enum ClipLength {
    Seconds(f64),
    Unstated,
    /// One frame of the clip that the same flags would give.
    Still,
}

impl Inputs {
    /// With none named, a photo is shown without the `mirror` preset's objects.
    fn scene(&self) -> &Path {
        self.scene.as_deref().unwrap_or(Path::new(if self.photo.is_some() { PHOTO_PRESET } else { "mirror" }))
    }

    pub fn name(&self) -> String {
        self.scene().file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn scene_file(&self) -> Option<&Path> {
        ends_in(self.scene(), "toml").then_some(self.scene())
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
        if let Some(needed) = scene.render.mistake.lacks(&scene) {
            let mistake: &str = scene.render.mistake.word();
            console::say("note", format!("the mistake {mistake} changes nothing here; it needs {needed}"));
        }
        Ok(scene)
    }

    fn open(&self) -> Result<Settings> {
        if let Some(file) = self.scene_file() {
            return Ok(Scene::open(file)?.settings);
        }
        if self.scene().extension().is_some() {
            let kind: FileKind = file_kind(self.scene());
            let mut scene: Settings = Scene::preset(match kind {
                FileKind::Photo => PHOTO_PRESET,
                FileKind::Heightmap => "landscape",
                _ => "mirror",
            })?
            .settings;
            match kind {
                FileKind::Photo => check_picture(self.scene()).map(|()| scene.use_photo(self.scene()))?,
                FileKind::Panorama => scene.use_panorama(self.scene()),
                FileKind::Heightmap => {
                    scene.use_heightmap(self.scene());
                    scene.frame_terrain();
                }
                FileKind::Model | FileKind::Scene => scene.stage_model(self.scene()),
            }
            return Ok(scene);
        }
        if self.turntable == Some(None) && Turns::ALL.iter().any(|turns| self.scene() == Path::new(turns.word())) {
            return Err(Error::new(tips::TURNTABLE));
        }
        let mut scene: Settings = Scene::preset(&self.scene().to_string_lossy())?.settings;
        match (&self.scene, &self.model, &self.photo) {
            (None, Some(model), None) => scene.stage_model(model),
            // Its water moves only if the flags speak of that, since not every photo has any.
            (None, _, Some(_)) if !self.speaks_of_water() => scene.photo.switch_on().water.0 = None,
            _ => {}
        }
        Ok(scene)
    }

    fn speaks_of_water(&self) -> bool {
        let has_nothing_else_to_loop: bool = self.r#loop.is_some() && self.model.is_none() && self.set.is_empty();
        has_nothing_else_to_loop
            || self.mask.is_some()
            || self.hints.is_some()
            || self.set.iter().any(|(key, _)| key.starts_with("photo.water"))
    }

    /// Applies the flags. `--set` comes last, so that it can adjust what the others did.
    pub fn apply(&self, scene: &mut Settings, clip: Option<ClipLength>) -> Result<()> {
        let bring = if self.scene_file().is_some() { Settings::use_model } else { Settings::use_model_in_preset };
        self.model.iter().for_each(|file| bring(scene, file));
        if let Some(folder) = &self.textures {
            let no_model = || Error::new("--textures: this scene has no objects.center; add --model FILE");
            scene.objects.get_mut(CENTER).ok_or_else(no_model)?.textures = Some(paths::absolute(folder));
        }
        self.photo.iter().for_each(|file| scene.use_photo(file));
        self.hints.iter().for_each(|file| scene.use_hints(file));
        self.mask.iter().for_each(|file| scene.use_mask(file));
        self.heightmap.iter().for_each(|file| scene.use_heightmap(file));
        if self.heightmap.is_some() && self.scene_file().is_none() {
            scene.frame_terrain();
        }
        self.sky.iter().for_each(|file| scene.use_panorama(file));
        scene.render.transparent |= self.transparent;
        scene.render.mistake = self.mistake.unwrap_or(scene.render.mistake);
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
        let has_own_speed: bool = self.set.iter().any(|(key, _)| key == "turntable.seconds");
        if scene.r#loop == 0.0 {
            // A loop holds whole turns, so it would change a speed that does not fit.
            let fits = |seconds: f64| !has_own_speed || (seconds as f32 / turntable.seconds).fract() == 0.0;
            scene.r#loop = match clip {
                Some(ClipLength::Seconds(seconds)) if fits(seconds) => seconds as f32,
                Some(ClipLength::Still) if !has_own_speed => turntable.seconds,
                Some(ClipLength::Unstated) => turntable.seconds,
                _ => return Ok(()),
            };
        }
        if !has_own_speed {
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
