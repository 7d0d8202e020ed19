//! Which moments a clip shows.

use std::ops::Range;

use crate::error::{Error, Result};
use crate::scene::Settings;

const MAX_SECONDS: f64 = 86400.0;
const MAX_FRAMES: u32 = 1_000_000;

/// A stretch of a scene's time, in seconds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Clip {
    pub start: f64,
    pub duration: f64,
    pub fps: f64,
    /// The first and the last frame to draw, if not all are.
    pub part: Option<[u32; 2]>,
}

impl Clip {
    pub fn check_duration(duration: f64) -> Result<()> {
        if duration > 0.0 && duration <= MAX_SECONDS {
            return Ok(());
        }
        Err(Error::new(format!("duration: expected more than 0 and at most {MAX_SECONDS} seconds, found {duration:?}")))
    }

    pub fn check_fps(fps: f64) -> Result<()> {
        if (0.01..=1000.0).contains(&fps) {
            return Ok(());
        }
        Err(Error::new(format!("fps: expected a number from 0.01 to 1000, found {fps:?}")))
    }

    pub(super) fn check(self) -> Result<()> {
        Self::check_duration(self.duration)?;
        Self::check_fps(self.fps)?;
        if let Some([first, last]) = self.part.filter(|[first, last]| first > last || *last >= self.frames()) {
            let whole: String = format!("the clip, whose frames are 0..{}", self.frames() - 1);
            return Err(Error::new(format!("--frames: {first}..{last} is not a part of {whole}")));
        }
        match self.frames() {
            ..=MAX_FRAMES => Ok(()),
            frames => Err(Error::new(format!(
                "a clip holds at most {MAX_FRAMES} frames, not {frames}; lower the duration or the fps"
            ))),
        }
    }

    pub fn frames(self) -> u32 {
        ((self.duration * self.fps).round() as u32).max(1)
    }

    pub(super) fn drawn(self) -> Range<u32> {
        self.part.map_or(0..self.frames(), |[first, last]| first..last + 1)
    }

    /// The moment that frame `index` shows. In a looping scene the frames divide the duration
    /// evenly, so the step from the last to the first is like any other at any frame rate.
    pub(super) fn time(self, index: u32, scene: &Settings) -> f64 {
        let rate = if scene.r#loop > 0.0 { f64::from(self.frames()) / self.duration } else { self.fps };
        self.start + f64::from(index) / rate
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loop_closes_even_between_two_frames() {
        let clip = Clip { start: 1.0, duration: 2.5, fps: 15.0, part: None };
        assert_eq!(clip.frames(), 38);
        assert_eq!(clip.time(30, &Settings::default()), 3.0);
        assert_eq!(clip.time(38, &Settings { r#loop: 2.5, ..Settings::default() }), 3.5);
    }
}
