//! The stencil mirror. A reflection is a second, mirrored copy of the world, drawn behind the pane
//! and cut to its outline by the stencil buffer.
//!
//! [`reflect`] holds the first six of the classic seven steps; the seventh draws the real objects.
//! A mirror seen in a mirror takes the same steps, with the stencil buffer counting how deep it is.

use glow::HasContext;
use nalgebra_glm::Vec3;
use smallvec::SmallVec;

use super::buffers::Buffer;
use super::painter::{DrawView, Painter};
use super::state::switch;
use super::step::{Drawn, Step};
use super::view::{Kind, Outline, View, height_above};
use super::world::Pane;
use super::{pane, rough_mirror};

/// The most mirrored views in a frame: fewer in a heavy scene, but enough for two facing mirrors.
const VIEW_BUDGET: [usize; 2] = [40, 400];
const TRIANGLE_BUDGET: usize = 20_000_000;
/// From this bounce on, a mirror passes on this share of the haze in the mirror that it shows.
const FIRST_VEILED_BOUNCE: u32 = 3;
const VEIL_PASSED_ON: f32 = 0.65;

const STENCIL_ON: Step = Step {
    name: "mirror-stencil-on",
    shows: Buffer::Stencil,
    caption: "The stencil test goes on, and writing to colour and depth goes off. The next draw will change only \
              the stencil buffer.",
};
const MARK: Step = Step {
    name: "mirror-mark",
    shows: Buffer::Stencil,
    caption: "The mirror is drawn, unseen. Each pixel that it covers gets a mark in the stencil buffer: the window \
              that the reflection will be seen through.",
};
const CLIP: Step = Step {
    name: "mirror-clip",
    shows: Buffer::Stencil,
    caption: "The mirror's plane becomes a clip plane. Without it, whatever lies behind the mirror would be \
              mirrored to the front, and stick out of it.",
};
const NESTED: Step = Step {
    name: "mirror-nested",
    shows: Buffer::Color,
    caption: "The mirrors seen in this mirror take the same steps. Each adds one to the stencil mark on the way \
              in, and takes it off again as its pane is drawn.",
};
const REFLECT: Step = Step {
    name: "mirror-reflect",
    shows: Buffer::Color,
    caption: "The world is drawn again, mirrored, lighting and all, but only where the stencil holds the mark. \
              Mirroring turns triangles over, so their front is now the clockwise side.",
};
const STENCIL_OFF: Step = Step {
    name: "mirror-stencil-off",
    shows: Buffer::Color,
    caption: "The stencil test and the clip plane go off, and the real camera and light come back.",
};
const PANE: Step = Step {
    name: "mirror-pane",
    shows: Buffer::Color,
    caption: "The mirror is drawn again, now visibly, and blended by its alpha over the reflection. Even when \
              invisible, it writes its own depth over that of the mirrored copies.",
};
const PLAIN: Step = Step {
    name: "mirror-plain",
    shows: Buffer::Color,
    caption: "A mirror seen from behind is a plain pane. One that has no bounce left shows the sky's haze.",
};

/// A mirror that a view sees.
struct Sight<'a> {
    pane: &'a Pane<'a>,
    outline: Outline,
}

/// What drawing some mirrors came to.
#[derive(Default)]
struct Outcome {
    views: usize,
    /// Pixels in which haze stands in for further reflections.
    veiled: f32,
}

pub fn draw(painter: &Painter, view: &View, draw_contents: DrawView) -> Drawn {
    let triangles: usize = painter.world.objects.iter().map(|placed| placed.body.mesh.indices.len() / 3).sum();
    let budget = (TRIANGLE_BUDGET / triangles.max(1)).clamp(VIEW_BUDGET[0], VIEW_BUDGET[1]);
    draw_all(painter, view, &sights(painter, view), budget, draw_contents).map(drop)
}

/// Whether a mirror shows, or blurs in, the sky around it, which must then be there already.
pub fn needs_sky_first(painter: &Painter) -> bool {
    painter.world.panes.iter().any(|pane| !pane.mirror.stencil || pane.mirror.roughness > 0.0)
}

