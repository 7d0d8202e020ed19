//! When the next frame may begin, and how much time it covers.

use std::time::{Duration, Instant};

const FRAME: Duration = Duration::from_micros(1_000_000 / 60);
/// After a longer stall the scene goes on where it was, and does not leap.
const MAX_STEP: Duration = Duration::from_millis(500);

pub struct FramePacer {
    /// No frame is asked for before this.
    pub earliest: Instant,
    /// When the last frame began, if the scene was moving then.
    moved: Option<Instant>,
}

impl FramePacer {
    pub fn new(now: Instant) -> Self {
        Self { earliest: now, moved: None }
    }

    /// Begins a frame, and gives the seconds by which the scene has moved on.
    pub fn begin(&mut self, now: Instant, moves: bool) -> f64 {
        // Counting from the last slot, not from a late wake-up, keeps the rate exact.
        self.earliest = (self.earliest.min(now) + FRAME).max(now + FRAME / 2);
        let before = std::mem::replace(&mut self.moved, moves.then_some(now));
        before.filter(|_| moves).map_or(0.0, |before| (now - before).min(MAX_STEP).as_secs_f64())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sixty_frames_take_a_second_though_each_wakes_late() {
        let mut pacer = FramePacer::new(Instant::now());
        let seconds: f64 = (0..=60).map(|_| pacer.begin(pacer.earliest + Duration::from_millis(2), true)).sum();
        assert!((seconds - 1.0).abs() < 1e-3, "{seconds}");
    }

    #[test]
    fn no_time_passes_in_a_pause() {
        let start = Instant::now();
        let mut pacer = FramePacer::new(start);
        let frames = [(0, true), (1, false), (50, true), (51, true)];
        let steps = frames.map(|(tenths, moves)| pacer.begin(start + Duration::from_millis(100 * tenths), moves));
        assert_eq!(steps, [0.0, 0.0, 0.0, 0.1]);
    }
}
