//! What the window is showing and editing, and the actions that change it. Nothing here draws.
//!
//! `state` holds it, and `dispatch` hands each action to the file that does the job.

mod action;
mod adaptive_quality;
mod adding;
mod asset_load;
mod brush;
mod camera;
mod comparison;
mod dialog;
mod dispatch;
mod document;
mod drag_mode;
mod export_options;
mod export_task;
mod exporting;
mod file_names;
mod framing;
mod history;
mod inspector;
mod item;
mod launch;
mod losses;
mod marking;
mod notices;
mod opening;
mod painting;
mod pointing;
mod prompt;
mod saving;
mod selection;
mod state;
mod stroke;
mod undoing;

pub use action::{Action, NewThing, Tab};
pub use brush::RADII;
pub use camera::ZOOM_PER_NOTCH;
pub use comparison::{Comparison, Pair, offered_pairs};
pub use dialog::{Answer, Dialog};
pub use drag_mode::DragMode;
pub use export_options::ExportOptions;
pub use history::Direction;
pub use inspector::Inspector;
pub use item::Item;
pub use launch::Launch;
pub use notices::{Kind, Notice, Topic};
pub use painting::Painting;
pub use prompt::{FilePurpose, Prompt};
pub use state::Session;
pub use stroke::Tool;
