//! The system's side of the window: its events, its frames, and files that change on disk.

mod event_loop;
mod frame_pacer;
mod full_screen;
mod main_window;
mod watcher;

pub use event_loop::run;
