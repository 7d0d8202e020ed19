//! What the land and its water hide. With several samples a pixel, a software renderer shades even the
//! pixels that fail the depth test, so it pays not to draw them at all.

use nalgebra_glm::{Vec2, Vec3, lerp_scalar as mix};

use crate::render::context::FrameContext;
use crate::render::view::View;
use crate::scene::Water;

/// The rows of a view are tried in this many bands.
const BANDS: i32 = 48;

/// A view without the rows at its bottom in which a lake's bed hides all of the sky.
pub fn above_the_water(frame: &FrameContext, view: &View) -> View {
    let (Some(terrain), true) = (frame.scene.terrain.on(), view.is_direct()) else { return view.clone() };
    let hides = |water: &&Water| water.alpha >= 1.0 && water.size >= terrain.size && view.eye.y > water.level;
    let Some(water) = frame.world.water.filter(hides).filter(|_| !frame.scene.render.wireframe) else {
        return view.clone();
    };
    let meets_the_lake = |band: i32| {
        [-1.0, 1.0].into_iter().all(|side| {
            let ray: Vec3 = view.ray(Vec2::new(side, 2.0 * band as f32 / BANDS as f32 - 1.0));
            let distance: f32 = (water.level - view.eye.y) / ray.y;
            ray.y < 0.0
                && distance < frame.scene.camera.far / 2.0
                && (view.eye + distance * ray).xz().amax() < 0.4 * terrain.size
        })
    };
    let [width, height] = view.size.map(|side| side as i32);
    let covered: i32 = (0..=BANDS).take_while(|band| meets_the_lake(*band)).last().unwrap_or(0);
    view.clone().within([0, covered * height / BANDS, width, height])
}

/// Whether the water between two corners lies wholly under the land.
pub fn is_under_land(frame: &FrameContext, water: &Water, from: Vec2, to: Vec2) -> bool {
    let Some((terrain, land)) = frame.world.land else { return false };
    let [from, to] = [from, to].map(|corner| (corner / terrain.size).add_scalar(0.5));
    // A coarse grid sags below the land's true heights, so some room is left.
    let crests: f32 = water.level + water.wave_height + 0.005 * terrain.size;
    let is_high = |sample: f32| mix(terrain.low, terrain.high, sample) > crests;
    from.min() >= 0.0 && to.max() <= 1.0 && land.bounds(from.into(), to.into()).into_iter().all(is_high)
}
