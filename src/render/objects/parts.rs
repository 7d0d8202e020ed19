//! The draw calls for an object's parts.

use std::rc::Rc;

use bytemuck::{Pod, Zeroable};
use glow::HasContext;
use nalgebra_glm::{self as glm, Mat3, Vec3};

use super::maps;
use super::material::{self, SurfaceMaps};
use crate::assets::model::mesh::{AlphaMode, MEAN_BLENDED_ALPHA, Mesh, Part, Vertex};
use crate::error::Result;
use crate::gl::{Attribute, Geometry, Gl};
use crate::render::context::FrameContext;
use crate::render::core::{Alpha, Shader, Switches, set_enabled, switches};
use crate::render::lighting::Lighting;
use crate::render::rays::{Content, Record};
use crate::render::view::{Kind, View};
use crate::render::world::Placed;
use crate::scene::Detail;

static SILHOUETTE: Shader = Shader("object.vert", "silhouette.frag");

switches!(CUTOUT, TWO_SIDED, MAP_TRANSFORMS, ANISOTROPIC, DISTANCE);

/// A blended texture is a hole below the first alpha, and solid from the second.
const BLENDED_ALPHAS: [f32; 2] = [0.01, 0.98];
const ABOVE_ANY_ALPHA: f32 = 2.0;
/// The depth layers hold no opacity. What is more opaque than this is solid in them, and the rest is left out.
pub const STOPS_RAYS: f32 = 0.5;

/// What is drawn of an object.
#[derive(Clone, Copy)]
pub enum Look<'a> {
    Shaded(&'a Lighting),
    /// What rays need to know of its surfaces.
    Record(&'a Record<'a>),
    Depth,
    /// How far its front and its back are from the eye, for parallax.
    Distance,
}

/// With its second texture coordinates and its tangent.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct WideVertex(Vertex, [f32; 2], [f32; 4]);

/// An object's parts, with no more triangles than its size in the view calls for.
pub fn of<'a>(frame: &FrameContext, view: &View, placed: &Placed<'a>) -> &'a [Part] {
    let pixels: f32 = placed.radius * view.focal / (view.view_projection * placed.middle.push(1.0)).w.abs();
    // What is seen in a reflection, or by the light, may be coarser. Seen directly, a model is whole but in a draft.
    let slack: f32 = match (view.is_direct(), frame.is_detailed()) {
        (true, _) if placed.object.model.is_none() => 1.0,
        (true, true) => 0.0,
        (true, false) | (false, true) => 2.0,
        (false, false) => 4.0,
    };
    let mesh: &Mesh = &placed.body.mesh;
    mesh.coarser.iter().find(|(suits, _)| pixels < suits * slack).map_or(&mesh.parts, |(_, parts)| parts)
}

/// Draws as much of `parts` as has an opacity that `is_wanted`.
pub fn draw<'a>(
    frame: &FrameContext,
    view: &View,
    placed: &Placed,
    parts: impl IntoIterator<Item = &'a Part>,
    look: Look,
    is_wanted: fn(f32) -> bool,
) -> Result<()> {
    if !view.sees_sphere(&placed.middle, placed.radius) {
        return Ok(());
    }
    let (gl, mesh) = (frame.gl, &placed.body.mesh);
    let geometry: Rc<Geometry> = geometry(frame, placed)?;
    let linear = glm::mat4_to_mat3(&placed.matrix);
    let is_inside_out = linear.determinant() < 0.0;
    if is_inside_out {
        unsafe { gl.front_face(view.flipped_front_face()) };
    }
    for Part { indices, material } in parts {
        let surface = SurfaceMaps::new(frame, placed.object, material)?;
        let mode: AlphaMode = match (surface.alpha_mode, look) {
            (AlphaMode::Blend, Look::Record(Record { content: Content::Layer, .. })) => {
                AlphaMode::Mask { cutoff: STOPS_RAYS }
            }
            (mode, _) => mode,
        };
        let Some(alphas) = wanted_alphas(mode, placed.opacity(material), is_wanted) else { continue };
        let is_cutout: bool = surface.alpha_mode != AlphaMode::Opaque;
        let is_closed = mesh.solid && !is_cutout;
        // A face that is seen from one side stops light from both.
        let is_one_sided: bool = !material.double_sided && view.kind != Kind::Light;
        let needs_backs: bool = match look {
            Look::Distance | Look::Record(Record { content: Content::Layer, .. }) => true,
            Look::Record(Record { content: Content::Glass { .. }, .. }) => {
                super::pbr::of(placed, material).volume.is_some()
            }
            _ => false,
        };
        set_enabled(gl, glow::CULL_FACE, (is_closed || is_one_sided) && !needs_backs);
        let switches: Switches = CUTOUT.when(is_cutout)
            | TWO_SIDED.when(!is_closed)
            | MAP_TRANSFORMS.when(!material.maps().all(maps::lies_plainly));
        let is_blended: bool = surface.alpha_mode == AlphaMode::Blend && alphas[0] < BLENDED_ALPHAS[1];
        let program = match look {
            Look::Shaded(lighting) => {
                let is_smooth: bool = surface.color.as_ref().is_some_and(|map| !map.is_nearest && map.minify.is_none());
                // It takes four lookups, so a built-in shape has it only where full detail is asked for by name.
                let is_worth_it: bool = placed.object.model.is_some() || frame.scene.render.detail == Detail::Full;
                let anisotropic: Switches =
                    ANISOTROPIC.when(is_smooth && is_worth_it && frame.is_detailed() && view.is_direct());
                material::shaded(frame, lighting, view, placed, material, &surface, switches | anisotropic)?
            }
            Look::Record(record) => material::recorded(frame, record, placed, material, &surface, switches)?,
            Look::Depth => frame.program(&SILHOUETTE, switches)?,
            Look::Distance => frame.program(&SILHOUETTE, switches | DISTANCE)?,
        };
        program.set("model", placed.matrix).set("normal_matrix", normal_matrix(&linear));
        program
            .set("box_repeats", if placed.object.texture_size > 0.0 { 1.0 / placed.object.texture_size } else { 0.0 });
        if let Some(color) = &surface.color {
            let alpha: Alpha = match surface.alpha_mode {
                AlphaMode::Opaque => Alpha::Unused,
                AlphaMode::Mask { cutoff } => Alpha::Tested(cutoff),
                AlphaMode::Blend => Alpha::Premultiplied,
            };
            maps::bind(frame, &program, color, ["color_map", "color_transform"], alpha)?;
            program.set("drawn_alphas", alphas).set("least_alpha", if is_blended { 0.0 } else { 1.0 });
        }
        frame.draw_triangles(&geometry, indices.clone());
    }
    if is_inside_out {
        unsafe { gl.front_face(view.front_face()) };
    }
    Ok(())
}

