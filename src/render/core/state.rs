//! The GL state that steps start from. A step sets only what differs, with raw calls.

use glow::HasContext;

use crate::gl::Gl;

/// For a flat picture: every test and all blending off.
pub fn reset(gl: &Gl) {
    end_pass(gl);
    unsafe {
        for test in [glow::CLIP_DISTANCE0, glow::DEPTH_TEST, glow::SCISSOR_TEST, glow::STENCIL_TEST] {
            gl.disable(test);
        }
        gl.enable(glow::TEXTURE_CUBE_MAP_SEAMLESS);
        gl.stencil_func(glow::ALWAYS, 0, 0xff);
        gl.stencil_op(glow::KEEP, glow::KEEP, glow::KEEP);
        gl.blend_equation(glow::FUNC_ADD);
        gl.front_face(glow::CCW);
    }
}

/// Undoes what a pass may change for itself. The state of the view that it drew in stays.
pub fn end_pass(gl: &Gl) {
    const CAPABILITIES: [u32; 5] = [
        glow::BLEND,
        glow::CULL_FACE,
        glow::POLYGON_OFFSET_FILL,
        glow::SAMPLE_ALPHA_TO_COVERAGE,
        glow::SAMPLE_ALPHA_TO_ONE,
    ];
    unsafe {
        CAPABILITIES.into_iter().for_each(|capability| gl.disable(capability));
        gl.enable(glow::FRAMEBUFFER_SRGB);
        gl.color_mask(true, true, true, true);
        gl.depth_mask(true);
        gl.depth_func(glow::LEQUAL);
        gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
        gl.polygon_mode(glow::FRONT_AND_BACK, glow::FILL);
    }
}

pub fn set_enabled(gl: &Gl, capability: u32, is_on: bool) {
    unsafe { if is_on { gl.enable(capability) } else { gl.disable(capability) } }
}
