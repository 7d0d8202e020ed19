//! Trading quality for speed on a slow driver, to stay at or above 24 frames a second.

use crate::scene::{Settings, Shading};

/// Seconds to draw the picture, above which quality goes down. Showing it may take half as long again.
const TOO_SLOW: f32 = 0.027;
/// Quality goes up if the better picture should take less than this.
const FAST_ENOUGH: f32 = 0.02;
/// A verdict rests on this many frames, or on fewer that took this many seconds.
const ENOUGH_FRAMES: usize = 20;
const ENOUGH_SECONDS: f32 = 0.6;
/// A step down that seems to gain more was measured while something else slowed the machine.
const MAX_GAIN: f32 = 3.0;
/// Fewer rows than this are not worth looking at.
const MIN_ROWS: f32 = 144.0;

/// Below full quality, none has anti-aliasing: the share of the window's size, and the largest cube map.
const LOWERED: [(f32, u32); 6] = [(1.0, 256), (0.75, 192), (0.5, 128), (0.375, 64), (0.25, 48), (0.2, 32)];
/// From this share down, no pixel could show a narrow shadow's soft edge, or much of the water's reflection.
const COARSE: f32 = 0.375;

#[derive(Default)]
pub struct AdaptiveQuality {
    pub is_off: bool,
    /// For each step down: the time before it, and how many times faster it proved.
    steps: Vec<(f32, Option<f32>)>,
    times: Vec<f32>,
}

impl AdaptiveQuality {
    /// Lowers `scene`, and gives the size to draw it at.
    pub fn lower(&self, scene: &mut Settings, size: [u32; 2]) -> [u32; 2] {
        let Some((_, cube_size)) = self.level() else { return size };
        scene.render.samples = 1;
        scene.render.cube_size = scene.render.cube_size.min(cube_size);
        if self.scale(size) <= COARSE {
            if !scene.light.is_very_soft() {
                scene.light.softness = 0.0;
            }
            if let Some(water) = scene.water.on_mut() {
                water.resolution = water.resolution.min(0.5);
            }
        }
        size.map(|side| (side as f32 * self.scale(size)).ceil() as u32)
    }

    /// What [`Self::lower`] takes from `scene`, if anything.
    pub fn describe(&self, scene: &Settings, size: [u32; 2]) -> Option<String> {
        let ((_, cube_size), percent) = (self.level()?, (100.0 * self.scale(size)).round());
        let has_cube = scene.objects.on().any(|(_, object)| object.shading == Shading::CubeMap);
        let losses = [
            (percent < 100.0).then(|| format!("{percent}% resolution")),
            (scene.render.samples > 1 && !scene.is_flat()).then(|| "no anti-aliasing".into()),
        ];
        let losses = losses.into_iter().flatten().reduce(|first, second| format!("{first}, {second}"));
        losses.or_else(|| (has_cube && scene.render.cube_size > cube_size).then(|| "a coarser cube map".into()))
    }

    /// Goes back to full quality, as a new scene deserves.
    pub fn start_over(&mut self) {
        *self = Self { is_off: self.is_off, ..Self::default() };
    }

    /// Takes note of the time that one picture took.
    pub fn record(&mut self, seconds: f32) {
        if self.is_off {
            return;
        }
        self.times.push(seconds);
        // The median of three or more passes over a frame that compiled shaders or made targets.
        let is_enough = self.times.len() >= ENOUGH_FRAMES || self.times.iter().sum::<f32>() >= ENOUGH_SECONDS;
        if self.times.len() < 3 || !is_enough {
            return;
        }
        let mut times = std::mem::take(&mut self.times);
        times.sort_by(f32::total_cmp);
        let usual = times[times.len() / 2];
        let gain =
            self.steps.last_mut().map(|(before, gain)| *gain.get_or_insert((*before / usual).clamp(1.0, MAX_GAIN)));
        if usual > TOO_SLOW && self.steps.len() < LOWERED.len() {
            self.steps.push((usual, None));
        } else if gain.is_some_and(|gain| usual * gain < FAST_ENOUGH) {
            self.steps.pop();
        }
    }

    fn level(&self) -> Option<(f32, u32)> {
        (!self.is_off).then_some(LOWERED[self.steps.len().checked_sub(1)?])
    }

    fn scale(&self, size: [u32; 2]) -> f32 {
        self.level().map_or(1.0, |(scale, _)| scale.max(MIN_ROWS / size[1] as f32).min(1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The heights drawn over many frames, where full quality takes `seconds`.
    fn run(adaptive_quality: &mut AdaptiveQuality, seconds: f32) -> Vec<u32> {
        let frame = |_| {
            let mut scene = Settings::default();
            let [_, height] = adaptive_quality.lower(&mut scene, [1920, 1080]);
            let anti_aliasing = if scene.render.samples > 1 { 1.0 } else { 0.5 };
            adaptive_quality.record(seconds * anti_aliasing * (height as f32 / 1080.0).powi(2));
            height
        };
        let mut heights: Vec<u32> = (0..1000).map(frame).collect();
        heights.dedup();
        heights
    }

    #[test]
    fn quality_settles_and_returns_when_the_work_gets_lighter() {
        let mut adaptive_quality = AdaptiveQuality::default();
        assert_eq!(run(&mut adaptive_quality, 0.05), [1080]);
        assert_eq!(adaptive_quality.describe(&Settings::default(), [1920, 1080]).unwrap(), "no anti-aliasing");
        assert_eq!(run(&mut adaptive_quality, 0.2), [1080, 810, 540]);
        assert_eq!(run(&mut adaptive_quality, 0.005), [540, 810, 1080]);
        assert_eq!(adaptive_quality.describe(&Settings::default(), [1920, 1080]), None);
    }

    #[test]
    fn one_slow_frame_changes_nothing() {
        let mut adaptive_quality = AdaptiveQuality::default();
        for seconds in [2.0, 0.01, 0.01, 0.01, 0.01, 0.01] {
            adaptive_quality.record(seconds);
            assert_eq!(adaptive_quality.describe(&Settings::default(), [1920, 1080]), None);
        }
    }
}
