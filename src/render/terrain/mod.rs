//! The land: its ground and its trees. `glsl/common/landscape.glsl` holds the landscape article's effects.

pub mod ground;
mod share;
pub mod trees;
