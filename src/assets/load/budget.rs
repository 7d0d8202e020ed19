//! How many texels one model may have, whatever its format.

use std::path::Path;

use super::picture::fitted;
use crate::assets::report::Report;

/// Two pictures of 8192 x 8192. They take 512 MiB as loaded, and a third more again in the driver.
const MAX_TEXELS: u64 = 2 * 8192 * 8192;

/// The longest side that lets textures of these sizes fit the budget, so that the largest give way first.
pub fn texture_side(sizes: &[[u32; 2]], largest_side: u32, model: &Path, report: &Report) -> u32 {
    let texels =
        |side: u32| sizes.iter().map(|&size| fitted(size, [side; 2]).map(u64::from).iter().product::<u64>()).sum();
    let longest: u32 = sizes.iter().flatten().copied().max().unwrap_or(0);
    let mut side: u32 = largest_side;
    while side > 1 && MAX_TEXELS < texels(side) {
        side = side.min(longest) * 7 / 8;
    }
    if side < largest_side {
        let [total, budget] = [texels(u32::MAX), MAX_TEXELS].map(|count: u64| count / 1_000_000);
        let excess: String = format!("its textures have {total} megapixels, past the budget of {budget}");
        report.warn(model, format_args!("{excess}; they are scaled down to at most {side} pixels a side"));
    } else if side < longest {
        report.warn(model, format_args!("its textures are scaled down to {side} pixels a side, the driver's limit"));
    }
    side
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_largest_textures_shrink_until_all_fit_with_one_warning() {
        let side = |sizes: &[[u32; 2]], largest_side| {
            let report = Report::default();
            (texture_side(sizes, largest_side, Path::new("scan.obj"), &report), report.take_warnings().len())
        };
        assert_eq!(side(&[[8192; 2]; 2], 16384), (16384, 0));
        assert_eq!(side(&[[8192; 2]], 4096), (4096, 1));
        // The square root of a tenth of the budget is 3663.
        assert!(matches!(side(&[[8192; 2]; 10], 16384), (3200..=3663, 1)));
    }
}
