//! A model or a shape, as the renderer takes it: its triangles, its measures, and what moves it.

pub(super) mod body;
pub mod mesh;
pub mod props;
pub mod rig;
mod shells;
mod simplify;
pub(super) mod track;
