//! A framebuffer with the textures that it draws into.

use glow::{HasContext, PixelPackData};

use super::context::{Gl, out_of_memory};
use super::texture::{Format, Texture};
use crate::error::{Error, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Layout {
    pub size: [u32; 2],
    pub color: Option<Format>,
    pub depth: Option<Format>,
    pub samples: u32,
    /// Whether the colour texture is a cube map.
    pub cube: bool,
    /// Mip levels of the colour texture.
    pub levels: u32,
}

impl Layout {
    pub fn flat(format: Format, size: [u32; 2]) -> Self {
        Self { size, color: Some(format), depth: None, samples: 1, cube: false, levels: 1 }
    }

    pub fn cube(format: Format, side: u32) -> Self {
        Self { cube: true, ..Self::flat(format, [side; 2]) }
    }

    pub fn depth_only(size: [u32; 2]) -> Self {
        Self { color: None, depth: Some(Format::Depth), ..Self::flat(Format::Depth, size) }
    }

    /// For a copy of one face, with one sample a pixel.
    pub fn plain(self) -> Self {
        Self { samples: 1, cube: false, levels: 1, ..self }
    }

    pub fn with_depth(self) -> Self {
        Self { depth: Some(Format::DepthStencil), ..self }
    }

    pub fn with_mipmaps(self) -> Self {
        Self { levels: self.size[0].max(self.size[1]).ilog2() + 1, ..self }
    }
}

pub struct Target {
    gl: Gl,
    pub raw: glow::Framebuffer,
    color: Option<Texture>,
    depth: Option<Texture>,
    pub layout: Layout,
    /// A driver may give more samples than the layout asks for.
    pub samples: i32,
}

impl Target {
    /// Leaves the target that is being drawn into bound.
    pub fn new(gl: &Gl, layout: Layout) -> Result<Self> {
        let texture = |format: Format, cube: bool, levels: u32| match layout.samples {
            1 => Texture::blank(gl, format, layout.size, cube, levels),
            samples => Texture::multisampled(gl, format, layout.size, samples),
        };
        let color = layout.color.map(|format| texture(format, layout.cube, layout.levels)).transpose()?;
        let depth = layout.depth.map(|format| texture(format, false, 1)).transpose()?;
        let raw = unsafe { gl.create_framebuffer() }.map_err(Error::new)?;
        let mut target = Self { gl: gl.clone(), raw, color, depth, layout, samples: 1 };
        let complete = unsafe {
            let previous = gl.get_parameter_framebuffer(glow::DRAW_FRAMEBUFFER_BINDING);
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(raw));
            match &target.color {
                Some(color) => target.attach(glow::COLOR_ATTACHMENT0, color, 0, 0),
                // OpenGL 3.3 calls a framebuffer incomplete if it names a colour buffer that it lacks.
                None => {
                    gl.draw_buffer(glow::NONE);
                    gl.read_buffer(glow::NONE);
                }
            }
            if let Some(depth) = &target.depth {
                let alone = layout.depth != Some(Format::DepthStencil);
                target.attach(if alone { glow::DEPTH_ATTACHMENT } else { glow::DEPTH_STENCIL_ATTACHMENT }, depth, 0, 0);
                if layout.samples == 1 && !alone {
                    depth.set_filter(glow::NEAREST);
                }
            }
            let status = gl.check_framebuffer_status(glow::DRAW_FRAMEBUFFER);
            if status == glow::FRAMEBUFFER_COMPLETE && layout.samples > 1 {
                target.samples = gl.get_parameter_i32(glow::SAMPLES);
            }
            gl.bind_framebuffer(glow::FRAMEBUFFER, previous);
            status == glow::FRAMEBUFFER_COMPLETE
        };
        gl.check()?;
        complete.then_some(target).ok_or_else(out_of_memory)
    }

    pub fn color(&self) -> &Texture {
        self.color.as_ref().expect("the layout has a colour buffer")
    }

    pub fn depth(&self) -> &Texture {
        self.depth.as_ref().expect("the layout has a depth buffer")
    }

    /// Draws into all of it from now on.
    pub fn bind(&self) {
        self.bind_image(0, 0);
    }

    /// Draws into the face that was bound last, at its full size.
    pub fn resume(&self) {
        let [width, height] = self.layout.size.map(|side| side as i32);
        unsafe {
            self.gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, Some(self.raw));
            self.gl.viewport(0, 0, width, height);
        }
    }

    /// Draws into one mip level of one face from now on.
    pub fn bind_image(&self, face: u32, level: u32) {
        let [width, height] = self.layout.size.map(|side| (side >> level).max(1) as i32);
        unsafe {
            self.gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, Some(self.raw));
            self.gl.viewport(0, 0, width, height);
        }
        if self.layout.cube || self.layout.levels > 1 {
            self.attach(glow::COLOR_ATTACHMENT0, self.color(), face, level);
        }
    }

    /// Lends its depth and stencil to the bound target, which has the same size and none of its own.
    pub fn lend_depth(&self) {
        self.attach(glow::DEPTH_STENCIL_ATTACHMENT, self.depth(), 0, 0);
    }

    /// Copies `buffers` into the bound target, which has the same size, averaging any samples.
    ///
    /// Before OpenGL 4.4, the specifications differ on when a blit converts sRGB. They all give the same copy
    /// if both targets are sRGB and `FRAMEBUFFER_SRGB` is on, or if neither is. Use a shader for any other copy.
    pub fn blit(&self, buffers: u32) {
        self.stretch(self.layout.size, buffers);
    }

    /// Copies `buffers` over `size` pixels of the bound target.
    pub fn stretch(&self, size: [u32; 2], buffers: u32) {
        self.blit_at([0; 2], size, buffers);
    }

    /// The same from a corner other than the origin. Depth cannot be filtered.
    pub fn blit_at(&self, corner: [u32; 2], size: [u32; 2], buffers: u32) {
        let is_filtered: bool = size != self.layout.size && buffers == glow::COLOR_BUFFER_BIT;
        let filter: u32 = if is_filtered { glow::LINEAR } else { glow::NEAREST };
        let [[width, height], [left, bottom], [across, up]] =
            [self.layout.size, corner, size].map(|pair| pair.map(|pixels| pixels as i32));
        unsafe {
            self.gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(self.raw));
            self.gl.blit_framebuffer(0, 0, width, height, left, bottom, left + across, bottom + up, buffers, filter);
        }
    }

    /// Copies one pixel into another target, averaging any samples, and leaves that target bound.
    pub fn copy_pixel(&self, [x, y]: [i32; 2], to: &Self, buffers: u32) {
        to.resume();
        unsafe {
            self.gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(self.raw));
            self.gl.blit_framebuffer(x, y, x + 1, y + 1, x, y, x + 1, y + 1, buffers, glow::NEAREST);
        }
    }

    /// The numbers that one pixel's colour is stored as. The target has one sample a pixel.
    pub fn color_at(&self, pixel: [i32; 2]) -> [f32; 4] {
        // With this on, some drivers would decode it.
        unsafe { self.gl.disable(glow::FRAMEBUFFER_SRGB) };
        let color: [f32; 4] = self.read_pixel(pixel, glow::RGBA, glow::FLOAT);
        unsafe { self.gl.enable(glow::FRAMEBUFFER_SRGB) };
        color
    }

    /// One pixel's depth, from 0 to 1, and its stencil value.
    pub fn depth_and_stencil_at(&self, pixel: [i32; 2]) -> (f64, u8) {
        let word: u32 = self.read_pixel(pixel, glow::DEPTH_STENCIL, glow::UNSIGNED_INT_24_8);
        (f64::from(word >> 8) / f64::from(0xff_ffff), word as u8)
    }

    fn read_pixel<T: bytemuck::Pod>(&self, [x, y]: [i32; 2], format: u32, kind: u32) -> T {
        let mut value: T = T::zeroed();
        unsafe {
            self.gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(self.raw));
            let bytes = PixelPackData::Slice(Some(bytemuck::bytes_of_mut(&mut value)));
            self.gl.read_pixels(x, y, 1, 1, format, kind, bytes);
        }
        value
    }

    fn attach(&self, point: u32, texture: &Texture, face: u32, level: u32) {
        let image = texture.image(face);
        unsafe {
            self.gl.framebuffer_texture_2d(glow::DRAW_FRAMEBUFFER, point, image, Some(texture.raw), level as i32)
        };
    }
}

impl Drop for Target {
    fn drop(&mut self) {
        unsafe { self.gl.delete_framebuffer(self.raw) };
    }
}
