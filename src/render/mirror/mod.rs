//! Flat mirrors. `seven_steps.rs` is the technique; the other files are what it draws with, and its extras.

mod nested;
mod pane;
mod rough;
mod seven_steps;
mod steps;
mod visible;

use glow::HasContext;
use nalgebra_glm as glm;

use self::visible::{VisiblePane, VisiblePanes, visible_panes};
use super::buffers::Buffer;
use super::context::{DrawView, FrameContext};
use super::lighting::Lighting;
use super::step::{Drawn, Step};
use super::view::{View, height_above};
use super::world::Pane;
use super::{mistakes, objects};

const BACK: Step = Step {
    name: "mirror-back",
    technique: "Mirror from behind",
    shows: Buffer::Color,
    caption: "From behind, a mirror reflects nothing. It is blended by its alpha over what lies beyond it.",
};

/// Draws the mirrors in a view and then, as their seventh step, the opaque objects.
pub fn draw_with_objects(frame: &FrameContext, lighting: &Lighting, view: &View, draw_contents: DrawView) -> Drawn {
    let panes: VisiblePanes = visible_panes(frame, view);
    match (&frame.world.panes[..], reflects(frame, &panes)) {
        ([_], true) => seven_steps::draw(frame, lighting, view, &panes[0], draw_contents),
        (_, reflects) => {
            nested::draw(frame, lighting, view, &panes, draw_contents)?;
            let draw_objects = || objects::draw_opaque(frame, lighting, view);
            if reflects { frame.step(&steps::OBJECTS, draw_objects) } else { draw_objects() }
        }
    }
}

/// Whether a mirror shows, or blurs in, the sky around it, which must then be there already.
pub fn needs_sky_first(frame: &FrameContext) -> bool {
    mistakes::needs_sky_first(frame)
        || frame.world.panes.iter().any(|pane| !pane.mirror.stencil || pane.mirror.roughness > 0.0)
}

/// Puts back the marks that a stencil buffer would still hold if it were never cleared.
pub fn leave_old_marks(frame: &FrameContext, view: &View) -> Drawn {
    for earlier in mistakes::earlier_views(frame, view) {
        frame.enter(&earlier);
        for (mark, seen) in (1..).zip(visible_panes(frame, &earlier).iter().filter(|seen| seen.is_front)) {
            unsafe {
                frame.gl.color_mask(false, false, false, false);
                frame.gl.disable(glow::DEPTH_TEST);
                frame.gl.enable(glow::STENCIL_TEST);
                frame.gl.stencil_func(glow::ALWAYS, mark, 0xff);
                frame.gl.stencil_op(glow::KEEP, glow::KEEP, glow::REPLACE);
            }
            pane::draw_outline(frame, seen.pane)?;
        }
        frame.enter(view);
    }
    Ok(())
}

/// Whether one reflection, with its own sky, covers all of the camera's view.
pub fn fills(frame: &FrameContext, view: &View) -> bool {
    let all: f32 = view.size[0] as f32 * view.size[1] as f32;
    let covers = |seen: &VisiblePane| seen.is_front && seen.pane.mirror.stencil && seen.outline.pixels > all - 0.5;
    view.is_direct() && frame.scene.render.bounces > 0 && visible_panes(frame, view).iter().any(covers)
}

/// The step of the translucent objects, in a view that has taken the seven steps.
pub fn translucent_step(frame: &FrameContext, view: &View) -> Option<&'static Step> {
    (view.is_direct() && reflects(frame, &visible_panes(frame, view))).then_some(&steps::TRANSLUCENT_OBJECTS)
}

pub fn draw_translucent_backs(frame: &FrameContext, lighting: &Lighting, view: &View) -> Drawn {
    let backs: VisiblePanes =
        visible_panes(frame, view).into_iter().rev().filter(VisiblePane::is_translucent).collect();
    if backs.is_empty() {
        return Ok(());
    }
    frame.pass(&BACK, || {
        frame.blend_over();
        Ok(backs.iter().try_for_each(|seen| pane::draw_surface(frame, lighting, view, seen.pane, 0.0))?)
    })
}

/// The mirrors' own surfaces without their reflections, for chrome that follows its rays into them.
pub fn draw_surfaces(frame: &FrameContext, lighting: &Lighting, view: &View) -> Drawn {
    for pane in frame.world.panes.iter().filter(|pane| height_above(&pane.plane, &view.eye) > 0.0) {
        // A little larger, so that a ray which meets its very edge finds no empty texel.
        let grown: glm::Mat4 = pane.matrix * glm::scaling(&glm::vec3(1.03, 1.0, 1.03));
        pane::draw_surface(frame, lighting, view, &Pane { matrix: grown, ..*pane }, 0.0)?;
    }
    Ok(())
}

fn reflects(frame: &FrameContext, panes: &[VisiblePane]) -> bool {
    frame.scene.render.bounces > 0 && panes.iter().any(|seen| seen.is_front)
}
