//! Meshes, pictures and heightmaps on the CPU: loaded from files or generated.

mod heightmap;
pub mod mesh;
mod report;

pub use heightmap::Heightmap;
pub use report::Report;
