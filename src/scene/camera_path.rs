//! A camera that glides through keys: a Catmull-Rom spline that starts and stops gently, or closes in a loop.

use nalgebra_glm::{Vec3, vec3};

use super::clock::Clock;
use super::settings::Camera;

/// The time from the last key to one that is added.
const USUAL_GAP: f32 = 2.0;

/// What a key leaves out is the camera's own.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct PathKey {
    pub time: f32,
    pub position: Option<[f32; 3]>,
    pub target: Option<[f32; 3]>,
    pub fov: Option<f32>,
}

/// A camera at one moment.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Shot {
    pub position: Vec3,
    pub target: Vec3,
    pub fov: f32,
}

/// The weights, this share of the way along a cubic, of its start, the slope there, its end, and the slope there.
pub fn hermite(share: f32) -> [f32; 4] {
    let rest: f32 = 1.0 - share;
    [rest * rest * (1.0 + 2.0 * share), share * rest * rest, share * share * (1.0 + 2.0 * rest), -share * share * rest]
}

impl Camera {
    pub fn shot_at(&self, key: &PathKey) -> Shot {
        Shot {
            position: key.position.unwrap_or(self.position).into(),
            target: key.target.unwrap_or(self.target).into(),
            fov: key.fov.unwrap_or(self.fov),
        }
    }

    /// Where it is at a moment. `place` takes each key into the space that it glides in.
    pub fn shot(&self, clock: Clock, place: impl Fn(Shot) -> Shot) -> Shot {
        let [first, .., last] = &self.path[..] else {
            return place(self.shot_at(&self.path.first().copied().unwrap_or_default()));
        };
        let (span, mut count): (f32, usize) = (last.time - first.time, self.path.len());
        let mut now: f32 = (clock.cycles(1.0) as f32).clamp(first.time, last.time);
        let cycle: Option<f32> = clock.period().map(|period| {
            // A path that leaves no time for the way back is played faster.
            let cycle: f32 = if span < period as f32 {
                period as f32
            } else if self.shot_at(first) == self.shot_at(last) {
                count -= 1;
                span
            } else {
                span + span / (count - 1) as f32
            };
            let share: f32 = clock.phase(1.0 / period) - first.time / period as f32;
            now = first.time + share.rem_euclid(1.0) * cycle;
            cycle
        });
        let key = |number: isize| {
            let (lap, index): (isize, isize) = match cycle {
                Some(_) => (number.div_euclid(count as isize), number.rem_euclid(count as isize)),
                None => (0, number.clamp(0, count as isize - 1)),
            };
            let key: &PathKey = &self.path[index as usize];
            let Shot { position, target, fov } = place(self.shot_at(key));
            (key.time + lap as f32 * cycle.unwrap_or(0.0), [position, target, vec3(fov, 0.0, 0.0)])
        };
        let passed: isize = self.path[..count].partition_point(|key| key.time <= now) as isize;
        let keys: [(f32, [Vec3; 3]); 4] = [-2, -1, 0, 1].map(|step| key(passed + step));
        let [position, target, fov] = [0, 1, 2].map(|part| glide(keys.map(|(time, parts)| (time, parts[part])), now));
        Shot { position, target, fov: fov.x }
    }

    /// Adds a key at the end of the path, and gives its time.
    pub fn add_key(&mut self, Shot { position, target, fov }: Shot) -> f32 {
        let time: f32 = self.path.last().map_or(0.0, |last| last.time + USUAL_GAP);
        self.path.push(PathKey { time, position: Some(position.into()), target: Some(target.into()), fov: Some(fov) });
        time
    }
}

/// Between the middle two of four keys.
fn glide(keys: [(f32, Vec3); 4], now: f32) -> Vec3 {
    let speed = |from: usize| (keys[from + 1].1 - keys[from].1) / (keys[from + 1].0 - keys[from].0).max(1e-6);
    let slope = |at: usize| {
        let (before, after): (Vec3, Vec3) = (speed(at - 1), speed(at));
        let mean: Vec3 = (before + after) / 2.0;
        // It rests where the path holds or turns straight back, and so does not overshoot (Fritsch and Carlson).
        let is_reversed: bool = before.dot(&after) < -0.999 * before.norm() * after.norm();
        mean.cap_magnitude(if is_reversed { 0.0 } else { 3.0 * before.norm().min(after.norm()) })
    };
    let gap: f32 = (keys[2].0 - keys[1].0).max(1e-6);
    let [_, b, c, d] = hermite(((now - keys[1].0) / gap).clamp(0.0, 1.0));
    keys[1].1 + c * (keys[2].1 - keys[1].1) + gap * (b * slope(1) + d * slope(2))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::Scene;

    const KEYS: &str = "{ time = 0, position = [0, 1, 9] }, { time = 1, position = [4, 1, 4], fov = 20 }, \
                        { time = 4, position = [-3, 2, 2], target = [1, 0, 0] }";

    fn shot(keys: &str, seconds: f64, period: f32) -> Shot {
        let camera: Camera = Scene::from_toml(&format!("version = 1\ncamera.path = [{keys}]")).unwrap().settings.camera;
        camera.shot(Clock::new(seconds, period), |shot| shot)
    }

    #[test]
    fn it_passes_through_its_keys_and_what_they_lack_is_the_cameras_own() {
        for period in [0.0, 8.0] {
            assert_eq!(shot(KEYS, 1.0, period), Shot { position: vec3(4.0, 1.0, 4.0), target: Vec3::y(), fov: 20.0 });
            assert_eq!(shot(KEYS, 4.0, period), Shot { position: vec3(-3.0, 2.0, 2.0), target: Vec3::x(), fov: 45.0 });
        }
        assert_eq!([shot(KEYS, -5.0, 0.0), shot(KEYS, 9.0, 0.0)], [shot(KEYS, 0.0, 0.0), shot(KEYS, 4.0, 0.0)]);
    }

    #[test]
    fn its_speed_never_jumps_at_a_key_at_an_end_or_where_a_loop_closes() {
        let closed: String = format!("{KEYS}, {{ time = 6, position = [0, 1, 9] }}");
        for (keys, period) in [(KEYS, 0.0), (KEYS, 6.0), (KEYS, 4.0), (KEYS, 3.0), (&closed, 6.0)] {
            let places: Vec<Vec3> =
                (-50..700).map(|step| shot(keys, f64::from(step) / 100.0, period).position).collect();
            let jolt: f32 = places.windows(3).map(|at| (at[0] - 2.0 * at[1] + at[2]).norm()).fold(0.0, f32::max);
            // Straight lines between the keys would give 0.064.
            assert!(jolt < 0.015, "{jolt} in a loop of {period}");
        }
    }

    #[test]
    fn it_holds_still_between_two_like_keys() {
        let keys: String = format!("{KEYS}, {{ time = 6, position = [-3, 2, 2] }}, {{ time = 7 }}");
        assert_eq!(shot(&keys, 5.0, 0.0).position, vec3(-3.0, 2.0, 2.0));
    }
}
