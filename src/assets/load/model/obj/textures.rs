//! The pictures on a material, each decoded once however many materials share it.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use image::{ImageDecoder, Pixel, Rgba, RgbaImage};

use super::alpha;
use super::mtl::{MapLine, Role};
use crate::assets::load::budget;
use crate::assets::load::picture::{decoder, fitted, load_data_picture, load_picture, resize};
use crate::assets::model::mesh::{AlphaMode, Map, Material};
use crate::assets::report::Report;
use crate::error::Result;

/// A map whose file is there.
pub struct Found<'a> {
    pub line: &'a MapLine,
    pub file: &'a Path,
}

/// The files of a colour map and of an opacity map.
type SkinFiles<'a> = [Option<&'a Path>; 2];

/// A colour map with its opacity map in its alpha.
#[derive(Clone)]
struct Skin {
    picture: Arc<RgbaImage>,
    has_color: bool,
    alpha_mode: AlphaMode,
    opacity: f32,
}

/// Roughness in green and metal in blue, as glTF has them, and which of the two has a map.
type Finish = (Arc<RgbaImage>, [bool; 2]);
type Load = fn(&Path, u32, &Report) -> Result<RgbaImage>;

pub struct Textures<'a> {
    largest_side: u32,
    report: &'a Report,
    skins: HashMap<SkinFiles<'a>, Option<Skin>>,
    reliefs: HashMap<&'a Path, Option<Arc<RgbaImage>>>,
    finishes: HashMap<[Option<&'a Path>; 2], Option<Finish>>,
}

impl<'a> Textures<'a> {
    /// `materials` are the maps of each that will be applied. Their headers decide how large a picture may stay.
    pub fn new(materials: &[Vec<Found>], model: &Path, largest_side: u32, report: &'a Report) -> Self {
        let (mut skins, mut reliefs): (HashSet<SkinFiles>, HashSet<SkinFiles>) = Default::default();
        for maps in materials {
            let file = |role: Role| Some(last(maps, role)?.file);
            skins.extend([skin_files(maps), [file(Role::Emission), None]]);
            reliefs.extend([
                [file(Role::Bump), None],
                [file(Role::Normal), None],
                [file(Role::Roughness), file(Role::Metal)],
            ]);
        }
        let size = |file: &Path| decoder(file).ok().map(|header| header.dimensions().into());
        let larger = |files: &SkinFiles| files.iter().filter_map(|file| size((*file)?)).max_by_key(area);
        let sizes: Vec<[u32; 2]> = skins.iter().chain(&reliefs).filter_map(larger).collect();
        let largest_side: u32 = budget::texture_side(&sizes, largest_side, model, report);
        Self { largest_side, report, skins: HashMap::new(), reliefs: HashMap::new(), finishes: HashMap::new() }
    }

    /// Returns whether the material got a colour map.
    pub fn apply(&mut self, maps: &[Found<'a>], material: &mut Material) -> bool {
        let (largest_side, report) = (self.largest_side, self.report);
        let decode = |file: &Path, load: Load| decode(file, load, largest_side, report);

        for found in [Role::Bump, Role::Normal].into_iter().filter_map(|role| last(maps, role)) {
            let decode = || decode(found.file, load_data_picture).map(Arc::new);
            let Some(picture) = self.reliefs.entry(found.file).or_insert_with(decode) else { continue };
            let is_normals = found.line.role == Role::Normal || looks_like_normals(picture);
            *if is_normals { &mut material.normal_map } else { &mut material.height_map } = Some(map(found, picture));
        }

        let mut skin_of = |files @ [color, opacity]: SkinFiles<'a>| {
            let color = || color.and_then(|file| decode(file, load_picture));
            let make = || skin(color(), opacity.and_then(|file| decode(file, load_data_picture)));
            self.skins.entry(files).or_insert_with(make).clone()
        };
        material.emissive_map =
            last(maps, Role::Emission).and_then(|found| Some(map(found, &skin_of([Some(found.file), None])?.picture)));

        let (color, opacity) = (last(maps, Role::Color), last(maps, Role::Opacity));
        let (Some(skin), Some(found)) = (skin_of(skin_files(maps)), color.or(opacity)) else { return false };
        material.texture = Some(map(found, &skin.picture));
        material.alpha_mode = skin.alpha_mode;
        // Where a map gives the opacity, some exporters write `d 0`.
        material.opacity =
            skin.opacity * if opacity.is_some() && material.opacity == 0.0 { 1.0 } else { material.opacity };
        skin.has_color
    }

