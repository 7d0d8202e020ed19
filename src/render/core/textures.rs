//! Pictures as textures. A picture's top row lies at v = 0.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

use image::RgbaImage;

use super::painter::Painter;
use crate::error::Result;
use crate::gl::{Format, Gl, Texture};

/// What is done with a picture's fourth channel.
#[derive(Clone, Copy, PartialEq)]
pub enum Alpha {
    AsItIs,
    /// Multiplied into the colour, so that filtering brings no hidden colour to light.
    Premultiplied,
}

impl Painter<'_> {
    /// A repeating texture with mipmaps.
    pub fn tiling(&self, picture: &Arc<RgbaImage>, alpha: Alpha) -> Result<Rc<Texture>> {
        let form = if alpha == Alpha::AsItIs { "tiling" } else { "tiling cut-out" };
        let filter = if self.is_detailed() { glow::LINEAR_MIPMAP_LINEAR } else { glow::LINEAR_MIPMAP_NEAREST };
        let upload = || {
            let texture = upload_picture(self.gl, picture, alpha)?.wrapped(glow::REPEAT);
            texture.make_mipmaps(filter);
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
    let mut pixels = Cow::Borrowed(picture.as_raw());
    if alpha == Alpha::Premultiplied && has_holes(picture) {
        for pixel in pixels.to_mut().chunks_exact_mut(4) {
            let alpha = u16::from(pixel[3]);
            pixel[..3].iter_mut().for_each(|channel| *channel = ((u16::from(*channel) * alpha + 127) / 255) as u8);
        }
    }
    Texture::from_pixels(gl, Format::Rgba8, picture.dimensions().into(), &pixels)
}

fn has_holes(picture: &RgbaImage) -> bool {
    picture.pixels().any(|pixel| pixel[3] < 255)
}
