//! Water in the world. `soft_edged.rs` is the technique; the other files are what it draws with, and its extras.

pub mod soft_edged;
pub mod surface;
