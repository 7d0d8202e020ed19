//! From a few arrows to a velocity at every place on the water.
//!
//! 1. Each cell starts as the arrow that is nearest by water (`first_guess`). Water that no arrow leads to stays still.
//! 2. Direction and speed diffuse through the water, and never across land: Laplace's equation, with the arrows held.
//! 3. Meanwhile a flow that grazes a bank is turned along it, and any flow is turned round a rock. One that meets a
//!    bank more steeply goes through, as at a fall's lip or on a beach.

use std::collections::VecDeque;

use image::imageops;
use nalgebra_glm::{Vec2, Vec3, smoothstep};

use super::first_guess::carry;
use crate::assets::Mask;
use crate::assets::photo::float_image::FloatImage;
use crate::scene::Arrow;

const SWEEPS: usize = 160;
/// Successive over-relaxation: going past the mean of the neighbours makes diffusion cross the grid in few sweeps.
const OVER_RELAXATION: f32 = 1.85;
/// The sines of the angles to a bank between which it stops turning the flow and lets it through.
const GRAZING: [f32; 2] = [0.4, 0.65];
/// That angle is taken this far out in the water. At the bank itself, a corner's turn would creep along a whole lip.
const OFFSHORE_CELLS: usize = 5;
/// The share of the flow across a wall that a sweep takes away. All of it would whirl the water round a small rock.
const WALL_STRENGTH: f32 = 0.15;
/// Keeps the flow from shearing the picture where it parts or meets another.
const SMOOTHING_CELLS: usize = 2;

#[derive(Clone, Copy)]
struct Bank {
    /// Into the water.
    normal: Vec2,
    /// The cell whose flow says whether this is a wall. A rock has none, and always is.
    offshore: Option<usize>,
}

/// In photo heights a second, to the right and down. `size` is that of a grid of square cells over the photo.
pub fn velocities(arrows: &[Arrow], mask: &Mask, [width, height]: [u32; 2]) -> FloatImage<Vec2> {
    let shares: Vec<u8> = imageops::thumbnail(&*mask.image, width, height).into_raw();
    let most: f32 = shares.iter().fold(1, |most, share| most.max(*share)).into();
    let water: FloatImage = FloatImage { width: width as usize, height: height as usize, values: shares }
        .map(|share| f32::from(share) / most);
    let held: FloatImage<Option<Vec3>> = along_arrows(arrows, &water);
    let mut flow: FloatImage<Option<Vec3>> = carry(&held, &water.map(|wet| wet > 0.3));
    let banks: FloatImage<Option<Bank>> = banks(&water, &flow.map(|flow| flow.is_some()));
    diffuse(&mut flow, &held, &banks);

    // The shader also reads the cells just beyond a bank. Other water is still, and the land takes the nearest flow.
    let flow: FloatImage<Option<Vec3>> = flow.zip(&water, |flow, wet| flow.or((wet > 0.3).then(Vec3::zeros)));
    let flow: FloatImage<Vec2> = spread(flow).map(|flow| flow.map_or(Vec2::zeros(), |it| it.xy() * it.z));
    let [right, down] = [0, 1].map(|axis| flow.map(|it| it[axis]).blurred([SMOOTHING_CELLS; 2]).blurred([1; 2]));
    right.zip(&down, Vec2::new)
}

/// The direction and speed of the cells that arrows cover. A tail is drawn last, since the speed is promised there.
fn along_arrows(arrows: &[Arrow], water: &FloatImage) -> FloatImage<Option<Vec3>> {
    let size: Vec2 = Vec2::new(water.width as f32, water.height as f32);
    let mut held: FloatImage<Option<Vec3>> = water.map(|_| None);
    for (share, radius) in [(1.0, 1), (0.0, 3)] {
        for &[x0, y0, x1, y1] in arrows {
            let (tail, along) =
                (Vec2::new(x0, y0).component_mul(&size), Vec2::new(x1 - x0, y1 - y0).component_mul(&size));
            let flow: Vec3 = along.try_normalize(0.0).unwrap_or_default().push(along.norm() / size.y);
            let steps: usize = (2.0 * share * along.norm()) as usize;
            for point in (0..=steps).map(|step| tail + along * (step as f32 / steps.max(1) as f32)) {
                let around = |middle: f32, side: f32| {
                    (middle.floor() as i32 - radius).max(0) as usize..(middle + 1.0 + radius as f32).min(side) as usize
                };
                for (x, y) in around(point.y, size.y).flat_map(|y| around(point.x, size.x).map(move |x| (x, y))) {
                    if water[(x, y)] > 0.0 {
                        held.values[y * water.width + x] = Some(flow);
                    }
                }
            }
        }
    }
    held
}

