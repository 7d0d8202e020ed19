//! All that a person can ask of the window.

use std::path::PathBuf;

use nalgebra_glm::Vec2;

use super::dialog::prompt::FilePurpose;
use super::export::options::ExportOptions;
use super::view::teaching::Demonstration;
use crate::assets::Withheld;
use crate::render::Buffer;
use crate::scene::{Crop, Settings};

/// A page of the side panel.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tab {
    Steps,
    Buffers,
    Compare,
    Settings,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum NewThing {
    Object,
    Mirror,
}

/// Positions and distances are in pixels of the window, from its top left corner.
#[derive(Debug, Clone, PartialEq)]
pub enum Action {
    /// The left button went down on the picture.
    Grab(Vec2),
    /// It came up again without having moved.
    Click(Vec2),
    Drag {
        from: Vec2,
        to: Vec2,
    },
    /// The drag has ended.
    Release,
    Pan(Vec2),
    /// In notches of the wheel; positive moves closer.
    Zoom(f32),
    /// Two fingers zoom and pan at once. Unlike the plain wheel, this never sizes the brush or the rain.
    Pinch {
        notches: f32,
        pan: Vec2,
    },
    ResetCamera,
    /// Adds the present view to the camera's path.
    AddCameraKey,
    SwitchDrag,
    /// Switches to the drag that lifts and sinks, and back.
    Lift,
    /// Adds to the selected item's alpha.
    Alpha(f32),
    /// The scene as a switch of the menu left it.
    Replace(Box<Settings>),
    /// The scene as the settings panel left it.
    Edit(Box<Settings>),
    /// Settles a reload's conflicts in the file's favour. It holds the scene from which both sides began.
    TakeFromFile(Box<Settings>),
    /// Lets a model read the files that it was refused.
    Allow(Withheld),
    /// With its name, if one was given.
    Add(NewThing, Option<String>),
    /// Takes the selected object or mirror out of the scene.
    Remove,
    Step(isize),
    /// Shows a buffer in the picture's place, or goes back to the picture.
    Show(Buffer),
    Demonstrate(Demonstration),
    /// Goes on to the next size of text.
    TextSize,
    Pause,
    Menu(Vec2),
    Help,
    /// Hides or shows the caption and the hint card.
    Captions,
    Panel(Tab),
    /// Closes whatever is foremost.
    Escape,
    Brush,
    Erase,
    /// Switches between scribbling and painting.
    SwitchTool,
    /// Hides or shows the mask over the photo.
    Overlay,
    /// Cuts the photo to this shape, or else to the next.
    Crop(Option<Crop>),
    ClearMask,
    Undo,
    Redo,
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

impl Action {
    pub fn magnify(notches: f32) -> Self {
        Self::Pinch { notches, pan: Vec2::zeros() }
    }
}
