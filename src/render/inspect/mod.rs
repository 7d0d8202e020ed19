//! Looking into a frame: any of its buffers, as a picture that people can read, and what lies under a pixel.

mod buffer_views;
mod clip_plane;
mod cube_cross;
mod picking;
mod snapshot;

pub(super) use buffer_views::snapshot;
pub use picking::{Picker, Ray, Thing};
pub use snapshot::Snapshot;
