//! Meshes, pictures and heightmaps on the CPU: loaded from files or generated.

mod backdrop;
mod body;
mod cache;
mod disjoint_sets;
pub mod generate;
mod heightmap;
mod land;
mod load;
pub mod mesh;
mod report;
mod shells;

pub use body::Body;
pub use cache::Assets;
#[cfg(test)]
pub use heightmap::Heightmap;
pub use land::Land;
pub use load::{FileKind, file_kind, load_heightmap, load_model, load_picture};
pub use report::Report;
