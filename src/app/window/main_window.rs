//! The open window: who gets each event, and what makes a frame.

use std::time::{Duration, Instant};

use nalgebra_glm::Vec2;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::{ElementState, MouseScrollDelta, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::window::Fullscreen;

use super::frame_pacer::FramePacer;
use crate::app::input::{Input, shortcut_key};
use crate::app::session::{Action, Session};
use crate::app::ui::Interface;
use crate::app::viewport::Viewport;
use crate::error::Result;
use crate::gl::{WindowSurface, open_window};

const USUAL_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);
/// How often a still picture looks in on work in other threads.
const POLL: Duration = Duration::from_millis(50);
/// A touchpad's scroll, in pixels, that counts as a notch of the wheel.
const PIXELS_A_NOTCH: f32 = 50.0;

/// Fields drop in this order: all that holds GL objects, then the context, then the window.
pub struct Window {
    pub viewport: Viewport,
    interface: Interface,
    surface: WindowSurface,
    frame: winit::window::Window,
    input: Input,
    pacer: FramePacer,
    /// Whether something has happened since the last frame.
    pub is_stale: bool,
    is_covered: bool,
    is_hidden: bool,
    began: Instant,
    size: [u32; 2],
    title: String,
    is_full_screen: bool,
}

impl Window {
    pub fn open(event_loop: &ActiveEventLoop, session: &mut Session, size: Option<[u32; 2]>) -> Result<Self> {
        let title = session.title();
        let size = size.map_or(Size::from(USUAL_SIZE), |size| PhysicalSize::<u32>::from(size).into());
        let attributes = winit::window::Window::default_attributes().with_title(&title).with_inner_size(size);
        let (frame, surface) = open_window(event_loop, attributes)?;
        session.document.limit_pictures(surface.gl().driver().max_texture_size);
        let interface = Interface::new(event_loop, &frame, surface.gl());
        Ok(Self {
            viewport: Viewport::new(surface.gl(), interface.context(), session)?,
            interface,
            surface,
            frame,
            input: Input::default(),
            pacer: FramePacer::new(Instant::now()),
            is_stale: true,
            is_covered: false,
            is_hidden: false,
            began: Instant::now(),
            size: [0; 2],
            title,
            is_full_screen: false,
        })
    }

    /// Asks for a frame if one is due, or else tells when one will be.
    pub fn ask_for_frame(&mut self, session: &Session) -> Option<Instant> {
        let is_moving = session.is_moving() || self.input.is_holding();
        let wishes = [
            (self.is_stale || is_moving).then_some(self.began),
            session.is_waiting().then_some(self.began + POLL),
            session.notices.0.iter().filter_map(|notice| notice.expires).min(),
            self.viewport.due(),
            self.interface.due(),
        ];
        let wish = wishes.into_iter().flatten().min().filter(|_| self.is_stale || !self.is_hidden)?;
        let due = wish.max(self.pacer.earliest);
        if due > Instant::now() {
            return Some(due);
        }
        self.frame.request_redraw();
        None
    }

    pub fn handle(&mut self, event: &WindowEvent, session: &mut Session) -> Result<()> {
        if *event == WindowEvent::RedrawRequested {
            return self.draw(session);
        }
        // Typing goes to one side only: Tab and the arrows mean something to both.
        let is_key = matches!(event, WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed());
        let is_typing = self.interface.takes_keys(session);
        if !is_key || is_typing {
            self.is_stale |= self.interface.on_event(&self.frame, event);
        }
        if let Some(action) = self.action_for(event, session, is_typing) {
            session.apply(action);
            self.is_stale = true;
        }
        // A menu or dialog is then ready for the next click or key, however long a frame takes.
        // It needs two passes to appear, since the first only measures it.
        if is_key || matches!(event, WindowEvent::MouseInput { .. }) {
            for _ in 0..2 {
                self.interface.lay_out(&self.frame, session, &self.viewport, &self.input);
            }
        }
        Ok(())
    }

    fn action_for(&mut self, event: &WindowEvent, session: &Session, is_typing: bool) -> Option<Action> {
        let (input, now) = (&mut self.input, Instant::now());
        let is_on_picture = || self.interface.is_on_picture(input.pointer, session);
        match event {
            WindowEvent::CloseRequested => Some(Action::Quit),
            WindowEvent::DroppedFile(file) => {
                input.dropped.push(file.clone());
                None
            }
            WindowEvent::CursorMoved { position, .. } => input.move_to(Vec2::new(position.x as f32, position.y as f32)),
            WindowEvent::MouseInput { state: ElementState::Released, .. } => input.release(),
            WindowEvent::MouseInput { button, .. } if is_on_picture() => input.press(*button),
            WindowEvent::MouseWheel { delta, .. } if is_on_picture() => Some(Action::Zoom(match delta {
                MouseScrollDelta::LineDelta(_, notches) => *notches,
                MouseScrollDelta::PixelDelta(by) => by.y as f32 / PIXELS_A_NOTCH,
            })),
            WindowEvent::PinchGesture { delta, .. } if delta.is_finite() => Some(Action::Zoom(10.0 * *delta as f32)),
            WindowEvent::KeyboardInput { event, .. } if !event.state.is_pressed() => {
                input.key_up(&event.logical_key, now)
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if is_typing => {
                input.key_while_typing(&shortcut_key(&event.logical_key, event.physical_key))
            }
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                input.key_down(&shortcut_key(&event.logical_key, event.physical_key), event.repeat, now)
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                input.modifiers = modifiers.state();
                None
            }
            WindowEvent::Focused(false) => {
                input.cancel_gestures();
                None
            }
            WindowEvent::Occluded(is_covered) => {
                self.is_covered = *is_covered;
                None
            }
            _ => None,
        }
    }

    fn draw(&mut self, session: &mut Session) -> Result<()> {
        let size: [u32; 2] = self.frame.inner_size().into();
        (self.began, self.is_stale) = (Instant::now(), false);
        self.is_hidden = self.is_covered || size.contains(&0) || self.frame.is_minimized() == Some(true);
        session.time += self.pacer.begin(self.began, session.is_moving() && !self.is_hidden);
        self.input.tick(self.began).into_iter().chain(self.input.take_drop()).for_each(|action| session.apply(action));
        session.poll()?;
        if self.is_hidden {
            return Ok(());
        }
        if std::mem::replace(&mut self.size, size) != size {
            self.surface.resize(size);
        }
        session.size = self.interface.room_for_picture(size, session);
        if session.document.is_loaded {
            self.viewport.update(session);
        }
        self.interface.lay_out(&self.frame, session, &self.viewport, &self.input);
        if self.viewport.is_drawn() {
            self.viewport.present(session);
        }
        self.surface.bind();
        self.interface.paint(&self.frame);
        self.frame.pre_present_notify();
        self.surface.swap()?;
        self.follow(session);
        Ok(())
    }

    /// Makes the title and the mode what the session says.
    fn follow(&mut self, session: &Session) {
        let title = session.title();
        if title != self.title {
            self.frame.set_title(&title);
            self.title = title;
        }
        if std::mem::replace(&mut self.is_full_screen, session.full_screen) != session.full_screen {
            self.frame.set_fullscreen(session.full_screen.then_some(Fullscreen::Borderless(None)));
        }
    }
}
