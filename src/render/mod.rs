//! The renderer. `frame.rs` lists the passes in order, and each technique has a file of its own.
//!
//! Passes make raw GL calls, which are `unsafe` only in that they need a current context.
#![allow(unsafe_code)]

mod blur;
mod buffers;
mod chrome;
mod cube_map;
mod daylight;
mod edges;
mod frame;
mod hill_shadow;
mod light;
mod material;
mod mirror;
mod objects;
mod painter;
mod pane;
mod parallax;
mod patches;
mod photo;
mod photo_water;
mod pipeline;
mod rain;
mod readback;
mod resolve;
mod rough_mirror;
mod shader_source;
mod shaders;
mod shadow;
mod shadow_map;
mod sky;
mod sky_cube;
mod snapshot;
mod sphere_map;
mod state;
mod step;
mod store;
mod terrain;
#[cfg(test)]
mod tests;
mod trees;
mod unfold;
mod upload;
mod view;
mod water;
mod world;

pub use buffers::Buffer;
pub use photo::photo_rect;
pub use pipeline::{MAX_PIXELS, MAX_SIDE, Pipeline, check_size};
pub use shader_source::copy_shaders;
pub use snapshot::Snapshot;
pub use step::StepRecord;
pub use world::Frame;
