//! What the command line hands to the window.

use std::path::PathBuf;

use crate::error::Result;
use crate::scene::Settings;

/// The command line's changes to a scene.
pub type Edits = Box<dyn Fn(&mut Settings) -> Result<()>>;

/// What the window opens with.
pub struct Launch {
    pub scene: Settings,
    pub name: String,
    /// The scene file that `scene` came from.
    pub file: Option<PathBuf>,
    /// Already applied to `scene`, and applied again when `file` reloads.
    pub edits: Edits,
    pub size: Option<[u32; 2]>,
    pub shaders: Option<PathBuf>,
}
