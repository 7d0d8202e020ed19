//! The window. Input becomes an action, an action edits the session, and a frame shows the session.
//!
//! Imports point one way: `window` > `ui` > `viewport` and `input` > `session`.

mod input;
mod session;
#[cfg(test)]
mod tests;
mod ui;
mod viewport;
mod window;

pub use session::Launch;
pub use window::run;
