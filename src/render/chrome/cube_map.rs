//! Dynamic cube mapping, as the report behind `mirror/seven_steps.rs` describes it (author unknown): on
//! every frame, six 90-degree views from the middle of the chrome object, one down each axis.
//!
//! `chrome.glsl` then looks each reflected ray up in them.

use std::rc::Rc;

use glow::HasContext;
use nalgebra_glm::{self as glm, Mat4, Vec3};

use super::probes::Probe;
use crate::gl::{Layout, Target};
use crate::render::buffers::Buffer;
use crate::render::context::{DrawView, FrameContext};
use crate::render::core::Slot;
use crate::render::mistakes;
use crate::render::step::{Drawn, Step};
use crate::render::view::{CUBE_FACES, Kind, View, look_along};

/// One for each probe.
pub const CUBE_MAP: Slot = Slot::new("cube map");

const STEP: Step = Step {
    name: "cube-map",
    technique: "Cube map",
    shows: Buffer::CubeMap,
    caption: "A camera at the middle of the chrome takes six pictures, one down each axis and 90 degrees wide, \
              mirrors and all. The chrome looks each reflected ray up in them, so it shows the scene as it moves.",
};

pub fn draw(
    frame: &FrameContext,
    probe @ &Probe { owner, side, .. }: &Probe,
    draw_world: DrawView,
) -> Drawn<Rc<Target>> {
    frame.flat_step(&STEP, || {
        let (gl, [near, far]) = (frame.gl, probe.depth_range);
        // Where chrome is curved, one pixel covers many texels. Mipmaps are its anti-aliasing.
        let layout: Layout = Layout { cube: true, ..frame.view_layout([side; 2]) };
        let layout: Layout = if frame.is_detailed() { layout.with_mipmaps() } else { layout };
        let cube: Rc<Target> = frame.target(CUBE_MAP.numbered(probe.number), layout)?;
        frame.inspector.expose(Buffer::CubeMap, &cube);
        cube.bind();

        for (face, [ahead, up]) in (0..6).zip(CUBE_FACES) {
            // Attach a face,
            let (image, texture) = (glow::TEXTURE_CUBE_MAP_POSITIVE_X + face, Some(cube.color().raw));
            unsafe { gl.framebuffer_texture_2d(glow::DRAW_FRAMEBUFFER, glow::COLOR_ATTACHMENT0, image, texture, 0) };
            // aim a 90-degree camera down its axis,
            let look: Mat4 = look_along(owner.middle, Vec3::from(ahead), Vec3::from(up));
            let projection: Mat4 = glm::perspective(1.0, 90_f32.to_radians(), near, far);
            let view: View =
                View::new(Kind::CubeFace(owner.index), owner.middle, &look, &projection, [side; 2]).on(&cube);
            let view: View = mistakes::cube_face(frame, view);
            frame.enter(&view);
            // clear it, and draw the world.
            draw_world(&view)?;
        }

        if layout.levels > 1 {
            cube.color().make_mipmaps(glow::LINEAR_MIPMAP_LINEAR);
        }
        Ok(cube)
    })
}
