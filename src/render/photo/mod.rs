//! A photo, and water on it.

pub mod backdrop;
pub mod photo_water;

pub use backdrop::photo_rect;
