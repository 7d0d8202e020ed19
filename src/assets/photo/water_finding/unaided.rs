//! Finding the water with no scribble at all, and knowing when not to: a wrong clip is worse than a question.

use super::grow::{Region, grow};
use super::seeds::Seeds;
use super::shore::Shore;
use super::sketch::Sketch;
use crate::assets::photo::float_image::FloatImage;

/// The least shares of the photo that is water, of the shore that has water under it, and of the water that is seeds.
const LEAST_WATER: f32 = 0.05;
const LEAST_WET_SHORE: f32 = 0.4;
const LEAST_SEEDS: f32 = 0.4;
/// The most of the water that lies beside land. A ragged region is a patchwork of roofs or shadows.
const MOST_BANK: f32 = 0.2;

/// The water below a shore, if it can be trusted.
pub fn find_water(sketch: &Sketch, shore: &Shore) -> Option<Region> {
    let seeds: Seeds = shore.is_certain().then(|| Seeds::found(sketch, shore))?;
    let region: Region = grow(sketch, &seeds);
    let (water, area): (&FloatImage, f32) = (&region.0, region.0.mean());

    let under_shore = (0..water.width).map(|x| water.beside(x, shore.row_at(x, water.width), [0, 5]));
    let around: FloatImage =
        water.zip(&seeds.is_above_shore, |water, is_above| water.max(is_above.into())).blurred([2, 2]);
    let banks: f32 = water.zip(&around, |water, around| water * f32::from(around < 0.99)).mean();
    let has_its_shape: bool = area > LEAST_WATER
        && under_shore.sum::<f32>() > LEAST_WET_SHORE * water.width as f32
        && banks < MOST_BANK * area;

    // A second line as straight as the shore is no wave, but a plank, a road or the true shore.
    let has_its_look = || {
        seeds.water.map(f32::from).mean() > LEAST_SEEDS * area
            && !Shore::has_rival_in(sketch, &water.blurred([3, 6]).map(|share| share > 0.75))
    };
    (has_its_shape && (shore.is_mirror() || has_its_look())).then_some(region)
}
