//! What works on the finished, flat picture.

pub mod blur;
pub mod edges;
pub mod picture;
pub mod resolve;
