//! The pictures on a material, each decoded once however many materials share it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::imageops::{FilterType, resize};
use image::{Pixel, Rgba, RgbaImage};

use super::mtl::{MapLine, Role};
use crate::assets::Report;
use crate::assets::load::{load_data_picture, load_picture};
use crate::assets::mesh::{Map, Material};
use crate::error::Result;

/// A map whose file is there.
pub struct Found<'a> {
    pub line: &'a MapLine,
    pub file: &'a Path,
}

/// A colour map with its opacity map in its alpha.
#[derive(Clone)]
struct Skin {
    picture: Arc<RgbaImage>,
    has_color: bool,
    cutout: bool,
    opacity: f32,
}

pub struct Textures<'a> {
    largest_side: u32,
    report: &'a Report,
    /// By the files of the colour map and the opacity map.
    skins: HashMap<[Option<PathBuf>; 2], Option<Skin>>,
    reliefs: HashMap<PathBuf, Option<Arc<RgbaImage>>>,
}

impl<'a> Textures<'a> {
    pub fn new(largest_side: u32, report: &'a Report) -> Self {
        Self { largest_side, report, skins: HashMap::new(), reliefs: HashMap::new() }
    }

    /// Returns whether the material got a colour map.
    pub fn apply(&mut self, maps: &[Found], material: &mut Material) -> bool {
        let (largest_side, report) = (self.largest_side, self.report);
        let decode = |found: &Found, load: fn(&Path, u32, &Report) -> Result<RgbaImage>| {
            let warn = |error| report.warn(found.file, format_args!("this texture is left out: {error}"));
            load(found.file, largest_side, report).map_err(warn).ok()
        };
        let last = |role| maps.iter().rfind(|map| map.line.role == role);

        for found in [Role::Bump, Role::Normal].into_iter().filter_map(last) {
            let decode = || decode(found, load_data_picture).map(Arc::new);
            let Some(picture) = self.reliefs.entry(found.file.into()).or_insert_with(decode) else { continue };
            let is_normals = found.line.role == Role::Normal || looks_like_normals(picture);
            *if is_normals { &mut material.normal_map } else { &mut material.height_map } = Some(map(found, picture));
        }

        let (color, opacity) = (last(Role::Color), last(Role::Opacity));
        let skin = self.skins.entry([color, opacity].map(|found| Some(found?.file.into()))).or_insert_with(|| {
            // A colour map that is named twice lends its alpha, never its brightness.
            let opacity = opacity.filter(|opacity| color.is_none_or(|color| color.file != opacity.file));
            skin(
                color.and_then(|map| decode(map, load_picture)),
                opacity.and_then(|map| decode(map, load_data_picture)),
            )
        });
        let (Some(skin), Some(found)) = (skin, color.or(opacity)) else { return false };
        material.texture = Some(map(found, &skin.picture));
        material.cutout = skin.cutout;
        // Where a map gives the opacity, some exporters write `d 0`.
        material.opacity =
            skin.opacity * if opacity.is_some() && material.opacity == 0.0 { 1.0 } else { material.opacity };
        skin.has_color
    }
}

fn map(found: &Found, picture: &Arc<RgbaImage>) -> Map {
    Map { picture: picture.clone(), scale: found.line.scale, offset: found.line.offset, strength: found.line.strength }
}

fn skin(color: Option<RgbaImage>, opacity: Option<RgbaImage>) -> Option<Skin> {
    let has_color = color.is_some();
    let blank = || opacity.as_ref().map(|mask| RgbaImage::from_pixel(mask.width(), mask.height(), Rgba([255; 4])));
    let mut picture = color.or_else(blank)?;
    if let Some(mask) = opacity {
        // The larger of the two sets the size, so that fine holes survive in a plain colour.
        let (width, height) = if mask.len() > picture.len() { mask.dimensions() } else { picture.dimensions() };
        let sized = |picture: RgbaImage| match picture.dimensions() == (width, height) {
            true => picture,
            false => resize(&picture, width, height, FilterType::Triangle),
        };
        let is_in_alpha = mask.pixels().any(|pixel| pixel[3] < 255);
        picture = sized(picture);
        for (pixel, mask) in picture.pixels_mut().zip(sized(mask).pixels()) {
            pixel[3] = if is_in_alpha { mask[3] } else { mask.to_luma()[0] };
        }
    }

    let alphas = || picture.pixels().map(|pixel| pixel[3]);
    let (least, most) = alphas().fold((255, 0), |(least, most), alpha| (alpha.min(least), alpha.max(most)));
    let cutout = least < 128 && most >= 128;
    let mut opacity = 1.0;
    if !cutout && least < 255 {
        // An even veil, such as glass, becomes the material's opacity. An alpha of all zeros is an unused channel.
        if most > 0 {
            opacity = alphas().map(u64::from).sum::<u64>() as f32 / (255.0 * alphas().len() as f32);
        }
        picture.pixels_mut().for_each(|pixel| pixel[3] = 255);
    }
    Some(Skin { picture: Arc::new(picture), has_color, cutout, opacity })
}

/// Normals point out of the surface, so their picture is blue; one of heights is grey.
fn looks_like_normals(picture: &RgbaImage) -> bool {
    let samples = picture.pixels().step_by(picture.len() / 4 / 4099 + 1);
    // Black is the unused part of an atlas.
    let used = samples.map(|pixel| pixel.0.map(i32::from)).filter(|pixel| pixel[..3] != [0; 3]);
    let votes = used.map(|[red, green, blue, _]| if blue > 150 && 2 * blue > red + green + 40 { 1 } else { -1 });
    votes.sum::<i32>() > 0
}
