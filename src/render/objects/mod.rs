//! Shapes and models: Phong-lit, unlit or chrome, opaque or blended.

mod material;

use glow::HasContext;
use nalgebra_glm::{self as glm, Mat3};

use self::material::{Skin, shading};
use crate::assets::mesh::Part;
use crate::gl::{Attribute, Geometry};
use crate::render::buffers::Buffer;
use crate::render::core::{Alpha, Drawn, Painter, Shader, Step, set_enabled, switches};
use crate::render::view::{Kind, View};
use crate::render::world::{List, Placed};

static SILHOUETTE: Shader = Shader("object.vert", "silhouette.frag");

switches!(CUTOUT, TWO_SIDED, DISTANCE);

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
    caption: "Translucent objects are blended in, the farthest first. Each has its depth drawn before its \
              colour, so that only its nearest surface shows where it overlaps itself.",
};
pub const BEYOND_WATER: Step = Step {
    name: "translucent-beyond",
    technique: "Translucent objects beyond the water",
    shows: Buffer::Color,
    caption: "What is translucent beyond the water's surface is blended in now, so that it is seen through the water.",
};

/// What is drawn of an object.
#[derive(Clone, Copy, PartialEq)]
enum Look {
    Shaded,
    Depth,
    /// How far its front and its back are from the eye, for parallax.
    Distance,
}

pub fn draw_opaque(painter: &Painter, view: &View) -> Drawn {
    if view.fades() || painter.world.objects.is_empty() && painter.world.panes.is_empty() {
        return Ok(());
    }
    painter.pass(&OPAQUE, || {
        painter.allow_wireframe();
        let is_opaque = |opacity: f32| opacity >= 1.0;
        in_sight(painter, view).iter().try_for_each(|placed| draw_parts(painter, view, placed, Look::Shaded, is_opaque))
    })
}

pub fn draw_translucent(painter: &Painter, view: &View, step: &Step) -> Drawn {
    if !view.fades() && painter.world.objects.iter().all(|placed| placed.is_opaque()) {
        return Ok(());
    }
    painter.pass(step, || {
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

/// Draws all of one object, opaque or not.
pub fn draw_whole(painter: &Painter, view: &View, placed: &Placed) -> Drawn {
    let look: Look = if view.kind == Kind::Distance { Look::Distance } else { Look::Shaded };
    draw_parts(painter, view, placed, look, |_| true)
}

/// Draws the depth of those parts of an object whose opacity `is_wanted`.
pub fn draw_depth(painter: &Painter, view: &View, placed: &Placed, is_wanted: fn(f32) -> bool) -> Drawn {
    draw_parts(painter, view, placed, Look::Depth, is_wanted)
}

/// Draws those parts of an object whose opacity `is_wanted`.
fn draw_parts(painter: &Painter, view: &View, placed: &Placed, look: Look, is_wanted: fn(f32) -> bool) -> Drawn {
    if !view.sees_sphere(&placed.middle, placed.radius) {
        return Ok(());
    }
    let (gl, mesh) = (painter.gl, &placed.body.mesh);
    let geometry = painter.cache.upload(placed.body, "plain", || {
        let attributes = [Attribute::Floats(3), Attribute::Floats(3), Attribute::Floats(2), Attribute::Color];
        Geometry::new(gl, &mesh.vertices, &attributes, &mesh.indices)
    })?;
    let linear = glm::mat4_to_mat3(&placed.matrix);
    let is_inside_out = linear.determinant() < 0.0;
    if is_inside_out {
        unsafe { gl.front_face(view.flipped_front_face()) };
    }

    // What is seen in a reflection, or by the light, may be coarser.
    let pixels = placed.radius * view.focal / (view.view_projection * placed.middle.push(1.0)).w.abs();
    let slack = if view.is_direct() {
        1.0
    } else if painter.is_detailed() {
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
        set_enabled(gl, glow::CULL_FACE, is_closed && look != Look::Distance);
        let switches = CUTOUT.when(skin.is_cutout) | TWO_SIDED.when(!is_closed);
        let program = match look {
            Look::Shaded => shading(painter, view, placed, material, &skin, switches)?,
            Look::Depth => painter.program(&SILHOUETTE, CUTOUT.when(skin.is_cutout))?,
            Look::Distance => painter.program(&SILHOUETTE, switches | DISTANCE)?,
        };
        program.set("model", placed.matrix).set("normal_matrix", normal_matrix(&linear));
        if let Some((picture, placing)) = skin.color {
            let alpha = if skin.is_cutout { Alpha::Premultiplied } else { Alpha::AsItIs };
            program.texture("color_map", &*painter.tiling(picture, alpha)?).set("color_placing", placing);
        }
        painter.draw_triangles(&geometry, indices.clone());
    }
    if is_inside_out {
        unsafe { gl.front_face(view.front_face()) };
    }
    Ok(())
}

/// The nearest first.
fn in_sight<'a>(painter: &'a Painter, view: &View) -> List<'a> {
    // Chrome cannot see itself, except in a mirror.
    let is_viewer = |placed: &Placed| view.kind == Kind::CubeFace(placed.index) && view.bounce == 0;
    let is_shown = |placed: &&Placed| !is_viewer(placed) && !view.left_out.contains(&placed.index);
    let mut objects: List = painter.world.objects.iter().filter(is_shown).collect();
    objects.sort_by(|a, b| glm::distance2(&a.middle, &view.eye).total_cmp(&glm::distance2(&b.middle, &view.eye)));
    objects
}

/// The inverse transpose up to a positive factor. Unlike that, it exists for a flattened object too.
fn normal_matrix(linear: &Mat3) -> Mat3 {
    let unit = linear / linear.amax().max(f32::MIN_POSITIVE);
    let column = |index: usize| unit.column((index + 1) % 3).cross(&unit.column((index + 2) % 3));
    Mat3::from_columns(&[column(0), column(1), column(2)]) * 1_f32.copysign(unit.determinant())
}
