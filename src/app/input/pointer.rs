//! Clicks and drags, whether of the mouse, a pen or one finger.

use nalgebra_glm::Vec2;

use crate::app::session::Action;

/// A press that moves fewer points than this is a click.
const CLICK_SLACK: f32 = 3.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Gesture {
    /// The left button, until it has moved far enough to be a drag.
    Click,
    Drag,
    Pan,
    Menu,
}

#[derive(Default)]
pub struct Pointer {
    pub at: Vec2,
    pressed_at: Vec2,
    gesture: Option<Gesture>,
}

impl Pointer {
    pub fn is_dragging(&self) -> bool {
        self.gesture == Some(Gesture::Drag)
    }

    pub fn press(&mut self, gesture: Gesture) -> Option<Action> {
        (self.gesture, self.pressed_at) = (Some(gesture), self.at);
        (gesture == Gesture::Click).then_some(Action::Grab(self.at))
    }

    /// `scale` is in pixels a point.
    pub fn move_to(&mut self, to: Vec2, scale: f32) -> Option<Action> {
        let from: Vec2 = std::mem::replace(&mut self.at, to);
        match self.gesture.filter(|_| from != to)? {
            Gesture::Click if (to - self.pressed_at).norm() >= CLICK_SLACK * scale => {
                self.gesture = Some(Gesture::Drag);
                Some(Action::Drag { from: self.pressed_at, to })
            }
            Gesture::Drag => Some(Action::Drag { from, to }),
            Gesture::Pan => Some(Action::Pan(to - from)),
            Gesture::Click | Gesture::Menu => None,
        }
    }

    pub fn release(&mut self) -> Option<Action> {
        match self.gesture.take()? {
            Gesture::Click => Some(Action::Click(self.pressed_at)),
            Gesture::Menu => Some(Action::Menu(self.at)),
            Gesture::Drag => Some(Action::Release),
            Gesture::Pan => None,
        }
    }

    pub fn cancel(&mut self) {
        self.gesture = None;
    }
}
