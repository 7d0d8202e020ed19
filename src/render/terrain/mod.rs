//! The land: its ground and its trees. `glsl/terrain/landscape.glsl` holds the landscape article.

pub mod ground;
pub mod trees;
