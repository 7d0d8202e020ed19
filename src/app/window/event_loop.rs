//! The event loop: it sleeps until there is input, a changed file or a frame to draw.

use std::time::Instant;

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopBuilder};
use winit::window::WindowId;

use super::main_window::Window;
use super::watcher::{Changed, FileWatcher};
use crate::app::session::{Launch, Session, Topic};
use crate::error::{Error, Result};

struct App {
    session: Session,
    size: Option<[u32; 2]>,
    window: Option<Window>,
    /// For the scene's files, and for the shaders.
    watches: Option<[FileWatcher; 2]>,
    outcome: Result<()>,
}

/// Opens the window, and returns once it is closed.
pub fn run(launch: Launch) -> Result<()> {
    let size: Option<[u32; 2]> = launch.size;
    let mut session: Session = Session::start(launch)?;
    let mut builder: EventLoopBuilder<Changed> = EventLoop::with_user_event();
    // The default menu takes Cmd+Q and exits at once, with no question about unsaved work.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    let event_loop: EventLoop<Changed> = builder.build().map_err(|_| {
        Error::new(
            "cannot open a window: no display answers (see DISPLAY or WAYLAND_DISPLAY). \
             `mirrorpool render -o picture.png` needs none",
        )
    })?;
    let watch = || {
        let proxy = event_loop.create_proxy();
        FileWatcher::new(move |changed| drop(proxy.send_event(changed)))
    };
    let watches = watch().and_then(|files| Ok([files, watch()?]));
    let watches = watches.map_err(|cause| session.notices.warn(format!("changed files will not reload: {cause}"))).ok();
    let mut app = App { session, size, window: None, watches, outcome: Ok(()) };
    event_loop.run_app(&mut app).map_err(|cause| Error::new(format!("the display was lost: {cause}")))?;
    app.outcome
}

impl App {
    fn end_on_error(&mut self, event_loop: &ActiveEventLoop, result: Result<()>) {
        if result.is_err() {
            self.outcome = result;
            event_loop.exit();
        }
    }

    /// Reloads what has changed on disk, and tells when to look again.
    fn follow_files(&mut self) -> Option<Instant> {
        let ([files, shaders], window, session) = (self.watches.as_mut()?, self.window.as_mut()?, &mut self.session);
        files.follow(session.document.files());
        shaders.follow(session.shaders.iter().cloned().collect());
        if files.has_settled() {
            session.document.reload().unwrap_or_else(|error| session.notices.error(Topic::Loading, error));
            window.is_stale = true;
        }
        if shaders.has_settled() {
            window.viewport.reload_shaders(session);
            window.is_stale = true;
        }
        for fault in [files.take_fault(), shaders.take_fault()].into_iter().flatten() {
            session.notices.warn(fault);
            window.is_stale = true;
        }
        files.due.into_iter().chain(shaders.due).min()
    }
}

impl ApplicationHandler<Changed> for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            let opened = Window::open(event_loop, &mut self.session, self.size).map(|it| self.window = Some(it));
            self.end_on_error(event_loop, opened);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = &mut self.window else { return };
        let handled = window.handle(&event, &mut self.session);
        self.end_on_error(event_loop, handled);
    }

    fn user_event(&mut self, _: &ActiveEventLoop, changed: Changed) {
        self.watches.iter_mut().flatten().for_each(|watch| watch.notice(&changed));
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.session.quits {
            return event_loop.exit();
        }
        let reload = self.follow_files();
        let frame = self.window.as_mut().and_then(|window| window.ask_for_frame(&self.session));
        let due = [reload, frame].into_iter().flatten().min();
        event_loop.set_control_flow(due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.session.trial = None;
        if let Some(export) = self.session.export.take() {
            export.cancel();
            export.finish(&mut self.session.notices);
        }
        // GL objects must go while the display is still there.
        self.window = None;
    }
}
