//! Several mirrors, and mirrors within mirrors. Each takes the first six of the seven steps, with the
//! stencil buffer telling the mirrors apart and counting how deep a reflection is.

use glow::HasContext;
use smallvec::SmallVec;

use super::steps::{CLIP, MARK, PANE, REFLECT, STENCIL_OFF, STENCIL_ON};
use super::visible::{VisiblePane, VisiblePanes, visible_panes};
use super::{pane, rough};
use crate::render::buffers::Buffer;
use crate::render::context::{DrawView, FrameContext};
use crate::render::core::set_enabled;
use crate::render::lighting::Lighting;
use crate::render::mistakes;
use crate::render::step::{Drawn, Step};
use crate::render::view::{Kind, View};
use crate::scene::Mistake;

/// The mirrored views that one view shares out: the most, and the fewest in a scene of many triangles.
/// A mirror that is seen directly always gets one, even when they are used up.
const MAX_VIEWS: usize = 400;
const MIN_VIEWS: usize = 40;
const TRIANGLE_BUDGET: usize = 20_000_000;
/// A mirror with no bounce left shows haze. So that a corridor fades into that, each mirror from this
/// bounce on takes on this share of the haze that it shows.
const FIRST_HAZY_BOUNCE: u32 = 3;
const HAZE_PASSED_ON: f32 = 0.65;

const NESTED: Step = Step {
    name: "mirror-nested",
    technique: "Mirrors within mirrors",
    shows: Buffer::Color,
    caption: "The mirrors seen in this mirror take the same steps. Each adds one to the stencil mark on the way \
              in, and takes it off again as its pane is drawn.",
};
const PLAIN: Step = Step {
    name: "mirror-plain",
    technique: "Mirror without a reflection",
    shows: Buffer::Color,
    caption: "A mirror seen from behind is a plain pane. One that has no bounce left shows the sky's haze.",
};

/// What drawing some mirrors came to.
#[derive(Default)]
struct Outcome {
    views: usize,
    /// Pixels in which haze stands in for further reflections.
    hazy_pixels: f32,
}

/// Leaves GL set up for `view`.
pub fn draw(
    frame: &FrameContext,
    lighting: &Lighting,
    view: &View,
    panes: &[VisiblePane],
    draw_contents: DrawView,
) -> Drawn {
    let parts = frame.world.objects.iter().flat_map(|placed| &placed.body.mesh.parts);
    let triangles: usize = parts.map(|part| part.indices.len() / 3).sum();
    let budget: usize = (TRIANGLE_BUDGET / triangles.max(1)).clamp(MIN_VIEWS, MAX_VIEWS);
    draw_all(frame, lighting, view, panes, budget, draw_contents).map(drop)
}

/// Shares `budget` views out among the mirrors, by how large each looks.
fn draw_all(
    frame: &FrameContext,
    lighting: &Lighting,
    view: &View,
    panes: &[VisiblePane],
    budget: usize,
    draw_contents: DrawView,
) -> Drawn<Outcome> {
    let bounces: u32 = frame.scene.render.bounces.min(if view.kind == Kind::Main { u32::MAX } else { 1 });
    let mut pixels_left: f32 = panes.iter().filter(|seen| seen.is_front).map(|seen| seen.outline.pixels).sum();
    let (mut total, mut order, mut plain) = (Outcome::default(), 0, SmallVec::<[&VisiblePane; 4]>::new());
    for seen in panes.iter().filter(|seen| !seen.is_translucent()) {
        let mut share: usize = 0;
        if seen.is_front && view.bounce < bounces {
            let fair: f32 = budget.saturating_sub(total.views) as f32 * (seen.outline.pixels / pixels_left).min(1.0);
            share = (fair.round() as usize).max(usize::from(view.bounce == 0));
            pixels_left -= seen.outline.pixels;
        }
        if share == 0 {
            total.hazy_pixels += if seen.is_front { seen.outline.pixels } else { 0.0 };
            plain.push(seen);
            continue;
        }
        let outcome: Outcome = reflect(frame, lighting, view, seen, order, share, draw_contents)?;
        total.views += outcome.views;
        total.hazy_pixels += outcome.hazy_pixels;
        order += 1;
    }
    frame.enter(view);
    if !plain.is_empty() {
        frame.pass(&PLAIN, || {
            Ok(plain.iter().try_for_each(|seen| pane::draw_surface(frame, lighting, view, seen.pane, 1.0))?)
        })?;
    }
    Ok(total)
}

