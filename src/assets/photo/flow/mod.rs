//! What water needs in order to flow: a velocity at every place, and more water beyond its banks.

mod first_guess;
mod padding;
#[cfg(test)]
mod tests;
mod velocity;

use image::{Rgba, RgbaImage, imageops};
pub use padding::padding_offsets;
pub use velocity::velocities;

use crate::assets::cache::Assets;
use crate::scene::Settings;

/// The cells of a flow map, along the photo's longer side.
pub const CELLS: u32 = 160;

/// A grid of square cells over a photo, with this many along its longer side.
pub fn grid(photo: [u32; 2], cells: u32) -> [u32; 2] {
    photo.map(|side| (u64::from(side) * u64::from(cells)).div_ceil(photo[0].max(photo[1]).into()) as u32)
}

impl Assets {
    /// The flow map in the usual colours: red is to the right, green is down, and grey is still. Land is black.
    pub fn flow_picture(&self, scene: &Settings) -> Option<RgbaImage> {
        let (mask, size @ [width, height]) = (self.mask(scene)?, grid(self.backdrop(scene)?.size(), CELLS));
        let flow = velocities(&scene.flowing_water()?.arrows, mask, size);
        let fastest: f32 = flow.values.iter().fold(1e-6, |most, velocity| velocity.norm().max(most));
        let water = imageops::thumbnail(&*mask.image, width, height);
        Some(RgbaImage::from_fn(width, height, |x, y| {
            let velocity = flow[(x as usize, y as usize)] / fastest;
            let level = |part: f32| ((0.5 + 0.5 * part) * f32::from(water[(x, y)][0])).round() as u8;
            Rgba([level(velocity.x), level(velocity.y), level(0.0), 255])
        }))
    }
}
