//! Reading people's files as they really are. `docs/files.md` says what is accepted.

mod budget;
mod foreign;
mod heights;
mod kind;
mod model;
mod picture;
mod source;
#[cfg(test)]
mod tests;
mod zstandard;

pub use heights::load_heightmap;
pub use kind::{FileKind, check_picture, file_kind, file_kind_among_photos};
pub use model::{Model, ModelOptions, load_model};
pub use picture::{fitted, halve, load_data_picture, load_hints, load_mask, load_panorama, load_picture};
