//! Loading a scene's assets on another thread.

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crate::app::session::notices::Notices;
use crate::assets::{Assets, Report, generate};
use crate::error::{Error, Result};
use crate::scene::Settings;

/// A load that ends sooner shows no progress bar.
const QUIET: Duration = Duration::from_millis(400);

/// Dropping it abandons the result.
pub struct AssetLoad {
    thread: JoinHandle<Result<Assets>>,
    report: Arc<Report>,
    started: Instant,
}

impl AssetLoad {
    pub fn start(scene: &Settings, previous: &Assets, largest_side: u32) -> Self {
        let report = Arc::new(Report::default());
        let (scene, previous, shared) = (scene.clone(), previous.clone(), report.clone());
        let thread = thread::spawn(move || {
            let assets: Assets = Assets::load(&scene, &previous, largest_side, &shared)?;
            // About a photo's own water the window has advice instead.
            if scene.own_water().is_none() {
                assets.report_guess(&scene, &previous, &shared);
            }
            generate::prepare(&scene);
            Ok(assets)
        });
        Self { thread, report, started: Instant::now() }
    }

    pub fn is_done(&self) -> bool {
        self.thread.is_finished()
    }

    /// Blocks until it is done, or deserves a progress bar.
    pub fn wait_a_moment(&self) {
        while !self.is_done() && !self.is_slow() {
            thread::sleep(Duration::from_millis(5));
        }
    }

    pub fn is_slow(&self) -> bool {
        self.started.elapsed() > QUIET
    }

    /// The file being read, and how much of it has been.
    pub fn progress(&self) -> Option<(PathBuf, f32)> {
        self.report.progress()
    }

    pub fn finish(self, notices: &mut Notices) -> Result<Assets> {
        let assets = self.thread.join().unwrap_or_else(|_| Err(Error::new("loading stopped unexpectedly")));
        self.report.take_warnings().into_iter().for_each(|warning| notices.warn(warning));
        self.report.take_withheld().into_iter().for_each(|offer| notices.offer(offer));
        assets
    }
}
