//! Shapes and models: Phong-lit, unlit or chrome, opaque or blended.

use std::rc::Rc;
use std::sync::Arc;

use glow::HasContext;
use image::RgbaImage;
use nalgebra_glm::{self as glm, Mat3, Mat4, Vec3};
use smallvec::SmallVec;

use super::buffers::Buffer;
use super::painter::{Alpha, Painter, switch};
use super::shaders::{Features, Shader};
use super::step::{Drawn, Step};
use super::store::Slot;
use super::view::{Kind, View, height_above};
use super::world::Placed;
use super::{shadow, sky};
use crate::assets::mesh::{Map, Material, Part};
use crate::error::Result;
use crate::gl::{Attribute, Geometry, Program, Target};
use crate::scene::{Bump, Object, Shading, srgb_to_linear};

static OBJECT: Shader = Shader("object.vert", "object.frag");
static SILHOUETTE: Shader = Shader("object.vert", "silhouette.frag");

/// As in `parallax.glsl`.
const MOST_NEIGHBOURS: usize = 16;
const MOST_PANES: usize = 8;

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

type List<'a> = SmallVec<[&'a Placed<'a>; 16]>;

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
    let geometry = painter.store.upload(placed.body, 0, || {
        let attributes = [Attribute::Floats(3), Attribute::Floats(3), Attribute::Floats(2), Attribute::Color];
        Geometry::new(gl, &mesh.vertices, &attributes, &mesh.indices)
    })?;
    let linear = glm::mat4_to_mat3(&placed.matrix);
    let is_inside_out = linear.determinant() < 0.0;
    unsafe { gl.front_face(if view.is_mirrored == is_inside_out { glow::CCW } else { glow::CW }) };

    // What is seen in a reflection, or by the light, may be coarser.
    let pixels = placed.radius * view.focal / (view.to_clip * placed.middle.push(1.0)).w.abs();
    let coarser = mesh.coarser.iter().find(|(suits, _)| pixels < suits * if view.is_direct() { 1.0 } else { 2.0 });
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

/// The objects that a parallax ray from `owner` is marched against: the largest from where it stands.
pub fn marched_neighbours<'a>(painter: &'a Painter, owner: &Placed) -> List<'a> {
    let others = painter.world.objects.iter().filter(|other| other.index != owner.index && other.is_opaque());
    let mut neighbours: List = others.collect();
    let smallness = |other: &Placed| glm::distance(&other.middle, &owner.middle) / other.radius;
    neighbours.sort_by(|a, b| smallness(a).total_cmp(&smallness(b)));
    neighbours.truncate(MOST_NEIGHBOURS);
    neighbours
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

/// A picture, with its scale and offset.
type Placing<'a> = (&'a Arc<RgbaImage>, [f32; 4]);

/// The pictures on one part of an object.
struct Skin<'a> {
    color: Option<Placing<'a>>,
    is_cutout: bool,
    /// `NORMAL_MAP` or `RELIEF`, the picture that it reads, and its strength.
    bump: Option<(Features, Placing<'a>, f32)>,
}

impl<'a> Skin<'a> {
    fn new(painter: &'a Painter, object: &Object, material: &'a Material) -> Result<Self> {
        let placing = |map: &'a Map| (&map.picture, [map.scale[0], map.scale[1], map.offset[0], map.offset[1]]);
        let (color, is_cutout) = match painter.assets.texture(&object.texture) {
            Some(picture) => (Some((picture, [1.0, 1.0, 0.0, 0.0])), painter.has_holes(picture)?),
            None => (material.texture.as_ref().map(placing), material.cutout && material.texture.is_some()),
        };
        let from_map =
            |kind: Features, map: &'a Option<Map>| map.as_ref().map(|map| (kind, placing(map), map.strength));
        let own =
            from_map(Features::NORMAL_MAP, &material.normal_map).or(from_map(Features::RELIEF, &material.height_map));
        let bump = match object.bump {
            _ if object.shading == Shading::Unlit => None,
            Bump::None => None,
            Bump::NormalMap => own,
            Bump::Relief => color.map(|color| (Features::RELIEF, color, 1.0)).or(own),
        };
        Ok(Self { color, is_cutout, bump })
    }
}

