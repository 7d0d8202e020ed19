//! Physically based shading: what `pbr.glsl` is given.

use std::borrow::Cow;
use std::rc::Rc;

use nalgebra_glm::Vec3;

use super::{brdf_table, maps};
use crate::assets::model::mesh::{Material, Pbr, Reflectance, Volume};
use crate::error::Result;
use crate::gl::{Program, Texture};
use crate::render::context::FrameContext;
use crate::render::core::{Alpha, Recipe, Slot, Switch, Switches, switches, upload_picture};
use crate::render::lighting::Lighting;
use crate::render::rays::Traced;
use crate::render::world::Placed;

switches!(PBR, CLEARCOAT, SHEEN, pub GLASS, GLOSSINESS, OCCLUSION_IN_ROUGHNESS, TRACED, pub MAIN_LIGHT);

const BRDF_TABLE: Slot<Texture> = Slot::new("brdf table");
/// The most textures that `object.frag` reads besides those of `Pbr::maps`: three maps, four shadows, and five for
/// the sky and the rays.
const OTHER_TEXTURES: usize = 12;

/// The material's own, or else the object's.
pub fn of<'a>(placed @ Placed { object, .. }: &Placed, material: &'a Material) -> Cow<'a, Pbr> {
    let plain =
        || Pbr { reflectance: Reflectance::plain(object.metallic), roughness: object.roughness, ..Pbr::default() };
    let mut pbr: Cow<Pbr> = material.pbr.as_deref().map_or_else(|| Cow::Owned(plain()), Cow::Borrowed);
    if placed.is_solid_glass() {
        *pbr.to_mut() = Pbr {
            reflectance: Reflectance::Metallic {
                metallic: 0.0,
                dielectric: [Reflectance::head_on(object.ior); 3],
                strength: 1.0,
            },
            roughness: object.roughness,
            transmission: object.transmission,
            volume: Some(Volume { ior: object.ior, thickness: 1.0, absorption: [0.0; 3] }),
            ..Pbr::default()
        };
    }
    pbr
}

/// Maps for which the driver has no texture unit left are not read, or the program would fail to link.
pub fn switches(frame: &FrameContext, pbr: &Pbr) -> Switches {
    let is_shared: bool = shares_a_map(pbr);
    let layers: Switches = PBR
        | CLEARCOAT.when(pbr.clearcoat > 0.0)
        | SHEEN.when(pbr.sheen != [0.0; 3])
        | GLOSSINESS.when(matches!(pbr.reflectance, Reflectance::Specular(_)))
        | OCCLUSION_IN_ROUGHNESS.when(is_shared);
    let room: usize = frame.gl.driver().texture_units - OTHER_TEXTURES + usize::from(is_shared);
    pbr.maps().take(room).fold(layers, |all, ([switch, ..], _)| all | Switch(switch))
}

pub fn bind(frame: &FrameContext, placed: &Placed, pbr: &Pbr, program: &Program) -> Result<()> {
    let (metallic, [red, green, blue], strength): (f32, [f32; 3], f32) = match pbr.reflectance {
        Reflectance::Metallic { metallic, dielectric, strength } => (metallic, dielectric, strength),
        Reflectance::Specular(color) => (0.0, color, 1.0),
    };
    program.set("metallic_roughness", [metallic, pbr.roughness]);
    program.set("reflectance", [red, green, blue, 1.0].map(|share| share * strength));
    program.set("occlusion_strength", pbr.occlusion_map.as_ref().map_or(0.0, |map| map.strength.clamp(0.0, 1.0)));
    program.set("clearcoat", [pbr.clearcoat, pbr.clearcoat_roughness]).set("transmission", pbr.transmission);
    program.set("clearcoat_bump_strength", pbr.clearcoat_normal_map.as_ref().map_or(0.0, |map| map.strength));
    program.set("sheen", [pbr.sheen[0], pbr.sheen[1], pbr.sheen[2], pbr.sheen_roughness]);
    let Volume { ior, thickness, absorption } =
        pbr.volume.unwrap_or(Volume { ior: 1.0, thickness: 0.0, absorption: [0.0; 3] });
    let scale: f32 = (placed.radius / placed.body.radius).max(1e-9);
    program.set("ior", ior).set("thickness", thickness * scale).set("absorption", Vec3::from(absorption) / scale);
    pbr.maps().try_for_each(|([_, names @ ..], map)| maps::bind(frame, program, map, names, Alpha::AsItIs))
}

pub fn light_switches(traced: &Traced, is_glass: bool) -> Switches {
    TRACED.when(traced.reflection.is_some()) | GLASS.when(is_glass && traced.transmitted.is_some())
}

pub fn bind_light(frame: &FrameContext, Lighting { sky, traced, .. }: &Lighting, program: &Program) -> Result<()> {
    let upload = || upload_picture(frame.gl, &brdf_table::table(), Alpha::AsItIs);
    let table: Rc<Texture> = frame.cache.keep(BRDF_TABLE, Recipe::new(()), upload)?;
    program.texture("brdf_table", &table);
    sky.environment.iter().for_each(|environment| environment.bind(program));
    let Traced { reflection, irradiance, transmitted } = traced;
    for (name, target) in
        [("traced_reflection", reflection), ("traced_irradiance", irradiance), ("transmitted", transmitted)]
    {
        target.iter().for_each(|target| _ = program.texture(name, target.color()));
    }
    Ok(())
}

/// Exporters pack occlusion, roughness and metal into one picture.
fn shares_a_map(pbr: &Pbr) -> bool {
    pbr.roughness_map.as_ref().zip(pbr.occlusion_map.as_ref()).is_some_and(|(a, b)| maps::are_alike(a, b))
}
