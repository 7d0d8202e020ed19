//! Which of the things that a scene names decides where its photo's water is.

use std::path::Path;
use std::sync::Arc;

use image::{GrayImage, Luma, imageops};

use super::arrow_mask::ArrowMask;
use super::backdrop::Backdrop;
use super::mask::Mask;
use super::water_finding::Shore;
use crate::assets::cache::Assets;
use crate::assets::report::Report;
use crate::scene::{PhotoWater, Settings, Source};

/// The article's horizon.
const PLAIN_WATERLINE: f32 = 0.5;
/// A far shore lies a little under the horizon.
const HORIZON_OVER_SHORE: f32 = 0.05;
/// Water that reaches the photo's top is looked down on, and its horizon is well out of sight.
const HIDDEN_HORIZON: f32 = -0.6;

impl Assets {
    /// The photo's water: as it is marked, or else as arrows grow, or else as it is found.
    pub fn mask(&self, scene: &Settings) -> Option<&Mask> {
        self.painted_mask.as_ref().or_else(|| self.marked(scene)).or_else(|| match scene.own_water()? {
            water if !water.arrows.is_empty() => Some(&self.arrow_mask_for(scene)?.mask),
            water if water.waterline.is_none() => self.backdrop(scene)?.found_water(),
            _ => None,
        })
    }

    /// By a mask file, or else by hints, or else by the photo itself.
    fn marked(&self, scene: &Settings) -> Option<&Mask> {
        let named: Option<&Mask> = self.mask_file(scene).or_else(|| Some(&self.grown(scene)?.mask));
        named.or_else(|| self.backdrop(scene)?.water.as_ref())
    }

    fn arrow_mask_for(&self, scene: &Settings) -> Option<&ArrowMask> {
        let (photo, water): (&Backdrop, &PhotoWater) = (self.backdrop(scene)?, scene.flowing_water()?);
        self.arrow_mask.as_ref().filter(|grown| grown.is_for(photo, water))
    }

    /// The photo and its water, if only arrows mark that and they have not been grown yet.
    pub(in crate::assets) fn ungrown_arrows<'a>(
        &'a self,
        scene: &'a Settings,
    ) -> Option<(&'a Backdrop, &'a PhotoWater)> {
        let is_ungrown: bool = self.marked(scene).is_none() && self.arrow_mask_for(scene).is_none();
        self.backdrop(scene).zip(scene.flowing_water()).filter(|_| is_ungrown)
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

    /// The photo's file, if its own water is to move, and nothing marks that and it was not found.
    pub fn photo_without_water<'a>(&self, scene: &'a Settings) -> Option<&'a Path> {
        scene.own_water().and(self.searched_photo(scene)).and(photo_file(scene))
    }

    /// Says so if the waterline is a guess, unless it was one for this photo `before`.
    pub fn report_guess(&self, scene: &Settings, before: &Self, report: &Report) {
        let (Some(photo), Some(file)) = (self.searched_photo(scene), photo_file(scene)) else { return };
        let is_known: bool = before.backdrop(scene).is_some_and(|old| std::ptr::eq(old, photo));
        if !is_known && (scene.own_water().is_some() || photo.shore().as_ref().is_none_or(Shore::is_guess)) {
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
        scene.photo_water().filter(|water| water.waterline.is_none())?;
        self.backdrop(scene).filter(|_| self.mask(scene).is_none())
    }
}

fn photo_file(scene: &Settings) -> Option<&Path> {
    if let Source::File(file) = &scene.photo.on()?.image { Some(file) } else { None }
}
