//! Exporting from the window.

pub mod options;
mod starting;
pub mod task;
