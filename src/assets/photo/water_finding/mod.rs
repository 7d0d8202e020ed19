//! Finding the water in a photo: from a few scribbles, or below a clear shore with no help.
//!
//! The work is done on a small `sketch` of the photo, so its cost hardly depends on the photo's size.

mod cues;
mod grow;
mod hints;
mod min_cut;
mod refine;
mod seeds;
mod shore;
mod sketch;
#[cfg(test)]
mod tests;
mod unaided;

pub use grow::{Region, grow};
pub use hints::Hints;
pub use seeds::Seeds;
pub use shore::Shore;
pub use sketch::Sketch;
pub use unaided::find_water;
