//! The renderer. `frame.rs` lists the passes in order, and each technique has a folder of its own.
//!
//! Passes make raw GL calls, which are `unsafe` only in that they need a current context.
#![allow(unsafe_code)]

mod buffers;
mod camera;
mod camera_fit;
mod caption_overrides;
mod chrome;
mod context;
mod core;
mod daylight;
mod draw_world;
mod frame;
pub mod inspect;
mod lamps;
mod lighting;
mod lod_grid;
mod mirror;
mod mistakes;
mod objects;
mod photo;
mod pipeline;
mod post;
mod rain;
mod rain_clock;
mod rays;
mod shadow;
mod sky;
mod step;
mod terrain;
#[cfg(test)]
mod tests;
mod view;
mod water;
mod world;

pub use self::core::{copy_shaders, read_picture};
pub use buffers::Buffer;
pub use camera::model_cameras;
pub use inspect::Snapshot;
pub use photo::Placement;
pub use pipeline::{MAX_PIXELS, MAX_SIDE, Pipeline, check_size};
pub use step::StepRecord;
pub use world::Frame;
