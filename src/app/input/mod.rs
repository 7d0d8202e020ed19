//! From keys and the pointer to actions.

use std::path::PathBuf;
use std::time::Instant;

use nalgebra_glm::Vec2;
use winit::event::MouseButton;
use winit::keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey};

use crate::app::session::{Action, FilePurpose, Tab};
use crate::assets::{FileKind, file_kind};

const ALPHA_A_SECOND: f32 = 0.5;
/// What a press adds at once, so that the shortest tap counts.
const ALPHA_A_TAP: f32 = 0.01;

#[derive(Default)]
pub struct Input {
    pub modifiers: ModifiersState,
    pub pointer: Vec2,
    gesture: Option<Gesture>,
    held: Option<HeldArrow>,
    /// The files of one drop, which arrive one by one.
    pub dropped: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq)]
enum Gesture {
    Drag,
    Pan,
    Menu,
}

struct HeldArrow {
    direction: f32,
    counted_until: Instant,
}

impl Input {
    pub fn is_holding(&self) -> bool {
        self.held.is_some()
    }

    pub fn is_dragging(&self) -> bool {
        self.gesture == Some(Gesture::Drag)
    }

    /// Ends every gesture, since a window without the focus hears of no release.
    pub fn cancel_gestures(&mut self) {
        (self.gesture, self.held) = (None, None);
    }

    pub fn press(&mut self, button: MouseButton) -> Option<Action> {
        self.gesture = match button {
            MouseButton::Left if !self.modifiers.shift_key() => Some(Gesture::Drag),
            MouseButton::Left | MouseButton::Middle => Some(Gesture::Pan),
            MouseButton::Right => Some(Gesture::Menu),
            _ => None,
        };
        self.is_dragging().then_some(Action::Grab(self.pointer))
    }

    pub fn release(&mut self) -> Option<Action> {
        (self.gesture.take()? == Gesture::Menu).then_some(Action::Menu(self.pointer))
    }

    pub fn move_to(&mut self, to: Vec2) -> Option<Action> {
        let from = std::mem::replace(&mut self.pointer, to);
        match self.gesture.filter(|_| from != to)? {
            Gesture::Drag => Some(Action::Drag { from, to }),
            Gesture::Pan => Some(Action::Pan(to - from)),
            Gesture::Menu => None,
        }
    }

    pub fn key_down(&mut self, key: &Key, repeat: bool, now: Instant) -> Option<Action> {
        match key {
            Key::Named(NamedKey::ArrowLeft) => Some(Action::Step(-1)),
            Key::Named(NamedKey::ArrowRight) => Some(Action::Step(1)),
            _ if repeat => None,
            Key::Named(NamedKey::F1 | NamedKey::Tab) if !self.modifiers.alt_key() => Some(Action::SwitchDrag),
            Key::Named(NamedKey::Enter) => Some(Action::ResetCamera),
            Key::Named(NamedKey::Space) => Some(Action::Pause),
            Key::Named(NamedKey::Escape) => Some(Action::Escape),
            Key::Named(NamedKey::F11) => Some(Action::FullScreen),
            Key::Named(NamedKey::F12) => Some(Action::Screenshot),
            Key::Character(letter) => self.letter(&letter.to_lowercase()),
            _ => {
                let direction = arrow_direction(key)?;
                self.held = Some(HeldArrow { direction, counted_until: now });
                Some(Action::Alpha(direction * ALPHA_A_TAP))
            }
        }
    }

    /// While a menu or a text has the keyboard, only the way out still works.
    pub fn key_while_typing(&self, key: &Key) -> Option<Action> {
        self.letter(&key.to_text()?.to_lowercase()).filter(|action| *action == Action::Quit)
    }

    pub fn key_up(&mut self, key: &Key, now: Instant) -> Option<Action> {
        if arrow_direction(key)? != self.held.as_ref()?.direction {
            return None;
        }
        let rest = self.tick(now);
        self.held = None;
        rest
    }

    /// What a held arrow has done since it was last asked.
    pub fn tick(&mut self, now: Instant) -> Option<Action> {
        let held = self.held.as_mut()?;
        let seconds = (now - std::mem::replace(&mut held.counted_until, now)).as_secs_f32();
        Some(Action::Alpha(held.direction * ALPHA_A_SECOND * seconds))
    }

