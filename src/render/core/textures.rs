//! Pictures as textures. A picture's top row lies at v = 0.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

use image::RgbaImage;

use super::gpu::Gpu;
use crate::assets::halve;
use crate::error::Result;
use crate::gl::{Format, Gl, Texture};

/// What is done with a picture's fourth channel.
#[derive(Clone, Copy, PartialEq)]
pub enum Alpha {
    AsItIs,
    /// Multiplied into the colour, so that filtering brings no hidden colour to light.
    Premultiplied,
}

impl Gpu {
    /// A repeating texture with mipmaps.
    pub fn mipmapped(&self, picture: &Arc<RgbaImage>, alpha: Alpha, filter: u32) -> Result<Rc<Texture>> {
        let form = if alpha == Alpha::AsItIs { "tiling" } else { "tiling cut-out" };
        let upload = || {
            // Not `glGenerateMipmap`: Mesa compiles its shader for that anew at every launch.
            let mut level: Cow<RgbaImage> = stored(picture, alpha);
            let texture: Texture = upload_picture(&self.gl, &level, Alpha::AsItIs)?.wrapped(glow::REPEAT);
            for number in 1..=picture.width().max(picture.height()).ilog2() {
                level = Cow::Owned(halve(&level));
                texture.fill(0, number, &level);
            }
            Ok(texture)
        };
        self.cache.upload(picture, form, upload).inspect(|texture| texture.set_filter(filter))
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
    if alpha == Alpha::Premultiplied && has_holes(picture) {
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
