//! A software renderer is slow at writing sRGB: it converts each sample on the way in and out, even with colour
//! writes off. So the shader encodes where nothing is blended.

use glow::HasContext;

use super::painter::Painter;
use super::state::set_enabled;
use super::switches::{Switches, switches};
use crate::render::view::{Kind, View};
use crate::scene::ToneMap;

switches!(ENCODES);

impl Painter<'_> {
    /// For a shader that ends with `for_target`. It lasts until the pass ends, or until `encode_in_driver(true)`.
    pub fn encode_in_shader(&self, view: &View) -> Switches {
        let is_srgb: bool = view.kind != Kind::Main || self.scene.render.tone_map == ToneMap::None;
        let encodes: bool = self.gl.driver().software && is_srgb && !unsafe { self.gl.is_enabled(glow::BLEND) };
        self.encode_in_driver(!encodes);
        ENCODES.when(encodes)
    }

    /// A draw that writes no colour can do without.
    pub fn encode_in_driver(&self, is_needed: bool) {
        set_enabled(self.gl, glow::FRAMEBUFFER_SRGB, is_needed || !self.gl.driver().software);
    }
}
