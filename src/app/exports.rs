//! Exporting a still or a clip while the window goes on.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, JoinHandle};

use super::notices::{Notices, Topic};
use super::picture::fitted;
use crate::error::{Error, Result};
use crate::export::{self, Clip, Format, Job, Progress};
use crate::gl::Headless;
use crate::scene::{CENTER, Settings, Turns};

/// A GIF hardly compresses, so it starts out small.
const GIF_BOUNDS: [u32; 2] = [640, 640];

/// What the export dialog asks for.
#[derive(Debug, Clone, PartialEq)]
pub struct Order {
    pub file: PathBuf,
    pub size: [u32; 2],
    /// The size whose shape a new width keeps.
    pub shape: [u32; 2],
    /// Until the user gives a size, it follows the format.
    pub is_sized: bool,
    pub seconds: f32,
    pub fps: u32,
    pub loops: bool,
    pub turntable: Option<Turns>,
    pub transparent: bool,
}

impl Order {
    pub fn new(scene: &Settings, size: [u32; 2]) -> Self {
        Self {
            file: PathBuf::new(),
            size,
            shape: size,
            is_sized: false,
            seconds: if scene.r#loop > 0.0 { scene.r#loop } else { 6.0 },
            fps: 30,
            loops: true,
            turntable: scene.turntable.on().map(|turntable| turntable.turns),
            transparent: scene.render.transparent,
        }
    }

    pub fn set_file(&mut self, file: PathBuf) {
        if !self.is_sized {
            let is_gif = Format::of(&file).is_ok_and(|format| format == Format::Gif);
            self.size = if is_gif { fitted(self.shape, GIF_BOUNDS) } else { self.shape };
        }
        self.file = file;
    }

    /// Makes the height follow the width.
    pub fn keep_shape(&mut self) {
        let [width, height] = self.shape.map(f64::from);
        self.size[1] = ((f64::from(self.size[0]) * height / width).round() as u32).max(1);
    }

    pub fn is_clip(&self) -> bool {
        Format::of(&self.file).is_ok_and(|format| !format.is_still())
    }

    pub fn applied_to(&self, scene: &Settings) -> Settings {
        let mut scene = scene.clone();
        scene.render.transparent = self.transparent;
        if self.is_clip() {
            scene.r#loop = if self.loops { self.seconds } else { 0.0 };
            scene.turntable.switch_off();
            if let Some(turns) = self.turntable {
                let turntable = scene.turntable.switch_on();
                (turntable.turns, turntable.seconds) = (turns, self.seconds);
                // The object's own spin would add a second turn, or keep pace with the camera.
                scene.objects.get_mut(CENTER).into_iter().for_each(|center| center.spin = [0.0; 3]);
            }
        }
        scene
    }

    pub fn clip(&self, start: f64) -> Option<Clip> {
        self.is_clip().then(|| Clip { start, duration: self.seconds.into(), fps: self.fps.into() })
    }
}

/// An export under way, with a GL context of its own.
pub struct Export {
    pub file: PathBuf,
    progress: Arc<Progress>,
    thread: JoinHandle<Result<()>>,
}

impl Export {
    pub fn start(job: Job) -> Self {
        let progress = Arc::new(Progress::default());
        let (file, shared) = (job.output.clone(), progress.clone());
        let thread = thread::spawn(move || export::run(&job, Headless::new()?.gl(), &shared));
        Self { file, progress, thread }
    }

    pub fn share_done(&self) -> f32 {
        self.progress.done.load(Relaxed) as f32 / self.progress.total.load(Relaxed).max(1) as f32
    }

    pub fn cancel(&self) {
        self.progress.cancelled.store(true, Relaxed);
    }

    pub fn is_done(&self) -> bool {
        self.thread.is_finished()
    }

    /// Waits for the end, and says how it went.
    pub fn finish(self, notices: &mut Notices) {
        match self.thread.join().unwrap_or_else(|_| Err(Error::file(&self.file, "the export stopped unexpectedly"))) {
            Ok(()) => notices.saved(&self.file),
            Err(_) if self.progress.cancelled.load(Relaxed) => notices.note("Export cancelled"),
            Err(error) => notices.error(Topic::Writing, error),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gif_is_small_unless_a_size_was_given() {
        let mut order = Order::new(&Settings::default(), [1920, 1440]);
        for (file, is_sized, size) in
            [("a.gif", false, [640, 480]), ("a.mp4", false, [1920, 1440]), ("a.gif", true, [1920, 1440])]
        {
            order.is_sized = is_sized;
            order.set_file(file.into());
            assert_eq!(order.size, size);
        }
    }
}
