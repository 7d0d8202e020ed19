//! What the export dialog asks for.

use std::path::PathBuf;

use crate::assets::fitted;
use crate::export::{Clip, Format};
use crate::scene::{Crop, Settings, Turns};

/// A GIF hardly compresses, so it starts out small, and gets smaller still if its file would pass what sites take.
const GIF_BOUNDS: [u32; 2] = [640, 640];
const GIF_BYTES: f64 = 5e6;
const GIF_FPS: u32 = 20;
const FPS: u32 = 30;

#[derive(Debug, Clone, PartialEq)]
pub struct ExportOptions {
    pub file: PathBuf,
    pub size: [u32; 2],
    /// The size whose shape a new width keeps.
    pub shape: [u32; 2],
    /// What suited the scene when these were made.
    pub offered_size: [u32; 2],
    /// Until the user gives a size, it follows the format.
    pub is_sized: bool,
    /// A photo's crop, in place of the scene's.
    pub crop: Option<Crop>,
    pub seconds: f32,
    pub fps: u32,
    /// Until the user gives a frame rate, that follows the format too.
    pub is_timed: bool,
    pub loops: bool,
    pub turntable: Option<Turns>,
    pub transparent: bool,
    /// Whether a step or a buffer on show gets its caption.
    pub has_caption: bool,
}

impl ExportOptions {
    pub fn new(scene: &Settings, size: [u32; 2]) -> Self {
        Self {
            file: PathBuf::new(),
            size,
            shape: size,
            offered_size: size,
            is_sized: false,
            seconds: if scene.r#loop > 0.0 { scene.r#loop } else { 6.0 },
            crop: None,
            fps: FPS,
            is_timed: false,
            loops: true,
            turntable: scene.turntable.on().map(|turntable| turntable.turns),
            transparent: scene.render.transparent,
            has_caption: true,
        }
    }

    pub fn set_file(&mut self, file: PathBuf) {
        if !self.is_timed {
            self.fps = if Format::of(&file) == Ok(Format::Gif) { GIF_FPS } else { FPS };
        }
        if !self.is_sized {
            self.size = match Format::of(&file) {
                Ok(Format::Gif) => fitted(self.shape, GIF_BOUNDS),
                format => format.map_or(self.shape, |format| format.playable_size(self.shape, self.fps.into())),
            };
        }
        self.file = file;
    }

    /// Takes a crop at the size that it is posted at, or else goes back to what the scene has.
    pub fn choose_crop(&mut self, crop: Option<Crop>) {
        (self.crop, self.is_sized) = (crop, false);
        self.shape = crop.and_then(Crop::posted_size).unwrap_or(self.offered_size);
    }

    /// The bytes that the picture may be made smaller to stay under.
    pub fn byte_limit(&self) -> Option<f64> {
        (!self.is_sized && Format::of(&self.file) == Ok(Format::Gif)).then_some(GIF_BYTES)
    }

    /// Makes the height follow the width.
    pub fn keep_shape(&mut self) {
        let [width, height] = self.shape.map(f64::from);
        self.size[1] = ((f64::from(self.size[0]) * height / width).round() as u32).max(1);
    }

    pub fn is_clip(&self) -> bool {
        Format::of(&self.file).is_ok_and(|format| !format.is_still())
    }

    pub fn applied_to(&self, scene: &Settings) -> Settings {
        let mut scene = scene.clone();
        scene.render.transparent = self.transparent;
        if let Some((photo, crop)) = scene.photo.on_mut().zip(self.crop) {
            photo.crop = crop;
        }
        if self.is_clip() {
            scene.r#loop = if self.loops { self.seconds } else { 0.0 };
            scene.turntable.switch_off();
            if let Some(turns) = self.turntable {
                scene.start_turntable(turns).seconds = self.seconds;
            }
        }
        scene
    }

    pub fn clip(&self, start: f64) -> Option<Clip> {
        self.is_clip().then(|| Clip { start, duration: self.seconds.into(), fps: self.fps.into(), part: None })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gif_is_small_unless_a_size_was_given() {
        let mut options = ExportOptions::new(&Settings::default(), [1920, 1440]);
        for (file, is_sized, size) in
            [("a.gif", false, [640, 480]), ("a.mp4", false, [1920, 1440]), ("a.gif", true, [1920, 1440])]
        {
            options.is_sized = is_sized;
            options.set_file(file.into());
            assert_eq!(options.size, size);
        }
    }
}
