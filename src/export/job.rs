//! An export: what is asked for, and how far it has come.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::clip::Clip;
use crate::assets::Assets;
use crate::error::{Error, Result};
use crate::overlay::Overlay;
use crate::render::Buffer;
use crate::scene::Settings;

/// What to draw, and where to put it. The output's extension picks the format.
#[derive(Clone)]
pub struct Job {
    pub scene: Settings,
    pub assets: Assets,
    pub size: [u32; 2],
    /// The moment of a still.
    pub time: f64,
    pub clip: Option<Clip>,
    pub output: PathBuf,
    pub shaders: Option<PathBuf>,
    pub until: Option<String>,
    pub show: Buffer,
    pub overlay: Overlay,
    /// What a split view has on the right of its divider.
    pub right_side: Option<(Settings, Assets)>,
}

/// Counted in frames, and shared with whoever watches the export.
#[derive(Default)]
pub struct Progress {
    pub done: AtomicU64,
    pub total: AtomicU64,
    /// Shared on its own, so that a signal handler can set it.
    pub cancelled: Arc<AtomicBool>,
}

impl Progress {
    pub(super) fn check(&self, output: &Path) -> Result<()> {
        if self.cancelled.load(Relaxed) { Err(Error::file(output, "cancelled; nothing was written")) } else { Ok(()) }
    }
}
