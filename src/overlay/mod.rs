//! Words and marks on a picture: a step's caption, and a split view's divider.
//!
//! The window shows them live. For a file, egui draws them into a [`Layer`], which needs no display.

mod caption;
mod divider;
mod layer;
mod slide;
pub mod theme;

pub use caption::{Caption, StateLine};
pub use divider::{Divider, tag};
pub use layer::{Layer, Overlay};
