//! What the window is showing and editing, and the actions that change it. Nothing here draws.
//!
//! `state` holds it, and `dispatch` hands each action to the file that does the job.

mod action;
mod brush;
mod dialog;
mod dispatch;
mod document;
mod editing;
mod export;
mod launch;
mod notices;
mod state;
mod view;

pub use action::{Action, NewThing, Tab};
pub use brush::RADII;
pub use brush::painting::Painting;
pub use brush::stroke::Tool;
pub use dialog::prompt::{FilePurpose, Prompt};
pub use dialog::{Answer, Dialog};
pub use editing::history::Direction;
pub use editing::item::Item;
pub use export::estimate::Estimate;
pub use export::options::ExportOptions;
pub use launch::Launch;
pub use notices::{Kind, Notice, Topic};
pub use state::Session;
pub use view::camera::ZOOM_PER_NOTCH;
pub use view::comparison::{Comparison, Pair, offered_pairs};
pub use view::drag_mode::DragMode;
pub use view::inspector::Inspector;
pub use view::teaching::Demonstration;