    /// One map for both, and which of the two it holds.
    pub fn roughness_and_metal(&mut self, maps: &[Found<'a>]) -> Option<(Map, [bool; 2])> {
        let found: [Option<&Found>; 2] = [Role::Roughness, Role::Metal].map(|role| last(maps, role));
        let files: [Option<&Path>; 2] = found.map(|found| Some(found?.file));
        let (largest_side, report) = (self.largest_side, self.report);
        let make = || finish(files.map(|file| decode(file?, load_data_picture, largest_side, report)));
        let (picture, is_mapped) = self.finishes.entry(files).or_insert_with(make).as_ref()?;
        Some((map(found[0].or(found[1])?, picture), *is_mapped))
    }
}

fn decode(file: &Path, load: Load, largest_side: u32, report: &Report) -> Option<RgbaImage> {
    let warn = |error| report.warn(file, format_args!("this texture is left out: {error}"));
    let picture: RgbaImage = load(file, u32::MAX, report).map_err(warn).ok()?;
    let size: [u32; 2] = fitted(picture.dimensions().into(), [largest_side; 2]);
    Some(resize(picture, size))
}

/// Each map gives its own channel, so a grey picture and one that was packed for glTF both work.
fn finish(pictures: [Option<RgbaImage>; 2]) -> Option<Finish> {
    let size: [u32; 2] = pictures.iter().flatten().map(|picture| picture.dimensions().into()).max_by_key(area)?;
    let is_mapped: [bool; 2] = pictures.each_ref().map(Option::is_some);
    let mut packed: RgbaImage = RgbaImage::from_pixel(size[0], size[1], Rgba([255; 4]));
    for (picture, channel) in pictures.into_iter().zip(1..).filter_map(|(picture, at)| Some((picture?, at))) {
        packed.pixels_mut().zip(resize(picture, size).pixels()).for_each(|(to, from)| to[channel] = from[channel]);
    }
    Some((Arc::new(packed), is_mapped))
}

fn last<'a, 'b>(maps: &'b [Found<'a>], role: Role) -> Option<&'b Found<'a>> {
    maps.iter().rfind(|map| map.line.role == role)
}

fn skin_files<'a>(maps: &[Found<'a>]) -> SkinFiles<'a> {
    let [color, opacity] = [Role::Color, Role::Opacity].map(|role| Some(last(maps, role)?.file));
    // A colour map that is named twice lends its alpha, never its brightness.
    [color, opacity.filter(|_| opacity != color)]
}

fn area(&[width, height]: &[u32; 2]) -> u64 {
    u64::from(width) * u64::from(height)
}

fn map(found: &Found, picture: &Arc<RgbaImage>) -> Map {
    let &MapLine { scale, offset, wrap, strength, .. } = found.line;
    Map { scale, offset, wrap: [wrap; 2], strength, ..Map::new(picture.clone()) }
}

fn skin(color: Option<RgbaImage>, opacity: Option<RgbaImage>) -> Option<Skin> {
    let has_color = color.is_some();
    let blank = || opacity.as_ref().map(|mask| RgbaImage::from_pixel(mask.width(), mask.height(), Rgba([255; 4])));
    let mut picture = color.or_else(blank)?;
    if let Some(mask) = opacity {
        // The larger of the two sets the size, so that fine holes survive in a plain colour.
        let size: [u32; 2] = if mask.len() > picture.len() { mask.dimensions() } else { picture.dimensions() }.into();
        let is_in_alpha = mask.pixels().any(|pixel| pixel[3] < 255);
        picture.pixels_mut().for_each(|pixel| pixel[3] = 255);
        picture = resize(picture, size);
        for (pixel, mask) in picture.pixels_mut().zip(resize(mask, size).pixels()) {
            pixel[3] = if is_in_alpha { mask[3] } else { mask.to_luma()[0] };
        }
    }
    let (alpha_mode, opacity) = alpha::interpret(&mut picture);
    Some(Skin { picture: Arc::new(picture), has_color, alpha_mode, opacity })
}

/// Normals point out of the surface, so their picture is blue; one of heights is grey.
fn looks_like_normals(picture: &RgbaImage) -> bool {
    let samples = picture.pixels().step_by(picture.len() / 4 / 4099 + 1);
    // Black is the unused part of an atlas.
    let used = samples.map(|pixel| pixel.0.map(i32::from)).filter(|pixel| pixel[..3] != [0; 3]);
    let votes = used.map(|[red, green, blue, _]| if blue > 150 && 2 * blue > red + green + 40 { 1 } else { -1 });
    votes.sum::<i32>() > 0
}