/// Gives each empty cell the value that is the fewest steps away.
fn spread(mut plane: FloatImage<Option<Vec3>>) -> FloatImage<Option<Vec3>> {
    let mut queue: VecDeque<usize> = (0..plane.values.len()).filter(|cell| plane.values[*cell].is_some()).collect();
    while let Some(cell) = queue.pop_front() {
        for next in plane.neighbours(cell) {
            if plane.values[next].is_none() {
                plane.values[next] = plane.values[cell];
                queue.push_back(next);
            }
        }
    }
    plane
}

/// For each cell that is beside land.
fn banks(water: &FloatImage, flows: &FloatImage<bool>) -> FloatImage<Option<Bank>> {
    let is_land: FloatImage<bool> = water.map(|wet| wet < 0.7);
    let border: FloatImage<bool> = water.like(|x, y| x == 0 || y == 0 || x + 1 == water.width || y + 1 == water.height);
    let mainland: FloatImage<bool> = border.zip(&is_land, |a, b| a && b).flooded(&is_land);
    let near_mainland: FloatImage = mainland.map(f32::from).blurred([3, 3]);
    // The blur evens out the grid's stairs.
    let blurred: FloatImage = water.blurred([1, 1]).blurred([1, 1]);
    water.like(|x, y| {
        let change =
            |[right, down]: [isize; 2]| blurred.beside(x, y, [right, down]) - blurred.beside(x, y, [-right, -down]);
        let normal: Vec2 = Vec2::new(change([1, 0]), change([0, 1])).try_normalize(0.15)?;
        let way_out = (0..=OFFSHORE_CELLS).map(|step| {
            let at: Vec2 = Vec2::new(x as f32, y as f32).add_scalar(0.5) + normal * step as f32;
            (at.y as usize).min(water.height - 1) * water.width + (at.x as usize).min(water.width - 1)
        });
        let offshore: Option<usize> = way_out.take_while(|cell| flows.values[*cell]).last();
        Some(Bank { normal, offshore: offshore.filter(|_| near_mainland[(x, y)] > 0.0) })
    })
}

fn diffuse(flow: &mut FloatImage<Option<Vec3>>, held: &FloatImage<Option<Vec3>>, banks: &FloatImage<Option<Bank>>) {
    // Each free cell with its four neighbours. It stands in for any that is land, so that nothing crosses a bank.
    let free: Vec<(usize, [usize; 4])> = (0..flow.values.len())
        .filter(|cell| flow.values[*cell].is_some() && held.values[*cell].is_none())
        .map(|cell| (cell, flow.neighbours(cell).map(|next| if flow.values[next].is_some() { next } else { cell })))
        .collect();
    let mut values: Vec<[f32; 3]> = flow.values.iter().map(|flow| flow.unwrap_or_default().into()).collect();
    for sweep in 0..SWEEPS {
        // In both directions by turns, so that no corner of the photo is favoured.
        for turn in 0..free.len() {
            let (cell, [a, b, c, d]) = free[if sweep % 2 == 0 { turn } else { free.len() - 1 - turn }];
            let (bank, old): (Option<Bank>, [f32; 3]) = (banks.values[cell], values[cell]);
            let relaxed = |part: usize| {
                let mean: f32 = 0.25 * (values[a][part] + values[b][part] + values[c][part] + values[d][part]);
                if bank.is_some() && part < 2 { mean } else { old[part] + OVER_RELAXATION * (mean - old[part]) }
            };
            let (mut right, mut down, speed) = (relaxed(0), relaxed(1), relaxed(2));
            if let Some(Bank { normal, offshore }) = bank {
                let steepness = |cell: usize| (values[cell][0] * normal.x + values[cell][1] * normal.y).abs();
                let wall: f32 = 1.0 - smoothstep(GRAZING[0], GRAZING[1], offshore.map_or(0.0, steepness));
                let turned: f32 = WALL_STRENGTH * wall * (right * normal.x + down * normal.y);
                (right, down) = (right - turned * normal.x, down - turned * normal.y);
            }
            // Directions are kept whole, or the flow would die away round each bend.
            let length: f32 = (right * right + down * down).sqrt().max(1e-6);
            values[cell] = [right / length, down / length, speed.max(0.0)];
        }
    }
    free.iter().for_each(|(cell, _)| flow.values[*cell] = Some(values[*cell].into()));
}
