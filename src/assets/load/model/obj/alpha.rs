//! What a texture's alpha means, which an MTL file does not say.

use image::RgbaImage;

use crate::assets::model::mesh::AlphaMode;

/// Alphas this close are the same but for a JPEG's noise.
const NOISE: u8 = 20;

/// The mode, and an opacity for the whole material. Alpha that the mode has no use for is removed.
pub fn interpret(picture: &mut RgbaImage) -> (AlphaMode, f32) {
    let alphas = || picture.pixels().map(|pixel| pixel[3]);
    let (least, most) = alphas().fold((255, 0), |(least, most), alpha| (alpha.min(least), alpha.max(most)));
    if least == 255 {
        return (AlphaMode::Opaque, 1.0);
    }
    if most - least > NOISE {
        let cuts: bool = least < 128 && most >= 128 && !has_veils(picture);
        return (if cuts { AlphaMode::CUTOUT } else { AlphaMode::Blend }, 1.0);
    }
    // An even veil, such as glass, becomes the material's opacity. An alpha of all zeros is an unused channel.
    let mean: f32 = alphas().map(u64::from).sum::<u64>() as f32 / (255.0 * alphas().len() as f32);
    picture.pixels_mut().for_each(|pixel| pixel[3] = 255);
    (AlphaMode::Opaque, if most > 0 { mean } else { 1.0 })
}

/// Whether it is partly clear over areas, and not only along the smoothed edges of holes.
fn has_veils(picture: &RgbaImage) -> bool {
    let (width, height) = picture.dimensions();
    let alpha = |x: u32, y: u32| picture[(x.min(width - 1), y.min(height - 1))][3];
    let (mut partial, mut level): (usize, usize) = (0, 0);
    for (x, y, pixel) in picture.enumerate_pixels().filter(|(.., pixel)| (NOISE..=255 - NOISE).contains(&pixel[3])) {
        let around: [u8; 4] =
            [alpha(x + 1, y), alpha(x, y + 1), alpha(x.saturating_sub(1), y), alpha(x, y.saturating_sub(1))];
        partial += 1;
        level += usize::from(around.iter().all(|other| other.abs_diff(pixel[3]) <= NOISE));
    }
    // With nothing clear in it, there are no holes for these to be the edges of.
    level > picture.pixels().len() / 200 || partial > 0 && picture.pixels().all(|pixel| pixel[3] >= NOISE)
}
