//! Which pieces of the land stand still, so that `background.rs` can keep them.

use nalgebra_glm::Vec3;

use crate::render::core::Painter;
use crate::render::view::{LandShare, View};

/// The pieces that one view draws.
pub struct Share {
    wanted: LandShare,
    /// What lies here may hide a part of the mirror. It is never kept: the mirror's steps would draw over it.
    before_mirror: Option<View>,
}

impl Share {
    pub fn new(painter: &Painter, view: &View) -> Self {
        let pane = painter.world.panes.first().filter(|_| view.bounce == 0);
        let before_mirror: Option<View> =
            pane.and_then(|pane| Some(view.clone().through(&view.outline(&pane.corners())?).clipped(pane.plane)));
        Self { wanted: view.land, before_mirror }
    }

    /// Whether it holds what lies in a box, given whether the light on that may change.
    pub fn holds(&self, least: &Vec3, most: &Vec3, is_relit: bool) -> bool {
        let changes: bool = is_relit || self.before_mirror.as_ref().is_some_and(|space| space.sees_box(least, most));
        self.wanted == LandShare::All || changes == (self.wanted == LandShare::Changing)
    }
}
