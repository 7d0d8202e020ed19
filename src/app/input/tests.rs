//! Made-up events, as winit gives them on each system.

use std::time::Duration;

use nalgebra_glm::vec2;
use winit::event::{DeviceId, Touch, TouchPhase};
use winit::keyboard::{Key, KeyCode, NamedKey};

use super::*;

/// An input on a window with a panel to the right of column 500.
struct Desktop {
    input: Input,
    scale: f32,
    is_typing: bool,
    now: Instant,
}

impl Desktop {
    fn new() -> Self {
        Self { input: Input::default(), scale: 1.0, is_typing: false, now: Instant::now() }
    }

    fn around(&self) -> Surroundings<'static> {
        Surroundings { is_on_picture: &|at| at.x < 500.0, is_typing: self.is_typing, scale: self.scale, now: self.now }
    }

    fn send(&mut self, event: WindowEvent) -> Vec<Action> {
        self.input.actions_for(&event, &self.around())
    }

    fn hold(&mut self, modifiers: ModifiersState) {
        self.send(WindowEvent::ModifiersChanged(modifiers.into()));
    }

    fn point(&mut self, x: f64, y: f64) -> Vec<Action> {
        self.send(WindowEvent::CursorMoved { device_id: DeviceId::dummy(), position: (x, y).into() })
    }

    fn button(&mut self, button: MouseButton, is_down: bool) -> Vec<Action> {
        let state = if is_down { ElementState::Pressed } else { ElementState::Released };
        self.send(WindowEvent::MouseInput { device_id: DeviceId::dummy(), state, button })
    }

    fn touch(&mut self, id: u64, phase: TouchPhase, x: f64, y: f64) -> Vec<Action> {
        self.send(WindowEvent::Touch(Touch {
            device_id: DeviceId::dummy(),
            phase,
            location: (x, y).into(),
            force: None,
            id,
        }))
    }

    fn letter(&mut self, text: &str, place: KeyCode) -> Option<Action> {
        self.input.key_down(&shortcut_key(&Key::Character(text.into()), place.into()), false, &self.around())
    }
}

#[test]
fn a_held_arrow_works_at_one_rate_whatever_the_frame_rate() {
    for frames in [0, 3, 60] {
        let (mut keys, start, down) = (Keys::default(), Instant::now(), Key::Named(NamedKey::ArrowDown));
        let press =
            |keys: &mut Keys, is_repeat, now| keys.press(&down, Default::default(), is_repeat, Vec2::zeros(), now);
        let mut actions = vec![press(&mut keys, false, start)];
        for frame in 0..frames {
            let now = start + Duration::from_secs(1) * frame / frames;
            actions.extend([press(&mut keys, true, now), keys.tick(now)]);
        }
        actions.push(keys.release(&down, start + Duration::from_secs(1)));
        let change = |action| if let Some(Action::Alpha(change)) = action { change } else { 0.0 };
        assert!((actions.into_iter().map(change).sum::<f32>() + 0.51).abs() < 1e-4);
        assert_eq!(keys.tick(start + Duration::from_secs(2)), None);
    }
}

#[test]
fn the_button_and_shift_choose_between_click_drag_pan_and_menu() {
    let (mut desktop, to) = (Desktop::new(), vec2(3.0, 4.0));
    assert_eq!(desktop.button(MouseButton::Left, true), [Action::Grab(Vec2::zeros())]);
    assert_eq!(desktop.point(1.0, 1.0), []);
    assert_eq!(desktop.point(3.0, 4.0), [Action::Drag { from: Vec2::zeros(), to }]);
    assert_eq!(desktop.button(MouseButton::Left, false), [Action::Release]);
    assert_eq!(desktop.point(0.0, 0.0), []);

    desktop.button(MouseButton::Left, true);
    desktop.point(1.0, 0.0);
    assert_eq!(desktop.button(MouseButton::Left, false), [Action::Click(Vec2::zeros())]);

    desktop.hold(ModifiersState::SHIFT);
    desktop.button(MouseButton::Left, true);
    assert_eq!(desktop.point(3.0, 4.0), [Action::Pan(vec2(2.0, 4.0))]);
    desktop.button(MouseButton::Right, true);
    assert_eq!(desktop.button(MouseButton::Right, false), [Action::Menu(to)]);
}

#[test]
fn on_macos_ctrl_click_opens_the_menu_and_cmd_q_goes_the_usual_way_out() {
    for (is_mac, click) in [(true, Action::Menu(Vec2::zeros())), (false, Action::Click(Vec2::zeros()))] {
        let mut desktop = Desktop::new();
        desktop.input.is_mac = is_mac;
        desktop.hold(ModifiersState::CONTROL);
        desktop.button(MouseButton::Left, true);
        assert_eq!(desktop.button(MouseButton::Left, false), [click]);
        desktop.hold(ModifiersState::SUPER);
        for is_typing in [false, true] {
            desktop.is_typing = is_typing;
            assert_eq!(desktop.letter("q", KeyCode::KeyQ), is_mac.then_some(Action::Quit));
        }
    }
    assert_eq!(Desktop::new().letter("m", KeyCode::KeyM), Some(Action::Menu(Vec2::zeros())));
}

