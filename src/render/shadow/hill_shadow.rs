//! The hills' shadow, as a map from above of the height up to which each place is in shade.
//!
//! A depth map from a low sun would stretch its texels over the whole valley. This one has the same
//! detail at any hour, and one sweep away from the light fills it.

use std::rc::Rc;

use nalgebra_glm::{Vec4, lerp_scalar as mix};

use crate::assets::Land;
use crate::error::Error;
use crate::gl::{Format, Texture};
use crate::render::buffers::Buffer;
use crate::render::context::FrameContext;
use crate::render::core::{Recipe, Slot};
use crate::render::step::{Drawn, Step};
use crate::scene::Terrain;

const HILL_SHADOW_MAP: Slot<HillShadow> = Slot::new("hill shadow map");
const HEIGHTS: Slot<Vec<f32>> = Slot::new("hill heights");

const STEP: Step = Step {
    name: "hill-shadow",
    technique: "Shadows",
    shows: Buffer::HillShadow,
    caption: "Going away from the light, each place inherits the shadow of the place before it, a little lower. \
              That gives the height of the hills' shadow everywhere, for land, trees and water to compare with.",
};

pub struct HillShadow {
    /// The height of the shadow's top.
    pub tops: Texture,
    /// How far below that the ground lies, and the same as `shadow.glsl` reads it.
    pub depths: Vec<f32>,
    pub ground: Texture,
}

pub fn draw(frame: &FrameContext) -> Drawn<Option<Rc<HillShadow>>> {
    let Some((terrain, land)) = frame.world.land.filter(|_| frame.scene.render.shadows) else { return Ok(None) };
    frame.flat_step(&STEP, || {
        let (light, side) = (frame.world.light, if frame.is_detailed() { 513 } else { 257 });
        let recipe = Recipe::new(side).with_numbers(&[terrain.size, terrain.low, terrain.high]).with_asset(land);
        let heights = frame.cache.keep(HEIGHTS, recipe.clone(), || Ok::<_, Error>(heights(terrain, land, side)))?;
        let shadow: Rc<HillShadow> =
            frame.cache.keep(HILL_SHADOW_MAP, recipe.with_numbers(light.as_slice()), || {
                let [tops, depths] = sweep(terrain, &heights, light);
                let bytes: Vec<u8> =
                    depths.iter().map(|depth| (128.0 + 255.0 * 25.0 * depth / terrain.size) as u8).collect();
                let upload =
                    |format: Format, pixels: &[u8]| Texture::from_pixels(frame.gl, format, [side as u32; 2], pixels);
                let (tops, ground) = (upload(Format::R32F, bytemuck::cast_slice(&tops))?, upload(Format::R8, &bytes)?);
                Ok::<_, Error>(HillShadow { tops, depths, ground })
            })?;
        Ok(Some(shadow))
    })
}

fn heights(terrain: &Terrain, land: &Land, side: usize) -> Vec<f32> {
    let place = |index: usize| [index % side, index / side].map(|along| along as f32 / (side - 1) as f32);
    (0..side * side).map(|index| mix(terrain.low, terrain.high, land.sample(place(index)))).collect()
}

/// For each place: the height of the shadow's top, and how far that is above the ground.
fn sweep(terrain: &Terrain, heights: &[f32], light: Vec4) -> [Vec<f32>; 2] {
    let side: usize = heights.len().isqrt();
    let (cell, stride) = (terrain.size / (side - 1) as f32, (side - 1) as f32);
    // The way to the light from a column or a row, in cells. For the sun it is the same from all.
    let toward = |light_at: f32, index: usize| light_at / cell - light.w * (index as f32 - stride / 2.0);
    let away_from = |light_at: f32| {
        let split = (0..side).take_while(|index| toward(light_at, *index) > 0.0).count();
        (split..side).chain((0..split).rev()).collect::<Vec<usize>>()
    };
    let (columns, unshaded) = (away_from(light.x), terrain.low.min(terrain.high) - 0.02 * terrain.size);
    // The higher of the ground and the shadow, which is what casts the shadow on.
    let mut tops = vec![unshaded; side * side];
    let (mut shadows, mut depths) = (tops.clone(), tops.clone());
    for z in away_from(light.z) {
        for &x in &columns {
            let (dx, dz) = (toward(light.x, x), toward(light.z, z));
            let next =
                |index: usize, way: f32| index.checked_add_signed(way.signum() as isize).filter(|next| *next < side);
            let (major, minor) = (dx.abs().max(dz.abs()), dx.abs().min(dz.abs()));
            let straight = if dx.abs() >= dz.abs() { next(x, dx).zip(Some(z)) } else { Some(x).zip(next(z, dz)) };
            let mut shadow = unshaded;
            if let Some((near_x, near_z)) = straight.filter(|_| major > 2.0 * light.w) {
                let diagonal = next(x, dx).unwrap_or(near_x) + side * next(z, dz).unwrap_or(near_z);
                let top = mix(tops[near_x + side * near_z], tops[diagonal], minor / major);
                shadow = (top - (light.y - light.w * top) / (major - light.w)).max(unshaded);
            }
            let ground = heights[x + side * z];
            tops[x + side * z] = shadow.max(ground);
            // Open ground is reported as clear of the shadow's soft edge, however low the sun is.
            let depth = shadow - ground;
            shadows[x + side * z] = shadow;
            depths[x + side * z] = if depth < 0.0 { 8.0 * depth } else { depth };
        }
    }
    [shadows, depths]
}

#[cfg(test)]
mod tests {
    use nalgebra_glm::vec4;

    use super::*;
    use crate::assets::Heightmap;

    const SIDE: usize = 513;

    #[test]
    fn a_wall_s_shadow_is_as_long_as_geometry_says() {
        // A wall 10 high at x = 0.
        let samples = (0..SIDE * SIDE).map(|index| f32::from(index % SIDE == SIDE / 2)).collect();
        let land = Land::new(Heightmap { width: SIDE, height: SIDE, samples, step: 0.0 });
        let terrain = Terrain { size: 512.0, low: 0.0, high: 10.0, ..Terrain::default() };
        for (light, length) in
            [(vec4(4.0, 1.0, 0.0, 0.0), -40), (vec4(-2.0, 1.0, 1.0, 0.0), 20), (vec4(60.0, 30.0, 9.0, 1.0), -30)]
        {
            let row = &sweep(&terrain, &heights(&terrain, &land, SIDE), light)[1][SIDE * 200..][..SIDE];
            let shaded: Vec<i32> = (-256..).zip(row).filter(|(_, depth)| **depth > 0.01).map(|(x, _)| x).collect();
            let wanted: Vec<i32> = if length < 0 { length + 1..0 } else { 1..length }.collect();
            assert_eq!(shaded, wanted, "{light:?}");
        }
    }
}
