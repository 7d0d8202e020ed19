//! All that a person can ask of the window.

use std::path::PathBuf;

use nalgebra_glm::Vec2;

use super::export_options::ExportOptions;
use super::prompt::FilePurpose;
use crate::scene::Settings;

/// A page of the side panel.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tab {
    Steps,
    Buffers,
    Compare,
    Settings,
}

/// Positions and distances are in pixels of the picture, from its top left corner.
#[derive(Debug, Clone, PartialEq)]
pub enum Action {
    /// The left button went down on the picture.
    Grab(Vec2),
    Drag {
        from: Vec2,
        to: Vec2,
    },
    Pan(Vec2),
    /// In notches of the wheel; positive moves closer.
    Zoom(f32),
    ResetCamera,
    SwitchDrag,
    /// Adds to the selected item's alpha.
    Alpha(f32),
    /// The scene as a menu or panel left it.
    Replace(Box<Settings>),
    Step(isize),
    Pause,
    Menu(Vec2),
    Help,
    Panel(Tab),
    /// Closes whatever is foremost.
    Escape,
    Brush,
    Erase,
    ClearMask,
    Undo,
    Preset(&'static str),
    /// Asks for a file's name.
    Ask(FilePurpose),
    /// Reads or writes a file, as its purpose says.
    File(FilePurpose, PathBuf),
    Save,
    AskExport,
    Export(ExportOptions),
    FullScreen,
    Screenshot,
    Quit,
}
