//! The window. Input becomes an action, an action edits the session, and a frame shows the session.
//!
//! `events` runs the loop and `window` makes a frame: `picture` draws the scene and `ui` the rest.
//! `input`, `session` (with `pointing` and `filing`) and all that they use to edit the scene know no GL.

mod action;
mod brush;
mod camera;
mod canvas;
mod compare;
mod dialog;
mod events;
mod exports;
mod filing;
mod governor;
mod handles;
mod input;
mod inspector;
mod load;
mod notices;
mod pace;
mod picture;
mod pointing;
mod probe;
mod session;
mod signals;
mod stage;
mod tables;
#[cfg(test)]
mod tests;
mod ui;
mod watch;
mod window;

use std::path::PathBuf;

use winit::event_loop::EventLoop;

use crate::error::{Error, Result};
use crate::scene::Settings;

/// The command line's changes to a scene.
pub type Edits = Box<dyn Fn(&mut Settings) -> Result<()>>;

/// What the window opens with.
pub struct Launch {
    pub scene: Settings,
    pub name: String,
    /// The scene file that `scene` came from.
    pub file: Option<PathBuf>,
    /// Already applied to `scene`, and applied again when `file` reloads.
    pub edits: Edits,
    pub size: Option<[u32; 2]>,
    pub shaders: Option<PathBuf>,
}

/// Opens the window, and returns once it is closed.
pub fn run(launch: Launch) -> Result<()> {
    let size = launch.size;
    let session = session::Session::start(launch)?;
    let event_loop = EventLoop::with_user_event().build().map_err(|_| {
        Error::new(
            "cannot open a window: no display answers (see DISPLAY or WAYLAND_DISPLAY). \
             `mirrorpool render -o picture.png` needs none",
        )
    })?;
    events::run(event_loop, session, size)
}