    /// Opens a drop. The files that come with a scene or a model are its parts, not a wish for a photo.
    pub fn take_drop(&mut self) -> Option<Action> {
        let rank = |file: &PathBuf| match file_kind(file) {
            FileKind::Scene => 0,
            FileKind::Model => 1,
            _ => 2,
        };
        self.dropped.drain(..).min_by_key(rank).map(|file| Action::File(FilePurpose::Open, file))
    }

    fn letter(&self, letter: &str) -> Option<Action> {
        let command = self.modifiers.control_key() || (cfg!(target_os = "macos") && self.modifiers.super_key());
        Some(match (command, letter) {
            (true, "o") => Action::Ask(FilePurpose::Open),
            (true, "s") if self.modifiers.shift_key() => Action::Ask(FilePurpose::SaveScene),
            (true, "s") => Action::Save,
            (true, "e") => Action::AskExport,
            (true, "z") => Action::Undo,
            (true, "q") => Action::Quit,
            (false, "h" | "?") => Action::Help,
            (false, "i") => Action::Panel(Tab::Steps),
            (false, "s") => Action::Panel(Tab::Settings),
            (false, "b") => Action::Brush,
            (false, "e") => Action::Erase,
            _ => return None,
        })
    }
}

/// The key as the shortcuts know it. A layout without Latin letters has them in their US places.
pub fn shortcut_key(key: &Key, place: PhysicalKey) -> Key {
    let latin = match (key, place) {
        (Key::Character(text), PhysicalKey::Code(code)) if !text.is_ascii() => match code {
            KeyCode::KeyB => "b",
            KeyCode::KeyE => "e",
            KeyCode::KeyH => "h",
            KeyCode::KeyI => "i",
            KeyCode::KeyO => "o",
            KeyCode::KeyQ => "q",
            KeyCode::KeyS => "s",
            KeyCode::KeyZ => "z",
            _ => text,
        },
        _ => return key.clone(),
    };
    Key::Character(latin.into())
}

fn arrow_direction(key: &Key) -> Option<f32> {
    match key {
        Key::Named(NamedKey::ArrowUp) => Some(1.0),
        Key::Named(NamedKey::ArrowDown) => Some(-1.0),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_held_arrow_works_at_one_rate_whatever_the_frame_rate() {
        for frames in [0, 3, 60] {
            let (mut input, start, down) = (Input::default(), Instant::now(), Key::Named(NamedKey::ArrowDown));
            let mut actions = vec![input.key_down(&down, false, start)];
            for frame in 0..frames {
                let now = start + Duration::from_secs(1) * frame / frames;
                actions.extend([input.key_down(&down, true, now), input.tick(now)]);
            }
            actions.push(input.key_up(&down, start + Duration::from_secs(1)));
            let change = |action| if let Some(Action::Alpha(change)) = action { change } else { 0.0 };
            assert!((actions.into_iter().map(change).sum::<f32>() + 0.51).abs() < 1e-4);
            assert_eq!(input.tick(start + Duration::from_secs(2)), None);
        }
    }

    #[test]
    fn the_button_and_shift_choose_between_drag_pan_and_menu() {
        let (mut input, to) = (Input::default(), Vec2::new(3.0, 4.0));
        input.press(MouseButton::Left);
        assert_eq!(input.move_to(to), Some(Action::Drag { from: Vec2::zeros(), to }));
        assert_eq!((input.release(), input.move_to(Vec2::zeros())), (None, None));
        input.modifiers = ModifiersState::SHIFT;
        input.press(MouseButton::Left);
        assert_eq!(input.move_to(to), Some(Action::Pan(to)));
        input.press(MouseButton::Right);
        assert_eq!(input.release(), Some(Action::Menu(to)));
    }

    #[test]
    fn a_shortcut_works_with_caps_lock_and_in_any_layout() {
        let mut input = Input { modifiers: ModifiersState::CONTROL, ..Input::default() };
        for (letter, place) in [("S", KeyCode::KeyS), ("ы", KeyCode::KeyS), ("s", KeyCode::Semicolon)] {
            let key = shortcut_key(&Key::Character(letter.into()), place.into());
            assert_eq!(input.key_down(&key, false, Instant::now()), Some(Action::Save));
        }
    }

    #[test]
    fn a_model_dropped_with_its_materials_opens_as_the_model() {
        let dropped = ["skin.jpg", "spider.mtl", "spider.OBJ", "leg.png"].map(PathBuf::from).into();
        let mut input = Input { dropped, ..Input::default() };
        assert_eq!(input.take_drop(), Some(Action::File(FilePurpose::Open, "spider.OBJ".into())));
        assert_eq!(input.take_drop(), None);
    }
}
