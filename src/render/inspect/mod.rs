//! Looking into a frame: any of its buffers, as a picture that people can read.

mod buffer_views;
mod clip_plane;
mod cube_cross;
mod snapshot;

pub(super) use buffer_views::snapshot;
pub use snapshot::Snapshot;
