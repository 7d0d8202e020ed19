//! Which part of a photo a crop keeps, when the scene does not say.

use crate::assets::cache::Assets;
use crate::scene::Settings;

/// The water is counted on a grid of this many cells across and down.
const CELLS: usize = 48;
/// More water than this share of a crop is no gain: it would push the far shore out of the picture.
const ENOUGH_WATER: f32 = 0.7;
/// A crop with this share of the most water that any has is as good, so that an even lake stays in the middle.
const NEARLY_ALL: f32 = 0.95;

impl Assets {
    /// The point of the photo that is kept in the middle, from its top left.
    pub fn focus(&self, scene: &Settings) -> [f32; 2] {
        let Some(photo) = scene.photo.on() else { return [0.5; 2] };
        let on_water = || photo.crop.shape().and(scene.photo_water()).map(|_| self.wettest_crop(scene).0);
        photo.focus.or_else(on_water).unwrap_or([0.5; 2])
    }

    /// The middle of the crop that shows the water best, and the largest share of any crop that is water.
    pub fn wettest_crop(&self, scene: &Settings) -> ([f32; 2], f32) {
        let Some((photo, backdrop)) = scene.photo.on().zip(self.backdrop(scene)) else { return ([0.5; 2], 0.0) };
        let (whole, kept): ([u32; 2], [u32; 2]) = (backdrop.size(), photo.crop.within(backdrop.size()));
        let crop: [f32; 2] = [0, 1].map(|axis| kept[axis] as f32 / whole[axis] as f32 / photo.zoom);
        let (mask, waterline) = (self.mask(scene), self.waterline(scene));
        wettest(crop, |u, v| mask.map_or(v > waterline, |mask| mask.is_wet(u, v)))
    }
}

/// The water's centroid would not do: with water on both sides of a pier, that is the pier.
fn wettest(crop: [f32; 2], is_wet: impl Fn(f32, f32) -> bool) -> ([f32; 2], f32) {
    let share = |cells: f32| cells / CELLS as f32;
    // A summed-area table.
    let mut sums = [[0_u16; CELLS + 1]; CELLS + 1];
    for (x, y) in (0..CELLS).flat_map(|y| (0..CELLS).map(move |x| (x, y))) {
        let wet: bool = is_wet(share(x as f32 + 0.5), share(y as f32 + 0.5));
        sums[y + 1][x + 1] = u16::from(wet) + sums[y][x + 1] + sums[y + 1][x] - sums[y][x];
    }
    // Even, so that one of the crops lies in the very middle.
    let [width, height] = crop.map(|side| (2 * (side * CELLS as f32 / 2.0).round() as usize).clamp(2, CELLS));
    let crops = (0..=CELLS - height).flat_map(|y| (0..=CELLS - width).map(move |x| (x, y))).map(|(x, y)| {
        let water: u16 = sums[y + height][x + width] + sums[y][x] - sums[y][x + width] - sums[y + height][x];
        ([x + width / 2, y + height / 2].map(|cells| share(cells as f32)), f32::from(water) / (width * height) as f32)
    });
    let most: f32 = crops.clone().map(|(_, water)| water).fold(0.0, f32::max);
    let good = crops.filter(|(_, water)| *water >= ENOUGH_WATER.min(NEARLY_ALL * most)).map(|(middle, _)| middle);
    let off_center = |[u, v]: &[f32; 2]| (u - 0.5).hypot(v - 0.5);
    (good.min_by(|a, b| off_center(a).total_cmp(&off_center(b))).unwrap_or([0.5; 2]), most)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crop_goes_beside_a_pier_and_stays_in_the_middle_of_a_lake() {
        let ([across, down], share) = wettest([0.25, 1.0], |u, v| v > 0.5 && !(0.2..0.7).contains(&u));
        assert!(across > 0.8 && down == 0.5 && share == 0.5, "{across} {down} {share}");
        assert_eq!(wettest([0.3, 1.0], |_, v| v > 0.6).0, [0.5; 2]);
        assert_eq!(wettest([0.3, 1.0], |_, _| false), ([0.5; 2], 0.0));
    }

    #[test]
    fn a_wide_crop_keeps_the_far_shore() {
        let ([_, down], _) = wettest([1.0, 0.25], |_, v| v > 0.6);
        assert!((0.62..0.7).contains(&down), "{down}");
    }
}
