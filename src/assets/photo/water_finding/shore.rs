//! The far shore, as the nearly level line that is both an edge and an axis of reflection.

use std::ops::Range;

use super::sketch::{Lab, Sketch, distance};
use crate::assets::photo::float_image::FloatImage;

/// The most that a line may rise or fall between the middle and a side, in rows of the sketch.
const MAX_TILT: i32 = 9;
const SYMMETRY_WEIGHT: f32 = 0.4;
/// The best lines in photos without a shore score about 0.45, and true shores from 0.62.
const CLEAR_SCORE: f32 = 0.55;
const CERTAIN_SCORE: f32 = 0.6;
/// Even grain scores up to this as an edge. Without more, the axis of a round pond would pass for a shore.
const GRAIN_EDGE: f32 = 0.44;
/// Less than this is found by chance.
const CLEAR_SYMMETRY: f32 = 0.1;

#[derive(Debug, Clone, Copy)]
pub struct Shore {
    /// Where it crosses the middle, from 0 at the top to 1.
    pub height: f32,
    line: Line,
    /// How much of the line is an edge, from 0 to 1.
    edge: f32,
    symmetry: f32,
}

#[derive(Debug, Clone, Copy)]
struct Line {
    row: usize,
    /// Rows a column.
    slope: f32,
}

impl Line {
    /// How far below `row` it is at a column.
    fn drop_at(self, x: usize, width: usize) -> isize {
        (self.slope * (x as f32 - width as f32 / 2.0)).round() as isize
    }
}

impl Shore {
    /// The likeliest line, however unlikely. There is none in a photo without an edge.
    pub fn find(sketch: &Sketch) -> Option<Self> {
        Self::among(sketch, sketch.lab.height / 8..sketch.lab.height * 9 / 10)
    }

    pub(super) fn among(sketch: &Sketch, rows: Range<usize>) -> Option<Self> {
        let (edges, gradients): (FloatImage, FloatImage<[f32; 2]>) = (level_edges(&sketch.lab), gradients(&sketch.lab));
        let tilts: Vec<(f32, Vec<isize>)> = tilts(edges.width);
        let best_in = |row: usize| -> Option<Self> {
            let support = |(slope, drops): &(f32, Vec<isize>)| {
                let sum: f32 = drops.iter().enumerate().map(|(x, drop)| edges.beside(x, row, [0, *drop])).sum();
                // Most photos are level.
                (sum / edges.width as f32 - 0.5 * slope.abs(), Line { row, slope: *slope })
            };
            let (edge, line): (f32, Line) = tilts.iter().map(support).max_by(|a, b| a.0.total_cmp(&b.0))?;
            let symmetry: f32 = symmetry(&gradients, line).max(0.0);
            let height: f32 = row as f32 / edges.height as f32;
            (edge > 0.05).then_some(Self { height, line, edge, symmetry })
        };
        rows.filter_map(best_in).max_by(|a, b| a.score().total_cmp(&b.score()))
    }

    /// Whether a line through a region, over half of the photo's width or more, is as much of an edge as a shore.
    pub(super) fn has_rival_in(sketch: &Sketch, region: &FloatImage<bool>) -> bool {
        let (edges, tilts) = (level_edges(&sketch.lab), tilts(region.width));
        let support = |row: usize, drops: &[isize]| {
            let inside = drops.iter().enumerate().filter(|(x, drop)| region.beside(*x, row, [0, **drop]));
            let (sum, count) =
                inside.fold((0.0, 0), |(sum, count), (x, drop)| (sum + edges.beside(x, row, [0, *drop]), count + 1));
            sum / count.max(region.width.div_ceil(2)) as f32
        };
        let mut lines = (0..region.height).flat_map(|row| tilts.iter().map(move |(_, drops)| (row, drops)));
        lines.any(|(row, drops)| support(row, drops) > CERTAIN_SCORE)
    }

    /// Whether it is clear enough to go by with no scribble to bear it out.
    pub(super) fn is_certain(&self) -> bool {
        self.is_clear() && self.score() > CERTAIN_SCORE
    }

    /// Whether the reflection below it is so plain that nothing but water can lie there.
    pub(super) fn is_mirror(&self) -> bool {
        self.symmetry > 2.0 * CLEAR_SYMMETRY
    }

