//! Triangles and their materials, ready to upload.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use image::{Rgba, RgbaImage};

use super::rig::Rig;

/// The alpha that stands for all partly clear texels of a blended texture where one number must, as in its shadow.
pub const MEAN_BLENDED_ALPHA: f32 = 0.5;
/// The opacity that stands for clear glass in the same way.
pub const GLASS_OPACITY: f32 = 0.25;

#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    /// As in OBJ files, v = 0 is the bottom row of a picture.
    pub uv: [f32; 2],
    /// sRGB, white where the mesh has no colours. Its alpha multiplies that of a texture that is not opaque.
    pub color: [u8; 4],
}

#[derive(Debug, Clone, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    /// A second set of texture coordinates for each vertex, or none.
    pub second_uvs: Vec<[f32; 2]>,
    /// For each vertex, or none: the direction of a normal map's red, and the sign by which cross(normal, tangent) is
    /// that of its green. The sign is 0 where a vertex has no tangent.
    pub tangents: Vec<[f32; 4]>,
    /// Three a triangle, counter-clockwise from outside.
    pub indices: Vec<u32>,
    pub parts: Vec<Part>,
    /// Its parts again with fewer triangles, the coarsest first, each with the largest radius in pixels that it suits.
    pub coarser: Vec<(f32, Vec<Part>)>,
    /// Known to be closed, so its back faces can be culled.
    pub solid: bool,
    /// What moves it, if a clip plays. Its own vertices are at rest.
    pub rig: Option<Rig>,
}

/// A run of indices that shares a material.
#[derive(Debug, Clone)]
pub struct Part {
    pub indices: Range<u32>,
    pub material: Material,
}

#[derive(Debug, Clone)]
pub struct Material {
    /// sRGB, from 0 to 1. It multiplies the texture and the vertex colours.
    pub diffuse: [f32; 3],
    /// sRGB, from 0 to 1.
    pub specular: [f32; 3],
    pub shininess: f32,
    /// The light that it gives off. sRGB, and it may pass 1.
    pub emissive: [f32; 3],
    /// It multiplies `emissive`.
    pub emissive_map: Option<Map>,
    /// Of the whole surface, whatever the alpha mode.
    pub opacity: f32,
    pub texture: Option<Map>,
    pub alpha_mode: AlphaMode,
    /// A tangent-space normal map whose green points along +v.
    pub normal_map: Option<Map>,
    /// Its brightness is height.
    pub height_map: Option<Map>,
    /// Whether its faces are also seen from behind.
    pub double_sided: bool,
    /// Each triangle is shaded by its own normal, not by those of its vertices.
    pub is_faceted: bool,
    /// Its colours have the light in them already.
    pub is_unlit: bool,
    pub pbr: Option<Arc<Pbr>>,
}

/// The rest of a physically based material, as glTF defines it. Factors are linear, and multiply their maps.
#[derive(Debug, Clone, Default)]
pub struct Pbr {
    pub reflectance: Reflectance,
    pub roughness: f32,
    /// Its channels depend on the kind of `reflectance`.
    pub roughness_map: Option<Map>,
    /// Its red is the share of the sky's light that reaches each point.
    pub occlusion_map: Option<Map>,
    /// A clear layer on top, such as varnish.
    pub clearcoat: f32,
    pub clearcoat_roughness: f32,
    pub clearcoat_map: Option<Map>,
    pub clearcoat_roughness_map: Option<Map>,
    pub clearcoat_normal_map: Option<Map>,
    /// The glow of cloth at grazing angles.
    pub sheen: [f32; 3],
    pub sheen_roughness: f32,
    pub sheen_map: Option<Map>,
    pub sheen_roughness_map: Option<Map>,
    /// The alpha of the first scales all that is reflected by what is not metal, and the second tints that.
    pub specular_map: Option<Map>,
    pub specular_color_map: Option<Map>,
    /// The share of the light that enters it and passes through, as in glass.
    pub transmission: f32,
    pub transmission_map: Option<Map>,
    /// What lies within the glass. Without one it is a thin sheet, which bends no light.
    pub volume: Option<Volume>,
    /// Its green scales the volume's thickness.
    pub thickness_map: Option<Map>,
}

/// Lengths are in the mesh's units.
#[derive(Debug, Clone, Copy)]
pub struct Volume {
    pub ior: f32,
    /// For a draft and for a reflection, which do not measure it.
    pub thickness: f32,
    /// Light falls to `exp(-absorption * length)`.
    pub absorption: [f32; 3],
}

/// How much of the light a surface reflects head-on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Reflectance {
    /// Metal reflects its own colour, and the rest `dielectric` times `strength`. The map's green is roughness, and its
    /// blue metal.
    Metallic { metallic: f32, dielectric: [f32; 3], strength: f32 },
    /// The older way: the map's colour is the reflectance, and its alpha glossiness.
    Specular([f32; 3]),
}

/// What a texture's alpha does.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum AlphaMode {
    Opaque,
    /// It cuts holes in the surface where it is below the cutoff.
    Mask {
        cutoff: f32,
    },
    /// It gives the opacity of each point.
    Blend,
}

