//! Finding the water in a photo: its shore with no help, and all of it from a few scribbles.
//!
//! The work is done on a small `sketch` of the photo, so its cost hardly depends on the photo's size.

mod grow;
mod hints;
mod min_cut;
mod plane;
mod refine;
mod shore;
mod sketch;
#[cfg(test)]
mod tests;

pub use grow::{Region, grow};
pub use hints::Hints;
pub use shore::Shore;
pub use sketch::Sketch;