    /// Whether it is a true line of the photo. Land may still lie below it.
    pub(super) fn is_clear(&self) -> bool {
        self.score() > CLEAR_SCORE && self.edge > GRAIN_EDGE
    }

    fn score(&self) -> f32 {
        self.edge + SYMMETRY_WEIGHT * self.symmetry
    }

    /// False if what lies below it is also seen to reflect what lies above.
    pub fn is_guess(&self) -> bool {
        !self.is_clear() || self.symmetry < CLEAR_SYMMETRY
    }

    /// The first row of the sketch that is below it, at a column.
    pub(super) fn row_at(&self, x: usize, width: usize) -> usize {
        self.line.row.saturating_add_signed(self.line.drop_at(x, width))
    }
}

/// Each slope that a line may have, with its drop at each column.
fn tilts(width: usize) -> Vec<(f32, Vec<isize>)> {
    let lines = (-MAX_TILT..=MAX_TILT).map(|tilt| Line { row: 0, slope: 2.0 * tilt as f32 / width as f32 });
    lines.map(|line| (line.slope, (0..width).map(|x| line.drop_at(x, width)).collect())).collect()
}

/// From 0 to 1, how much the step from the row above stands out from those around it. Mist then counts like rock.
fn level_edges(lab: &FloatImage<Lab>) -> FloatImage {
    let channels: [FloatImage; 3] = [0, 1, 2].map(|channel| lab.map(|color| color[channel]).blurred([3, 0]));
    let color = |x: usize, y: usize| channels.each_ref().map(|channel| channel[(x, y)]);
    let steps: FloatImage = lab.like(|x, y| distance(color(x, y.saturating_sub(1)), color(x, y)));
    let noise: f32 = 0.3 * steps.mean() + 0.0005;
    steps.zip(&steps.blurred([2, 6]), |step, around| step / (step + around + noise))
}

/// The direction in which lightness grows, shorter where it is faint.
fn gradients(lab: &FloatImage<Lab>) -> FloatImage<[f32; 2]> {
    let light: FloatImage = lab.map(|color| color[0]).blurred([1, 1]);
    let change =
        |x, y, [right, down]: [isize; 2]| light.beside(x, y, [right, down]) - light.beside(x, y, [-right, -down]);
    let raw: FloatImage<[f32; 2]> = light.like(|x, y| [change(x, y, [2, 0]), change(x, y, [0, 1])]);
    let lengths: FloatImage = raw.map(|[across, down]| (across * across + down * down).sqrt());
    let usual: f32 = lengths.mean() + 0.001;
    let evened: FloatImage<[f32; 2]> =
        raw.zip(&lengths, |gradient, length| gradient.map(|part| part / (length + usual)));
    // Any level band is its own mirror image, so what a whole row shares is taken out.
    let bands: FloatImage = evened.map(|[_, down]| down).blurred([lab.width / 8, 0]);
    evened.zip(&bands, |[across, down], band| [across, down - band])
}

/// The correlation of the gradients below a line with the mirror images of those above it.
fn symmetry(gradients: &FloatImage<[f32; 2]>, line: Line) -> f32 {
    let &FloatImage { width, height, .. } = gradients;
    let reach: usize = (height / 10).min(line.row).min(height - line.row);
    // The energy starts above 0, so that blank areas are not alike.
    let (mut agreement, mut energy): (f32, f32) = (0.0, 0.001 * (width * height) as f32);
    for x in (0..width).step_by(2) {
        let drop: isize = line.drop_at(x, width);
        for away in 2..reach as isize {
            let below: [f32; 2] = gradients.beside(x, line.row, [0, drop + away]);
            let above: [f32; 2] = gradients.beside(x, line.row, [0, drop - 1 - away]);
            // Upright streaks are their own mirror images about any line, so what matches unturned is taken out.
            let unturned: f32 = gradients.beside(x, line.row, [0, drop + away - 2 - reach as isize])[0];
            agreement += below[0] * (above[0] - 0.7 * unturned) - below[1] * above[1];
            energy += 0.5 * (below[0] * below[0] + below[1] * below[1] + above[0] * above[0] + above[1] * above[1]);
        }
    }
    agreement / energy
}
