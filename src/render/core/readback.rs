//! Reads a picture back from GL.

use image::{Rgba, RgbaImage};

use crate::gl::{Format, Target};
use crate::scene::linear_to_srgb;

/// The colours of a flat target or of a cube's face, as display values, from v = 0 on.
pub fn read_face(target: &Target, face: u32) -> RgbaImage {
    let mut picture = RgbaImage::new(target.layout.size[0], target.layout.size[1]);
    if target.layout.color == Some(Format::Rgba16F) {
        let encode = |bits: u32| (255.0 * linear_to_srgb(f32::from_bits(bits)) + 0.5) as u8;
        picture.iter_mut().zip(target.color().read(face)).for_each(|(byte, bits)| *byte = encode(bits));
    } else {
        target.color().read_into(face, &mut picture);
    }
    picture
}

/// A target's colours, top row first, with straight alpha or none.
pub fn read_picture(target: &Target, has_alpha: bool) -> RgbaImage {
    let (mut picture, width): (RgbaImage, u32) = (read_face(target, 0), target.layout.size[0]);
    let mut rows = picture.chunks_exact_mut(4 * width as usize);
    while let (Some(top), Some(bottom)) = (rows.next(), rows.next_back()) {
        top.swap_with_slice(bottom);
    }
    for Rgba(pixel) in picture.pixels_mut().filter(|pixel| pixel[3] < 255) {
        let alpha = if has_alpha { pixel[3] } else { 255 };
        let straight =
            |channel: u8| ((u32::from(channel) * 255 + u32::from(alpha) / 2) / u32::from(alpha).max(1)).min(255) as u8;
        *pixel = [straight(pixel[0]), straight(pixel[1]), straight(pixel[2]), alpha];
    }
    picture
}
