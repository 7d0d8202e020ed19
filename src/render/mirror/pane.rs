//! A mirror's rectangle: unseen, to mark the stencil buffer, or as its visible surface.

use glow::HasContext;
use nalgebra_glm::Vec2;

use crate::error::Result;
use crate::gl::Program;
use crate::render::context::FrameContext;
use crate::render::core::{Alpha, Shader, Switches, set_enabled, switches};
use crate::render::lighting::Lighting;
use crate::render::shadow::Shadows;
use crate::render::view::{View, height_above};
use crate::render::world::Pane;
use crate::scene::{PaneBack, PaneShading, Source};

static OUTLINE: Shader = Shader("pane.vert", "blank.frag");
static FAR_PLANE: Shader = Shader("sky.vert", "blank.frag");
static SURFACE: Shader = Shader("pane.vert", "pane.frag");

switches!(LIT, TEXTURE, CUTOUT, HAZE);

/// The distance over which a built-in texture repeats. A picture from a file covers the pane once.
const PATTERN_SIZE: f32 = 4.0;

/// Colour writes must be off.
pub fn draw_outline(frame: &FrameContext, pane: &Pane) -> Result<()> {
    // A software renderer would convert each sample to sRGB and back, even so.
    set_enabled(frame.gl, glow::FRAMEBUFFER_SRGB, false);
    draw_with(frame, pane, &*frame.program(&OUTLINE, Switches::none())?);
    set_enabled(frame.gl, glow::FRAMEBUFFER_SRGB, true);
    Ok(())
}

/// Covers the whole view, at the far plane.
pub fn draw_at_far_plane(frame: &FrameContext) -> Result<()> {
    frame.program(&FAR_PLANE, Switches::none()).map(|_| frame.fill())
}

/// Draws it with the bound program, which begins with `pane.vert`.
pub fn draw_with(frame: &FrameContext, pane: &Pane, program: &Program) {
    draw_raised(frame, pane, program, 1.0 + pane.rank as f32);
}

/// A pane wins against whatever lies in its own plane, by what rounding can do to a depth, for each of `layers`.
/// Any more would widen the crack where an object meets its reflection.
fn draw_raised(frame: &FrameContext, pane: &Pane, program: &Program, layers: f32) {
    program.set("model", pane.matrix);
    unsafe {
        frame.gl.enable(glow::POLYGON_OFFSET_FILL);
        frame.gl.polygon_offset(-rounding_in_pixels(frame) * layers, -4.0 * layers);
        frame.draw_vertices(glow::TRIANGLE_STRIP, 4);
        frame.gl.disable(glow::POLYGON_OFFSET_FILL);
    }
}

/// How far apart rounding can push two surfaces in one plane. Their vertices snap to a grid, and a large triangle
/// that the near plane cuts gets new vertices, whose errors the perspective magnifies.
fn rounding_in_pixels(FrameContext { gl, world, .. }: &FrameContext) -> f32 {
    const MOST: f32 = 0.16;
    let panes = world.panes.iter().map(|pane| Vec2::from(pane.mirror.size).norm() / 2.0);
    let largest: f32 = world.objects.iter().map(|placed| placed.radius).chain(panes).fold(0.0, f32::max);
    let cut: f32 = f32::EPSILON / 2.0 * largest * world.camera.focal / world.depth_range[0];
    (2.0 * gl.driver().subpixel + cut).min(MOST)
}

/// `haze` is the share of the reflection that haze stands in for.
pub fn draw_surface(
    frame: &FrameContext,
    Lighting { sky, shadows, .. }: &Lighting,
    view: &View,
    pane: &Pane,
    haze: f32,
) -> Result<()> {
    let mirror = pane.mirror;
    let is_front = height_above(&pane.plane, &view.eye) > 0.0;
    let is_blended = is_front || mirror.back == PaneBack::Translucent;
    let normal = if is_front { pane.plane.xyz() } else { -pane.plane.xyz() };
    let alpha = if is_blended { mirror.alpha } else { 1.0 };
    let picture = frame.assets.texture(&mirror.texture).filter(|_| alpha > 0.0);
    let is_lit = mirror.shading == PaneShading::Phong && alpha > 0.0;
    let switches = LIT.when(is_lit)
        | TEXTURE.when(picture.is_some())
        | CUTOUT.when(is_blended && picture.map_or(Ok(false), |picture| frame.has_holes(picture))?)
        | (HAZE | sky.haze_switches(frame)).when(haze > 0.0)
        | shadows.switches(frame, view).when(is_lit || mirror.shadow > 0.0)
        | sky.fog_switches(frame);
    let program = frame.program(&SURFACE, switches)?;
    sky.bind(frame, view, &program)?;
    shadows.bind(&program);
    if let Some(picture) = picture {
        let is_pattern = matches!(mirror.texture, Source::Generated(_));
        program.texture("color_map", &*frame.tiling(picture, Alpha::Premultiplied)?);
        // Blending in a coarser mip level blurs a slanting floor, which a bias makes up for.
        program.set("mip_bias", if frame.is_detailed() { -0.6 } else { 0.0 });
        program.set("repeats", mirror.size.map(|side| if is_pattern { side / PATTERN_SIZE } else { 1.0 }));
    }
    program.set("normal", normal).set("color", mirror.color.linear().push(alpha));
    program.set("shadow_catch", if is_front { mirror.shadow } else { 0.0 }).set("haze", haze);
    program.set("border_fade", frame.border_fade(view));
    // Of two mirrors back to back, the one that faces the eye shows.
    if !is_front {
        draw_raised(frame, pane, &program, 1.0);
    } else if alpha == 0.0
        && haze == 0.0
        && (shadows.lamps.is_none() || mirror.shadow == 0.0)
        && view.is_direct()
        && frame.world.water.is_none()
        && frame.scene.terrain.on().is_none()
    {
        draw_invisible(frame, shadows, view, pane, &program)?;
    } else {
        draw_with(frame, pane, &program);
    }
    Ok(())
}

/// An invisible pane is shaded only where a shadow can fall. Around that rectangle it leaves just its depth.
fn draw_invisible(frame: &FrameContext, shadows: &Shadows, view: &View, pane: &Pane, program: &Program) -> Result<()> {
    let shaded = shadows.objects.as_ref().and_then(|map| view.outline(&map.view.outline(&pane.corners())?.corners));
    let margin: i32 = (frame.scene.light.softness * view.focal / 1000.0) as i32;
    let inner @ [left, bottom, right, top] =
        shaded.map_or([0; 4], |outline| view.clone().around(&outline, margin).scissor);
    frame.look_through(&view.clone().within(inner));
    draw_with(frame, pane, program);
    unsafe { frame.gl.color_mask(false, false, false, false) };
    let [width, height] = view.size.map(|side| side as i32);
    for strip in [[0, 0, width, bottom], [0, top, width, height], [0, bottom, left, top], [right, bottom, width, top]] {
        frame.look_through(&view.clone().within(strip));
        draw_outline(frame, pane)?;
    }
    unsafe { frame.gl.color_mask(true, true, true, true) };
    frame.look_through(view);
    Ok(())
}
