//! What shaders need to read this frame's shadows.

use bytemuck::{Pod, Zeroable};
use nalgebra_glm::{Mat4, Vec4};

use super::painter::Painter;
use super::shaders::Features;
use super::store::Slot;
use super::view::View;
use crate::gl::{Program, Target, Texture};

/// The `Shadow` block of `shadow.glsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct ShadowBlock {
    pub to_map: Mat4,
    pub texel_plane: Vec4,
    pub radius: f32,
    pub taps: f32,
    pub glass_opacity: f32,
    pub land_size: f32,
    pub spiral: [Vec4; 32],
}

/// A reflection's shadows are hard, unless they are so soft that the difference would show.
pub fn features(painter: &Painter, view: &View) -> Features {
    let softness = painter.scene.light.softness;
    let is_soft = softness > if view.is_direct() { 0.0 } else { 6.0 };
    let has = |slot: Slot| painter.store.current::<Target>(slot).is_some();
    (Features::SHADOW | Features::SOFT_SHADOW.when(is_soft)).when(has(Slot::ShadowMap))
        | Features::GLASS_SHADOW.when(has(Slot::GlassShadowMap))
        | Features::HILL_SHADOW.when(painter.store.current::<Texture>(Slot::HillShadow).is_some())
}

pub fn bind(painter: &Painter, program: &Program) {
    for (name, slot) in [("shadow_map", Slot::ShadowMap), ("glass_shadow_map", Slot::GlassShadowMap)] {
        if let Some(map) = painter.store.current::<Target>(slot) {
            program.texture(name, map.depth());
        }
    }
    if let Some(map) = painter.store.current::<Texture>(Slot::HillShadow) {
        program.texture("hill_shadow_map", &map);
    }
}
