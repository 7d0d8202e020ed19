//! How one part of an object is shaded: its pictures, its colours, and the program for them.

use std::rc::Rc;
use std::sync::Arc;

use image::RgbaImage;
use nalgebra_glm::Vec3;

use crate::assets::mesh::{Map, Material};
use crate::error::Result;
use crate::gl::Program;
use crate::render::core::{Alpha, Painter, Shader, Switch, Switches, switches};
use crate::render::view::View;
use crate::render::world::Placed;
use crate::render::{chrome, shadow, sky};
use crate::scene::{Bump, Object, Shading, srgb_to_linear};

static OBJECT: Shader = Shader("object.vert", "object.frag");

switches!(LIT, TEXTURE, NORMAL_MAP, RELIEF, FADE);

/// A picture, with its scale and offset.
type Placing<'a> = (&'a Arc<RgbaImage>, [f32; 4]);

/// The pictures on one part of an object.
pub struct Skin<'a> {
    pub color: Option<Placing<'a>>,
    pub is_cutout: bool,
    /// `NORMAL_MAP` or `RELIEF`, the picture that it reads, and its strength.
    bump: Option<(Switch, Placing<'a>, f32)>,
}

impl<'a> Skin<'a> {
    pub fn new(painter: &'a Painter, object: &Object, material: &'a Material) -> Result<Self> {
        let placing = |map: &'a Map| (&map.picture, [map.scale[0], map.scale[1], map.offset[0], map.offset[1]]);
        let (color, is_cutout) = match painter.assets.texture(&object.texture) {
            Some(picture) => (Some((picture, [1.0, 1.0, 0.0, 0.0])), painter.has_holes(picture)?),
            None => (material.texture.as_ref().map(placing), material.cutout && material.texture.is_some()),
        };
        let from_map = |kind: Switch, map: &'a Option<Map>| map.as_ref().map(|map| (kind, placing(map), map.strength));
        let own = from_map(NORMAL_MAP, &material.normal_map).or(from_map(RELIEF, &material.height_map));
        let bump = match object.bump {
            _ if object.shading == Shading::Unlit => None,
            Bump::None => None,
            Bump::NormalMap => own,
            Bump::Relief => color.map(|color| (RELIEF, color, 1.0)).or(own),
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
    mut switches: Switches,
) -> Result<Rc<Program>> {
    let object = placed.object;
    let is_chrome = matches!(object.shading, Shading::SphereMap | Shading::CubeMap);
    switches |= sky::fog_switches(painter) | FADE.when(view.fades());
    switches |= skin.bump.map_or(Switches::none(), |(kind, ..)| kind.into());
    switches |= TEXTURE.when(skin.color.is_some() && !is_chrome);
    switches |= match object.shading {
        Shading::Unlit => Switches::none(),
        Shading::Phong => LIT | shadow::switches(painter, view),
        Shading::SphereMap | Shading::CubeMap => chrome::switches(painter, view, placed),
    };
    let program = painter.program(&OBJECT, switches)?;
    sky::bind(painter, view, &program)?;
    shadow::bind(painter, &program);

    let linear = |color: [f32; 3]| Vec3::from(color.map(srgb_to_linear));
    let own_color = if is_chrome { Vec3::repeat(1.0) } else { linear(material.diffuse) };
    program.set("color", object.color.linear().component_mul(&own_color).push(object.alpha * material.opacity));
    program.set("specular", linear(material.specular).push(material.shininess.max(1.0)));
    program.set("box_repeats", if object.texture_size > 0.0 { 1.0 / object.texture_size } else { 0.0 });
    program.set("facet_depth", if placed.body.mesh.coarser.is_empty() { 0.0 } else { 0.02 * placed.least_radius });
    if let Some((_, (picture, placing), strength)) = skin.bump {
        program.texture("bump_map", &*painter.tiling(picture, Alpha::AsItIs)?).set("bump_placing", placing);
        program.set("bump_strength", strength * object.bump_strength);
    }
    if is_chrome {
        chrome::bind(painter, view, placed, &program);
    }
    Ok(program)
}
