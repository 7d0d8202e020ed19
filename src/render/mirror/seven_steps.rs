//! The stencil mirror, in the seven steps of a student's project report on stencil reflections and
//! environment mapping (author unknown), which follows NeHe's OpenGL lesson 26.
//!
//! A reflection is a second, mirrored copy of the world, drawn behind the pane and cut to its outline
//! by the stencil buffer, which `frame.rs` has cleared. This draws every scene that has one mirror; `nested.rs` draws
//! the others. The report has neither `mistakes`, which makes one on request, nor `rough`, which blurs a rough mirror.

use glow::HasContext;

use super::steps::{CLIP, MARK, OBJECTS, PANE, REFLECT, STENCIL_OFF, STENCIL_ON};
use super::visible::VisiblePane;
use super::{pane, rough};
use crate::render::context::{DrawView, FrameContext};
use crate::render::core::set_enabled;
use crate::render::lighting::Lighting;
use crate::render::step::Drawn;
use crate::render::view::View;
use crate::render::{mistakes, objects};

pub fn draw(frame: &FrameContext, lighting: &Lighting, view: &View, seen: &VisiblePane, draw_world: DrawView) -> Drawn {
    let (gl, pane, mirror) = (frame.gl, seen.pane, seen.pane.mirror);
    let mut mirrored: View = seen.mirrored_view(view, 1);

    // 1. Turn the stencil test on, and drawing to the screen and the depth test off.
    frame.step(&STENCIL_ON, || unsafe {
        set_enabled(gl, glow::STENCIL_TEST, mirror.stencil);
        gl.color_mask(false, false, false, false);
        gl.disable(glow::DEPTH_TEST);
        Ok(())
    })?;
    // 2. Draw an invisible copy of the pane, which leaves a 1 in the stencil buffer.
    frame.step(&MARK, || unsafe {
        gl.stencil_func(glow::ALWAYS, 1, 0xff);
        gl.stencil_op(glow::KEEP, glow::KEEP, glow::REPLACE);
        mistakes::before_marking(frame);
        Ok(pane::draw_outline(frame, pane)?)
    })?;
    // 3. Set up a clip plane, so that nothing comes out of the mirror. `project.glsl` applies it.
    frame.step(&CLIP, || unsafe {
        if mirror.clip {
            gl.enable(glow::CLIP_DISTANCE0);
            mirrored = mirrored.clone().clipped(pane.clip_plane());
        }
        Ok(())
    })?;
    // 4. Draw the mirrored world where the stencil holds the 1. Mirroring turns triangles over.
    // The world is shaded from a mirrored eye, so its light is mirrored with it.
    frame.step(&REFLECT, || unsafe {
        gl.color_mask(true, true, true, true);
        gl.enable(glow::DEPTH_TEST);
        gl.stencil_func(glow::EQUAL, 1, 0xff);
        gl.stencil_op(glow::KEEP, glow::KEEP, glow::KEEP);
        gl.front_face(mirrored.front_face());
        frame.look_through(&mirrored);
        draw_world(&mirrored)
    })?;
    rough::blur(frame, view, &mirrored, pane)?;
    // 5. Turn the stencil test and the clip plane off, and go back to the real view and its light.
    frame.step(&STENCIL_OFF, || unsafe {
        gl.disable(glow::STENCIL_TEST);
        // The view itself may be clipped, as the water's reflection is.
        set_enabled(gl, glow::CLIP_DISTANCE0, view.clip_plane.is_some());
        gl.front_face(view.front_face());
        frame.look_through(view);
        Ok(())
    })?;
    // 6. Turn blending on, and draw the pane again, visibly. Its depth replaces the mirrored world's.
    frame.step(&PANE, || unsafe {
        gl.enable(glow::BLEND);
        gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
        // Without the stencil or the clip plane, mirrored objects may stand in front of the pane.
        gl.depth_func(if mirror.stencil && mirror.clip { glow::ALWAYS } else { glow::LEQUAL });
        Ok(pane::draw_surface(frame, lighting, view, pane, 0.0)?)
    })?;
    // 7. Turn blending off, and draw the real objects. Translucent ones follow in `draw_world.rs`.
    frame.step(&OBJECTS, || unsafe {
        gl.disable(glow::BLEND);
        gl.depth_func(glow::LEQUAL);
        objects::draw_opaque(frame, lighting, view)
    })
}
