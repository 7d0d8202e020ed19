//! The stencil mirror, in the seven steps of a student's project report on stencil reflections and
//! environment mapping (author unknown), which follows NeHe's OpenGL lesson 26.
//!
//! A reflection is a second, mirrored copy of the world, drawn behind the pane and cut to its outline
//! by the stencil buffer. This draws every scene that has one mirror; `nested.rs` draws the others.
//! Without a graphics card, `background.rs` may have put the land and the sky of step 4 in place already.

use glow::HasContext;

use super::sight::Sight;
use super::steps::{CLIP, MARK, OBJECTS, PANE, REFLECT, STENCIL_OFF, STENCIL_ON};
use super::{pane, rough};
use crate::render::core::{DrawView, Drawn, Painter, set_enabled};
use crate::render::objects;
use crate::render::view::View;

pub fn draw(painter: &Painter, view: &View, sight: &Sight, draw_world: DrawView) -> Drawn {
    let (gl, pane, mirror) = (painter.gl, sight.pane, sight.pane.mirror);
    let mut mirrored: View = sight.mirrored_view(view, 1);

    // 1. Turn the stencil test on, and drawing to the screen and the depth test off.
    painter.step(&STENCIL_ON, || unsafe {
        set_enabled(gl, glow::STENCIL_TEST, mirror.stencil);
        gl.color_mask(false, false, false, false);
        gl.disable(glow::DEPTH_TEST);
        Ok(())
    })?;
    // 2. Draw an invisible copy of the pane, which leaves a 1 in the stencil buffer.
    painter.step(&MARK, || unsafe {
        gl.stencil_func(glow::ALWAYS, 1, 0xff);
        gl.stencil_op(glow::KEEP, glow::KEEP, glow::REPLACE);
        Ok(pane::draw_outline(painter, pane)?)
    })?;
    // 3. Set up a clip plane, so that nothing comes out of the mirror. `project.glsl` applies it.
    painter.step(&CLIP, || unsafe {
        if mirror.clip {
            gl.enable(glow::CLIP_DISTANCE0);
            mirrored = mirrored.clone().clipped(pane.clip_plane());
        }
        Ok(())
    })?;
    // 4. Draw the mirrored world where the stencil holds the 1. Mirroring turns triangles over.
    painter.step(&REFLECT, || unsafe {
        gl.color_mask(true, true, true, true);
        gl.enable(glow::DEPTH_TEST);
        gl.stencil_func(glow::EQUAL, 1, 0xff);
        gl.stencil_op(glow::KEEP, glow::KEEP, glow::KEEP);
        gl.front_face(mirrored.front_face());
        painter.look_through(&mirrored);
        draw_world(painter, &mirrored)
    })?;
    rough::blur(painter, view, &mirrored, pane)?;
    // 5. Turn the stencil test and the clip plane off, and go back to the real view.
    painter.step(&STENCIL_OFF, || unsafe {
        gl.disable(glow::STENCIL_TEST);
        // The view itself may be clipped, as the water's reflection is.
        set_enabled(gl, glow::CLIP_DISTANCE0, view.clip_plane.is_some());
        gl.front_face(view.front_face());
        painter.look_through(view);
        Ok(())
    })?;
    // 6. Turn blending on, and draw the pane again, visibly. Its depth replaces the mirrored world's.
    painter.step(&PANE, || unsafe {
        gl.enable(glow::BLEND);
        gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
        gl.depth_func(if mirror.stencil && mirror.clip { glow::ALWAYS } else { glow::LEQUAL });
        Ok(pane::draw_surface(painter, view, pane, 0.0)?)
    })?;
    // 7. Turn blending off, and draw the real objects.
    painter.step(&OBJECTS, || unsafe {
        gl.disable(glow::BLEND);
        gl.depth_func(glow::LEQUAL);
        objects::draw_opaque(painter, view)
    })
}
