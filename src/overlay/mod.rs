//! Words and marks on a picture: a step's caption, a split view's divider, and a snapshot's notes.
//!
//! The window shows them live. For a file, egui draws them into a [`Layer`], which needs no display.

mod caption;
mod divider;
mod layer;
mod marks;
mod notes;
mod slide;
mod story;
pub mod theme;

pub use caption::{Caption, StateLine};
pub use divider::{Divider, tag};
pub use layer::{Layer, Overlay};
pub use notes::{paint_notes, with_notes};
