//! Exporting from the window.

pub mod estimate;
pub mod options;
mod starting;
pub mod task;
