//! What lets light through: glass, blended materials, objects that their alpha fades, and a fading reflection.

use glow::HasContext;
use nalgebra_glm::{Mat4, Vec3};

use super::parts::{self, Look};
use super::{draw_parts, is_opaque, nearest_first, recorder};
use crate::assets::model::mesh::Part;
use crate::error::Result;
use crate::render::buffers::Buffer;
use crate::render::context::FrameContext;
use crate::render::core::set_enabled;
use crate::render::lighting::Lighting;
use crate::render::rays::{Traced, glass};
use crate::render::step::{Drawn, Step};
use crate::render::view::View;
use crate::render::world::{List, Placed};

pub const TRANSLUCENT: Step = Step {
    name: "translucent",
    technique: "Translucent objects",
    shows: Buffer::Color,
    caption: "Translucent things are blended in, the farthest first, down to a material's single triangles. An object \
              that its own alpha fades has its depth drawn before its colour, so that only its nearest surface shows.",
};
pub const BEYOND_WATER: Step = Step {
    name: "translucent-beyond",
    technique: "Translucent objects beyond the water",
    shows: Buffer::Color,
    caption: "What is translucent beyond the water's surface is blended in now, so that it is seen through the water.",
};
const GLASS: Step = Step {
    name: "glass",
    technique: "Glass",
    shows: Buffer::Color,
    caption: "The glass's nearest surface is drawn. Its colour tints what its rays have met, and the Fresnel term mixes \
              that with its reflection.",
};

pub fn draw_translucent(frame: &FrameContext, lighting: &Lighting, view: &View, step: &Step) -> Drawn {
    if !view.fades() && frame.world.objects.iter().all(|placed| placed.is_opaque()) {
        return Ok(());
    }
    let objects: List = nearest_first(frame, view);
    // No ray was followed from a blended surface.
    let untraced: Lighting = Lighting { traced: Traced::default(), ..lighting.clone() };
    let draw_blended = |view: &View| {
        frame.pass(step, || {
            frame.blend_over();
            frame.allow_wireframe();
            let mut translucent = objects.iter().rev().filter(|placed| !placed.is_opaque());
            Ok(translucent.try_for_each(|placed| blend_in(frame, &untraced, view, placed))?)
        })
    };
    if view.fades() {
        // Solid objects let the sky through here, but still hide each other.
        let draw = |look: Look| objects.iter().try_for_each(|placed| draw_parts(frame, view, placed, look, is_opaque));
        frame.pass(step, || Ok(draw_nearest(frame, lighting, true, draw)?))?;
    }

    let has_glass = |placed: &&Placed| {
        view.sees_sphere(&placed.middle, placed.radius)
            && placed.body.mesh.parts.iter().any(|part| placed.is_glass(&part.material))
    };
    let glassy: List = objects.iter().copied().filter(has_glass).collect();
    if !glassy.is_empty() {
        let Lighting { surroundings, shadows, .. } = lighting;
        let traced =
            glass::trace(frame, surroundings.as_ref(), shadows, view, &glassy, &recorder(frame), &draw_blended)?;
        // Glass replaces what lies behind it, on a transparent background too, unless something fades it.
        let is_faded = |placed: &&Placed| {
            let parts = placed.body.mesh.parts.iter().filter(|part| placed.is_glass(&part.material));
            parts
                .map(|part| placed.object.alpha * part.material.opacity * part.material.least_alpha())
                .any(|alpha| alpha < 1.0)
        };
        let is_blended: bool = view.fades() || glassy.iter().any(is_faded);
        let draw = |look: Look| glassy.iter().try_for_each(|placed| draw_glass_parts(frame, view, placed, look));
        frame.pass(&GLASS, || Ok(draw_nearest(frame, &Lighting { traced, ..untraced.clone() }, is_blended, draw)?))?;
    }
    let is_blended = |placed: &&Placed| {
        let mut others = placed.body.mesh.parts.iter().filter(|part| !placed.is_glass(&part.material));
        others.any(|part| placed.object.alpha < 1.0 || part.material.is_translucent())
    };
    if frame.world.objects.iter().any(|placed| is_blended(&placed)) { draw_blended(view) } else { Ok(()) }
}

pub fn draw_glass_parts(frame: &FrameContext, view: &View, placed: &Placed, look: Look) -> Result<()> {
    let glass = parts::of(frame, view, placed).iter().filter(|part| placed.is_glass(&part.material));
    parts::draw(frame, view, placed, glass, look, |opacity| opacity > 0.0)
}

/// What the object's own alpha fades is one layer. What its materials make translucent is sorted.
fn blend_in(frame: &FrameContext, lighting: &Lighting, view: &View, placed: &Placed) -> Result<()> {
    let is_translucent = |opacity: f32| 0.0 < opacity && opacity < 1.0;
    let is_no_glass = |part: &&Part| !placed.is_glass(&part.material);
    let faded =
        parts::of(frame, view, placed).iter().filter(is_no_glass).filter(|part| !part.material.is_translucent());
    draw_nearest(frame, lighting, true, |look| parts::draw(frame, view, placed, faded.clone(), look, is_translucent))?;

    let to_mesh: Mat4 = placed.matrix.try_inverse().unwrap_or_else(Mat4::identity);
    let eye: Vec3 = (to_mesh * view.eye.push(1.0)).xyz();
    let vertex = placed.body.vertices_at(placed.moment);
    let pieces: Vec<&Part> = placed.body.back_to_front(&eye, &vertex).into_iter().filter(is_no_glass).collect();
    pieces.iter().try_for_each(|part| parts::sort_back_to_front(frame, placed, part, &eye, &vertex))?;
    // Their depth comes last, so that a triangle which is out of order is still blended in.
    for (look, has_color) in [(Look::Shaded(lighting), true), (Look::Depth, false)] {
        unsafe {
            frame.gl.depth_mask(!has_color);
            frame.gl.color_mask(has_color, has_color, has_color, has_color);
        }
        parts::draw(frame, view, placed, pieces.iter().copied(), look, is_translucent)?;
    }
    Ok(())
}

/// Depth first and colour second, so that only the nearest surface is drawn.
fn draw_nearest(
    frame: &FrameContext,
    lighting: &Lighting,
    is_blended: bool,
    draw: impl Fn(Look) -> Result<()>,
) -> Result<()> {
    set_enabled(frame.gl, glow::BLEND, is_blended);
    frame.allow_wireframe();
    unsafe { frame.gl.color_mask(false, false, false, false) };
    draw(Look::Depth)?;
    unsafe { frame.gl.color_mask(true, true, true, true) };
    draw(Look::Shaded(lighting))
}
