//! Flat, cube and multisampled textures.

use glow::{HasContext, PixelPackData, PixelUnpackData};

use super::context::Gl;
use crate::error::{Error, Result};

/// Textures are bound here to be changed, so that no draw's bindings are disturbed. OpenGL 3.3 has 48 units.
const WORK_UNIT: u32 = glow::TEXTURE31;

#[cfg(test)]
thread_local! {
    /// Stands in for the drivers that keep 24-bit depth as float.
    pub static KEEPS_DEPTH_AS_FLOAT: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Format {
    R8,
    Rgba8,
    /// Encodes what is written, and blends in linear light.
    Srgba8,
    Rgba16F,
    R32F,
    Rg32F,
    Rgba32F,
    Depth,
    /// Sixteen bits, which do for a view without perspective.
    ShortDepth,
    DepthStencil,
}

impl Format {
    /// The internal format, and the format and type of pixels in memory.
    fn codes(self) -> (u32, u32, u32) {
        match self {
            Self::R8 => (glow::R8, glow::RED, glow::UNSIGNED_BYTE),
            Self::Rgba8 => (glow::RGBA8, glow::RGBA, glow::UNSIGNED_BYTE),
            Self::Srgba8 => (glow::SRGB8_ALPHA8, glow::RGBA, glow::UNSIGNED_BYTE),
            Self::Rgba16F => (glow::RGBA16F, glow::RGBA, glow::FLOAT),
            Self::R32F => (glow::R32F, glow::RED, glow::FLOAT),
            Self::Rg32F => (glow::RG32F, glow::RG, glow::FLOAT),
            Self::Rgba32F => (glow::RGBA32F, glow::RGBA, glow::FLOAT),
            #[cfg(test)]
            Self::Depth if KEEPS_DEPTH_AS_FLOAT.get() => (glow::DEPTH_COMPONENT32F, glow::DEPTH_COMPONENT, glow::FLOAT),
            Self::Depth => (glow::DEPTH_COMPONENT24, glow::DEPTH_COMPONENT, glow::UNSIGNED_INT),
            Self::ShortDepth => (glow::DEPTH_COMPONENT16, glow::DEPTH_COMPONENT, glow::UNSIGNED_INT),
            Self::DepthStencil => (glow::DEPTH24_STENCIL8, glow::DEPTH_STENCIL, glow::UNSIGNED_INT_24_8),
        }
    }

    fn bytes_a_pixel(self) -> usize {
        match self {
            Self::R8 => 1,
            Self::Rg32F => 8,
            Self::Rgba16F | Self::Rgba32F => 16,
            _ => 4,
        }
    }
}

/// Starts bilinear and clamped to its edge.
pub struct Texture {
    gl: Gl,
    pub raw: glow::Texture,
    pub(super) kind: u32,
    pub format: Format,
    pub size: [u32; 2],
}

impl Texture {
    /// The first row of `pixels` lies at v = 0.
    pub fn from_pixels(gl: &Gl, format: Format, size: [u32; 2], pixels: &[u8]) -> Result<Self> {
        assert!(pixels.len() >= size[0] as usize * size[1] as usize * format.bytes_a_pixel());
        let texture = Self::create(gl, glow::TEXTURE_2D, format, size)?;
        texture.define(glow::TEXTURE_2D, 0, Some(pixels));
        Ok(texture.filtered(glow::LINEAR).wrapped(glow::CLAMP_TO_EDGE))
    }

    pub(super) fn blank(gl: &Gl, format: Format, size: [u32; 2], cube: bool, levels: u32) -> Result<Self> {
        let texture = Self::create(gl, if cube { glow::TEXTURE_CUBE_MAP } else { glow::TEXTURE_2D }, format, size)?;
        // Set before the levels are defined, so that Mesa allocates the whole chain once, not twice.
        texture.limit_levels(0, levels - 1);
        for face in 0..if cube { 6 } else { 1 } {
            (0..levels).for_each(|level| texture.define(texture.image(face), level, None));
        }
        Ok(texture.filtered(glow::LINEAR).wrapped(glow::CLAMP_TO_EDGE))
    }

    pub(super) fn multisampled(gl: &Gl, format: Format, size: [u32; 2], samples: u32) -> Result<Self> {
        let texture = Self::create(gl, glow::TEXTURE_2D_MULTISAMPLE, format, size)?;
        let [width, height] = size.map(|side| side as i32);
        unsafe {
            gl.tex_image_2d_multisample(texture.kind, samples as i32, format.codes().0 as i32, width, height, true)
        };
        Ok(texture)
    }

    /// `filter` is for minifying. Magnifying is bilinear unless that takes the nearest texel.
    pub fn filtered(self, filter: u32) -> Self {
        self.set_filter(filter);
        self
    }

    pub fn set_filter(&self, filter: u32) {
        let is_nearest: bool = matches!(filter, glow::NEAREST | glow::NEAREST_MIPMAP_LINEAR);
        self.set_filters(filter, if is_nearest { glow::NEAREST } else { glow::LINEAR });
    }

    pub fn set_filters(&self, minify: u32, magnify: u32) {
        self.set(glow::TEXTURE_MIN_FILTER, minify);
        self.set(glow::TEXTURE_MAG_FILTER, magnify);
    }

    pub fn wrapped(self, mode: u32) -> Self {
        self.set_wrap(mode);
        self
    }

    pub fn set_wrap(&self, mode: u32) {
        self.set_wraps([mode; 2]);
    }

    pub fn set_wraps(&self, [along_u, along_v]: [u32; 2]) {
        self.set(glow::TEXTURE_WRAP_S, along_u);
        self.set(glow::TEXTURE_WRAP_T, along_v);
    }

    /// Gives one mip level of one face its pixels.
    pub fn fill(&self, face: u32, level: u32, pixels: &[u8]) {
        let [width, height] = self.size.map(|side| (side >> level).max(1) as usize);
        assert!(pixels.len() >= width * height * self.format.bytes_a_pixel());
        self.bind(WORK_UNIT);
        self.define(self.image(face), level, Some(pixels));
    }

    pub fn make_mipmaps(&self, filter: u32) {
        self.set_filter(filter);
        unsafe { self.gl.generate_mipmap(self.kind) };
    }

    /// The mip levels that the texture counts as having.
    pub fn limit_levels(&self, first: u32, last: u32) {
        self.set(glow::TEXTURE_BASE_LEVEL, first);
        self.set(glow::TEXTURE_MAX_LEVEL, last);
    }

    /// Draws with one mip level standing for the whole texture, which spares each pixel the choice.
    pub fn with_only_level<T>(&self, level: u32, draw: impl FnOnce() -> T) -> T {
        self.set(glow::TEXTURE_BASE_LEVEL, level);
        self.set_filter(glow::LINEAR);
        let drawn: T = draw();
        self.set(glow::TEXTURE_BASE_LEVEL, 0);
        self.set_filter(glow::LINEAR_MIPMAP_NEAREST);
        drawn
    }

    /// Makes a depth texture a `sampler2DShadow`, lit beyond its border.
    pub fn compare_depths(&self) {
        self.set(glow::TEXTURE_COMPARE_MODE, glow::COMPARE_REF_TO_TEXTURE);
        self.set_wrap(glow::CLAMP_TO_BORDER);
        unsafe { self.gl.tex_parameter_f32_slice(self.kind, glow::TEXTURE_BORDER_COLOR, &[1.0; 4]) };
    }

    /// The stored values of a face, from v = 0 on, as 32-bit words: one a pixel for 8-bit colour and
    /// depth, one a channel for floats.
    pub fn read(&self, face: u32) -> Vec<u32> {
        let bytes = self.size[0] as usize * self.size[1] as usize * self.format.bytes_a_pixel();
        let mut words = vec![0; bytes.div_ceil(4)];
        self.read_into(face, bytemuck::cast_slice_mut(&mut words));
        words
    }

    pub fn read_into(&self, face: u32, bytes: &mut [u8]) {
        assert!(bytes.len() >= self.size[0] as usize * self.size[1] as usize * self.format.bytes_a_pixel());
        let (_, format, kind) = self.format.codes();
        self.bind(WORK_UNIT);
        unsafe {
            self.gl.pixel_store_i32(glow::PACK_ALIGNMENT, 1);
            self.gl.get_tex_image(self.image(face), 0, format, kind, PixelPackData::Slice(Some(bytes)));
        }
    }

    pub(super) fn bind(&self, unit: u32) {
        unsafe {
            self.gl.active_texture(unit);
            self.gl.bind_texture(self.kind, Some(self.raw));
        }
    }

    /// The name of one face, or of a flat texture's only one.
    pub(super) fn image(&self, face: u32) -> u32 {
        if self.kind == glow::TEXTURE_CUBE_MAP { glow::TEXTURE_CUBE_MAP_POSITIVE_X + face } else { self.kind }
    }

    fn create(gl: &Gl, kind: u32, format: Format, size: [u32; 2]) -> Result<Self> {
        let raw = unsafe { gl.create_texture() }.map_err(Error::new)?;
        let texture = Self { gl: gl.clone(), raw, kind, format, size };
        texture.bind(WORK_UNIT);
        Ok(texture)
    }

    fn define(&self, image: u32, level: u32, pixels: Option<&[u8]>) {
        let (internal, format, kind) = self.format.codes();
        let [width, height] = self.size.map(|side| (side >> level).max(1) as i32);
        let pixels = PixelUnpackData::Slice(pixels);
        unsafe {
            self.gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
            self.gl.tex_image_2d(image, level as i32, internal as i32, width, height, 0, format, kind, pixels);
        }
    }

    fn set(&self, parameter: u32, value: u32) {
        self.bind(WORK_UNIT);
        unsafe { self.gl.tex_parameter_i32(self.kind, parameter, value as i32) };
    }
}

impl Drop for Texture {
    fn drop(&mut self) {
        unsafe { self.gl.delete_texture(self.raw) };
    }
}
