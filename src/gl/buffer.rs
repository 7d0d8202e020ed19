//! Vertex, index and uniform buffers.

use std::cell::RefCell;

use bytemuck::Pod;
use glow::HasContext;

use super::context::Gl;
use crate::error::{Error, Result};

/// One input of a vertex shader. Attributes follow each other in a vertex, from location 0.
#[derive(Clone, Copy)]
pub enum Attribute {
    Floats(i32),
    /// Four bytes, read as 0 to 1.
    Color,
}

/// A vertex array with its vertices and 32-bit indices.
pub struct Geometry {
    gl: Gl,
    array: glow::VertexArray,
    buffers: [Buffer; 2],
    /// Filled by a vertex shader, and read in place of some of the attributes.
    captured: Option<Buffer>,
}

impl Geometry {
    pub fn new<V: Pod>(gl: &Gl, vertices: &[V], attributes: &[Attribute], indices: &[u32]) -> Result<Self> {
        let buffers = [Buffer::new(gl)?, Buffer::new(gl)?];
        unsafe {
            let array = gl.create_vertex_array().map_err(Error::new)?;
            gl.bind_vertex_array(Some(array));
            buffers[0].fill(glow::ARRAY_BUFFER, bytemuck::cast_slice(vertices), glow::STATIC_DRAW);
            buffers[1].fill(glow::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(indices), glow::STATIC_DRAW);
            let mut offset = 0;
            for (location, attribute) in (0..).zip(attributes) {
                let (count, kind, normalized, bytes) = match *attribute {
                    Attribute::Floats(count) => (count, glow::FLOAT, false, 4 * count),
                    Attribute::Color => (4, glow::UNSIGNED_BYTE, true, 4),
                };
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_pointer_f32(location, count, kind, normalized, size_of::<V>() as i32, offset);
                offset += bytes;
            }
            Ok(Self { gl: gl.clone(), array, buffers, captured: None })
        }
    }

    /// Takes some attributes, each a location and a number of floats, from what [`Self::capture`] writes.
    pub fn with_captured(mut self, vertices: usize, attributes: &[(u32, i32)]) -> Result<Self> {
        let stride: i32 = attributes.iter().map(|(_, count)| 4 * count).sum();
        self.bind();
        let buffer: &Buffer = self.captured.insert(Buffer::new(&self.gl)?);
        buffer.fill(glow::ARRAY_BUFFER, &vec![0; vertices * stride as usize], glow::DYNAMIC_COPY);
        let mut offset: i32 = 0;
        for &(location, count) in attributes {
            unsafe {
                self.gl.enable_vertex_attrib_array(location);
                self.gl.vertex_attrib_pointer_f32(location, count, glow::FLOAT, false, stride, offset);
            }
            offset += 4 * count;
        }
        Ok(self)
    }

    /// Runs the bound program on the vertices of `source`, and keeps its outputs. Nothing is drawn.
    pub fn capture(&self, source: &Self, vertices: usize) {
        source.bind();
        unsafe {
            self.gl.bind_buffer_base(glow::TRANSFORM_FEEDBACK_BUFFER, 0, self.captured.as_ref().map(|it| it.raw));
            self.gl.enable(glow::RASTERIZER_DISCARD);
            self.gl.begin_transform_feedback(glow::POINTS);
            self.gl.draw_arrays(glow::POINTS, 0, vertices as i32);
            self.gl.end_transform_feedback();
            self.gl.disable(glow::RASTERIZER_DISCARD);
            self.gl.bind_buffer_base(glow::TRANSFORM_FEEDBACK_BUFFER, 0, None);
        }
    }

    /// Overwrites its indices from the `first` on.
    pub fn replace_indices(&self, first: u32, indices: &[u32]) {
        self.bind();
        unsafe {
            self.gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(self.buffers[1].raw));
            self.gl.buffer_sub_data_u8_slice(
                glow::ELEMENT_ARRAY_BUFFER,
                4 * first as i32,
                bytemuck::cast_slice(indices),
            );
        }
    }

    pub fn bind(&self) {
        unsafe { self.gl.bind_vertex_array(Some(self.array)) };
    }
}

impl Drop for Geometry {
    fn drop(&mut self) {
        unsafe { self.gl.delete_vertex_array(self.array) };
    }
}

/// The contents of the shaders' uniform blocks. A name gets its binding point when it is first met.
pub struct UniformBlocks {
    gl: Gl,
    blocks: RefCell<Vec<(String, Option<Buffer>)>>,
}

impl UniformBlocks {
    pub fn new(gl: &Gl) -> Self {
        Self { gl: gl.clone(), blocks: RefCell::default() }
    }

    /// `block` must be laid out as std140 says.
    pub fn upload(&self, name: &str, block: &impl Pod) {
        let binding: u32 = self.binding(name);
        if let Some(buffer) = &self.blocks.borrow()[binding as usize].1 {
            buffer.fill(glow::UNIFORM_BUFFER, bytemuck::bytes_of(block), glow::STREAM_DRAW);
            unsafe { self.gl.bind_buffer_base(glow::UNIFORM_BUFFER, binding, Some(buffer.raw)) };
        }
    }

    pub(super) fn binding(&self, name: &str) -> u32 {
        let mut blocks = self.blocks.borrow_mut();
        let known: Option<usize> = blocks.iter().position(|(known, _)| known == name);
        known.unwrap_or_else(|| {
            // Making a name for a buffer fails only in a lost context, which the next check reports.
            blocks.push((name.to_owned(), Buffer::new(&self.gl).ok()));
            blocks.len() - 1
        }) as u32
    }
}

struct Buffer {
    gl: Gl,
    raw: glow::Buffer,
}

impl Buffer {
    fn new(gl: &Gl) -> Result<Self> {
        Ok(Self { gl: gl.clone(), raw: unsafe { gl.create_buffer() }.map_err(Error::new)? })
    }

    fn fill(&self, kind: u32, bytes: &[u8], usage: u32) {
        unsafe {
            self.gl.bind_buffer(kind, Some(self.raw));
            self.gl.buffer_data_u8_slice(kind, bytes, usage);
        }
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        unsafe { self.gl.delete_buffer(self.raw) };
    }
}
