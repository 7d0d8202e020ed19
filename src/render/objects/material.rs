//! How one part of an object is shaded: its pictures, its colours, and the program for them.

use std::borrow::Cow;
use std::rc::Rc;

use nalgebra_glm::Vec3;

use super::{maps, pbr};
use crate::assets::mesh::{AlphaMode, Map, Material, Pbr};
use crate::error::Result;
use crate::gl::Program;
use crate::render::context::FrameContext;
use crate::render::core::{Alpha, Shader, Switch, Switches, switches};
use crate::render::lighting::Lighting;
use crate::render::view::View;
use crate::render::world::Placed;
use crate::scene::{Bump, Object, Shading, srgb_to_linear};

static OBJECT: Shader = Shader("object.vert", "object.frag");

switches!(LIT, TEXTURE, NORMAL_MAP, RELIEF, EMISSIVE_MAP, FACETED, FADE);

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
pub fn shading(
    frame: &FrameContext,
    Lighting { sky, shadows, probes }: &Lighting,
    view: &View,
    placed: &Placed,
    material: &Material,
    surface: &SurfaceMaps,
    mut switches: Switches,
) -> Result<Rc<Program>> {
    let (object, shading): (&Object, Shading) = (placed.object, shading_of(placed.object, material));
    let is_chrome: bool = matches!(shading, Shading::SphereMap | Shading::CubeMap);
    let pbr: Option<Cow<Pbr>> = (shading == Shading::Pbr).then(|| pbr::of(object, material));
    switches |= sky.fog_switches(frame) | FADE.when(view.fades()) | FACETED.when(material.is_faceted);
    switches |= surface.bump.as_ref().map_or(Switches::none(), |(kind, _)| (*kind).into());
    switches |= TEXTURE.when(surface.color.is_some() && !is_chrome);
    let emissive_map: Option<&Map> = material.emissive_map.as_ref().filter(|_| !is_chrome);
    switches |= EMISSIVE_MAP.when(emissive_map.is_some());
    switches |= match shading {
        Shading::Unlit => Switches::none(),
        Shading::Phong | Shading::Pbr => {
            pbr.as_deref().map_or(LIT.into(), pbr::switches) | shadows.switches(frame, view)
        }
        Shading::SphereMap | Shading::CubeMap => probes.switches(frame, sky, view, placed),
    };
    let program = frame.program(&OBJECT, switches)?;
    sky.bind(frame, view, &program)?;
    shadows.bind(&program);

    let linear = |color: [f32; 3]| Vec3::from(color.map(srgb_to_linear));
    let own_color = if is_chrome { Vec3::repeat(1.0) } else { linear(material.diffuse) };
    // Physically based shading works out for itself how clear glass is.
    let opacity: f32 = if pbr.is_some() { material.opacity } else { material.overall_opacity() };
    program.set("color", object.color.linear().component_mul(&own_color).push(object.alpha * opacity));
    program.set("specular", linear(material.specular).push(material.shininess.max(1.0)));
    program.set("facet_depth", if placed.body.mesh.coarser.is_empty() { 0.0 } else { 0.02 * placed.least_radius });
    program.set("emissive", object.color.linear().component_mul(&linear(material.emissive)));
    if let Some(map) = emissive_map {
        maps::bind(frame, &program, map, ["emissive_map", "emissive_transform"], Alpha::AsItIs)?;
    }
    if let Some((_, map)) = &surface.bump {
        maps::bind(frame, &program, map, ["bump_map", "bump_transform"], Alpha::AsItIs)?;
        program.set("bump_strength", map.strength * object.bump_strength);
    }
    if let Some(pbr) = &pbr {
        pbr::bind(frame, sky, pbr, &program)?;
    }
    if is_chrome {
        probes.bind(frame, view, placed, &program);
    }
    Ok(program)
}

fn shading_of(object: &Object, material: &Material) -> Shading {
    if material.is_unlit && object.shading.is_lit() { Shading::Unlit } else { object.shading }
}