/// `order` counts the mirrors that this view has drawn before.
fn reflect(
    frame: &FrameContext,
    lighting: &Lighting,
    view: &View,
    seen: &VisiblePane,
    order: i32,
    budget: usize,
    draw_contents: DrawView,
) -> Drawn<Outcome> {
    let (gl, pane, mirror) = (frame.gl, seen.pane, seen.pane.mirror);
    let mark: i32 = view.stencil.unwrap_or(order) + 1;
    mark_pane(frame, view, seen, mark, order == 0)?;

    let mut mirrored: View = seen.mirrored_view(view, mark);
    if mirror.clip {
        mirrored = mirrored.clipped(pane.clip_plane());
    }
    frame.step(&CLIP, || {
        set_enabled(gl, glow::CLIP_DISTANCE0, mirror.clip);
        Ok(())
    })?;

    frame.enter(&mirrored);
    let inner: VisiblePanes = if mirror.stencil { visible_panes(frame, &mirrored) } else { VisiblePanes::new() };
    let mut outcome: Outcome = Outcome::default();
    if !inner.is_empty() {
        outcome = frame.step(&NESTED, || draw_all(frame, lighting, &mirrored, &inner, budget - 1, draw_contents))?;
    }
    frame.step(&REFLECT, || draw_contents(&mirrored))?;
    rough::blur(frame, view, &mirrored, pane)?;

    frame.step(&STENCIL_OFF, || {
        frame.enter(view);
        Ok(())
    })?;

    let passed_on: f32 = if mirrored.bounce >= FIRST_HAZY_BOUNCE { HAZE_PASSED_ON } else { 0.0 };
    let haze: f32 = passed_on * (outcome.hazy_pixels / seen.outline.pixels).min(1.0);
    frame.step(&PANE, || unsafe {
        gl.enable(glow::BLEND);
        if mirror.stencil && mirror.clip {
            gl.depth_func(glow::ALWAYS);
        }
        // Only the marked part of the pane is in sight. An inner mirror hands those pixels back to the outer.
        if mirror.stencil && (view.stencil.is_some() || order > 0) {
            gl.enable(glow::STENCIL_TEST);
            gl.stencil_func(glow::EQUAL, mark, 0xff);
            let leave: u32 = if view.stencil.is_some() { glow::DECR } else { glow::KEEP };
            gl.stencil_op(glow::KEEP, leave, leave);
        }
        Ok(pane::draw_surface(frame, lighting, view, pane, haze)?)
    })?;
    Ok(Outcome { views: outcome.views + 1, hazy_pixels: haze * seen.outline.pixels })
}

/// Steps 1 and 2. What is in the depth buffer already, such as an earlier mirror, may hide a part of the pane.
fn mark_pane(
    frame: &FrameContext,
    view: &View,
    VisiblePane { pane, .. }: &VisiblePane,
    mark: i32,
    is_depth_empty: bool,
) -> Drawn {
    let gl = frame.gl;
    frame.enter(view);
    frame.step(&STENCIL_ON, || unsafe {
        set_enabled(gl, glow::STENCIL_TEST, pane.mirror.stencil || view.stencil.is_some());
        gl.color_mask(false, false, false, false);
        gl.depth_mask(false);
        set_enabled(gl, glow::DEPTH_TEST, !is_depth_empty);
        Ok(())
    })?;
    frame.step(&MARK, || unsafe {
        if !pane.mirror.stencil {
            return Ok(());
        }
        if view.stencil.is_none() {
            gl.stencil_func(glow::ALWAYS, mark, 0xff);
        }
        gl.stencil_op(glow::KEEP, glow::KEEP, if view.stencil.is_some() { glow::INCR } else { glow::REPLACE });
        mistakes::before_marking(frame);
        pane::draw_outline(frame, pane)?;
        if !is_depth_empty && frame.scene.render.mistake != Mistake::PaneDepth {
            // A clear ignores the stencil test, so the marked pixels' depth is emptied by drawing.
            gl.stencil_op(glow::KEEP, glow::KEEP, glow::KEEP);
            gl.stencil_func(glow::EQUAL, mark, 0xff);
            gl.depth_mask(true);
            gl.depth_func(glow::ALWAYS);
            pane::draw_at_far_plane(frame)?;
        }
        Ok(())
    })
}
