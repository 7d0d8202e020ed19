//! How one part of an object is shaded: its pictures, its colours, and the program for them.

use std::borrow::Cow;
use std::rc::Rc;

use nalgebra_glm::Vec3;

use super::{maps, pbr};
use crate::assets::model::mesh::{AlphaMode, Map, Material, Pbr};
use crate::error::Result;
use crate::gl::Program;
use crate::render::context::FrameContext;
use crate::render::core::{Alpha, Shader, Switch, Switches, switches};
use crate::render::lighting::Lighting;
use crate::render::rays::{Content, Record};
use crate::render::view::View;
use crate::render::world::Placed;
use crate::scene::{Bump, Object, Shading, srgb_to_linear};

static OBJECT: Shader = Shader("object.vert", "object.frag");

switches!(LIT, TEXTURE, NORMAL_MAP, RELIEF, EMISSIVE_MAP, FACETED, TANGENTS, FADE, RECORD, PEEL);

/// The pictures on one part of an object.
pub struct SurfaceMaps<'a> {
    pub color: Option<Cow<'a, Map>>,
    pub alpha_mode: AlphaMode,
    /// `NORMAL_MAP` or `RELIEF`, and the picture that it reads.
    bump: Option<(Switch, Cow<'a, Map>)>,
}

impl<'a> SurfaceMaps<'a> {
    pub fn new(frame: &FrameContext, object: &Object, material: &'a Material) -> Result<Self> {
        let own = |map: &'a Option<Map>| map.as_ref().map(Cow::Borrowed);
        let (color, alpha_mode): (Option<Cow<Map>>, AlphaMode) = match frame.assets.texture(&object.texture) {
            Some(picture) => (
                Some(Cow::Owned(Map::new(picture.clone()))),
                if frame.has_holes(picture)? { AlphaMode::CUTOUT } else { AlphaMode::Opaque },
            ),
            None if material.texture.is_some() => (own(&material.texture), material.alpha_mode),
            None => (None, AlphaMode::Opaque),
        };
        let relief = |map: Option<Cow<'a, Map>>| map.map(|map| (RELIEF, map));
        let own_bump = own(&material.normal_map).map(|map| (NORMAL_MAP, map)).or(relief(own(&material.height_map)));
        let bump: Option<(Switch, Cow<Map>)> = match object.bump {
            _ if shading_of(object, material) == Shading::Unlit => None,
            Bump::None => None,
            Bump::NormalMap => own_bump,
            Bump::Relief => {
                relief(color.as_deref().map(|map| Cow::Owned(Map { strength: 1.0, ..map.clone() }))).or(own_bump)
            }
        };
        Ok(Self { color, alpha_mode, bump })
    }
}

/// Binds the program that shades one part of an object.
pub fn shaded(
    frame: &FrameContext,
    lighting @ Lighting { sky, shadows, probes, .. }: &Lighting,
    view: &View,
    placed: &Placed,
    material: &Material,
    surface: &SurfaceMaps,
    mut switches: Switches,
) -> Result<Rc<Program>> {
    let shading: Shading = shading_of(placed.object, material);
    switches |= sky.fog_switches(frame) | FADE.when(view.fades());
    switches |= match shading {
        Shading::Unlit => Switches::none(),
        Shading::Phong => LIT | shadows.switches(frame, view),
        Shading::Pbr => {
            let lamp: Switches = (pbr::MAIN_LIGHT | shadows.switches(frame, view))
                .when(frame.world.light_color.max() > 0.0)
                | shadows.lamp_switches(frame);
            pbr::light_switches(&lighting.traced, placed.is_glass(material)) | lamp
        }
        Shading::SphereMap | Shading::CubeMap => {
            probes.switches(frame, sky, view, placed) | shadows.lamp_switches(frame)
        }
    };
    let program: Rc<Program> = program(frame, placed, material, surface, switches)?;
    sky.bind(frame, view, &program)?;
    shadows.bind(program.set("border_fade", frame.border_fade(view)));
    match shading {
        Shading::Pbr => pbr::bind_light(frame, lighting, &program)?,
        Shading::SphereMap | Shading::CubeMap => probes.bind(frame, view, placed, &program),
        Shading::Phong | Shading::Unlit => (),
    }
    Ok(program)
}

