//! The light and the fog, as every shader sees them.

use bytemuck::{Pod, Zeroable};
use nalgebra_glm::{self as glm, Mat4, Vec3, Vec4, vec3};

use crate::render::context::FrameContext;

/// A tone map shows nothing above this as brighter, and more would bleed through blurs and thin blends.
const MAX_LIGHT: f32 = 32.0;
/// Under water one sees this many times as far as from above, where light goes down and comes back.
const UNDERWATER_VISIBILITY: f32 = 6.0;

/// The `Light` block of `light.glsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct LightBlock {
    place: Vec4,
    color_and_fog_start: Vec4,
    from_above_and_fog_scale: Vec4,
    from_below_and_brightest: Vec4,
    water: Vec4,
}

/// `moved` takes the light from its true place.
pub fn upload(frame @ FrameContext { scene, world, .. }: &FrameContext, moved: &Mat4) {
    let from_above = world.daylight.as_ref().map_or(scene.light.ambient.linear(), |daylight| daylight.ambient());
    let from_below = match &world.daylight {
        Some(_) => (0.5 * from_above + 0.12 * world.light.y * world.light_color).component_mul(&vec3(1.0, 0.9, 0.7)),
        None => 0.6 * from_above,
    };
    // Water has its own colour in full daylight, and under every other sky.
    let brightness = match &world.daylight {
        Some(_) => glm::min(&(1.6 * from_above + 0.6 * world.light.y * world.light_color), 1.0),
        None => Vec3::repeat(1.0),
    };
    let water = scene.water.on().map_or(Vec3::zeros(), |water| water.color.linear().component_mul(&brightness));
    let (start, end) = match (scene.water.on(), scene.fog.on()) {
        (Some(water), _) if world.is_underwater => (0.0, UNDERWATER_VISIBILITY * water.clarity),
        (_, Some(fog)) => (fog.start, fog.end),
        _ => (0.0, 0.0),
    };
    // Light that has come through the water has lost much of its red, and is scattered from all sides.
    let tint: Vec3 = if world.is_underwater { vec3(0.4, 0.85, 1.0) } else { Vec3::repeat(1.0) };
    let scattered: Vec3 = if world.is_underwater { 0.8 * water } else { Vec3::zeros() };
    let [from_above, from_below] = [from_above, from_below].map(|ambient| ambient.component_mul(&tint) + scattered);
    frame.upload_block(
        "Light",
        &LightBlock {
            place: moved * world.light,
            color_and_fog_start: world.light_color.component_mul(&tint).push(start),
            from_above_and_fog_scale: from_above.push(1.0 / (end - start).max(1e-3)),
            from_below_and_brightest: from_below.push(if scene.is_tone_mapped() { MAX_LIGHT } else { 1.0 }),
            water: water.push(0.0),
        },
    );
}
