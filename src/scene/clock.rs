//! Time, turned into the small numbers that shaders can take.
//!
//! Seconds stay in `f64` and leave only as a place within a cycle, so motion is as smooth after a
//! day as at the start. In a loop, every motion comes back to where it began.

/// A moment of a scene.
#[derive(Debug, Clone, Copy)]
pub struct Clock {
    seconds: f64,
    period: Option<f64>,
}

/// A pattern that slides too slowly to come round within a loop. Two copies slide one loop apart,
/// and the second fades in as it reaches the place where the first began.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Drift {
    /// How far each copy has slid, in repeats of the pattern, from 0 to 1.
    pub offsets: [f32; 2],
    /// The second copy's share.
    pub blend: f32,
}

impl Clock {
    /// `period` is the scene's `loop`: 0 for none.
    pub fn new(seconds: f64, period: f32) -> Self {
        let period = (period > 0.0).then_some(f64::from(period));
        Self { seconds: period.map_or(seconds, |period| seconds.rem_euclid(period)), period }
    }

    /// The loop's length in seconds.
    pub fn period(self) -> Option<f64> {
        self.period
    }

    /// Cycles since the start at about `rate` a second. A loop holds a whole number, at least one.
    pub fn cycles(self, rate: f64) -> f64 {
        match self.period {
            Some(period) if rate != 0.0 => whole_cycles(rate, period) * self.seconds / period,
            _ => rate * self.seconds,
        }
    }

    /// The rate at which [`Self::cycles`] really pass.
    pub fn true_rate(self, rate: f64) -> f64 {
        self.period.map_or(rate, |period| whole_cycles(rate, period) / period)
    }

    /// The place within the current one of [`Self::cycles`], from 0 to 1.
    pub fn phase(self, rate: f64) -> f32 {
        self.cycles(rate).rem_euclid(1.0) as f32
    }

    /// A pattern sliding at exactly `rate` repeats a second.
    pub fn drift(self, rate: f64) -> Drift {
        let period = self.period.unwrap_or(0.0);
        Drift {
            offsets: [self.seconds, self.seconds - period].map(|seconds| (rate * seconds).rem_euclid(1.0) as f32),
            blend: self.period.map_or(0.0, |period| (self.seconds / period) as f32),
        }
    }
}

fn whole_cycles(rate: f64, period: f64) -> f64 {
    (rate * period).abs().round().max(1.0).copysign(rate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_loop_holds_a_whole_number_of_cycles() {
        assert_eq!(Clock::new(1.5, 6.0).cycles(0.3), 0.5);
        assert_eq!(Clock::new(1.5, 6.0).cycles(-0.01), -0.25);
        assert_eq!(Clock::new(1.5, 6.0).cycles(0.0), 0.0);
    }

    #[test]
    fn a_drift_keeps_its_speed_and_ends_where_it_began() {
        assert_eq!(Clock::new(3.0, 6.0).drift(0.01).offsets[0], 0.03);
        let end = Clock::new(5.9999, 6.0).drift(-0.01);
        assert!(end.blend > 0.999 && end.offsets[1] < 1e-5);
    }

    #[test]
    fn a_frame_is_as_fine_after_a_day() {
        let step = Clock::new(86400.0 + 1.0 / 60.0, 0.0).phase(0.25) - Clock::new(86400.0, 0.0).phase(0.25);
        assert!((step - 0.25 / 60.0).abs() < 1e-7);
    }
}
