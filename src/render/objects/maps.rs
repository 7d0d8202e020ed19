//! A picture as it lies on a surface.

use std::rc::Rc;

use nalgebra_glm::{self as glm, Mat3, vec2};

use crate::assets::model::mesh::{Filter, Map, Wrap};
use crate::error::Result;
use crate::gl::{Program, Texture};
use crate::render::context::FrameContext;
use crate::render::core::Alpha;

/// Sets the uniforms of these names: the sampler, and the matrix that `map_uv` in `material.glsl` takes.
pub fn bind(frame: &FrameContext, program: &Program, map: &Map, names: [&'static str; 2], alpha: Alpha) -> Result<()> {
    let texture: Rc<Texture> = frame.tiling(&map.picture, alpha)?;
    // Materials that share a picture may differ in these.
    texture.set_wraps(map.wrap.map(|wrap| match wrap {
        Wrap::Repeat => glow::REPEAT,
        Wrap::Clamp => glow::CLAMP_TO_EDGE,
        Wrap::Mirror => glow::MIRRORED_REPEAT,
    }));
    let magnify: u32 = if map.is_nearest { glow::NEAREST } else { glow::LINEAR };
    match map.minify {
        Some(Filter::Nearest) => texture.set_filters(glow::NEAREST, magnify),
        Some(Filter::Linear) => texture.set_filters(glow::LINEAR, magnify),
        None if map.is_nearest => texture.set_filter(glow::NEAREST_MIPMAP_LINEAR),
        None => {}
    }
    program.texture(names[0], &texture).set(names[1], matrix(map));
    Ok(())
}

/// Whether it lies by the first texture coordinates as they are.
pub fn lies_plainly(map: &Map) -> bool {
    (map.offset, map.rotation, map.scale, map.uses_second_uvs) == ([0.0; 2], 0.0, [1.0; 2], false)
}

/// Whether one lookup serves for both.
pub fn are_alike(a: &Map, b: &Map) -> bool {
    std::sync::Arc::ptr_eq(&a.picture, &b.picture) && matrix(a) == matrix(b)
}

fn matrix(map: &Map) -> Mat3 {
    // Pictures are stored top row first, and a mesh counts v from the bottom.
    let flip: Mat3 = glm::translation2d(&vec2(0.0, 1.0)) * glm::scaling2d(&vec2(1.0, -1.0));
    let mut matrix: Mat3 = flip
        * glm::translation2d(&map.offset.into())
        * glm::rotation2d(map.rotation)
        * glm::scaling2d(&map.scale.into());
    matrix.m33 = map.uses_second_uvs.into();
    matrix
}
