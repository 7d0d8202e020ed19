//! Clears and draw calls, which the inspector counts.

use std::ops::Range;

use glow::HasContext;

use super::gpu::Gpu;
use super::gpu_cache::{Recipe, Slot};
use crate::error::Result;
use crate::gl::Geometry;

const RECTANGLES: Slot<Geometry> = Slot::new("rectangles");

pub const ALL_BUFFERS: u32 = glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT;

/// The draws of one step.
#[derive(Debug, Clone, Default)]
pub struct DrawLog {
    /// As GL had it at the first draw that writes colour, or else at the first.
    pub state: Vec<(&'static str, String)>,
    pub draws: u32,
    pub triangles: u64,
}

/// Two triangles for each run of four vertices.
pub fn rectangle_indices(count: u32) -> Vec<u32> {
    (0..count).flat_map(|rectangle| [0, 1, 2, 2, 1, 3].map(|corner| 4 * rectangle + corner)).collect()
}

impl Gpu {
    /// Sets every pixel of the bound target's colour, depth and stencil.
    pub fn clear(&self, [red, green, blue, alpha]: [f32; 4]) {
        unsafe {
            self.gl.clear_color(red, green, blue, alpha);
            self.gl.clear(ALL_BUFFERS);
        }
    }

    /// Blends what follows over what is there. Every shader premultiplies its alpha.
    pub fn blend_over(&self) {
        unsafe { self.gl.enable(glow::BLEND) };
    }

    /// Draws the one triangle of `screen.vert` or `sky.vert`.
    pub fn fill(&self) {
        self.draw_vertices(glow::TRIANGLES, 3);
    }

    /// Draws vertices that the shader makes from their numbers.
    pub fn draw_vertices(&self, mode: u32, count: u32) {
        let triangles: u32 = if mode == glow::TRIANGLES { count / 3 } else { count - 2 };
        self.no_vertices.bind();
        self.submit(triangles, || unsafe { self.gl.draw_arrays(mode, 0, count as i32) });
    }

    /// Draws rectangles whose corners the shader makes from their numbers, four to each. They go by indices,
    /// since Mesa's softpipe numbers the vertices of a long plain draw wrongly.
    pub fn draw_rectangles(&self, count: u32) -> Result<()> {
        let room: u32 = count.next_power_of_two();
        let geometry = self.cache.keep(RECTANGLES.numbered(room as usize), Recipe::new(()), || {
            Geometry::new::<f32>(&self.gl, &[], &[], &rectangle_indices(room))
        })?;
        self.draw_triangles(&geometry, 0..6 * count);
        Ok(())
    }

    pub fn draw_triangles(&self, geometry: &Geometry, indices: Range<u32>) {
        geometry.bind();
        self.submit(indices.len() as u32 / 3, || unsafe {
            self.gl.draw_elements(glow::TRIANGLES, indices.len() as i32, glow::UNSIGNED_INT, 4 * indices.start as i32)
        });
    }

    pub fn draw_instances(&self, geometry: &Geometry, indices: u32, instances: u32) {
        geometry.bind();
        self.submit(instances * indices / 3, || unsafe {
            self.gl.draw_elements_instanced(glow::TRIANGLES, indices as i32, glow::UNSIGNED_INT, 0, instances as i32)
        });
    }

    fn submit(&self, triangles: u32, draw: impl Fn()) {
        self.count_draw(triangles);
        match &mut *self.pixel_watch.borrow_mut() {
            Some(watch) => watch.examine(self, &draw),
            None => draw(),
        }
    }

    fn count_draw(&self, triangles: u32) {
        let Some(log) = &mut *self.draw_log.borrow_mut() else { return };
        let writes_color = |state: &[(&str, String)]| state.contains(&("colour writes", "on".into()));
        if !writes_color(&log.state) {
            let state: Vec<(&str, String)> = self.gl.describe_state();
            if log.draws == 0 || writes_color(&state) {
                log.state = state;
            }
        }
        log.draws += 1;
        log.triangles += u64::from(triangles);
    }
}
