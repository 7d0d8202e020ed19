//! The GL state that steps start from. A step sets only what differs, with raw calls.

use glow::HasContext;

use super::view::View;
use crate::gl::Gl;

/// For a flat picture: every test and all blending off.
pub fn reset(gl: &Gl) {
    const SWITCHES: [u32; 9] = [
        glow::BLEND,
        glow::CLIP_DISTANCE0,
        glow::CULL_FACE,
        glow::DEPTH_TEST,
        glow::POLYGON_OFFSET_FILL,
        glow::SAMPLE_ALPHA_TO_COVERAGE,
        glow::SAMPLE_ALPHA_TO_ONE,
        glow::SCISSOR_TEST,
        glow::STENCIL_TEST,
    ];
    unsafe {
        SWITCHES.into_iter().for_each(|switch| gl.disable(switch));
        gl.enable(glow::FRAMEBUFFER_SRGB);
        gl.enable(glow::TEXTURE_CUBE_MAP_SEAMLESS);
        gl.color_mask(true, true, true, true);
        gl.depth_mask(true);
        gl.depth_func(glow::LEQUAL);
        gl.stencil_op(glow::KEEP, glow::KEEP, glow::KEEP);
        gl.blend_equation(glow::FUNC_ADD);
        gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
        gl.front_face(glow::CCW);
        gl.polygon_mode(glow::FRONT_AND_BACK, glow::FILL);
    }
}

pub fn switch(gl: &Gl, capability: u32, is_on: bool) {
    unsafe { if is_on { gl.enable(capability) } else { gl.disable(capability) } }
}

/// For solid things in a view.
pub fn enter(gl: &Gl, view: &View) {
    let [left, bottom, right, top] = view.scissor;
    reset(gl);
    unsafe {
        gl.enable(glow::DEPTH_TEST);
        gl.enable(glow::SCISSOR_TEST);
        gl.scissor(left, bottom, right - left, top - bottom);
        gl.front_face(if view.is_mirrored { glow::CW } else { glow::CCW });
        switch(gl, glow::CLIP_DISTANCE0, view.clip_plane.is_some());
        if let Some(mark) = view.stencil {
            gl.enable(glow::STENCIL_TEST);
            gl.stencil_func(glow::EQUAL, mark, 0xff);
        }
    }
}
