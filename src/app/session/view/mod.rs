//! How the scene is looked at.

pub mod adaptive_quality;
pub mod camera;
pub mod comparison;
pub mod drag_mode;
mod framing;
pub mod inspector;
mod pointing;
pub mod teaching;
