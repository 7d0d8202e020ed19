//! What is settled before anything grows: scribbles, and what the photo itself says where there are none.

use super::cues::{self, Cues};
use super::hints::Hints;
use super::shore::Shore;
use super::sketch::{Lab, Sketch, distance};
use crate::assets::photo::float_image::FloatImage;

/// Water is surely below the first of each pair, and land above the second.
const ROUGHNESS: [f32; 2] = [0.012, 0.022];
const WARMTH: [f32; 2] = [0.06, 0.13];
/// Above this, a place is a reflection however rough it is.
const LIKENESS: f32 = 0.5;
/// The shore's own edge is rough, so this many rows under it say nothing.
const SHORE_ROWS: usize = 4;
/// Colours that are this far from every scribbled one are taken for land.
const UNLIKE: f32 = 0.12;

pub struct Seeds {
    pub water: FloatImage<bool>,
    pub land: FloatImage<bool>,
    pub is_above_shore: FloatImage<bool>,
}

impl Seeds {
    /// Scribbles of one kind alone are given an opponent, so that the first stroke already shows something.
    pub fn scribbled(sketch: &Sketch, hints: &Hints) -> Self {
        let &FloatImage { width, height, .. } = &sketch.lab;
        let marks: FloatImage<u8> =
            FloatImage { width, height, values: hints.resized([width as u32, height as u32]).0.into_raw() };
        let first_row = |mark: u8| marks.values.iter().position(|found| *found == mark).map(|index| index / width);
        let (first_water, first_land) = (first_row(Hints::WATER), first_row(Hints::LAND));
        let shore: Option<Shore> = match first_water {
            // In a photo that is all water, such as one looking down, a wave is no shore.
            Some(row) => Shore::among(sketch, 3..row).filter(|shore| {
                let has_land_above: bool = first_land.is_some_and(|land| land < shore.row_at(width / 2, width));
                shore.is_clear() && (has_land_above || shore.height > 0.125)
            }),
            None => Shore::find(sketch),
        };
        let is_above_shore: FloatImage<bool> = above(shore.as_ref(), sketch);
        let none = || marks.map(|_| false);
        let found = || shore.map(|shore| Self::found(sketch, &shore));
        let (water, land): (FloatImage<bool>, FloatImage<bool>) = match (first_water, first_land) {
            (Some(_), Some(_)) => (none(), none()),
            (Some(_), None) => {
                let unlike: FloatImage<bool> = unlike(sketch, &marks.map(|mark| mark == Hints::WATER));
                // Below a shore, the photo and the scribbles must agree: an unlike colour may be a reflection.
                match found() {
                    Some(Self { water, land, .. }) => {
                        (water.zip(&unlike, |a, b| a && !b), land.zip(&unlike, |a, b| a && b))
                    }
                    None => (none(), unlike),
                }
            }
            (None, _) => found().map_or_else(|| (none(), none()), |found| (found.water, found.land)),
        };
        let settled = |own: u8, found: FloatImage<bool>| {
            marks.zip(&found, |mark, is_found| if mark == Hints::UNKNOWN { is_found } else { mark == own })
        };
        Self {
            water: settled(Hints::WATER, water),
            land: settled(Hints::LAND, land.zip(&is_above_shore, |a, b| a || b)),
            is_above_shore,
        }
    }

    /// Water is what looks like it and can be reached from the far shore, which a pier's smooth deck cannot.
    pub fn found(sketch: &Sketch, shore: &Shore) -> Self {
        let Cues { roughness, own_roughness, warmth, is_dark, likeness } = Cues::below(shore, sketch);
        let is_above_shore: FloatImage<bool> = above(Some(shore), sketch);
        let is_at_shore = |x: usize, y: usize| y < shore.row_at(x, roughness.width) + SHORE_ROWS;
        let is_reflection = |x: usize, y: usize| shore.is_mirror() && likeness[(x, y)] > LIKENESS;
        let is_land: FloatImage<bool> = eroded(&warmth.like(|x, y| {
            let looks_dry: bool = own_roughness[(x, y)] > ROUGHNESS[1] || warmth[(x, y)] > WARMTH[1];
            looks_dry && !is_at_shore(x, y) && !is_reflection(x, y)
        }));
        let is_open: FloatImage<bool> = eroded(&warmth.like(|x, y| {
            let looks_wet: bool = own_roughness[(x, y)] < ROUGHNESS[0] && warmth[(x, y)] < WARMTH[0];
            looks_wet || is_at_shore(x, y) || is_reflection(x, y)
        }));
        let reached: FloatImage<bool> = is_above_shore.flooded(&without_decks(is_open, &is_land));
        let water: FloatImage<bool> = eroded(&reached.like(|x, y| {
            let is_smooth: bool = roughness[(x, y)] < ROUGHNESS[0] && !is_dark[(x, y)];
            reached[(x, y)] && (is_smooth || is_reflection(x, y)) && !is_at_shore(x, y)
        }));
        Self { water, land: is_land.zip(&is_above_shore, |a, b| a || b), is_above_shore }
    }
}

fn above(shore: Option<&Shore>, sketch: &Sketch) -> FloatImage<bool> {
    sketch.lab.like(|x, y| shore.is_some_and(|shore| y < shore.row_at(x, sketch.lab.width)))
}

/// The top row, and all that looks like nothing under the scribbles.
fn unlike(sketch: &Sketch, scribbles: &FloatImage<bool>) -> FloatImage<bool> {
    const SAMPLES: usize = 48;
    // Shade changes water's lightness far more than its hue.
    let colors: FloatImage<Lab> = sketch.blurred(2).map(|[light, a, b]| [0.5 * light, a, b]);
    let looks: FloatImage<(Lab, f32)> =
        colors.zip(&cues::roughness(sketch).blurred([2, 2]), |color, rough| (color, rough));
    let scribbled: Vec<(Lab, f32)> =
        looks.values.iter().zip(&scribbles.values).filter_map(|(look, is_marked)| is_marked.then_some(*look)).collect();
    let samples: Vec<&(Lab, f32)> = scribbled.iter().step_by(scribbled.len().div_ceil(SAMPLES).max(1)).collect();
    let is_unlike: FloatImage<bool> = eroded(&looks.map(|(color, rough)| {
        // Any water may turn white.
        let unfoamed = |[light, ..]: Lab| [color[0].min(light), color[1], color[2]];
        samples.iter().all(|(sample, its)| distance(unfoamed(*sample), *sample) + 2.0 * (rough - its).max(0.0) > UNLIKE)
    }));
    // The blur has spread each thing over the water beside it.
    let is_unlike: FloatImage<bool> = eroded(&is_unlike);
    is_unlike.like(|x, y| y == 0 || is_unlike[(x, y)])
}

/// Planks pass for ripples. So in a row with open water at a side, what lies between two pieces of land is closed.
fn without_decks(mut is_open: FloatImage<bool>, is_land: &FloatImage<bool>) -> FloatImage<bool> {
    let width: usize = is_land.width;
    for (open, land) in is_open.values.chunks_exact_mut(width).zip(is_land.values.chunks_exact(width)) {
        if let Some((first, last)) = land.iter().position(|is| *is).zip(land.iter().rposition(|is| *is))
            && open[..first].iter().chain(&open[last..]).filter(|is| **is).count() > width / 10
        {
            open[first..last].fill(false);
        }
    }
    is_open
}

/// Without its outermost pixels, and so without specks and hairlines.
fn eroded(region: &FloatImage<bool>) -> FloatImage<bool> {
    region.map(f32::from).blurred([1, 1]).map(|share| share > 0.99)
}
