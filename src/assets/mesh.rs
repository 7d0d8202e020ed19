//! Triangles and their materials, ready to upload.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use image::RgbaImage;

/// The alpha that stands for all partly clear texels of a blended texture where one number must, as in its shadow.
pub const VEIL: f32 = 0.5;

#[repr(C)]
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [f32; 3],
    /// As in OBJ files, v = 0 is the bottom row of a picture.
    pub uv: [f32; 2],
    /// sRGB, white where the mesh has no colours. The fourth byte is padding.
    pub color: [u8; 4],
}

#[derive(Debug, Clone, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    /// Three a triangle, counter-clockwise from outside.
    pub indices: Vec<u32>,
    pub parts: Vec<Part>,
    /// Its parts again with fewer triangles, the coarsest first, each with the largest radius in pixels that it suits.
    pub coarser: Vec<(f32, Vec<Part>)>,
    /// Known to be closed, so its back faces can be culled.
    pub solid: bool,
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
    /// The light that it gives off. sRGB, from 0 to 1.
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
}

/// A picture on a surface, read at `uv * scale + offset`.
#[derive(Debug, Clone)]
pub struct Map {
    /// Top row first, alpha not premultiplied.
    pub picture: Arc<RgbaImage>,
    pub scale: [f32; 2],
    pub offset: [f32; 2],
    /// Along u and v.
    pub wrap: [Wrap; 2],
    /// For a normal or height map, how steep it is.
    pub strength: f32,
}

impl AlphaMode {
    /// A little under a half, so that thin leaves survive in the smaller mip levels.
    pub const CUTOUT: Self = Self::Mask { cutoff: 0.45 };
}

impl Material {
    /// The opacity of its clearer points, holes aside.
    pub fn least_opacity(&self) -> f32 {
        if self.alpha_mode == AlphaMode::Blend { self.opacity * VEIL } else { self.opacity }
    }

    /// Whether what lies behind any of it shows through.
    pub fn is_translucent(&self) -> bool {
        self.least_opacity() < 1.0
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
        }
    }
}
