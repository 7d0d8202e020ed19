//! Looking into a frame: any of its buffers, as a picture that people can read, and what lies under a pixel.

mod buffer_views;
mod clip_plane;
mod cube_cross;
mod magnified;
mod outside;
mod picking;
mod snapshot;
pub(super) mod story;

pub(super) use buffer_views::{Finished, snapshot};
pub(super) use outside::chosen_pixel;
pub use outside::{Ink, Mark};
pub use picking::{Picker, Ray, Thing};
pub use snapshot::{INSET, Notes, Snapshot};
pub use story::{Event, Story};
