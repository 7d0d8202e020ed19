//! Where each piece of land finds water to stand in for it: its own mirror image in the nearest bank.

use image::GrayImage;

use crate::assets::Mask;
use crate::assets::photo::float_image::FloatImage;

/// Nearer to land than this many eighths of a cell, a filtered pixel may hold some of it.
const MARGIN: u8 = 20;
/// Without it, the stairs of a slanting bank would break the mirror image into strips.
const SMOOTHING_CELLS: usize = 3;

/// For each cell of a grid over the photo, two ways to the nearest clear water, in shares of the photo: a smoothed one,
/// and the exact one, which is zero on clear water.
pub fn padding_offsets(mask: &Mask, size: [u32; 2]) -> FloatImage<[f32; 4]> {
    let distances: GrayImage = mask.distance_to_land(size);
    // In a stream that is thinner than the margin, its middle must do.
    let margin: u8 = distances.iter().fold(1, |most, distance| most.max(*distance)).min(MARGIN);
    let [width, height] = size.map(|side| side as usize);
    let is_clear: FloatImage<bool> = FloatImage { width, height, values: distances.into_raw() }.map(|it| it >= margin);
    let nearest: FloatImage<[i32; 2]> = offsets_to_nearest(&is_clear);
    let exact: [FloatImage; 2] = [0, 1].map(|axis| nearest.map(|offset| offset[axis] as f32 / size[axis] as f32));
    let smooth: [FloatImage; 2] = exact.each_ref().map(|offsets| offsets.blurred([SMOOTHING_CELLS; 2]));
    nearest.like(|x, y| [smooth[0][(x, y)], smooth[1][(x, y)], exact[0][(x, y)], exact[1][(x, y)]])
}

/// Danielsson's vector distance transform: one sweep from the top left, and one back.
fn offsets_to_nearest(is_target: &FloatImage<bool>) -> FloatImage<[i32; 2]> {
    const FAR: [i32; 2] = [20_000; 2];
    let &FloatImage { width, height, .. } = is_target;
    let mut offsets: FloatImage<[i32; 2]> = is_target.map(|is_target| if is_target { [0; 2] } else { FAR });
    let squared = |[right, down]: [i32; 2]| right * right + down * down;
    let mut learn = |x: usize, y: usize, [right, down]: [i32; 2]| {
        let (from_x, from_y) = (x.wrapping_add_signed(right as isize), y.wrapping_add_signed(down as isize));
        if from_x < width && from_y < height {
            let [further_right, further_down] = offsets[(from_x, from_y)];
            let by_there: [i32; 2] = [right + further_right, down + further_down];
            if squared(by_there) < squared(offsets[(x, y)]) {
                offsets.values[y * width + x] = by_there;
            }
        }
    };
    for (y, down) in (0..height).map(|y| (y, -1)).chain((0..height).rev().map(|y| (y, 1))) {
        for x in 0..width {
            learn(x, y, [0, down]);
            learn(x, y, [-1, 0]);
        }
        (0..width).rev().for_each(|x| learn(x, y, [1, 0]));
    }
    offsets
}
