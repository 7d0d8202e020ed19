//! Counting a context's objects, for tests that look for leaks.

use std::num::NonZeroU32;

use glow::HasContext;

use super::context::Gl;

/// Drivers count names up from 1, and no test makes this many objects.
const HIGHEST_NAME: u32 = 100_000;

impl Gl {
    /// How many textures, buffers, framebuffers, programs and shaders there are.
    pub fn live_objects(&self) -> [usize; 5] {
        let count = |is_live: &dyn Fn(NonZeroU32) -> bool| {
            (1..=HIGHEST_NAME).filter_map(NonZeroU32::new).filter(|name| is_live(*name)).count()
        };
        unsafe {
            // A deleted program lives on while it is in use.
            self.use_program(None);
            [
                count(&|name| self.is_texture(glow::NativeTexture(name))),
                count(&|name| self.is_buffer(glow::NativeBuffer(name))),
                count(&|name| self.is_framebuffer(glow::NativeFramebuffer(name))),
                count(&|name| self.is_program(glow::NativeProgram(name))),
                count(&|name| self.is_shader(glow::NativeShader(name))),
            ]
        }
    }
}