fn reflect(
    painter: &Painter,
    view: &View,
    sight: &Sight,
    order: usize,
    budget: usize,
    draw_contents: DrawView,
) -> Drawn<Outcome> {
    let (gl, Sight { pane, outline }) = (painter.gl, sight);
    let mirror = pane.mirror;
    // The first mirror finds the depth buffer empty. A later one may be partly hidden by those before.
    let is_first = order == 0;
    let mark = view.stencil.unwrap_or(order as i32) + 1;

    // 1. Turn the stencil test on, and drawing to the screen off.
    painter.step(&STENCIL_ON, view, || unsafe {
        switch(gl, glow::STENCIL_TEST, mirror.stencil || view.stencil.is_some());
        if view.stencil.is_none() {
            gl.stencil_func(glow::ALWAYS, mark, 0xff);
        }
        gl.color_mask(false, false, false, false);
        gl.depth_mask(false);
        switch(gl, glow::DEPTH_TEST, !is_first);
        Ok(())
    })?;

    // 2. Draw an invisible copy of the pane into the stencil buffer.
    painter.then(&MARK, || unsafe {
        if mirror.stencil {
            gl.stencil_op(glow::KEEP, glow::KEEP, if view.stencil.is_some() { glow::INCR } else { glow::REPLACE });
            pane::draw_outline(painter, pane)?;
            gl.stencil_op(glow::KEEP, glow::KEEP, glow::KEEP);
            gl.stencil_func(glow::EQUAL, mark, 0xff);
        }
        if mirror.stencil && !is_first {
            // A clear ignores the stencil test, so the depth is emptied by drawing at the far plane.
            gl.depth_mask(true);
            gl.depth_func(glow::ALWAYS);
            gl.depth_range_f64(1.0, 1.0);
            let emptied = pane::draw_outline(painter, pane);
            gl.depth_range_f64(0.0, 1.0);
            emptied?;
        }
        Ok(())
    })?;

    // 3. Set up a clip plane, so that nothing comes out of the mirror.
    let mirrored = mirrored_view(view, sight, mark);
    painter.then(&CLIP, || {
        switch(gl, glow::CLIP_DISTANCE0, mirror.clip);
        painter.look_through(&mirrored);
        Ok(())
    })?;

    // 4. Draw the mirrored world. `step` turns colour and depth back on, and flips the winding.
    let inner = if mirror.stencil { sights(painter, &mirrored) } else { SmallVec::new() };
    let mut outcome = Outcome::default();
    if !inner.is_empty() {
        outcome =
            painter.step(&NESTED, &mirrored, || draw_all(painter, &mirrored, &inner, budget - 1, draw_contents))?;
    }
    painter.step(&REFLECT, &mirrored, || draw_contents(painter, &mirrored))?;
    if mirror.roughness > 0.0 && mirror.stencil && view.is_direct() {
        rough_mirror::blur(painter, view, pane, mark)?;
    }

    // 5. Turn the stencil test and the clip plane off. `step` does that, in going back to `view`.
    painter.step(&STENCIL_OFF, view, || Ok(()))?;

    // 6. Turn blending on, and draw the pane over the reflection.
    let veil = if mirrored.bounce >= FIRST_VEILED_BOUNCE {
        VEIL_PASSED_ON * (outcome.veiled / outline.pixels).min(1.0)
    } else {
        0.0
    };
    painter.then(&PANE, || unsafe {
        gl.enable(glow::BLEND);
        gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
        if mirror.stencil && mirror.clip {
            gl.depth_func(glow::ALWAYS);
        }
        if mirror.stencil && (view.stencil.is_some() || !is_first) {
            gl.enable(glow::STENCIL_TEST);
            gl.stencil_func(glow::EQUAL, mark, 0xff);
            let leave = if view.stencil.is_some() { glow::DECR } else { glow::KEEP };
            gl.stencil_op(glow::KEEP, leave, leave);
        }
        Ok(pane::draw_surface(painter, view, pane, veil)?)
    })?;
    Ok(Outcome { views: outcome.views + 1, veiled: veil * outline.pixels })
}

fn mirrored_view(view: &View, Sight { pane, outline }: &Sight, mark: i32) -> View {
    let mirror = pane.mirror;
    let mut mirrored = view.reflected(pane.plane);
    (mirrored.bounce, mirrored.strength, mirrored.fade) =
        (view.bounce + 1, view.strength * mirror.strength, mirror.fade);
    // With no stencil to stop it, a mirrored sky would cover the whole picture.
    mirrored.needs_sky = mirror.stencil;
    if mirror.stencil {
        mirrored = mirrored.through(outline);
        mirrored.stencil = Some(mark);
    }
    if mirror.clip { mirrored.clipped(pane.plane) } else { mirrored }
}

/// Shares `budget` views out among the mirrors, by how large each looks.
fn draw_all(
    painter: &Painter,
    view: &View,
    sights: &[Sight],
    budget: usize,
    draw_contents: DrawView,
) -> Drawn<Outcome> {
    let bounces = painter.scene.render.bounces.min(if view.kind == Kind::Main { u32::MAX } else { 1 });
    let is_front = |sight: &Sight| height_above(&sight.pane.plane, &view.eye) > 0.0;
    let mut pixels_left: f32 = sights.iter().filter(|sight| is_front(sight)).map(|sight| sight.outline.pixels).sum();
    let (mut total, mut order, mut plain) = (Outcome::default(), 0, SmallVec::<[&Sight; 4]>::new());
    for sight in sights {
        let mut share = 0;
        if is_front(sight) && view.bounce < bounces {
            let fair = budget.saturating_sub(total.views) as f32 * (sight.outline.pixels / pixels_left).min(1.0);
            share = (fair.round() as usize).max(usize::from(view.bounce == 0));
            pixels_left -= sight.outline.pixels;
        }
        if share == 0 {
            total.veiled += if is_front(sight) { sight.outline.pixels } else { 0.0 };
            plain.push(sight);
            continue;
        }
        let outcome = reflect(painter, view, sight, order, share, draw_contents)?;
        (total.views, total.veiled, order) = (total.views + outcome.views, total.veiled + outcome.veiled, order + 1);
    }
    if !plain.is_empty() {
        painter.step(&PLAIN, view, || {
            Ok(plain.iter().try_for_each(|sight| pane::draw_surface(painter, view, sight.pane, 1.0))?)
        })?;
    }
    Ok(total)
}

/// The mirrors within a view's bounds, the nearest first.
fn sights<'a>(painter: &'a Painter, view: &View) -> SmallVec<[Sight<'a>; 4]> {
    let sight = |pane: &'a Pane| {
        let corners = pane.corners();
        // A mirror sees neither itself nor another in its own plane.
        let slack = 1e-5 * corners.iter().map(|corner| corner.norm()).fold(1.0, f32::max);
        let is_in_front =
            view.mirror_plane.is_none_or(|plane| corners.iter().any(|corner| height_above(&plane, corner) > slack));
        Some(Sight { pane, outline: view.outline(&corners).filter(|_| is_in_front)? })
    };
    let mut sights: SmallVec<[Sight; 4]> = painter.world.panes.iter().filter_map(sight).collect();
    let reach = |sight: &Sight| (view.eye - Vec3::from(sight.pane.mirror.position)).norm();
    sights.sort_by(|a, b| reach(a).total_cmp(&reach(b)));
    sights
}
