//! What `caustics.glsl` reads. Every lit surface takes it with its shadows.

use std::rc::Rc;

use bytemuck::{Pod, Zeroable};
use nalgebra_glm::{Vec2, Vec3, Vec4, vec4};

use super::WATER_INDEX;
use super::surface::ripple_drift;
use crate::assets::generate;
use crate::error::Result;
use crate::gl::Texture;
use crate::render::context::FrameContext;
use crate::render::core::Alpha;

/// The `Caustics` block of `caustics.glsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct CausticsBlock {
    drift_and_level: Vec4,
    slant_scale_and_strength: Vec4,
    fade_and_half_size: Vec4,
}

pub fn prepare(frame: &FrameContext) -> Result<Option<Rc<Texture>>> {
    let mut block: CausticsBlock = CausticsBlock::zeroed();
    let water = frame.world.water.filter(|water| water.caustics > 0.0);
    if let Some(water) = water {
        // Glassy water gathers no light.
        let stir: f32 = (10.0 * water.ripple + 100.0 * water.wave_height / water.wave_length).min(1.0);
        let light: Vec4 = frame.world.light;
        let to_light: Vec3 = (light.xyz() - Vec3::y() * water.level * light.w).try_normalize(1e-9).unwrap_or(Vec3::y());
        let bent: Vec2 = to_light.xz() / WATER_INDEX;
        let slant: Vec2 = bent / (1.0 - bent.norm_squared()).sqrt();
        block = CausticsBlock {
            drift_and_level: Vec3::from(ripple_drift(frame, water)).push(water.level),
            slant_scale_and_strength: vec4(
                slant.x,
                slant.y,
                1.0 / water.ripple_size,
                water.caustics * water.alpha * stir,
            ),
            fade_and_half_size: vec4(
                1.0 / water.clarity.clamp(1e-3, 2.0 * water.ripple_size),
                water.size / 2.0,
                0.0,
                0.0,
            ),
        };
    }
    frame.upload_block("Caustics", &block);
    water.map(|_| frame.tiling(&generate::CAUSTICS, Alpha::AsItIs)).transpose()
}
