//! Shapes and models: Phong-lit, unlit or chrome, opaque or blended.

use glow::HasContext;
use nalgebra_glm::{self as glm, Mat3};

use super::buffers::Buffer;
use super::chrome::marched_neighbours;
use super::material::{Skin, shading};
use super::painter::Painter;
use super::shaders::{Features, Shader};
use super::state::switch;
use super::step::{Drawn, Step};
use super::store::Form;
use super::upload::Alpha;
use super::view::{Kind, View};
use super::world::{List, Placed};
use crate::assets::mesh::Part;
use crate::gl::{Attribute, Geometry};

static SILHOUETTE: Shader = Shader("object.vert", "silhouette.frag");

const OPAQUE: Step = Step {
    name: "objects",
    shows: Buffer::Color,
    caption: "Blending is off again, and the real objects are drawn, the nearest first. The depth that each \
              mirror's pane left hides whatever lies behind it.",
};
pub const TRANSLUCENT: Step = Step {
    name: "translucent",
    shows: Buffer::Color,
    caption: "Translucent objects are blended in, the farthest first. Each has its depth drawn before its \
              colour, so that only its nearest surface shows where it overlaps itself.",
};

/// What is drawn of an object.
#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    Shaded,
    Depth,
    /// From the eye, to its front and to its back.
    Distance,
}

pub fn draw_opaque(painter: &Painter, view: &View) -> Drawn {
    if view.fades() || painter.world.objects.is_empty() && painter.world.panes.is_empty() {
        return Ok(());
    }
    painter.step(&OPAQUE, view, || {
        painter.allow_wireframe();
        let is_opaque = |opacity: f32| opacity >= 1.0;
        in_sight(painter, view).iter().try_for_each(|placed| draw_parts(painter, view, placed, Look::Shaded, is_opaque))
    })
}

pub fn draw_translucent(painter: &Painter, view: &View, step: &Step) -> Drawn {
    if !view.fades() && painter.world.objects.iter().all(|placed| placed.is_opaque()) {
        return Ok(());
    }
    painter.step(step, view, || {
        let draw_layer = |layer: &[&Placed], is_wanted: fn(f32) -> bool| {
            [Look::Depth, Look::Shaded].into_iter().try_for_each(|look| {
                let is_shaded = look == Look::Shaded;
                unsafe { painter.gl.color_mask(is_shaded, is_shaded, is_shaded, is_shaded) };
                layer.iter().try_for_each(|placed| draw_parts(painter, view, placed, look, is_wanted))
            })
        };
        painter.blend_over();
        painter.allow_wireframe();
        let objects = in_sight(painter, view);
        // In a fading reflection, solid objects let the sky through but still hide each other.
        if view.fades() {
            draw_layer(&objects, |opacity| opacity >= 1.0)?;
        }
        objects.chunks(1).rev().try_for_each(|one| draw_layer(one, |opacity| 0.0 < opacity && opacity < 1.0))
    })
}

pub fn draw_whole(painter: &Painter, view: &View, placed: &Placed, look: Look) -> Drawn {
    draw_parts(painter, view, placed, look, |_| true)
}

/// Draws those parts of an object whose opacity `is_wanted`.
pub fn draw_parts(painter: &Painter, view: &View, placed: &Placed, look: Look, is_wanted: fn(f32) -> bool) -> Drawn {
    if !view.sees_sphere(&placed.middle, placed.radius) {
        return Ok(());
    }
    let (gl, mesh) = (painter.gl, &placed.body.mesh);
    let geometry = painter.store.upload(placed.body, Form::Plain, || {
        let attributes = [Attribute::Floats(3), Attribute::Floats(3), Attribute::Floats(2), Attribute::Color];
        Geometry::new(gl, &mesh.vertices, &attributes, &mesh.indices)
    })?;
    let linear = glm::mat4_to_mat3(&placed.matrix);
    let is_inside_out = linear.determinant() < 0.0;
    unsafe { gl.front_face(if view.is_mirrored == is_inside_out { glow::CCW } else { glow::CW }) };

    // What is seen in a reflection, or by the light, may be coarser.
    let pixels = placed.radius * view.focal / (view.to_clip * placed.middle.push(1.0)).w.abs();
    let slack = if view.is_direct() {
        1.0
    } else if painter.is_smooth() {
        2.0
    } else {
        4.0
    };
    let coarser = mesh.coarser.iter().find(|(suits, _)| pixels < suits * slack);
    for Part { indices, material } in coarser.map_or(&mesh.parts, |(_, parts)| parts) {
        if !is_wanted(placed.object.alpha * material.opacity) {
            continue;
        }
        let skin = Skin::new(painter, placed.object, material)?;
        let is_closed = mesh.solid && !skin.is_cutout;
        switch(gl, glow::CULL_FACE, is_closed && look != Look::Distance);
        let features = Features::CUTOUT.when(skin.is_cutout) | Features::TWO_SIDED.when(!is_closed);
        let program = match look {
            Look::Shaded => shading(painter, view, placed, material, &skin, features)?,
            Look::Depth => painter.program(&SILHOUETTE, features & Features::CUTOUT)?,
            Look::Distance => painter.program(&SILHOUETTE, features | Features::PARALLAX)?,
        };
        program.set("model", placed.matrix).set("normal_matrix", normal_matrix(&linear));
        program.set("facet_depth", if mesh.coarser.is_empty() { 0.0 } else { 0.02 * placed.least_radius });
        if let Some((picture, placing)) = skin.color {
            let alpha = if skin.is_cutout { Alpha::Premultiplied } else { Alpha::AsItIs };
            program.texture("color_map", &*painter.tiling(picture, alpha)?).set("color_placing", placing);
        }
        painter.draw_triangles(&geometry, indices.clone());
    }
    Ok(())
}

/// The nearest first.
fn in_sight<'a>(painter: &'a Painter, view: &View) -> List<'a> {
    let mut objects: List = painter.world.objects.iter().collect();
    match view.kind {
        // Chrome cannot see itself, except in a mirror.
        Kind::CubeFace(owner) if view.bounce == 0 => objects.retain(|placed| placed.index != owner),
        Kind::FarCubeFace(owner) => {
            let marched = marched_neighbours(painter, &painter.world.objects[owner]);
            objects.retain(|placed| placed.index != owner && marched.iter().all(|near| near.index != placed.index));
        }
        _ => {}
    }
    objects.sort_by(|a, b| glm::distance2(&a.middle, &view.eye).total_cmp(&glm::distance2(&b.middle, &view.eye)));
    objects
}

/// The inverse transpose up to a positive factor. Unlike that, it exists for a flattened object too.
fn normal_matrix(linear: &Mat3) -> Mat3 {
    let unit = linear / linear.amax().max(f32::MIN_POSITIVE);
    let column = |index: usize| unit.column((index + 1) % 3).cross(&unit.column((index + 2) % 3));
    Mat3::from_columns(&[column(0), column(1), column(2)]) * 1_f32.copysign(unit.determinant())
}
