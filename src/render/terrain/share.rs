//! Which pieces of the land stand still, so that `background.rs` can keep them.

use nalgebra_glm::Vec3;

use crate::render::core::Painter;
use crate::render::view::{LandShare, View};

/// Tells whether a view draws what lies in a box, given whether the light on that changes.
///
/// What may hide a part of the mirror is never kept: the mirror's steps would draw over it.
pub fn of(painter: &Painter, view: &View) -> impl Fn(&Vec3, &Vec3, bool) -> bool + use<> {
    let pane = painter.world.panes.first().filter(|_| view.bounce == 0);
    let before_mirror: Option<View> =
        pane.and_then(|pane| Some(view.clone().through(&view.outline(&pane.corners())?).clipped(pane.plane)));
    let share: LandShare = view.land;
    move |least, most, is_relit| {
        let changes: bool = is_relit || before_mirror.as_ref().is_some_and(|space| space.sees_box(least, most));
        share == LandShare::All || changes == (share == LandShare::Changing)
    }
}
