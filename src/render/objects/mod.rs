//! Shapes and models: Phong-lit, physically based, unlit or chrome, opaque or blended.

mod brdf_table;
mod maps;
mod material;
mod parts;
mod pbr;

use glow::HasContext;
use nalgebra_glm::{self as glm, Mat4, Vec3};

use self::parts::Look;
use crate::assets::mesh::Part;
use crate::render::buffers::Buffer;
use crate::render::context::FrameContext;
use crate::render::lighting::Lighting;
use crate::render::step::{Drawn, Step};
use crate::render::view::{Kind, View};
use crate::render::world::{List, Placed};

const OPAQUE: Step = Step {
    name: "objects",
    technique: "Objects",
    shows: Buffer::Color,
    caption: "The opaque objects are drawn, the nearest first, so that the depth test spares what they hide.",
};
pub const TRANSLUCENT: Step = Step {
    name: "translucent",
    technique: "Translucent objects",
    shows: Buffer::Color,
    caption: "Translucent objects are blended in, the farthest first. Each, or each piece of a model's glass, \
              has its depth drawn before its colour, so that only its nearest surface shows where it overlaps itself.",
};
pub const BEYOND_WATER: Step = Step {
    name: "translucent-beyond",
    technique: "Translucent objects beyond the water",
    shows: Buffer::Color,
    caption: "What is translucent beyond the water's surface is blended in now, so that it is seen through the water.",
};

pub fn draw_opaque(frame: &FrameContext, lighting: &Lighting, view: &View) -> Drawn {
    if view.fades() || frame.world.objects.is_empty() && frame.world.panes.is_empty() {
        return Ok(());
    }
    frame.pass(&OPAQUE, || {
        frame.allow_wireframe();
        in_sight(frame, view)
            .iter()
            .try_for_each(|placed| draw_parts(frame, view, placed, Look::Shaded(lighting), is_opaque))
    })
}

pub fn draw_translucent(frame: &FrameContext, lighting: &Lighting, view: &View, step: &Step) -> Drawn {
    if !view.fades() && frame.world.objects.iter().all(|placed| placed.is_opaque()) {
        return Ok(());
    }
    frame.pass(step, || {
        frame.blend_over();
        frame.allow_wireframe();
        let objects = in_sight(frame, view);
        // In a fading reflection, solid objects let the sky through but still hide each other.
        if view.fades() {
            draw_layer(frame, lighting, |look| {
                objects.iter().try_for_each(|placed| draw_parts(frame, view, placed, look, is_opaque))
            })?;
        }
        let mut translucent = objects.iter().rev().filter(|placed| !placed.is_opaque());
        translucent.try_for_each(|placed| blend_in(frame, lighting, view, placed))
    })
}

/// What the object's own alpha fades is one layer, and so is each piece that its materials make translucent.
fn blend_in(frame: &FrameContext, lighting: &Lighting, view: &View, placed: &Placed) -> Drawn {
    let is_translucent = |opacity: f32| 0.0 < opacity && opacity < 1.0;
    let faded = parts::of(frame, view, placed).iter().filter(|part| !part.material.is_translucent());
    draw_layer(frame, lighting, |look| parts::draw(frame, view, placed, faded.clone(), look, is_translucent))?;
    let to_mesh: Mat4 = placed.matrix.try_inverse().unwrap_or_else(Mat4::identity);
    let eye: Vec3 = (to_mesh * view.eye.push(1.0)).xyz();
    placed.body.back_to_front(&eye).try_for_each(|part: &Part| {
        draw_layer(frame, lighting, |look| parts::draw(frame, view, placed, [part], look, is_translucent))
    })
}

/// Depth first and colour second, so that only the nearest surface is blended in.
fn draw_layer(frame: &FrameContext, lighting: &Lighting, draw: impl Fn(Look) -> Drawn) -> Drawn {
    unsafe { frame.gl.color_mask(false, false, false, false) };
    draw(Look::Depth)?;
    unsafe { frame.gl.color_mask(true, true, true, true) };
    draw(Look::Shaded(lighting))
}

/// Draws all of one object, opaque or not.
pub fn draw_whole(frame: &FrameContext, lighting: &Lighting, view: &View, placed: &Placed) -> Drawn {
    let look: Look = if view.kind == Kind::Distance { Look::Distance } else { Look::Shaded(lighting) };
    draw_parts(frame, view, placed, look, |_| true)
}

/// Draws the depth of those parts of an object whose opacity `is_wanted`.
pub fn draw_depth(frame: &FrameContext, view: &View, placed: &Placed, is_wanted: fn(f32) -> bool) -> Drawn {
    draw_parts(frame, view, placed, Look::Depth, is_wanted)
}

fn draw_parts(frame: &FrameContext, view: &View, placed: &Placed, look: Look, is_wanted: fn(f32) -> bool) -> Drawn {
    parts::draw(frame, view, placed, parts::of(frame, view, placed), look, is_wanted)
}

fn is_opaque(opacity: f32) -> bool {
    opacity >= 1.0
}

/// The nearest first.
fn in_sight<'a>(frame: &'a FrameContext, view: &View) -> List<'a> {
    // Chrome cannot see itself, except in a mirror.
    let is_viewer = |placed: &Placed| view.kind == Kind::CubeFace(placed.index) && view.bounce == 0;
    let is_shown = |placed: &&Placed| !is_viewer(placed) && !view.left_out.contains(&placed.index);
    let mut objects: List = frame.world.objects.iter().filter(is_shown).collect();
    objects.sort_by(|a, b| glm::distance2(&a.middle, &view.eye).total_cmp(&glm::distance2(&b.middle, &view.eye)));
    objects
}
