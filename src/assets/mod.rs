//! Meshes, pictures and heightmaps on the CPU: loaded from files or generated.

mod heightmap;
mod load;
pub mod mesh;
mod report;

pub use heightmap::Heightmap;
pub use load::{
    FileKind, Model, file_kind, load_data_picture, load_heightmap, load_mask, load_model, load_panorama, load_picture,
};
pub use report::Report;
