//! From keys, the pointer and fingers to actions.

mod fingers;
mod keys;
mod pointer;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::time::Instant;

use nalgebra_glm::Vec2;
use winit::dpi::PhysicalPosition;
use winit::event::{ElementState, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::ModifiersState;

use self::fingers::Fingers;
use self::keys::{Keys, shortcut_key};
use self::pointer::{Gesture, Pointer};
use crate::app::session::{Action, FilePurpose};
use crate::assets::{FileKind, file_kind};

/// A touchpad's scroll, in points, that counts as a notch of the wheel.
const POINTS_A_NOTCH: f32 = 50.0;
/// Notches for a pinch on a touchpad that doubles the size.
const NOTCHES_A_PINCH: f32 = 10.0;

/// What an event's meaning depends on, outside the input itself.
pub struct Surroundings<'a> {
    /// Whether a press at this pixel is meant for the scene, and not for a panel.
    pub is_on_picture: &'a dyn Fn(Vec2) -> bool,
    /// Whether a menu or a text has the keyboard.
    pub is_typing: bool,
    /// Pixels a point.
    pub scale: f32,
    pub now: Instant,
}

#[derive(Default)]
pub struct Input {
    /// On macOS, Cmd makes shortcuts and Ctrl makes a click a right click.
    is_mac: bool,
    modifiers: ModifiersState,
    keys: Keys,
    pointer: Pointer,
    fingers: Fingers,
    /// The files of one drop, which arrive one by one.
    dropped: Vec<PathBuf>,
}

impl Input {
    pub fn new() -> Self {
        Self { is_mac: cfg!(target_os = "macos"), ..Self::default() }
    }

    pub fn is_holding(&self) -> bool {
        self.keys.is_holding()
    }

    pub fn pointer(&self) -> Vec2 {
        self.pointer.at
    }

    pub fn is_dragging(&self) -> bool {
        self.pointer.is_dragging()
    }

    pub fn actions_for(&mut self, event: &WindowEvent, around: &Surroundings) -> Vec<Action> {
        let is_on_picture = || (around.is_on_picture)(self.pointer.at);
        let action: Option<Action> = match event {
            WindowEvent::CloseRequested => Some(Action::Quit),
            WindowEvent::Touch(touch) => return self.fingers.touch(touch, &mut self.pointer, around),
            WindowEvent::CursorMoved { position, .. } => self.pointer.move_to(pixel(*position), around.scale),
            WindowEvent::MouseInput { state: ElementState::Released, .. } => self.pointer.release(),
            WindowEvent::MouseInput { button, .. } if is_on_picture() => {
                self.gesture_of(*button).and_then(|gesture| self.pointer.press(gesture))
            }
            WindowEvent::MouseWheel { delta, .. } if is_on_picture() => {
                let notches: f32 = match delta {
                    MouseScrollDelta::LineDelta(_, notches) => *notches,
                    MouseScrollDelta::PixelDelta(by) => by.y as f32 / around.scale / POINTS_A_NOTCH,
                };
                Some(if self.modifiers.control_key() { Action::magnify(notches) } else { Action::Zoom(notches) })
            }
            WindowEvent::PinchGesture { delta, .. } if delta.is_finite() && is_on_picture() => {
                Some(Action::magnify(NOTCHES_A_PINCH * *delta as f32))
            }
            WindowEvent::KeyboardInput { event, .. } if !event.state.is_pressed() => {
                self.keys.release(&event.logical_key, around.now)
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                self.key_down(&shortcut_key(&event.logical_key, event.physical_key), event.repeat, around)
            }
            other => {
                self.take_note(other);
                None
            }
        };
        action.into_iter().collect()
    }

    /// What a held arrow and a finished drop ask for at this frame.
    pub fn tick(&mut self, now: Instant) -> Vec<Action> {
        self.keys.tick(now).into_iter().chain(self.take_drop()).collect()
    }

    fn key_down(&mut self, key: &winit::keyboard::Key, is_repeat: bool, around: &Surroundings) -> Option<Action> {
        let mut modifiers: ModifiersState = self.modifiers;
        if self.is_mac && modifiers.super_key() {
            modifiers |= ModifiersState::CONTROL;
        }
        match around.is_typing {
            // While a menu or a text has the keyboard, only the way out still works.
            true => keys::shortcut(key, modifiers, self.pointer.at).filter(|action| *action == Action::Quit),
            false => self.keys.press(key, modifiers, is_repeat, self.pointer.at, around.now),
        }
    }

    fn take_note(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::DroppedFile(file) => self.dropped.push(file.clone()),
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            // A window without the focus hears of no release.
            WindowEvent::Focused(false) => {
                self.pointer.cancel();
                (self.keys, self.fingers) = Default::default();
            }
            _ => {}
        }
    }

    fn gesture_of(&self, button: MouseButton) -> Option<Gesture> {
        match button {
            MouseButton::Left if self.is_mac && self.modifiers.control_key() => Some(Gesture::Menu),
            MouseButton::Left if !self.modifiers.shift_key() => Some(Gesture::Click),
            MouseButton::Left | MouseButton::Middle => Some(Gesture::Pan),
            MouseButton::Right => Some(Gesture::Menu),
            _ => None,
        }
    }

    /// Opens a drop. The files that come with a scene or a model are its parts, not a wish for a photo.
    fn take_drop(&mut self) -> Option<Action> {
        let rank = |file: &PathBuf| match file_kind(file) {
            FileKind::Scene => 0,
            FileKind::Model => 1,
            _ => 2,
        };
        self.dropped.drain(..).min_by_key(rank).map(|file| Action::File(FilePurpose::Open, file))
    }
}

fn pixel(position: PhysicalPosition<f64>) -> Vec2 {
    Vec2::new(position.x as f32, position.y as f32)
}
