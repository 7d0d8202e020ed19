//! A linked pair of shaders, and its uniforms.

use std::cell::RefCell;

use glow::{HasContext, UniformLocation};
use nalgebra_glm::{Mat3, Mat4, Vec3, Vec4};

use super::buffer::UniformBlocks;
use super::context::Gl;
use super::texture::Texture;

const SAMPLER_TYPES: [u32; 4] =
    [glow::SAMPLER_2D, glow::SAMPLER_2D_SHADOW, glow::SAMPLER_2D_MULTISAMPLE, glow::SAMPLER_CUBE];

/// A vertex shader's outputs whose names begin so are kept by transform feedback, in their order.
const CAPTURED: &str = "captured_";

/// The driver's log, and the stage that it is about: 0 vertex, 1 fragment, none for linking.
pub type Failure = (Option<usize>, String);

pub struct Program {
    gl: Gl,
    raw: glow::Program,
    /// Each name is asked of GL once. A uniform that the shader lacks is `None`, and is not set.
    uniforms: RefCell<Vec<(&'static str, Option<UniformLocation>)>>,
    /// A sampler's place in this list is its texture unit.
    samplers: Vec<UniformLocation>,
    allowed: Option<Vec<String>>,
}

impl Program {
    pub fn new(gl: &Gl, sources: [&str; 2], blocks: &UniformBlocks) -> Result<Self, Failure> {
        unsafe {
            let raw = gl.create_program().map_err(|log| (None, log))?;
            let mut program =
                Self { gl: gl.clone(), raw, uniforms: RefCell::default(), samplers: Vec::new(), allowed: None };
            for (stage, kind) in [glow::VERTEX_SHADER, glow::FRAGMENT_SHADER].into_iter().enumerate() {
                let shader = gl.create_shader(kind).map_err(|log| (None, log))?;
                gl.shader_source(shader, sources[stage]);
                gl.compile_shader(shader);
                gl.attach_shader(raw, shader);
                // It lives on while it is attached.
                gl.delete_shader(shader);
                if !gl.get_shader_compile_status(shader) {
                    return Err((Some(stage), gl.get_shader_info_log(shader)));
                }
            }
            let outputs = sources[0].lines().filter_map(|line| line.strip_prefix("out ")?.split([' ', ';']).nth(1));
            let captured: Vec<&str> = outputs.filter(|name| name.starts_with(CAPTURED)).collect();
            if !captured.is_empty() {
                gl.transform_feedback_varyings(raw, &captured, glow::INTERLEAVED_ATTRIBS);
            }
            gl.link_program(raw);
            if !gl.get_program_link_status(raw) {
                return Err((None, gl.get_program_info_log(raw)));
            }
            for index in 0..gl.get_program_parameter_i32(raw, glow::ACTIVE_UNIFORM_BLOCKS) as u32 {
                gl.uniform_block_binding(raw, index, blocks.binding(&gl.get_active_uniform_block_name(raw, index)));
            }
            // Samplers of two types must not share a unit, and a driver may count an unused one as active.
            program.bind();
            let active = (0..gl.get_active_uniforms(raw)).filter_map(|index| gl.get_active_uniform(raw, index));
            let samplers = active.filter(|uniform| SAMPLER_TYPES.contains(&uniform.utype));
            program.samplers = samplers.filter_map(|sampler| gl.get_uniform_location(raw, &sampler.name)).collect();
            #[cfg(test)]
            assert!(program.samplers.len() <= gl.driver().texture_units, "{} samplers", program.samplers.len());
            (0..).zip(&program.samplers).for_each(|(unit, location)| gl.uniform_1_i32(Some(location), unit));
            Ok(program)
        }
    }

    /// From now on, setting any other uniform panics. GL itself takes a misspelt name for an unused one.
    pub fn allow_only(&mut self, names: Vec<String>) {
        self.allowed = Some(names);
    }

    pub fn bind(&self) {
        unsafe { self.gl.use_program(Some(self.raw)) };
    }

    /// Sets a uniform of this program, which must be bound.
    pub fn set(&self, name: &'static str, value: impl Uniform) -> &Self {
        if let Some(location) = self.location(name) {
            value.send(&self.gl, Some(&location));
        }
        self
    }

    /// Gives a sampler of this program, which must be bound, its texture.
    pub fn texture(&self, name: &'static str, texture: &Texture) -> &Self {
        let unit_at = |location: UniformLocation| self.samplers.iter().position(|known| *known == location);
        if let Some(unit) = self.location(name).and_then(unit_at) {
            texture.bind(glow::TEXTURE0 + unit as u32);
        }
        self
    }

    fn location(&self, name: &'static str) -> Option<UniformLocation> {
        let mut uniforms = self.uniforms.borrow_mut();
        // Names are literals, so the address tells them apart without reading them.
        if let Some((_, location)) = uniforms.iter().find(|(known, _)| std::ptr::eq(*known, name)) {
            return *location;
        }
        let is_allowed: bool = self.allowed.as_ref().is_none_or(|names| names.iter().any(|known| known == name));
        assert!(is_allowed, "no variant of this shader declares the uniform `{name}`");
        let location = unsafe { self.gl.get_uniform_location(self.raw, name) };
        uniforms.push((name, location));
        location
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        unsafe { self.gl.delete_program(self.raw) };
    }
}

pub trait Uniform {
    fn send(self, gl: &Gl, location: Option<&UniformLocation>);
}

macro_rules! uniforms {
    ($($type:ty => |$gl:ident, $at:ident, $value:ident| $call:expr;)*) => {$(
        impl Uniform for $type {
            fn send(self, $gl: &Gl, $at: Option<&UniformLocation>) {
                let $value = self;
                unsafe { $call }
            }
        }
    )*};
}

uniforms! {
    i32 => |gl, at, value| gl.uniform_1_i32(at, value);
    f32 => |gl, at, value| gl.uniform_1_f32(at, value);
    [f32; 2] => |gl, at, value| gl.uniform_2_f32_slice(at, &value);
    [f32; 3] => |gl, at, value| gl.uniform_3_f32_slice(at, &value);
    [f32; 4] => |gl, at, value| gl.uniform_4_f32_slice(at, &value);
    Vec3 => |gl, at, value| gl.uniform_3_f32_slice(at, value.as_slice());
    Vec4 => |gl, at, value| gl.uniform_4_f32_slice(at, value.as_slice());
    Mat3 => |gl, at, value| gl.uniform_matrix_3_f32_slice(at, false, value.as_slice());
    Mat4 => |gl, at, value| gl.uniform_matrix_4_f32_slice(at, false, value.as_slice());
    &[[f32; 2]] => |gl, at, values| gl.uniform_2_f32_slice(at, bytemuck::cast_slice(values));
    &[Vec4] => |gl, at, values| gl.uniform_4_f32_slice(at, bytemuck::cast_slice(values));
    &[Mat4] => |gl, at, values| gl.uniform_matrix_4_f32_slice(at, false, bytemuck::cast_slice(values));
}