fn shading(
    painter: &Painter,
    view: &View,
    placed: &Placed,
    material: &Material,
    skin: &Skin,
    mut features: Features,
) -> Result<Rc<Program>> {
    let object = placed.object;
    let is_chrome = matches!(object.shading, Shading::SphereMap | Shading::CubeMap);
    features |= sky::fog_features(painter, view) | Features::FADE.when(view.fades());
    features |= skin.bump.map_or(Features::empty(), |(kind, ..)| kind);
    features |= Features::TEXTURE.when(skin.color.is_some() && !is_chrome);
    features |= match (object.shading, view.kind) {
        (Shading::Unlit, _) => Features::empty(),
        (Shading::Phong, _) => Features::LIT | shadow::features(painter, view),
        (Shading::SphereMap, _) => Features::CHROME | Features::SPHERE_MAP,
        // This frame's cube maps are not all drawn yet, and the last frame's are never read.
        (Shading::CubeMap, Kind::CubeFace(_) | Kind::FarCubeFace(_)) => Features::CHROME | sky::features(painter, view),
        (Shading::CubeMap, _) => Features::CHROME | Features::CUBE_MAP | Features::PARALLAX.when(object.parallax),
    };
    let program = painter.program(&OBJECT, features)?;
    sky::bind(painter, view, &program)?;
    shadow::bind(painter, &program);

    let linear = |color: [f32; 3]| Vec3::from(color.map(srgb_to_linear));
    let own_color = if is_chrome { Vec3::repeat(1.0) } else { linear(material.diffuse) };
    program.set("color", object.color.linear().component_mul(&own_color).push(object.alpha * material.opacity));
    program.set("specular", linear(material.specular).push(material.shininess.max(1.0)));
    if let Some((_, (picture, placing), strength)) = skin.bump {
        program.texture("bump_map", &*painter.tiling(picture, Alpha::AsItIs)?).set("bump_placing", placing);
        program.set("bump_strength", strength * object.bump_strength);
    }
    if is_chrome {
        bind_chrome(painter, placed, &program, features);
    }
    Ok(program)
}

fn bind_chrome(painter: &Painter, owner: &Placed, program: &Program, features: Features) {
    let maps = [
        ("sphere_map", Slot::SphereMap),
        ("cube_map", Slot::CubeMap(owner.index)),
        ("near_map", Slot::NearMap(owner.index)),
        ("pane_map", Slot::PaneMap(owner.index)),
        ("distance_map", Slot::DistanceMap(owner.index)),
    ];
    for (name, slot) in maps {
        if let Some(map) = painter.store.current::<Target>(slot) {
            program.texture(name, map.color()).set("map_texel", 2.0 / map.layout.size[0] as f32);
        }
    }
    program.set("to_eye", painter.world.to_eye);
    if features.contains(Features::PARALLAX) {
        let into = |matrix: Mat4| Some(matrix.try_inverse()? * glm::translation(&owner.middle));
        // A flat object's box is given some depth, so that a ray has a stretch within it.
        let boxed = |other: &&Placed| into(other.matrix * glm::scaling(&other.body.reach.map(|reach| reach.max(0.02))));
        let boxes: SmallVec<[Mat4; MOST_NEIGHBOURS]> =
            marched_neighbours(painter, owner).iter().filter_map(boxed).collect();
        let facing = painter.world.panes.iter().filter(|pane| height_above(&pane.plane, &owner.middle) > 0.0);
        let panes: SmallVec<[Mat4; MOST_PANES]> =
            facing.filter_map(|pane| into(pane.matrix)).take(MOST_PANES).collect();
        program.set("map_centre", owner.middle).set("to_neighbour", &boxes[..]).set("to_pane", &panes[..]);
        program.set("neighbour_count", boxes.len() as i32).set("pane_count", panes.len() as i32);
    }
}

/// The inverse transpose up to a positive factor. Unlike that, it exists for a flattened object too.
fn normal_matrix(linear: &Mat3) -> Mat3 {
    let unit = linear / linear.amax().max(f32::MIN_POSITIVE);
    let column = |index: usize| unit.column((index + 1) % 3).cross(&unit.column((index + 2) % 3));
    Mat3::from_columns(&[column(0), column(1), column(2)]) * 1_f32.copysign(unit.determinant())
}
