//! Changing the scene, and taking changes back.

mod adding;
pub mod arrows;
pub mod history;
pub mod item;
mod selection;
mod undoing;
