//! The clock of `rain.glsl` and `rain_rings.glsl`, in which each cell of a grid gets one drop after another.

use crate::scene::Clock;

/// Drops that fall into each cell of `rain_rings.glsl` in a second.
const RING_RATE: f64 = 0.7;

/// The count of drops so far, how far the next has come, and the count at which they repeat.
pub fn at_rate(clock: Clock, rate: f64) -> [f32; 3] {
    let repeat: f64 = clock.period().map_or(4096.0, |period| (rate * period).round().max(1.0));
    [clock.cycles(rate).floor().rem_euclid(repeat) as f32, clock.phase(rate), repeat as f32]
}

pub fn for_rings(clock: Clock, speed: f32) -> [f32; 3] {
    at_rate(clock, RING_RATE * f64::from(speed))
}
