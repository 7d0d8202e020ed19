//! The lamps as `lamps.glsl` takes them, with their shadow maps side by side in one atlas.

use std::rc::Rc;

use bytemuck::{Pod, Zeroable};
use glow::HasContext;
use nalgebra_glm::{Mat4, Vec4, vec4};

use super::shadow_map::{DrawDepth, SIDE, casters, light_view, to_map};
use crate::gl::{Layout, Target};
use crate::render::buffers::Buffer;
use crate::render::context::FrameContext;
use crate::render::core::{Recipe, Slot};
use crate::render::lamps::MAX_PLACED_LAMPS;
use crate::render::step::{Drawn, Step};
use crate::render::view::View;
use crate::render::world::Placed;

const ATLAS: Slot = Slot::new("lamp shadow maps");

const COLUMNS: u32 = 4;
/// Eight taps cannot make a wider edge smooth.
const MAX_SOFTNESS: f32 = 8.0;

const STEP: Step = Step {
    name: "lamp-shadows",
    technique: "Shadows",
    shows: Buffer::Color,
    caption: "Each further light that casts shadows gets a map of the objects' depth, as the first light did. The maps \
              lie side by side in one texture, and are drawn again only when something has moved.",
};

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct LampEntry {
    place: Vec4,
    color: Vec4,
    cone: Vec4,
    texel_plane: Vec4,
    tile: Vec4,
    to_map: Mat4,
}

/// The `Lamps` block of `lamps.glsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct LampsBlock {
    tile_size: [f32; 2],
    radius: f32,
    count: f32,
    each: [LampEntry; MAX_PLACED_LAMPS],
}

/// Gives the atlas, if any lamp casts a shadow.
pub fn draw(frame: &FrameContext, draw_depth: DrawDepth) -> Drawn<Option<Rc<Target>>> {
    let (gl, lamps, casters): (_, _, Vec<&Placed>) = (frame.gl, &frame.world.lamps, casters(frame));
    let count: u32 = lamps.iter().filter(|lamp| lamp.has_shadow && !casters.is_empty()).count() as u32;
    let tiles: [u32; 2] = [count.clamp(1, COLUMNS), count.div_ceil(COLUMNS).max(1)];
    let mut block: LampsBlock = LampsBlock {
        tile_size: tiles.map(|along| 1.0 / along as f32),
        radius: frame.scene.light.softness.min(MAX_SOFTNESS) / 2.0 / SIDE as f32,
        count: lamps.len() as f32,
        ..Zeroable::zeroed()
    };
    let mut views: Vec<([u32; 2], View)> = Vec::new();
    for (lamp, entry) in lamps.iter().zip(&mut block.each) {
        let [nearest, range] = lamp.falloff.unwrap_or([0.0, f32::INFINITY]);
        (entry.place, entry.color, entry.cone) = (lamp.place, lamp.color.push(nearest * nearest), lamp.cone);
        entry.tile.w = 1.0 / range;
        if lamp.has_shadow && count > 0 {
            let tile @ [column, row] = [views.len() as u32 % COLUMNS, views.len() as u32 / COLUMNS];
            let view: View = light_view(lamp.place, &casters, SIDE);
            entry.tile = vec4(column as f32 * block.tile_size[0], row as f32 * block.tile_size[1], 1.0, entry.tile.w);
            (entry.to_map, entry.texel_plane) = (to_map(&view), view.depth_plane() / view.focal);
            views.push((tile, view));
        }
    }
    frame.upload_block("Lamps", &block);
    if views.is_empty() {
        return Ok(None);
    }

    let recipe: Recipe =
        views.iter().fold(Recipe::new(()), |all, (_, view)| all.with_numbers(view.view_projection.as_slice()));
    let recipe: Recipe =
        casters.iter().fold(recipe.with(frame.is_detailed()), |all, placed| placed.added_to(all, frame.assets));
    let draw_maps = |atlas: &Rc<Target>| {
        atlas.depth().compare_depths();
        frame.clear([0.0; 4]);
        views.iter().try_for_each(|(tile, view)| {
            let [left, bottom] = tile.map(|along| (along * SIDE) as i32);
            frame.enter(view);
            unsafe {
                gl.disable(glow::SCISSOR_TEST);
                gl.viewport(left, bottom, SIDE as i32, SIDE as i32);
                gl.enable(glow::POLYGON_OFFSET_FILL);
                gl.polygon_offset(1.0, 4.0);
            }
            // A map holds no opacity, so what is mostly clear casts nothing.
            casters.iter().try_for_each(|placed| draw_depth(frame, view, placed, |opacity| opacity > 0.5))
        })
    };
    let layout: Layout = Layout::depth_only(tiles.map(|along| along * SIDE));
    frame.flat_step(&STEP, || Ok(Some(frame.baked(ATLAS, layout, recipe, draw_maps)?)))
}