#[test]
fn a_finger_or_a_pen_drags_taps_and_holds_but_not_through_a_panel() {
    let (mut desktop, from, to) = (Desktop::new(), vec2(10.0, 20.0), vec2(60.0, 20.0));
    assert_eq!(desktop.touch(7, TouchPhase::Started, 10.0, 20.0), [Action::Grab(from)]);
    assert_eq!(desktop.touch(7, TouchPhase::Moved, 60.0, 20.0), [Action::Drag { from, to }]);
    desktop.now += Duration::from_secs(1);
    assert_eq!(desktop.touch(7, TouchPhase::Ended, 60.0, 20.0), [Action::Release]);
    for (milliseconds, action) in [(100, Action::Click(from)), (700, Action::Menu(from))] {
        desktop.touch(8, TouchPhase::Started, 10.0, 20.0);
        assert_eq!(desktop.touch(8, TouchPhase::Moved, 15.0, 20.0), []);
        desktop.now += Duration::from_millis(milliseconds);
        assert_eq!(desktop.touch(8, TouchPhase::Ended, 10.0, 20.0), [action]);
    }
    for (phase, x) in [(TouchPhase::Started, 600.0), (TouchPhase::Moved, 100.0), (TouchPhase::Ended, 100.0)] {
        assert_eq!(desktop.touch(9, phase, x, 20.0), []);
    }
}

#[test]
fn two_fingers_zoom_by_their_distance_and_neither_then_clicks() {
    let mut desktop = Desktop::new();
    desktop.touch(1, TouchPhase::Started, 100.0, 50.0);
    assert_eq!(desktop.touch(2, TouchPhase::Started, 190.0, 50.0), []);
    let [Action::Pinch { notches, pan }] = desktop.touch(2, TouchPhase::Moved, 200.0, 50.0)[..] else { panic!() };
    assert!((notches - 1.0).abs() < 1e-4 && pan == vec2(5.0, 0.0));
    for (id, phase) in [(2, TouchPhase::Ended), (1, TouchPhase::Moved), (1, TouchPhase::Ended)] {
        assert_eq!(desktop.touch(id, phase, 300.0, 50.0), []);
    }
}

#[test]
fn a_touchpad_zooms_alike_on_any_screen_and_not_through_a_panel() {
    let (mut desktop, device_id, phase) = (Desktop::new(), DeviceId::dummy(), TouchPhase::Moved);
    for scale in [1.0, 2.0] {
        desktop.scale = scale;
        let delta = MouseScrollDelta::PixelDelta((0.0, 100.0 * f64::from(scale)).into());
        assert_eq!(desktop.send(WindowEvent::MouseWheel { device_id, delta, phase }), [Action::Zoom(2.0)]);
    }
    for (x, wanted) in [(100.0, vec![Action::magnify(5.0)]), (600.0, vec![])] {
        desktop.point(x, 0.0);
        assert_eq!(desktop.send(WindowEvent::PinchGesture { device_id, delta: 0.5, phase }), wanted);
    }
}

#[test]
fn a_shortcut_works_with_caps_lock_and_in_any_layout() {
    let mut desktop = Desktop::new();
    // AltGr types these.
    assert_eq!(["€", "ę"].map(|typed| desktop.letter(typed, KeyCode::KeyE)), [None, None]);
    desktop.hold(ModifiersState::CONTROL);
    for (letter, place) in [("S", KeyCode::KeyS), ("ы", KeyCode::KeyS), ("s", KeyCode::Semicolon)] {
        assert_eq!(desktop.letter(letter, place), Some(Action::Save));
    }
    // Greek, Hebrew and Russian; then French and Dvorak, which have their Q elsewhere.
    let quits = [";", "/", "й", "a", "'"].map(|typed| desktop.letter(typed, KeyCode::KeyQ) == Some(Action::Quit));
    assert_eq!(quits, [true, true, true, false, false]);
}

#[test]
fn a_model_dropped_with_its_materials_opens_as_the_model() {
    let mut desktop = Desktop::new();
    for name in ["skin.jpg", "spider.mtl", "spider.OBJ", "leg.png"] {
        desktop.send(WindowEvent::DroppedFile(name.into()));
    }
    assert_eq!(desktop.input.tick(desktop.now), [Action::File(FilePurpose::Open, "spider.OBJ".into())]);
    assert_eq!(desktop.input.tick(desktop.now), []);
}
