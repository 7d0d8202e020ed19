//! Meshes, pictures and heightmaps on the CPU: loaded from files or generated.

mod cache;
mod disjoint_sets;
pub mod generate;
#[cfg(test)]
pub mod gltf_fixture;
mod heightmap;
mod land;
mod load;
pub mod mipmaps;
pub mod model;
mod panorama;
pub mod photo;
mod report;

pub use cache::Assets;
#[cfg(test)]
pub use heightmap::Heightmap;
pub use land::{APRON, Land};
pub use load::{
    FileKind, ModelOptions, check_picture, file_kind, file_kind_among_photos, fitted, halve, load_heightmap,
    load_model, load_picture,
};
pub use model::body::Body;
pub use photo::backdrop::Backdrop;
pub use photo::mask::Mask;
pub use photo::water_finding::{Hints, Region};
pub use report::{Report, Withheld};

/// The side that pictures may have until the driver has said what it allows.
pub const USUAL_LARGEST_SIDE: u32 = 16384;
