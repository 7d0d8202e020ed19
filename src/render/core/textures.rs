//! Pictures as textures. A picture's top row lies at v = 0.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

use image::RgbaImage;

use super::gpu::Gpu;
use crate::assets::halve;
use crate::assets::mipmaps::{coverage, halve_light, with_coverage};
use crate::error::Result;
use crate::gl::{Format, Gl, Texture};

/// What is done with a picture's fourth channel.
#[derive(Clone, Copy, PartialEq)]
pub enum Alpha {
    AsItIs,
    /// Multiplied into the colour, so that filtering brings no hidden colour to light.
    Premultiplied,
    /// The same for an alpha test at this cutoff, which is to keep as much of every mip level.
    Tested(f32),
    /// The picture is a surface's colour, and has none.
    Unused,
}

impl Gpu {
    /// A repeating texture with mipmaps.
    pub fn mipmapped(&self, picture: &Arc<RgbaImage>, alpha: Alpha, filter: u32) -> Result<Rc<Texture>> {
        let (form, variant): (&str, u8) = match alpha {
            Alpha::AsItIs => ("tiling", 0),
            Alpha::Premultiplied => ("tiling cut-out", 0),
            Alpha::Tested(cutoff) => ("tiling tested", (255.0 * cutoff) as u8),
            Alpha::Unused => ("tiling colour", 0),
        };
        let upload = || {
            // Not `glGenerateMipmap`: Mesa compiles its shader for that anew at every launch.
            let mut level: Cow<RgbaImage> = stored(picture, alpha);
            let texture: Texture = upload_picture(&self.gl, &level, Alpha::AsItIs)?.wrapped(glow::REPEAT);
            let test = if let Alpha::Tested(cutoff) = alpha { Some((cutoff, coverage(picture, cutoff))) } else { None };
            for number in 1..=picture.width().max(picture.height()).ilog2() {
                level = Cow::Owned(if alpha == Alpha::Unused { halve_light(&level) } else { halve(&level) });
                let scaled: Option<RgbaImage> = test.map(|(cutoff, share)| with_coverage(&level, cutoff, share));
                texture.fill(0, number, scaled.as_ref().unwrap_or(&level));
            }
            Ok(texture)
        };
        self.cache.upload_variant(picture, form, variant, upload).inspect(|texture| texture.set_filter(filter))
    }

    /// Whether any of a picture is transparent. It is searched only once.
    pub fn has_holes(&self, picture: &Arc<RgbaImage>) -> Result<bool> {
        Ok(*self.cache.upload(picture, "has holes", || Ok(has_holes(picture)))?)
    }
}

pub fn upload_picture(gl: &Gl, picture: &RgbaImage, alpha: Alpha) -> Result<Texture> {
    Texture::from_pixels(gl, Format::Rgba8, picture.dimensions().into(), &stored(picture, alpha))
}

fn stored(picture: &RgbaImage, alpha: Alpha) -> Cow<'_, RgbaImage> {
    let mut stored: Cow<RgbaImage> = Cow::Borrowed(picture);
    if matches!(alpha, Alpha::Premultiplied | Alpha::Tested(_)) && has_holes(picture) {
        for pixel in stored.to_mut().chunks_exact_mut(4) {
            let alpha = u16::from(pixel[3]);
            pixel[..3].iter_mut().for_each(|channel| *channel = ((u16::from(*channel) * alpha + 127) / 255) as u8);
        }
    }
    stored
}

fn has_holes(picture: &RgbaImage) -> bool {
    picture.pixels().any(|pixel| pixel[3] < 255)
}
