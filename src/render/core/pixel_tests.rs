//! What becomes of a draw at one pixel, asked of GL itself.
//!
//! Before the real draw, the same call is made with all writes off and one more test on each time. An occlusion query
//! counts the samples that get through, so the first test that lets none through is the one that stopped it.

use std::rc::Rc;

use glow::HasContext;

use super::gpu::Gpu;
use super::state::set_enabled;
use crate::gl::{Format, Gl, SavedState, Target};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Test {
    Culling,
    ClipPlane,
    Stencil,
    Depth,
    /// The renderer's own short cut, so it is blamed last.
    Scissor,
}

const TESTS: [(Test, u32); 4] = [
    (Test::Culling, glow::CULL_FACE),
    (Test::ClipPlane, glow::CLIP_DISTANCE0),
    (Test::Stencil, glow::STENCIL_TEST),
    (Test::Depth, glow::DEPTH_TEST),
];

/// A draw whose triangles cover the pixel.
pub struct Fate {
    pub stopped_by: Option<Test>,
    pub writes_color: bool,
    /// GL's state at the draw, in words.
    pub state: Vec<(&'static str, String)>,
    pub blend: Option<Blend>,
}

pub struct Blend {
    /// What the shader gave.
    pub source: [f32; 4],
    /// What the target held, as it stores it.
    pub before: [f32; 4],
    pub after: [f32; 4],
    /// Whether GL decoded those two from sRGB to blend them.
    pub is_encoded: bool,
}

/// Gives the shaders their clip plane, or none. Mesa clips by a distance that a shader writes, even with that test off.
pub type SetClipping = Box<dyn Fn(&Gpu, bool)>;

pub struct PixelWatch {
    /// From the bottom left.
    pub pixel: [i32; 2],
    /// Only draws into this are examined.
    pub target: Rc<Target>,
    /// Like it, with one sample a pixel.
    pub resolved: Rc<Target>,
    /// Like that, in floating point.
    pub scratch: Rc<Target>,
    pub set_clipping: SetClipping,
    pub draws: u32,
    pub fates: Vec<Fate>,
}

impl PixelWatch {
    /// Makes the real draw too.
    pub(super) fn examine(&mut self, gpu @ Gpu { gl, .. }: &Gpu, draw: &dyn Fn()) {
        let saved: SavedState = SavedState::of(gl);
        if saved.framebuffer != Some(self.target.raw) {
            return draw();
        }
        self.draws += 1;
        let Some(stopped_by) = self.try_tests(gpu, &saved, draw) else { return draw() };
        let is_blended: bool = stopped_by.is_none() && saved.writes_color() && saved.is_enabled(glow::BLEND);
        let inputs = is_blended.then(|| (self.unblended(gl, &saved, draw), self.held(gl, &saved)));
        draw();
        let is_encoded: bool =
            self.target.layout.color == Some(Format::Srgba8) && saved.is_enabled(glow::FRAMEBUFFER_SRGB);
        let blend = inputs.and_then(|(source, before)| {
            Some(Blend { source: source?, before, after: self.held(gl, &saved), is_encoded })
        });
        self.fates.push(Fate { stopped_by, writes_color: saved.writes_color(), state: gl.describe_state(), blend });
    }

    /// The test that stops the draw, if any does. Gives nothing if no triangle covers the pixel.
    fn try_tests(&self, gpu @ Gpu { gl, .. }: &Gpu, saved: &SavedState, draw: &dyn Fn()) -> Option<Option<Test>> {
        let ([x, y], [left, bottom, width, height]) = (self.pixel, saved.scissor);
        let query: glow::Query = unsafe { gl.create_query() }.ok()?;
        let gets_through = || unsafe {
            gl.begin_query(glow::SAMPLES_PASSED, query);
            draw();
            gl.end_query(glow::SAMPLES_PASSED);
            gl.get_query_parameter_u32(query, glow::QUERY_RESULT) > 0
        };
        self.keep_to_pixel(gl);
        unsafe {
            gl.color_mask(false, false, false, false);
            gl.depth_mask(false);
            gl.stencil_mask(0);
        }
        TESTS.iter().for_each(|(_, capability)| set_enabled(gl, *capability, false));
        (self.set_clipping)(gpu, false);
        let is_inside: bool = (left..left + width).contains(&x) && (bottom..bottom + height).contains(&y);
        let verdict: Option<Option<Test>> = gets_through().then(|| {
            let stops = |(test, capability): &(Test, u32)| {
                (self.set_clipping)(gpu, *test != Test::Culling);
                set_enabled(gl, *capability, saved.is_enabled(*capability));
                saved.is_enabled(*capability) && !gets_through()
            };
            let outside = (saved.is_enabled(glow::SCISSOR_TEST) && !is_inside).then_some(Test::Scissor);
            TESTS.into_iter().find(stops).map(|(test, _)| test).or(outside)
        });
        unsafe {
            gl.stencil_mask(0xff);
            gl.delete_query(query);
        }
        (self.set_clipping)(gpu, true);
        saved.restore(gl);
        verdict
    }

    /// What the shader gives, caught with blending off. At an edge the triangle may miss the pixel's centre.
    fn unblended(&self, gl: &Gl, saved: &SavedState, draw: &dyn Fn()) -> Option<[f32; 4]> {
        self.keep_to_pixel(gl);
        self.target.copy_pixel(self.pixel, &self.scratch, glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
        unsafe {
            gl.clear_buffer_f32_slice(glow::COLOR, 0, &[-1.0; 4]);
            gl.disable(glow::BLEND);
        }
        draw();
        let source: [f32; 4] = self.scratch.color_at(self.pixel);
        saved.restore(gl);
        (source[3] >= 0.0).then_some(source)
    }

    fn held(&self, gl: &Gl, saved: &SavedState) -> [f32; 4] {
        self.keep_to_pixel(gl);
        set_enabled(gl, glow::FRAMEBUFFER_SRGB, true);
        self.target.copy_pixel(self.pixel, &self.resolved, glow::COLOR_BUFFER_BIT);
        let color: [f32; 4] = self.resolved.color_at(self.pixel);
        saved.restore(gl);
        color
    }

    fn keep_to_pixel(&self, gl: &Gl) {
        unsafe {
            gl.enable(glow::SCISSOR_TEST);
            gl.scissor(self.pixel[0], self.pixel[1], 1, 1);
        }
    }
}
