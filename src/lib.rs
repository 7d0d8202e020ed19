//! Mirrors, chrome, water and rain in one classic OpenGL 3.3 renderer.

mod assets;
mod error;
mod files;
mod scene;

pub use error::{Error, Result};
pub use scene::Scene;