/// Puts a part's triangles in the order in which to blend them. `eye` is in the mesh's own coordinates.
pub fn sort_back_to_front(
    frame: &FrameContext,
    placed: &Placed,
    part: &Part,
    eye: &Vec3,
    vertex: &impl Fn(u32) -> Vec3,
) -> Result<()> {
    let mut triangles: Vec<[u32; 3]> = placed.body.mesh.indices_of(part).as_chunks().0.to_vec();
    triangles.sort_by_cached_key(|corners| {
        let sum: Vec3 = corners.iter().copied().map(vertex).sum();
        // The bits of floats that are not negative are in the same order as the floats.
        std::cmp::Reverse(glm::distance2(&(sum / 3.0), eye).to_bits())
    });
    geometry(frame, placed).map(|geometry| geometry.replace_indices(part.indices.start, triangles.as_flattened()))
}

fn geometry(frame: &FrameContext, placed: &Placed) -> Result<Rc<Geometry>> {
    let at_rest = || upload(frame.gl, &placed.body.mesh);
    match &placed.body.mesh.rig {
        Some(rig) => super::posing::posed(frame, placed, rig, at_rest),
        None => frame.cache.upload(placed.body, "plain", at_rest),
    }
}

fn upload(gl: &Gl, mesh: &Mesh) -> Result<Geometry> {
    let attributes = [
        Attribute::Floats(3),
        Attribute::Floats(3),
        Attribute::Floats(2),
        Attribute::Color,
        Attribute::Floats(2),
        Attribute::Floats(4),
    ];
    if mesh.second_uvs.is_empty() && mesh.tangents.is_empty() {
        return Geometry::new(gl, &mesh.vertices, &attributes[..4], &mesh.indices);
    }
    let widen = |(index, vertex): (usize, &Vertex)| {
        let (uv, tangent) = (mesh.second_uvs.get(index).copied(), mesh.tangents.get(index).copied());
        WideVertex(*vertex, uv.unwrap_or_default(), tangent.unwrap_or_default())
    };
    let vertices: Vec<WideVertex> = mesh.vertices.iter().enumerate().map(widen).collect();
    Geometry::new(gl, &vertices, &attributes, &mesh.indices)
}

/// The range of a texture's alphas to draw, if any. The solid texels of a blended one go with the opaque things.
fn wanted_alphas(mode: AlphaMode, opacity: f32, is_wanted: fn(f32) -> bool) -> Option<[f32; 2]> {
    let [clear, solid] = BLENDED_ALPHAS;
    match (mode, is_wanted(opacity)) {
        (AlphaMode::Blend, with_solid) if is_wanted(opacity * MEAN_BLENDED_ALPHA) => {
            Some([clear, if with_solid { ABOVE_ANY_ALPHA } else { solid }])
        }
        (_, false) => None,
        (AlphaMode::Blend, true) => Some([solid, ABOVE_ANY_ALPHA]),
        (AlphaMode::Mask { cutoff }, true) => Some([cutoff, ABOVE_ANY_ALPHA]),
        (AlphaMode::Opaque, true) => Some([0.0, ABOVE_ANY_ALPHA]),
    }
}

/// The inverse transpose up to a positive factor. Unlike that, it exists for a flattened object too.
fn normal_matrix(linear: &Mat3) -> Mat3 {
    let unit = linear / linear.amax().max(f32::MIN_POSITIVE);
    let column = |index: usize| unit.column((index + 1) % 3).cross(&unit.column((index + 2) % 3));
    Mat3::from_columns(&[column(0), column(1), column(2)]) * 1_f32.copysign(unit.determinant())
}