/// What lies beyond a picture's edge.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Wrap {
    Repeat,
    Clamp,
    Mirror,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Filter {
    Nearest,
    Linear,
}

/// A picture on a surface, read at `rotation * (uv * scale) + offset`.
#[derive(Debug, Clone)]
pub struct Map {
    /// Top row first, alpha not premultiplied.
    pub picture: Arc<RgbaImage>,
    pub scale: [f32; 2],
    /// In radians, from u towards v.
    pub rotation: f32,
    pub offset: [f32; 2],
    /// Along u and v.
    pub wrap: [Wrap; 2],
    /// Its texels stay square when it is magnified.
    pub is_nearest: bool,
    /// Its own filter for when it is made smaller, in place of mipmaps, which would mix the fields of a palette.
    pub minify: Option<Filter>,
    pub uses_second_uvs: bool,
    /// How steep a normal or height map is, and how dark an occlusion map.
    pub strength: f32,
}

impl Mesh {
    pub fn indices_of(&self, part: &Part) -> &[u32] {
        &self.indices[part.indices.start as usize..part.indices.end as usize]
    }
}

impl AlphaMode {
    /// A little under a half, so that thin leaves survive in the smaller mip levels.
    pub const CUTOUT: Self = Self::Mask { cutoff: 0.45 };
}

impl Map {
    pub fn new(picture: Arc<RgbaImage>) -> Self {
        let (is_nearest, uses_second_uvs) = (false, false);
        let (scale, rotation, offset) = ([1.0; 2], 0.0, [0.0; 2]);
        Self {
            picture,
            scale,
            rotation,
            offset,
            wrap: [Wrap::Repeat; 2],
            is_nearest,
            minify: None,
            uses_second_uvs,
            strength: 1.0,
        }
    }
}

impl Pbr {
    /// Each that it has, those that show most first, with its names in a shader: the switch that reads it, its
    /// sampler, and its matrix.
    pub fn maps(&self) -> impl Iterator<Item = ([&'static str; 3], &Map)> {
        macro_rules! named {
            ($($map:ident)*) => {
                [$(([concat!("HAS_", stringify!($map)), stringify!($map), concat!(stringify!($map), "_transform")], &self.$map)),*]
            };
        }
        let all = named!(
            roughness_map occlusion_map transmission_map clearcoat_map sheen_map specular_map specular_color_map
            thickness_map clearcoat_normal_map clearcoat_roughness_map sheen_roughness_map
        );
        all.into_iter().filter_map(|(names, map)| Some((names, map.as_ref()?)))
    }
}

impl Reflectance {
    /// What a surface with this index of refraction reflects head-on.
    pub fn head_on(ior: f32) -> f32 {
        ((ior - 1.0) / (ior + 1.0)).powi(2)
    }

    /// With the index of refraction of plastic and glass, 1.5.
    pub fn plain(metallic: f32) -> Self {
        Self::Metallic { metallic, dielectric: [0.04; 3], strength: 1.0 }
    }
}

impl Default for Reflectance {
    fn default() -> Self {
        Self::plain(0.0)
    }
}

impl Material {
    /// Makes the alpha of its vertices count. That is drawn as a factor of the texture's, so it needs one.
    pub fn with_alpha(mut self, alpha_mode: AlphaMode) -> Self {
        if alpha_mode != AlphaMode::Opaque {
            self.texture.get_or_insert_with(|| Map::new(Arc::new(RgbaImage::from_pixel(1, 1, Rgba([255; 4])))));
        }
        Self { alpha_mode, ..self }
    }

    /// Its opacity, with glass counted as partly clear.
    pub fn overall_opacity(&self) -> f32 {
        self.opacity * (1.0 - (1.0 - GLASS_OPACITY) * self.transmission())
    }

    pub fn maps(&self) -> impl Iterator<Item = &Map> {
        let own = [&self.texture, &self.emissive_map, &self.normal_map, &self.height_map].into_iter().flatten();
        own.chain(self.pbr.iter().flat_map(|pbr| pbr.maps()).map(|(_, map)| map))
    }

    pub fn transmission(&self) -> f32 {
        self.pbr.as_ref().map_or(0.0, |pbr| pbr.transmission)
    }

    /// The alpha of its texture's clearer points, holes aside.
    pub fn least_alpha(&self) -> f32 {
        if self.alpha_mode == AlphaMode::Blend { MEAN_BLENDED_ALPHA } else { 1.0 }
    }

    /// Whether what lies behind any of it shows through.
    pub fn is_translucent(&self) -> bool {
        self.overall_opacity() * self.least_alpha() < 1.0
    }
}

impl Default for Material {
    fn default() -> Self {
        Self {
            diffuse: [1.0; 3],
            specular: [0.6; 3],
            shininess: 60.0,
            emissive: [0.0; 3],
            emissive_map: None,
            opacity: 1.0,
            texture: None,
            alpha_mode: AlphaMode::Opaque,
            normal_map: None,
            height_map: None,
            double_sided: true,
            is_faceted: false,
            is_unlit: false,
            pbr: None,
        }
    }
}
