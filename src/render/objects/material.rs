//! How one part of an object is shaded: its pictures, its colours, and the program for them.

use std::rc::Rc;
use std::sync::Arc;

use image::RgbaImage;
use nalgebra_glm::Vec3;

use crate::assets::mesh::{AlphaMode, Map, Material, Wrap};
use crate::error::Result;
use crate::gl::{Program, Texture};
use crate::render::core::{Alpha, Painter, Shader, Switch, Switches, switches};
use crate::render::view::View;
use crate::render::world::Placed;
use crate::render::{chrome, shadow, sky};
use crate::scene::{Bump, Object, Shading, srgb_to_linear};

static OBJECT: Shader = Shader("object.vert", "object.frag");

switches!(LIT, TEXTURE, NORMAL_MAP, RELIEF, EMISSIVE_MAP, FADE);

/// A picture, and how it lies on a surface.
#[derive(Clone, Copy)]
pub struct Placing<'a> {
    picture: &'a Arc<RgbaImage>,
    scale_and_offset: [f32; 4],
    wrap: [Wrap; 2],
}

/// The pictures on one part of an object.
pub struct Skin<'a> {
    pub color: Option<Placing<'a>>,
    pub alpha_mode: AlphaMode,
    /// `NORMAL_MAP` or `RELIEF`, the picture that it reads, and its strength.
    bump: Option<(Switch, Placing<'a>, f32)>,
}

impl<'a> Placing<'a> {
    fn of(Map { picture, scale, offset, wrap, .. }: &'a Map) -> Self {
        Self { picture, scale_and_offset: [scale[0], scale[1], offset[0], offset[1]], wrap: *wrap }
    }

    /// Sets the uniforms of these names.
    pub fn bind(self, painter: &Painter, program: &Program, names: [&'static str; 2], alpha: Alpha) -> Result<()> {
        let texture: Rc<Texture> = painter.tiling(self.picture, alpha)?;
        // Materials that share a picture may differ in this.
        texture.set_wraps(self.wrap.map(|wrap| match wrap {
            Wrap::Repeat => glow::REPEAT,
            Wrap::Clamp => glow::CLAMP_TO_EDGE,
        }));
        program.texture(names[0], &texture).set(names[1], self.scale_and_offset);
        Ok(())
    }
}

impl<'a> Skin<'a> {
    pub fn new(painter: &'a Painter, object: &Object, material: &'a Material) -> Result<Self> {
        let (color, alpha_mode) = match painter.assets.texture(&object.texture) {
            Some(picture) => (
                Some(Placing { picture, scale_and_offset: [1.0, 1.0, 0.0, 0.0], wrap: [Wrap::Repeat; 2] }),
                if painter.has_holes(picture)? { AlphaMode::CUTOUT } else { AlphaMode::Opaque },
            ),
            None => material
                .texture
                .as_ref()
                .map_or((None, AlphaMode::Opaque), |map| (Some(Placing::of(map)), material.alpha_mode)),
        };
        let from_map =
            |kind: Switch, map: &'a Option<Map>| map.as_ref().map(|map| (kind, Placing::of(map), map.strength));
        let own = from_map(NORMAL_MAP, &material.normal_map).or(from_map(RELIEF, &material.height_map));
        let bump = match object.bump {
            _ if object.shading == Shading::Unlit => None,
            Bump::None => None,
            Bump::NormalMap => own,
            Bump::Relief => color.map(|color| (RELIEF, color, 1.0)).or(own),
        };
        Ok(Self { color, alpha_mode, bump })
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
    let emissive_map: Option<&Map> = material.emissive_map.as_ref().filter(|_| !is_chrome);
    switches |= EMISSIVE_MAP.when(emissive_map.is_some());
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
    program.set("emissive", object.color.linear().component_mul(&linear(material.emissive)));
    if let Some(map) = emissive_map {
        Placing::of(map).bind(painter, &program, ["emissive_map", "emissive_placing"], Alpha::AsItIs)?;
    }
    if let Some((_, placing, strength)) = skin.bump {
        placing.bind(painter, &program, ["bump_map", "bump_placing"], Alpha::AsItIs)?;
        program.set("bump_strength", strength * object.bump_strength);
    }
    if is_chrome {
        chrome::bind(painter, view, placed, &program);
    }
    Ok(program)
}
