//! Flat mirrors. `seven_steps.rs` is the technique; the other files are what it draws with, and its extras.

mod nested;
mod pane;
mod rough;
mod seven_steps;
mod sight;
mod steps;

use nalgebra_glm as glm;

use self::sight::{Sight, Sights, sights};
use super::buffers::Buffer;
use super::core::{DrawView, Drawn, Painter, Step};
use super::objects;
use super::view::{LandShare, View, height_above};
use super::world::Pane;

const BACK: Step = Step {
    name: "mirror-back",
    technique: "Mirror from behind",
    shows: Buffer::Color,
    caption: "From behind, a mirror reflects nothing. It is blended by its alpha over what lies beyond it.",
};

/// Draws the mirrors in a view and then, as their seventh step, the opaque objects.
pub fn draw_with_objects(painter: &Painter, view: &View, draw_contents: DrawView) -> Drawn {
    let sights: Sights = sights(painter, view);
    match (&painter.world.panes[..], reflects(painter, &sights)) {
        ([_], true) => seven_steps::draw(painter, view, &sights[0], draw_contents),
        (_, reflects) => {
            nested::draw(painter, view, &sights, draw_contents)?;
            let draw_objects = || objects::draw_opaque(painter, view);
            if reflects { painter.step(&steps::OBJECTS, draw_objects) } else { draw_objects() }
        }
    }
}

/// Whether a mirror shows, or blurs in, the sky around it, which must then be there already.
pub fn needs_sky_first(painter: &Painter) -> bool {
    painter.world.panes.iter().any(|pane| !pane.mirror.stencil || pane.mirror.roughness > 0.0)
}

/// Whether one reflection, with its own sky, covers all of the camera's view.
pub fn fills(painter: &Painter, view: &View) -> bool {
    let all: f32 = view.size[0] as f32 * view.size[1] as f32;
    let covers = |sight: &Sight| sight.is_front && sight.pane.mirror.stencil && sight.outline.pixels > all - 0.5;
    view.is_direct() && painter.scene.render.bounces > 0 && sights(painter, view).iter().any(covers)
}

/// Whether the mirrors in a view come out right if the land is there before them.
pub fn can_follow_land(painter: &Painter, view: &View) -> bool {
    match &painter.world.panes[..] {
        [Pane { mirror, .. }] if mirror.stencil && mirror.clip && mirror.roughness == 0.0 => true,
        _ => sights(painter, view).is_empty(),
    }
}

/// Draws the background of a lone mirror's reflection, ahead of its seven steps.
pub fn draw_background(painter: &Painter, view: &View, draw: DrawView) -> Drawn {
    let sights: Sights = sights(painter, view);
    match &painter.world.panes[..] {
        [pane] if pane.mirror.stencil && reflects(painter, &sights) => {
            nested::mark_pane(painter, view, &sights[0], 1, view.land == LandShare::All)?;
            let mirrored: View = sights[0].mirrored_view(view, 1).clipped(pane.clip_plane());
            painter.enter(&mirrored);
            draw(painter, &mirrored)
        }
        _ => Ok(()),
    }
}

/// The step of the translucent objects, in a view that has taken the seven steps.
pub fn translucent_step(painter: &Painter, view: &View) -> Option<&'static Step> {
    (view.is_direct() && reflects(painter, &sights(painter, view))).then_some(&steps::TRANSLUCENT_OBJECTS)
}

pub fn draw_translucent_backs(painter: &Painter, view: &View) -> Drawn {
    let backs: Sights = sights(painter, view).into_iter().rev().filter(Sight::is_translucent).collect();
    if backs.is_empty() {
        return Ok(());
    }
    painter.pass(&BACK, || {
        painter.blend_over();
        Ok(backs.iter().try_for_each(|sight| pane::draw_surface(painter, view, sight.pane, 0.0))?)
    })
}

/// The mirrors' own surfaces without their reflections, for chrome that follows its rays into them.
pub fn draw_surfaces(painter: &Painter, view: &View) -> Drawn {
    for pane in painter.world.panes.iter().filter(|pane| height_above(&pane.plane, &view.eye) > 0.0) {
        // A little larger, so that a ray which meets its very edge finds no empty texel.
        let grown: glm::Mat4 = pane.matrix * glm::scaling(&glm::vec3(1.03, 1.0, 1.03));
        pane::draw_surface(painter, view, &Pane { matrix: grown, ..*pane }, 0.0)?;
    }
    Ok(())
}

fn reflects(painter: &Painter, sights: &[Sight]) -> bool {
    painter.scene.render.bounces > 0 && sights.iter().any(|sight| sight.is_front)
}
