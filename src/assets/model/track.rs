//! One animated property: its keys, and its value between them, as glTF defines it.

use nalgebra_glm::Vec4;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Interpolation {
    Step,
    Linear,
    /// Each key holds three values: the slope before it, its own, and the slope after it.
    Cubic,
}

/// What a track moves. Each holds its node's index.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Property {
    Translation(usize),
    Rotation(usize),
    Scale(usize),
    /// With the place of the first among the rig's weights.
    Weights(usize),
}

#[derive(Debug, Clone)]
pub struct Track {
    pub property: Property,
    pub interpolation: Interpolation,
    /// At least one, in rising order.
    pub times: Vec<f32>,
    pub values: Vec<f32>,
    /// Numbers in one value.
    pub width: usize,
}

impl Track {
    /// Before the first key and after the last, it holds still.
    pub fn at(&self, seconds: f32) -> Vec<f32> {
        let passed: usize = self.times.partition_point(|time| *time <= seconds);
        let (last, next): (usize, usize) = (passed.saturating_sub(1), passed.min(self.times.len() - 1));
        let part = |key: usize, part: usize| {
            let number: usize = if self.interpolation == Interpolation::Cubic { 3 * key + part } else { key };
            &self.values[number * self.width..][..self.width]
        };
        let (from, to): (&[f32], &[f32]) = (part(last, 1), part(next, 1));
        let gap: f32 = self.times[next] - self.times[last];
        let share: f32 = (seconds - self.times[last]) / gap;
        match self.interpolation {
            _ if last == next => from.to_vec(),
            Interpolation::Step => from.to_vec(),
            Interpolation::Linear if matches!(self.property, Property::Rotation(_)) => {
                slerp(Vec4::from_column_slice(from), Vec4::from_column_slice(to), share).as_slice().to_vec()
            }
            Interpolation::Linear => from.iter().zip(to).map(|(from, to)| from + share * (to - from)).collect(),
            Interpolation::Cubic => {
                let [a, b, c, d] = crate::scene::hermite(share);
                let (leaving, arriving): (&[f32], &[f32]) = (part(last, 2), part(next, 0));
                (0..self.width).map(|i| a * from[i] + c * to[i] + gap * (b * leaving[i] + d * arriving[i])).collect()
            }
        }
    }
}

/// The short way round, at an even speed. The result is not normalised.
fn slerp(from: Vec4, to: Vec4, share: f32) -> Vec4 {
    let cosine: f32 = from.dot(&to);
    let angle: f32 = cosine.abs().min(1.0).acos().max(1e-4);
    (from * ((1.0 - share) * angle).sin() + to * (share * angle).sin() * 1_f32.copysign(cosine)) / angle
}

#[cfg(test)]
mod tests {
    use super::*;

    fn track(interpolation: Interpolation, values: &[f32]) -> Track {
        Track { property: Property::Weights(0), interpolation, times: vec![1.0, 3.0], values: values.into(), width: 1 }
    }

    #[test]
    fn each_kind_of_key_follows_the_specification() {
        let at = |track: Track| [0.0, 1.5, 3.0, 9.0].map(|seconds| track.at(seconds)[0]);
        assert_eq!(at(track(Interpolation::Step, &[2.0, 6.0])), [2.0, 2.0, 6.0, 6.0]);
        assert_eq!(at(track(Interpolation::Linear, &[2.0, 6.0])), [2.0, 3.0, 6.0, 6.0]);
        // The cube of the time, whose slopes are 3 and 27.
        assert_eq!(at(track(Interpolation::Cubic, &[9.0, 1.0, 3.0, 27.0, 27.0, 9.0])), [1.0, 3.375, 27.0, 27.0]);
    }

    #[test]
    fn a_rotation_takes_the_short_way_at_an_even_speed() {
        let about_y =
            |degrees: f32| Vec4::new(0.0, (degrees / 2.0).to_radians().sin(), 0.0, (degrees / 2.0).to_radians().cos());
        assert!((slerp(about_y(0.0), -about_y(160.0), 0.25).normalize() - about_y(40.0)).norm() < 1e-5);
    }
}
