//! A software renderer is slow at writing sRGB: it converts each sample on the way in and out, even with colour
//! writes off. So the shader encodes where nothing is blended.

use glow::HasContext;

use super::painter::Painter;
use super::shader_source::{Sources, Unit};
use super::state::set_enabled;
use super::switches::{Switches, switches};
use crate::error::Result;
use crate::render::view::{Kind, View};
use crate::scene::ToneMap;

switches!(pub ENCODES);

impl Painter<'_> {
    /// The switch for the next draws. It holds until the pass ends, or until `encode_in_driver(true)`.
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

/// A fragment shader with `encoded_main.glsl` around its `main`, so that no shader need know of this.
pub fn encoding_unit(sources: &Sources, name: &str, defines: &[&str]) -> Result<Unit> {
    let mut unit: Unit = sources.unit(name, &[defines, &["main own_main"]].concat())?;
    let declared = |line: &str| Some(line.split_once(';')?.0.split_once("out vec4 ")?.1.to_owned());
    let output: String = unit.text.lines().find_map(declared).unwrap_or_else(|| "pixel".into());
    unit.text += &sources.unit("encoded_main.glsl", &[])?.text.replace("OUTPUT", &output);
    Ok(unit)
}
