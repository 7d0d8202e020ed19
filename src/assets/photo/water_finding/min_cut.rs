//! The cheapest boundary between water and land, by Chambolle and Pock's primal-dual method for total variation.

use crate::assets::photo::float_image::FloatImage;

const ITERATIONS: usize = 80;
/// The method converges while the product of the two is at most 1/8.
const PRIMAL_STEP: f32 = 1.0;
const DUAL_STEP: f32 = 0.125;

/// Improves `water`, which is from 0 to 1. A pixel earns its `gain` by being water. A boundary pays the `costs`
/// between each pixel and the next to its right and below; these must be 0 in the last column and the last row.
pub fn improve(water: &mut FloatImage, gain: &FloatImage, costs: &[FloatImage; 2]) {
    let (count, strides): (usize, [usize; 2]) = (water.values.len(), [1, water.width]);
    // Where `water` is heading. It and the flows are padded by one stride, so that no loop has a special case.
    let mut ahead: Vec<f32> = [&water.values[..], &vec![0.0; water.width]].concat();
    let mut flows: [Vec<f32>; 2] = strides.map(|stride| vec![0.0; count + stride]);
    for _ in 0..ITERATIONS {
        for ((flows, stride), costs) in flows.iter_mut().zip(strides).zip(costs) {
            let (flows, next, costs) = (&mut flows[stride..][..count], &ahead[stride..][..count], &costs.values);
            for index in 0..count {
                let flow: f32 = flows[index] + DUAL_STEP * (next[index] - ahead[index]);
                flows[index] = flow.min(costs[index]).max(-costs[index]);
            }
        }
        let [across, down] = &flows;
        for (index, value) in water.values.iter_mut().enumerate() {
            let inflow: f32 = across[index + 1] - across[index] + down[index + strides[1]] - down[index];
            let new: f32 = (*value + PRIMAL_STEP * (inflow + gain.values[index])).clamp(0.0, 1.0);
            (ahead[index], *value) = (2.0 * new - *value, new);
        }
    }
}
