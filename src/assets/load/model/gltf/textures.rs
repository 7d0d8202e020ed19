//! The pictures that materials use, each decoded once, and how they lie on a surface.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use image::{ImageDecoder, RgbaImage};

use super::asset::Asset;
use super::materials::uv_sets;
use super::schema::{
    CLAMP_TO_EDGE, Image, LINEAR, MIRRORED_REPEAT, Material, NEAREST, Sampler, Texture, TextureInfo, TextureTransform,
};
use crate::assets::load::budget;
use crate::assets::load::picture::{bare_decoder, decode_bare, fitted, resize};
use crate::assets::model::mesh::{Filter, Map, Wrap};
use crate::assets::report::Report;
use crate::error::{Error, Result};

/// Sixteen pictures of 8192 x 8192. A few bytes can claim a huge one, and each takes seconds to decode.
const MAX_DECODED_PIXELS: u64 = 1 << 30;

/// The pictures by their numbers.
pub struct Textures<'a> {
    asset: &'a Asset<'a>,
    pub pictures: BTreeMap<usize, Arc<RgbaImage>>,
}

impl<'a> Textures<'a> {
    /// `uses` are textures, each with whether its alpha counts. One that cannot be read gives a warning.
    pub fn load(asset: &'a Asset, uses: &[(&TextureInfo, bool)], largest_side: u32, report: &Report) -> Self {
        let warn = |error: Error| {
            let (message, name): (String, String) = (error.to_string(), format!("{}: ", asset.file.display()));
            report.warn(asset.file, format_args!("a texture is left out: {}", message.trim_start_matches(&name)));
        };
        let mut has_alpha: BTreeMap<usize, bool> = BTreeMap::new();
        for (info, needs_alpha) in uses {
            if let Ok(Some(image)) = texture(asset, info).map(image_of).map_err(warn) {
                *has_alpha.entry(image).or_default() |= needs_alpha;
            }
        }
        let mut pixels: u64 = 0;
        let mut read = |&image: &usize| {
            let bytes: Cow<[u8]> = stored(asset, image)?;
            let size: [u32; 2] = bare_decoder(&bytes, asset.file)?.dimensions().into();
            pixels += u64::from(size[0]) * u64::from(size[1]);
            if pixels > MAX_DECODED_PIXELS {
                let limit: u64 = MAX_DECODED_PIXELS / 1_000_000;
                return Err(Error::file(
                    asset.file,
                    format_args!("together they are past the limit of {limit} megapixels"),
                ));
            }
            Ok((size, (image, bytes)))
        };
        let (sizes, files): (Vec<[u32; 2]>, Vec<_>) =
            has_alpha.keys().filter_map(|image| read(image).map_err(warn).ok()).unzip();
        let (side, count): (u32, usize) = (budget::texture_side(&sizes, largest_side, asset.file, report), sizes.len());
        let decode = |(done, (image, bytes)): (usize, (usize, Cow<[u8]>))| {
            report.advance(asset.file, done as f32 / count as f32);
            let mut picture: RgbaImage = decode_bare(&bytes, asset.file).map_err(warn).ok()?;
            if !has_alpha[&image] {
                picture.pixels_mut().for_each(|pixel| pixel[3] = 255);
            }
            Some((image, Arc::new(resize(picture, fitted(sizes[done], [side; 2])))))
        };
        Self { asset, pictures: files.into_iter().enumerate().filter_map(decode).collect() }
    }

    pub fn map(&self, material: &Material, info: &Option<TextureInfo>) -> Option<Map> {
        let (first_set, second_set) = uv_sets(material);
        let info: &TextureInfo =
            info.as_ref().filter(|info| [Some(first_set), second_set].contains(&Some(uv_set(info))))?;
        let texture: &Texture = texture(self.asset, info).ok()?;
        let plain: Sampler = Sampler::default();
        let sampler: &Sampler =
            texture.sampler.and_then(|index| self.asset.document.samplers.get(index)).unwrap_or(&plain);
        let TextureTransform { offset, rotation, scale, .. } = info.extensions.transform;
        Some(Map {
            picture: self.pictures.get(&image_of(texture)?)?.clone(),
            scale,
            rotation,
            // The format scales and turns about the top left corner, and a mesh about the bottom left.
            offset: [offset[0] + scale[1] * rotation.sin(), 1.0 - offset[1] - scale[1] * rotation.cos()],
            wrap: [sampler.wrap_s, sampler.wrap_t].map(|code| match code {
                CLAMP_TO_EDGE => Wrap::Clamp,
                MIRRORED_REPEAT => Wrap::Mirror,
                _ => Wrap::Repeat,
            }),
            is_nearest: sampler.mag_filter == NEAREST,
            minify: match sampler.min_filter {
                NEAREST => Some(Filter::Nearest),
                LINEAR => Some(Filter::Linear),
                _ => None,
            },
            uses_second_uvs: uv_set(info) != first_set,
            // A normal map has the one, and an occlusion map the other.
            strength: info.scale * info.strength,
        })
    }
}

pub fn uv_set(info: &TextureInfo) -> usize {
    info.extensions.transform.tex_coord.unwrap_or(info.tex_coord)
}

fn texture<'a>(asset: &'a Asset, info: &TextureInfo) -> Result<&'a Texture> {
    asset.item(&asset.document.textures, info.index, "texture")
}

fn image_of(texture: &Texture) -> Option<usize> {
    texture.extensions.webp.source.or(texture.source)
}

fn stored<'a>(asset: &'a Asset, image: usize) -> Result<Cow<'a, [u8]>> {
    match asset.item(&asset.document.images, image, "image")? {
        Image { buffer_view: Some(view), .. } => Ok(asset.view(*view)?.0.into()),
        Image { uri: Some(uri), .. } => Ok(asset.fetch(uri)?.into()),
        _ => Err(asset.damaged(format_args!("image {image} has no data"))),
    }
}
