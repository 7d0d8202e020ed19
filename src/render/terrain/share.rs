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

    /// The pieces that the view draws, in groups, each with its depth test. `bounds` gives a piece's box,
    /// and whether the light on it may change.
    ///
    /// What changes wins any tie in depth with what stands still, so it does not matter which is drawn first.
    pub fn groups<T>(&self, pieces: Vec<T>, bounds: impl Fn(&T) -> (Vec3, Vec3, bool)) -> [(Vec<T>, u32); 2] {
        let (changing, still): (Vec<T>, Vec<T>) = pieces.into_iter().partition(|piece| {
            let (least, most, is_relit) = bounds(piece);
            is_relit || self.before_mirror.as_ref().is_some_and(|space| space.sees_box(&least, &most))
        });
        let unless = |other: LandShare, pieces: Vec<T>| if self.wanted == other { Vec::new() } else { pieces };
        [(unless(LandShare::Still, changing), glow::LEQUAL), (unless(LandShare::Changing, still), glow::LESS)]
    }
}