/// Binds the program that writes what `record.glsl` keeps of one part of an object.
pub fn recorded(
    frame: &FrameContext,
    Record { content, depth_plane, peeled }: &Record,
    placed: &Placed,
    material: &Material,
    surface: &SurfaceMaps,
    mut switches: Switches,
) -> Result<Rc<Program>> {
    switches |= RECORD | PEEL.when(peeled.is_some());
    switches |= match shading_of(placed.object, material) {
        Shading::Unlit => Switches::none(),
        Shading::Phong => LIT.into(),
        Shading::Pbr => pbr::GLASS.when(placed.is_glass(material)),
        Shading::SphereMap | Shading::CubeMap => crate::render::chrome::CHROME.into(),
    };
    let program: Rc<Program> = program(frame, placed, material, surface, switches)?;
    program.set("depth_plane", *depth_plane).set("keeps_color", i32::from(*content == Content::Layer));
    if let Content::Glass { size } = content {
        program.set("glass_size", *size);
    }
    if let Some(peeled) = peeled {
        program
            .texture("peeled_layer", peeled.layer.color())
            .set("peeled_corner", peeled.corner)
            .set("peel_gap", peeled.gap);
    }
    Ok(program)
}

/// Binds `object.frag`, and gives it the material.
fn program(
    frame: &FrameContext,
    placed: &Placed,
    material: &Material,
    surface: &SurfaceMaps,
    mut switches: Switches,
) -> Result<Rc<Program>> {
    let (object, shading): (&Object, Shading) = (placed.object, shading_of(placed.object, material));
    let is_chrome: bool = matches!(shading, Shading::SphereMap | Shading::CubeMap);
    let pbr: Option<Cow<Pbr>> = (shading == Shading::Pbr).then(|| pbr::of(placed, material));
    let emissive_map: Option<&Map> = material.emissive_map.as_ref().filter(|_| !is_chrome);
    switches |= FACETED.when(material.is_faceted) | TEXTURE.when(surface.color.is_some() && !is_chrome);
    switches |= surface.bump.as_ref().map_or(Switches::none(), |(kind, _)| (*kind).into());
    switches |= EMISSIVE_MAP.when(emissive_map.is_some());
    switches |= pbr.as_deref().map_or(Switches::none(), |pbr| pbr::switches(frame, pbr));
    switches |= TANGENTS
        .when(!placed.body.mesh.tangents.is_empty() && material.normal_map.is_some() && object.texture_size == 0.0);
    let program = frame.program(&OBJECT, switches)?;

    let linear = |color: [f32; 3]| Vec3::from(color.map(srgb_to_linear));
    let own_color = if is_chrome { Vec3::repeat(1.0) } else { linear(material.diffuse) };
    // Physically based shading works out for itself how clear glass is.
    let opacity: f32 = if pbr.is_some() { material.opacity } else { material.overall_opacity() };
    program.set("color", object.color.linear().component_mul(&own_color).push(object.alpha * opacity));
    program.set("specular", linear(material.specular).push(material.shininess.max(1.0)));
    let facet_depth: f32 = if object.model.is_some() { 0.003 } else { 0.02 } * placed.least_radius;
    program.set("facet_depth", if placed.body.mesh.coarser.is_empty() { 0.0 } else { facet_depth });
    program.set("emissive", object.color.linear().component_mul(&linear(material.emissive)));
    if let Some(map) = emissive_map {
        maps::bind(frame, &program, map, ["emissive_map", "emissive_transform"], Alpha::AsItIs)?;
    }
    if let Some((_, map)) = &surface.bump {
        maps::bind(frame, &program, map, ["bump_map", "bump_transform"], Alpha::AsItIs)?;
        program.set("bump_strength", map.strength * object.bump_strength);
    }
    if let Some(pbr) = &pbr {
        pbr::bind(frame, placed, pbr, &program)?;
    }
    Ok(program)
}

fn shading_of(object: &Object, material: &Material) -> Shading {
    match object.shading {
        shading if shading.is_lit() && material.is_unlit => Shading::Unlit,
        _ if object.is_pbr() => Shading::Pbr,
        shading => shading,
    }
}
