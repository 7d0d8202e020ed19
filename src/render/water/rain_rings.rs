//! The clock of `rain_rings.glsl`.

use crate::scene::Clock;

/// Drops that fall into each cell in a second.
const RATE: f64 = 0.7;

/// The count of drops so far, how far the next has come, and the count at which they repeat.
pub fn clock(clock: Clock, speed: f32) -> [f32; 3] {
    let rate: f64 = RATE * f64::from(speed);
    let repeat: f64 = clock.period().map_or(4096.0, |period| (rate * period).round().max(1.0));
    [clock.cycles(rate).floor().rem_euclid(repeat) as f32, clock.phase(rate), repeat as f32]
}
