//! OpenGL contexts, and handles that own GL objects and delete them when dropped.
//!
//! Every GL call is `unsafe` for one reason: it needs its context to be current. A [`Gl`] cannot
//! leave the thread on which that context was made current.
#![allow(unsafe_code)]

mod buffer;
mod context;
mod headless;
#[cfg(test)]
mod leak_check;
mod program;
mod state;
mod target;
mod texture;
mod window;

pub use buffer::{Attribute, Geometry, UniformBlocks};
pub use context::Gl;
pub use headless::Headless;
pub use program::Program;
pub use state::SavedState;
pub use target::{Layout, Target};
#[cfg(test)]
pub use texture::KEEPS_DEPTH_AS_FLOAT;
pub use texture::{Format, Texture};
pub use window::{WindowSurface, open_window};
