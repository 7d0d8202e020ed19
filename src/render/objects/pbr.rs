//! Physically based shading: what `pbr.glsl` is given.

use std::borrow::Cow;
use std::rc::Rc;

use super::{brdf_table, maps};
use crate::assets::mesh::{Map, Material, Pbr, Reflectance};
use crate::error::Result;
use crate::gl::{Program, Texture};
use crate::render::context::FrameContext;
use crate::render::core::{Alpha, Recipe, Slot, Switch, Switches, switches, upload_picture};
use crate::render::sky::Sky;
use crate::scene::Object;

switches!(PBR, CLEARCOAT, SHEEN, GLASS, GLOSSINESS, OCCLUSION_IN_ROUGHNESS);
switches!(ROUGHNESS_MAP, OCCLUSION_MAP, CLEARCOAT_MAP, SHEEN_MAP, TRANSMISSION_MAP);

const BRDF_TABLE: Slot<Texture> = Slot::new("brdf table");

/// The material's own, or else the object's.
pub fn of<'a>(object: &Object, material: &'a Material) -> Cow<'a, Pbr> {
    let plain =
        || Pbr { reflectance: Reflectance::plain(object.metallic), roughness: object.roughness, ..Pbr::default() };
    material.pbr.as_deref().map_or_else(|| Cow::Owned(plain()), Cow::Borrowed)
}

pub fn switches(pbr: &Pbr) -> Switches {
    let layers: Switches = PBR
        | CLEARCOAT.when(pbr.clearcoat > 0.0)
        | SHEEN.when(pbr.sheen != [0.0; 3])
        | GLASS.when(pbr.transmission > 0.0)
        | GLOSSINESS.when(matches!(pbr.reflectance, Reflectance::Specular(_)))
        | OCCLUSION_IN_ROUGHNESS.when(shares_a_map(pbr));
    maps(pbr).fold(layers, |all, (switch, ..)| all | switch)
}

pub fn bind(frame: &FrameContext, sky: &Sky, pbr: &Pbr, program: &Program) -> Result<()> {
    let upload = || upload_picture(frame.gl, &brdf_table::table(), Alpha::AsItIs);
    let table: Rc<Texture> = frame.cache.keep(BRDF_TABLE, Recipe::new(()), upload)?;
    program.texture("brdf_table", &table);
    sky.environment.iter().for_each(|environment| environment.bind(program));
    let (metallic, [red, green, blue], strength): (f32, [f32; 3], f32) = match pbr.reflectance {
        Reflectance::Metallic { metallic, dielectric, strength } => (metallic, dielectric, strength),
        Reflectance::Specular(color) => (0.0, color, 1.0),
    };
    program.set("metallic_roughness", [metallic, pbr.roughness]);
    program.set("reflectance", [red, green, blue, 1.0].map(|share| share * strength));
    program.set("occlusion_strength", pbr.occlusion_map.as_ref().map_or(0.0, |map| map.strength.clamp(0.0, 1.0)));
    program.set("clearcoat", [pbr.clearcoat, pbr.clearcoat_roughness]).set("transmission", pbr.transmission);
    program.set("sheen", [pbr.sheen[0], pbr.sheen[1], pbr.sheen[2], pbr.sheen_roughness]);
    maps(pbr).try_for_each(|(_, map, names)| maps::bind(frame, program, map, names, Alpha::AsItIs))
}

/// Exporters pack occlusion, roughness and metal into one picture.
fn shares_a_map(pbr: &Pbr) -> bool {
    pbr.roughness_map.as_ref().zip(pbr.occlusion_map.as_ref()).is_some_and(|(a, b)| maps::are_alike(a, b))
}

fn maps(pbr: &Pbr) -> impl Iterator<Item = (Switch, &Map, [&'static str; 2])> {
    let all: [(Switch, Option<&Map>, [&str; 2]); 5] = [
        (ROUGHNESS_MAP, pbr.roughness_map.as_ref(), ["roughness_map", "roughness_transform"]),
        (
            OCCLUSION_MAP,
            pbr.occlusion_map.as_ref().filter(|_| !shares_a_map(pbr)),
            ["occlusion_map", "occlusion_transform"],
        ),
        (CLEARCOAT_MAP, pbr.clearcoat_map.as_ref(), ["clearcoat_map", "clearcoat_transform"]),
        (SHEEN_MAP, pbr.sheen_map.as_ref(), ["sheen_map", "sheen_transform"]),
        (TRANSMISSION_MAP, pbr.transmission_map.as_ref(), ["transmission_map", "transmission_transform"]),
    ];
    all.into_iter().filter_map(|(switch, map, names)| Some((switch, map?, names)))
}
