//! Shortcuts, and arrows that are held.

use std::time::Instant;

use nalgebra_glm::Vec2;
use winit::keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey};

use crate::app::session::{Action, FilePurpose, Tab};
use crate::render::Buffer;

const ALPHA_A_SECOND: f32 = 0.5;
/// What a press adds at once, so that the shortest tap counts.
const ALPHA_A_TAP: f32 = 0.01;
const NOTCHES_A_KEY: f32 = 3.0;

#[derive(Default)]
pub struct Keys {
    held: Option<HeldArrow>,
}

struct HeldArrow {
    direction: f32,
    counted_until: Instant,
}

impl Keys {
    pub fn is_holding(&self) -> bool {
        self.held.is_some()
    }

    pub fn press(
        &mut self,
        key: &Key,
        modifiers: ModifiersState,
        is_repeat: bool,
        pointer: Vec2,
        now: Instant,
    ) -> Option<Action> {
        if let Some(direction) = arrow_direction(key).filter(|_| !is_repeat) {
            self.held = Some(HeldArrow { direction, counted_until: now });
            return Some(Action::Alpha(direction * ALPHA_A_TAP));
        }
        let repeats = |action: &Action| matches!(action, Action::Step(_) | Action::Undo | Action::Redo);
        shortcut(key, modifiers, pointer).filter(|action| !is_repeat || repeats(action))
    }

    pub fn release(&mut self, key: &Key, now: Instant) -> Option<Action> {
        if arrow_direction(key)? != self.held.as_ref()?.direction {
            return None;
        }
        let rest: Option<Action> = self.tick(now);
        self.held = None;
        rest
    }

    /// What a held arrow has done since it was last asked.
    pub fn tick(&mut self, now: Instant) -> Option<Action> {
        let held: &mut HeldArrow = self.held.as_mut()?;
        let seconds: f32 = (now - std::mem::replace(&mut held.counted_until, now)).as_secs_f32();
        Some(Action::Alpha(held.direction * ALPHA_A_SECOND * seconds))
    }
}

pub fn shortcut(key: &Key, modifiers: ModifiersState, pointer: Vec2) -> Option<Action> {
    Some(match key {
        Key::Named(NamedKey::ArrowLeft) => Action::Step(-1),
        Key::Named(NamedKey::ArrowRight) => Action::Step(1),
        Key::Named(NamedKey::F1 | NamedKey::Tab) if !modifiers.alt_key() => Action::SwitchDrag,
        Key::Named(NamedKey::Enter) => Action::ResetCamera,
        Key::Named(NamedKey::Space) => Action::Pause,
        Key::Named(NamedKey::Escape) => Action::Escape,
        Key::Named(NamedKey::Delete | NamedKey::Backspace) => Action::Remove,
        Key::Named(NamedKey::ContextMenu) => Action::Menu(pointer),
        Key::Named(NamedKey::F10) if modifiers.shift_key() => Action::Menu(pointer),
        Key::Named(NamedKey::F11) => Action::FullScreen,
        Key::Named(NamedKey::F12) => Action::Screenshot,
        Key::Character(letter) => match (modifiers.control_key(), letter.to_lowercase().as_str()) {
            (true, "o") => Action::Ask(FilePurpose::Open),
            (true, "s") if modifiers.shift_key() => Action::Ask(FilePurpose::SaveScene),
            (true, "s") => Action::Save,
            (true, "e") => Action::AskExport,
            (true, "z") if modifiers.shift_key() => Action::Redo,
            (true, "z") => Action::Undo,
            (true, "y") => Action::Redo,
            (true, "q") => Action::Quit,
            (false, "h" | "?") => Action::Help,
            (false, "i") => Action::Panel(Tab::Steps),
            (false, "s") => Action::Panel(Tab::Settings),
            (false, "c") => Action::Captions,
            (false, "w") => Action::Show(Buffer::Outside),
            (false, "p") => Action::Show(Buffer::Pixel),
            (false, "t") => Action::TextSize,
            (false, "l") => Action::Lift,
            (false, "m") => Action::Menu(pointer),
            (false, "b") => Action::Brush,
            (false, "e") => Action::Erase,
            (false, "g") => Action::SwitchTool,
            (false, "o") => Action::Overlay,
            (false, "v") => Action::AddCameraKey,
            (false, "k") => Action::Crop(None),
            (_, "+" | "=") => Action::magnify(NOTCHES_A_KEY),
            (_, "-") => Action::magnify(-NOTCHES_A_KEY),
            _ => return None,
        },
        _ => return None,
    })
}

/// The key as the shortcuts know it. A layout without Latin letters has them in their US places.
pub fn shortcut_key(key: &Key, place: PhysicalKey) -> Key {
    let (Key::Character(text), PhysicalKey::Code(code)) = (key, place) else { return key.clone() };
    // Greek is the first script after Latin. A sign or an accented letter, as AltGr types them, is no shortcut.
    let is_other_script: bool = text.chars().all(|letter| letter >= 'Ͱ' && letter.is_alphabetic());
    let latin: &str = match code {
        // Greek and Hebrew have no letter here.
        KeyCode::KeyQ if is_other_script || matches!(text.as_str(), ";" | "/") => "q",
        _ if !is_other_script => text,
        KeyCode::KeyB => "b",
        KeyCode::KeyC => "c",
        KeyCode::KeyE => "e",
        KeyCode::KeyG => "g",
        KeyCode::KeyH => "h",
        KeyCode::KeyI => "i",
        KeyCode::KeyK => "k",
        KeyCode::KeyL => "l",
        KeyCode::KeyM => "m",
        KeyCode::KeyO => "o",
        KeyCode::KeyP => "p",
        KeyCode::KeyS => "s",
        KeyCode::KeyT => "t",
        KeyCode::KeyV => "v",
        KeyCode::KeyW => "w",
        KeyCode::KeyY => "y",
        KeyCode::KeyZ => "z",
        _ => text,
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
