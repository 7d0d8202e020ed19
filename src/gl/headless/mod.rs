//! A context without a window on screen.

#[cfg(windows)]
mod hidden_window;
#[cfg(not(windows))]
mod surfaceless;

#[cfg(windows)]
pub use hidden_window::Headless;
#[cfg(not(windows))]
pub use surfaceless::Headless;
