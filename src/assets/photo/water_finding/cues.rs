//! What tells land from water below a shore, with no scribble to learn from.
//!
//! Seen at a slant, water shows level ripples, upright streaks, and the mirror image of what is above the shore, in
//! colours that are no warmer. Whatever else is there is land.

use super::shore::Shore;
use super::sketch::{Lab, Sketch, distance};
use crate::assets::photo::float_image::FloatImage;

/// A streak or a ripple still changes this much along itself, for what it changes across.
const STREAKINESS: f32 = 0.35;
/// Ripples stretch a reflection, so a colour may come from any of these multiples of the mirror image's height.
const STRETCHES: [f32; 5] = [0.5, 0.75, 1.0, 1.5, 2.5];
/// How many times darker water may be than what it reflects. A deep sea is darker than that, but it is blue.
const MOST_DIMMING: f32 = 1.8;
const MOST_DIMMING_IF_BLUE: f32 = 3.0;
const DEEP_BLUE: f32 = -0.25;

pub struct Cues {
    /// Detail that is neither level nor upright, for how light the place is.
    pub roughness: FloatImage,
    /// The roughness that the mirror image does not have.
    pub own_roughness: FloatImage,
    /// How much more yellow or red it is than grey, and than anything that it could reflect.
    pub warmth: FloatImage,
    /// Whether it is so much darker than all that it could reflect that it may be a silhouette.
    pub is_dark: FloatImage<bool>,
    /// The correlation of its level edges with the mirror image's, nearby. An upright post would match itself.
    pub likeness: FloatImage,
}

impl Cues {
    pub fn below(shore: &Shore, sketch: &Sketch) -> Self {
        let roughness: FloatImage = roughness(sketch);
        let (around, colors): (FloatImage, FloatImage<Lab>) = (roughness.blurred([4, 4]), sketch.blurred(2));
        let mirrored = |x: usize, y: usize, stretch: f32| {
            let row: f32 = shore.row_at(x, roughness.width) as f32;
            (x, ((row - 1.0 - stretch * (y as f32 - row)) as usize).min(roughness.height - 1))
        };
        let least = |measure: fn(Lab, Lab) -> f32| {
            colors.like(|x, y| {
                let sources = STRETCHES.iter().map(|stretch| colors[mirrored(x, y, *stretch)]);
                sources.map(|source| measure(colors[(x, y)], source)).fold(f32::MAX, f32::min)
            })
        };
        // A small lamp makes a long streak, of a colour that blurring takes from the lamp itself.
        let [across, down] = changes(&colors, 4);
        let is_streak: FloatImage<bool> = across.zip(&down, |across, down| down < STREAKINESS * across);
        let light: FloatImage = sketch.lab.map(|color| color[0]).blurred([1, 1]);
        let edges: FloatImage = light.like(|x, y| light.beside(x, y, [0, 1]) - light.beside(x, y, [0, -1]));
        let mirrored_edges: FloatImage = edges.like(|x, y| -edges[mirrored(x, y, 1.0)]);
        let agreement: FloatImage = edges.zip(&mirrored_edges, |a, b| a * b).blurred([5, 5]);
        let energy: FloatImage = edges.zip(&mirrored_edges, |a, b| (a * a).midpoint(b * b) + 1e-4).blurred([5, 5]);
        Self {
            likeness: agreement.zip(&energy, |agreement, energy| agreement / energy),
            own_roughness: roughness.like(|x, y| roughness[(x, y)] - around[mirrored(x, y, 1.0)]),
            warmth: least(|color, source| {
                let excess = |hue: usize| (color[hue] / color[0] - (source[hue] / source[0]).max(0.0)).max(0.0);
                excess(1).hypot(excess(2))
            })
            .zip(&is_streak, |warmth, is_streak| if is_streak { 0.0 } else { warmth }),
            is_dark: least(|color, source| source[0] / color[0]).zip(&colors, |dimming, [light, _, yellow]| {
                dimming > if yellow / light < DEEP_BLUE { MOST_DIMMING_IF_BLUE } else { MOST_DIMMING }
            }),
            roughness,
        }
    }
}

pub fn roughness(sketch: &Sketch) -> FloatImage {
    let lab: &FloatImage<Lab> = &sketch.lab;
    let [across, down] = changes(lab, 2);
    let detail: FloatImage = across.zip(&down, |a, b| (a.min(b) - STREAKINESS * a.max(b)).max(0.0));
    detail.zip(&lab.map(|color| color[0]).blurred([2, 2]), |detail, light| detail / light)
}

/// The mean change to the right and downward, within a radius.
fn changes(lab: &FloatImage<Lab>, radius: usize) -> [FloatImage; 2] {
    [[1, 0], [0, 1]].map(|to| lab.like(|x, y| distance(lab[(x, y)], lab.beside(x, y, to))).blurred([radius; 2]))
}
