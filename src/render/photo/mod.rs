//! A photo, and water on it: the article's mirror, or the photo's own.

pub mod backdrop;
pub mod flow;
pub mod photo_water;
mod placement;
pub mod ripple;
mod water_plane;

pub use placement::Placement;
