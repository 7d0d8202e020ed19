//! Laying, moving and removing the arrows that a photo's water follows.

use nalgebra_glm::Vec2;

use crate::app::session::state::Session;
use crate::app::session::view::drag_mode::DragMode;
use crate::scene::{Arrow, MAX_ENTRIES};

/// A press this near to an arrow takes hold of it, in heights of the picture.
const GRAB_DISTANCE: f32 = 0.02;

/// The scene changes only when the drag ends, since each change may make the mask grow anew.
#[derive(Clone, Copy)]
pub struct ArrowDrag {
    /// The arrow of the scene that it replaces.
    pub old: Option<Arrow>,
    pub new: Arrow,
    moves_tail: bool,
}

impl Session {
    /// The scene's arrows, while a drag works on them.
    pub fn arrows(&self) -> &[Arrow] {
        let water = self.document.latest().own_water().filter(|_| self.is_laying_arrows());
        water.map_or(&[], |water| &water.arrows)
    }

    pub fn is_laying_arrows(&self) -> bool {
        self.drag() == Some(DragMode::Flow) && !self.is_painting()
    }

    /// The one that was last laid, moved or clicked, while the scene has it.
    pub fn selected_arrow(&self) -> Option<Arrow> {
        self.touched_arrow.filter(|arrow| self.arrows().contains(arrow))
    }

    /// Takes an arrow by its head, or else as a whole, or else begins a new one.
    pub(in crate::app::session) fn grab_arrow(&mut self, at: Vec2) {
        let (Some((_, size)), Some(point)) = (self.photo_area(), self.on_photo(at)) else { return };
        let limit: f32 = GRAB_DISTANCE * self.size[1] as f32;
        let hold = |&arrow: &Arrow| {
            let [tail, head] = [0, 2].map(|end| (Vec2::new(arrow[end], arrow[end + 1]) - point).component_mul(&size));
            let share: f32 = (tail.dot(&(tail - head)) / (tail - head).norm_squared().max(1e-6)).clamp(0.0, 1.0);
            let moves_tail: bool = head.norm() > limit.min(tail.norm());
            (tail.lerp(&head, share).norm(), ArrowDrag { old: Some(arrow), new: arrow, moves_tail })
        };
        let nearest = self.arrows().iter().map(hold).filter(|it| it.0 < limit).min_by(|a, b| a.0.total_cmp(&b.0));
        let fresh: ArrowDrag = ArrowDrag { old: None, new: [point.x, point.y, point.x, point.y], moves_tail: false };
        let is_on_photo: bool = point.min() >= 0.0 && point.max() <= 1.0;
        self.arrow_drag = nearest.map(|(_, drag)| drag).or(is_on_photo.then_some(fresh));
        self.touched_arrow = self.arrow_drag.and_then(|drag| drag.old);
    }

    pub(in crate::app::session) fn drag_arrow(&mut self, by: Vec2) {
        let (Some((_, size)), Some(drag)) = (self.photo_area(), &mut self.arrow_drag) else { return };
        for part in if drag.moves_tail { 0..4 } else { 2..4 } {
            drag.new[part] += by[part % 2] / size[part % 2];
        }
    }

    pub(in crate::app::session) fn release_arrow(&mut self) {
        let Some(ArrowDrag { old, new, .. }) = self.arrow_drag.take() else { return };
        if old.is_none() && self.arrows().len() >= MAX_ENTRIES {
            return self.notices.note(format!("A scene holds at most {MAX_ENTRIES} arrows"));
        }
        // Rounded, so that the scene's file stays readable.
        self.replace_arrow(old, Some(new.map(|share| (share.clamp(-1.0, 2.0) * 1e3).round() / 1e3)));
    }

    pub(in crate::app::session) fn replace_arrow(&mut self, old: Option<Arrow>, new: Option<Arrow>) {
        let Some(mut arrows) = self.document.latest().own_water().map(|water| water.arrows.clone()) else { return };
        let place: Option<usize> = arrows.iter().position(|arrow| Some(*arrow) == old);
        arrows.splice(place.map_or(arrows.len()..arrows.len(), |place| place..place + 1), new);
        self.document.edit(|scene| scene.photo.switch_on().water.switch_on().arrows.clone_from(&arrows));
        self.touched_arrow = new;
    }
}
