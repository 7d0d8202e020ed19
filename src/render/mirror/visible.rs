//! The mirrors that a view sees, and the view into each.

use nalgebra_glm::Vec3;
use smallvec::SmallVec;

use crate::render::context::FrameContext;
use crate::render::view::{Outline, View, height_above};
use crate::render::world::Pane;
use crate::scene::{Mistake, PaneBack};

/// A mirror that a view sees.
pub struct VisiblePane<'a> {
    pub pane: &'a Pane<'a>,
    pub outline: Outline,
    /// Whether it is seen from the side that reflects.
    pub is_front: bool,
    mistake: Mistake,
}

pub type VisiblePanes<'a> = SmallVec<[VisiblePane<'a>; 4]>;

impl VisiblePane<'_> {
    /// The view from the mirrored eye, narrowed to the pane, whose pixels hold `mark`. It is not clipped yet.
    pub fn mirrored_view(&self, view: &View, mark: i32) -> View {
        let mirror = self.pane.mirror;
        let mut mirrored: View = view.reflected(self.pane.plane);
        (mirrored.bounce, mirrored.strength, mirrored.fade) =
            (view.bounce + 1, view.strength * mirror.strength, mirror.fade);
        // With no stencil to stop it, a mirrored sky would cover the whole picture.
        mirrored.needs_sky = mirror.stencil;
        if mirror.stencil {
            mirrored.stencil = Some(mark);
            // Old marks lie outside the outline, where narrowing the view would hide them.
            if self.mistake != Mistake::StencilUncleared || !view.is_direct() {
                mirrored = mirrored.through(&self.outline);
            }
        }
        mirrored.is_mirrored ^= self.mistake == Mistake::Winding;
        mirrored
    }

    /// Whether it is a back that must wait for what lies beyond it.
    pub fn is_translucent(&self) -> bool {
        !self.is_front && self.pane.mirror.back == PaneBack::Translucent
    }
}

/// The mirrors within a view's bounds, the nearest first.
pub fn visible_panes<'a>(frame: &'a FrameContext, view: &View) -> VisiblePanes<'a> {
    let seen = |pane: &'a Pane| {
        let corners: [Vec3; 4] = pane.corners();
        // A mirror sees neither itself nor another in its own plane.
        let is_off = |plane| corners.iter().any(|corner| height_above(&plane, corner) > pane.slack());
        let outline: Outline = view.outline(&corners).filter(|_| view.mirror_plane.is_none_or(is_off))?;
        let is_front: bool = height_above(&pane.plane, &view.eye) > 0.0;
        Some(VisiblePane { pane, outline, is_front, mistake: frame.scene.render.mistake })
    };
    let mut panes: VisiblePanes = frame.world.panes.iter().filter_map(seen).collect();
    let distance = |seen: &VisiblePane| (view.eye - Vec3::from(seen.pane.mirror.position)).norm();
    panes.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    panes
}
