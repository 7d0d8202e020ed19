//! A mirror's rectangle: unseen, to mark the stencil buffer, or as its visible surface.

use super::painter::Painter;
use super::shaders::{Features, Shader};
use super::upload::Alpha;
use super::view::{View, height_above};
use super::world::Pane;
use super::{shadow, sky};
use crate::error::Result;
use crate::gl::Program;
use crate::scene::{PaneShading, Source};

static OUTLINE: Shader = Shader("pane.vert", "blank.frag");
static SURFACE: Shader = Shader("pane.vert", "pane.frag");

/// The distance over which a built-in texture repeats. A picture from a file covers the pane once.
const PATTERN_SIZE: f32 = 4.0;

pub fn draw_outline(painter: &Painter, pane: &Pane) -> Result<()> {
    painter.program(&OUTLINE, Features::empty()).map(|program| draw_with(painter, pane, &program))
}

/// Draws it with the bound program, which begins with `pane.vert`.
pub fn draw_with(painter: &Painter, pane: &Pane, program: &Program) {
    program.set("model", pane.matrix);
    painter.draw_vertices(glow::TRIANGLE_STRIP, 4);
}

/// `veil` is the share of the reflection that haze stands in for. From behind, the pane is opaque.
pub fn draw_surface(painter: &Painter, view: &View, pane: &Pane, veil: f32) -> Result<()> {
    let mirror = pane.mirror;
    let is_front = height_above(&pane.plane, &view.eye) > 0.0;
    let (normal, alpha) = if is_front { (pane.plane.xyz(), mirror.alpha) } else { (-pane.plane.xyz(), 1.0) };
    let picture = painter.assets.texture(&mirror.texture).filter(|_| alpha > 0.0);
    let is_lit = mirror.shading == PaneShading::Phong && alpha > 0.0;
    let features = Features::LIT.when(is_lit)
        | Features::TEXTURE.when(picture.is_some())
        | Features::CUTOUT.when(is_front && picture.map_or(Ok(false), |picture| painter.has_holes(picture))?)
        | (Features::VEIL | sky::haze_features(painter, view)).when(veil > 0.0)
        | shadow::features(painter, view).when(is_lit || mirror.shadow > 0.0)
        | sky::fog_features(painter, view);
    let program = painter.program(&SURFACE, features)?;
    sky::bind(painter, view, &program)?;
    shadow::bind(painter, &program);
    if let Some(picture) = picture {
        let is_pattern = matches!(mirror.texture, Source::Generated(_));
        program.texture("color_map", &*painter.tiling(picture, Alpha::Premultiplied)?);
        // Blending in a coarser level blurs a slanting floor, which a bias makes up for.
        program.set("mip_bias", if painter.is_smooth() { -0.6 } else { 0.0 });
        program.set("repeats", mirror.size.map(|side| if is_pattern { side / PATTERN_SIZE } else { 1.0 }));
    }
    program.set("normal", normal).set("color", mirror.color.linear().push(alpha));
    program.set("shadow_catch", mirror.shadow).set("veil", veil);
    draw_with(painter, pane, &program);
    Ok(())
}
