//! The open window: who gets each event, and what makes a frame.

use std::time::{Duration, Instant};

use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::{ElementState, Touch, TouchPhase, WindowEvent};
use winit::event_loop::ActiveEventLoop;
use winit::window::Fullscreen;

use super::frame_pacer::FramePacer;
use super::full_screen::FullScreen;
use crate::app::input::{Input, Surroundings};
use crate::app::session::{Action, Dialog, Session};
use crate::app::ui::Interface;
use crate::app::viewport::Viewport;
use crate::error::Result;
use crate::gl::{WindowSurface, open_window};

const USUAL_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);
/// How often a still picture looks in on work in other threads.
const POLL: Duration = Duration::from_millis(50);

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
    full_screen: FullScreen,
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
            input: Input::new(),
            pacer: FramePacer::new(Instant::now()),
            is_stale: true,
            is_covered: false,
            is_hidden: false,
            began: Instant::now(),
            size: [0; 2],
            title,
            full_screen: FullScreen::default(),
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
        if let WindowEvent::Occluded(is_covered) = event {
            self.is_covered = *is_covered;
        }
        // A number that is being typed is one edit.
        if begins_gesture(event) && !(is_key && is_typing) {
            session.history.end_gesture();
        }
        let around: Surroundings = Surroundings {
            is_on_picture: &|pixel| self.interface.is_on_picture(pixel, session),
            is_typing,
            scale: self.frame.scale_factor() as f32,
            now: Instant::now(),
        };
        let actions: Vec<Action> = self.input.actions_for(event, &around);
        session.pointer = self.input.pointer();
        self.is_stale |= !actions.is_empty();
        actions.into_iter().for_each(|action| session.apply(action));
        // A menu or dialog is then ready for the next click or key, however long a frame takes.
        // It needs two passes to appear, since the first only measures it.
        let is_touch = matches!(event, WindowEvent::Touch(touch) if touch.phase != TouchPhase::Moved);
        if is_key || is_touch || matches!(event, WindowEvent::MouseInput { .. }) {
            for _ in 0..2 {
                self.interface.lay_out(&self.frame, session, &self.viewport, &self.input);
            }
        }
        Ok(())
    }

    fn draw(&mut self, session: &mut Session) -> Result<()> {
        let size: [u32; 2] = self.frame.inner_size().into();
        (self.began, self.is_stale) = (Instant::now(), false);
        self.is_hidden = self.is_covered || size.contains(&0) || self.frame.is_minimized() == Some(true);
        session.time += self.pacer.begin(self.began, session.is_moving() && !self.is_hidden);
        self.input.tick(self.began).into_iter().for_each(|action| session.apply(action));
        session.poll()?;
        if self.is_hidden {
            return Ok(());
        }
        if std::mem::replace(&mut self.size, size) != size {
            self.surface.resize(size);
        }
        session.window_size = size;
        (session.corner, session.size) = self.interface.room_for_picture(session);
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
        // A caption or a panel may have come or gone during this frame.
        self.is_stale |= self.interface.room_for_picture(session) != (session.corner, session.size);
        self.follow(session);
        Ok(())
    }

    /// Does what the session asks of the system: the title, full screen, and the file dialog.
    fn follow(&mut self, session: &mut Session) {
        let title = session.title();
        if title != self.title {
            self.frame.set_title(&title);
            self.title = title;
        }
        if let Some(is_full) = self.full_screen.agree(&mut session.full_screen, self.frame.fullscreen().is_some()) {
            self.frame.set_fullscreen(is_full.then_some(Fullscreen::Borderless(None)));
        }
        if let Some(prompt) = session.dialog.as_mut().and_then(Dialog::prompt).filter(|prompt| prompt.wants_browser) {
            prompt.browse(&self.frame);
        }
    }
}

fn begins_gesture(event: &WindowEvent) -> bool {
    match event {
        WindowEvent::KeyboardInput { event, .. } => event.state.is_pressed() && !event.repeat,
        WindowEvent::MouseInput { state, .. } => *state == ElementState::Pressed,
        WindowEvent::Touch(Touch { phase, .. }) => *phase == TouchPhase::Started,
        _ => false,
    }
}
