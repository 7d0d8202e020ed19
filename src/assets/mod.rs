//! Meshes, pictures and heightmaps on the CPU: loaded from files or generated.

mod arrow_mask;
mod backdrop;
mod body;
mod cache;
mod disjoint_sets;
pub mod flow;
mod focus;
pub mod generate;
#[cfg(test)]
pub mod gltf_fixture;
mod grown;
mod heightmap;
mod land;
mod load;
mod mask;
pub mod mesh;
pub mod mipmaps;
mod panorama;
mod photo_water;
mod plane;
pub mod props;
mod report;
pub mod rig;
mod shells;
mod track;
mod water_finding;

pub use backdrop::Backdrop;
pub use body::Body;
pub use cache::Assets;
#[cfg(test)]
pub use heightmap::Heightmap;
pub use land::{APRON, Land};
pub use load::{
    FileKind, ModelOptions, check_picture, file_kind, file_kind_among_photos, fitted, halve, load_heightmap,
    load_model, load_picture,
};
pub use mask::Mask;
pub use report::{Report, Withheld};
pub use water_finding::{Hints, Region};
