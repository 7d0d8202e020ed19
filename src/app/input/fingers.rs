//! Touches. A pen or one finger is the left button, and held still the right one. Two fingers zoom and pan.

use std::time::{Duration, Instant};

use nalgebra_glm::Vec2;
use winit::event::{Touch, TouchPhase};

use super::pointer::{Gesture, Pointer};
use super::{Surroundings, pixel};
use crate::app::session::{Action, ZOOM_PER_NOTCH};

const LONG_PRESS: Duration = Duration::from_millis(500);
/// A finger shakes this many times as much as a mouse.
const SHAKE: f32 = 3.0;

struct Finger {
    id: u64,
    at: Vec2,
    since: Instant,
}

/// Those that came down on the picture, oldest first.
#[derive(Default)]
pub struct Fingers(Vec<Finger>);

impl Fingers {
    pub fn touch(&mut self, touch: &Touch, pointer: &mut Pointer, around: &Surroundings) -> Vec<Action> {
        let at: Vec2 = pixel(touch.location);
        let known: Option<usize> = self.0.iter().position(|finger| finger.id == touch.id);
        let action: Option<Action> = match (touch.phase, known) {
            (TouchPhase::Started, None) if (around.is_on_picture)(at) => {
                self.0.push(Finger { id: touch.id, at, since: around.now });
                pointer.cancel();
                pointer.at = at;
                (self.0.len() == 1).then(|| pointer.press(Gesture::Click)).flatten()
            }
            (TouchPhase::Moved, Some(index)) => {
                let from: Vec2 = std::mem::replace(&mut self.0[index].at, at);
                match (self.0.len(), index) {
                    (1, _) => pointer.move_to(at, SHAKE * around.scale),
                    (_, 0 | 1) => return pinch(self.0[1 - index].at, from, at),
                    _ => None,
                }
            }
            (TouchPhase::Ended, Some(index)) => {
                let is_long: bool = around.now - self.0.remove(index).since >= LONG_PRESS;
                pointer
                    .release()
                    .map(|click| if is_long && click != Action::Release { Action::Menu(at) } else { click })
            }
            (TouchPhase::Cancelled, Some(index)) => {
                self.0.remove(index);
                pointer.cancel();
                None
            }
            _ => None,
        };
        action.into_iter().collect()
    }
}

/// One finger has moved while the other stayed at `still`. The picture follows their middle and their distance.
fn pinch(still: Vec2, from: Vec2, to: Vec2) -> Vec<Action> {
    let growth: f32 = (to - still).norm().max(1.0) / (from - still).norm().max(1.0);
    vec![Action::Pinch { notches: -growth.log(ZOOM_PER_NOTCH), pan: (to - from) / 2.0 }]
}
