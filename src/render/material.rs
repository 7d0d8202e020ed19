//! How one part of an object is shaded: its pictures, its colours, and the program for them.

use std::rc::Rc;
use std::sync::Arc;

use image::RgbaImage;
use nalgebra_glm::Vec3;

use super::painter::Painter;
use super::shaders::{Features, Shader};
use super::upload::Alpha;
use super::view::{Kind, View};
use super::world::Placed;
use super::{chrome, shadow, sky};
use crate::assets::mesh::{Map, Material};
use crate::error::Result;
use crate::gl::Program;
use crate::scene::{Bump, Object, Shading, srgb_to_linear};

static OBJECT: Shader = Shader("object.vert", "object.frag");

/// A picture, with its scale and offset.
type Placing<'a> = (&'a Arc<RgbaImage>, [f32; 4]);

/// The pictures on one part of an object.
pub struct Skin<'a> {
    pub color: Option<Placing<'a>>,
    pub is_cutout: bool,
    /// `NORMAL_MAP` or `RELIEF`, the picture that it reads, and its strength.
    bump: Option<(Features, Placing<'a>, f32)>,
}

impl<'a> Skin<'a> {
    pub fn new(painter: &'a Painter, object: &Object, material: &'a Material) -> Result<Self> {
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

/// Binds the program that shades one part of an object.
pub fn shading(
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
        chrome::bind(painter, placed, &program, features);
    }
    Ok(program)
}
