//! A context without a window on screen.

#[cfg_attr(windows, path = "hidden_window.rs")]
#[cfg_attr(target_os = "macos", path = "cgl.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "surfaceless.rs")]
mod platform;

pub use platform::Headless;
