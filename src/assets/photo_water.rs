//! Which of the things that a scene names decides where its photo's water is.

use std::sync::Arc;

use image::{GrayImage, Luma, imageops};

use super::backdrop::Backdrop;
use super::cache::Assets;
use super::mask::Mask;
use super::report::Report;
use super::water_finding::Shore;
use crate::scene::{PhotoWater, Settings, Source, WaterSource};

/// The article's horizon.
const PLAIN_WATERLINE: f32 = 0.5;
/// A far shore lies a little under the horizon.
const HORIZON_OVER_SHORE: f32 = 0.05;
/// Water that reaches the photo's top is looked down on, and its horizon is well out of sight.
const HIDDEN_HORIZON: f32 = -0.6;

impl Assets {
    /// What marks the photo's water: the brush, or else a mask file, or else hints, or else the photo itself.
    pub fn mask(&self, scene: &Settings) -> Option<&Mask> {
        let marked: Option<&Mask> = self.painted_mask.as_ref().or_else(|| self.mask_file(scene));
        marked.or_else(|| Some(&self.grown(scene)?.mask)).or_else(|| self.backdrop(scene)?.water.as_ref())
    }

    /// The far shore, from 0 at the top to 1.
    pub fn waterline(&self, scene: &Settings) -> f32 {
        let chosen: Option<f32> = scene.photo_water().and_then(|water| water.waterline);
        let found = || Some(self.searched_photo(scene)?.shore()?.height);
        chosen.or_else(|| self.mask(scene)?.top).or_else(found).unwrap_or(PLAIN_WATERLINE)
    }

    /// Where the water's plane would vanish. It lies above the photo's bottom.
    pub fn horizon(&self, scene: &Settings) -> f32 {
        let waterline: f32 = self.waterline(scene);
        let usual: f32 = (waterline - HORIZON_OVER_SHORE).min(HIDDEN_HORIZON + 20.0 * waterline);
        scene.photo_water().and_then(|water| water.horizon).unwrap_or(usual).min(1.0 - HORIZON_OVER_SHORE)
    }

    /// The water as it is marked now, at this size, for a brush to start from.
    pub fn paintable_mask(&self, scene: &Settings, [width, height]: [u32; 2]) -> Option<GrayImage> {
        let (water, waterline): (&PhotoWater, f32) = (scene.photo_water()?, self.waterline(scene));
        let Some(Mask { image, .. }) = self.mask(scene) else {
            let wet = |row: u32| {
                let below: f32 = (row as f32 + 0.5) / height as f32 - waterline;
                (255.0 * nalgebra_glm::smoothstep(0.0, water.edge.max(1e-5), below)).round() as u8
            };
            let rows: Vec<u8> = (0..height).map(wet).collect();
            return Some(GrayImage::from_fn(width, height, |_, row| Luma([rows[row as usize]])));
        };
        Some(match image.width() > width && image.height() > height {
            true => imageops::thumbnail(&**image, width, height),
            false => imageops::resize(&**image, width, height, imageops::Triangle),
        })
    }

    pub fn set_painted_mask(&mut self, mask: Option<Arc<GrayImage>>) {
        self.painted_mask = mask.map(Mask::new);
    }

    /// Says so if the waterline is a guess, unless it was one for this photo `before`.
    pub(super) fn report_guess(&self, scene: &Settings, before: &Self, report: &Report) {
        let (Some(photo), Some(Source::File(file))) =
            (self.searched_photo(scene), scene.photo.on().map(|it| &it.image))
        else {
            return;
        };
        let is_known: bool = before.backdrop(scene).is_some_and(|old| std::ptr::eq(old, photo));
        if !is_known && photo.shore().as_ref().is_none_or(Shore::is_guess) {
            let remedy: &str = "mark the water with --hints FILE or the window's brush, or set photo.water.waterline";
            let line: f32 = self.waterline(scene);
            report.warn(
                file,
                format_args!("the waterline at {line:.2} is only a guess, and all below it moves; {remedy}"),
            );
        }
    }

    /// The photo, if nothing but a search of it can give the waterline.
    fn searched_photo(&self, scene: &Settings) -> Option<&Backdrop> {
        let water: &PhotoWater = scene.photo_water().filter(|water| water.waterline.is_none())?;
        let may_search: bool = water.find_shore || water.source == WaterSource::Photo;
        self.backdrop(scene).filter(|_| may_search && self.mask(scene).is_none())
    }
}
