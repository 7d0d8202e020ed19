//! Carrying each arrow through the water. Diffusion alone would not take it round a sharp bend.

use std::collections::VecDeque;

use nalgebra_glm::{Vec2, Vec3, rotate_vec2};

use crate::assets::photo::float_image::FloatImage;

/// A path's last few cells say little about its heading, so the leg before counts as this many more.
const LAST_LEG_CELLS: f32 = 3.0;

/// A taut string from an arrow to a cell.
#[derive(Clone, Copy)]
struct Path {
    arrow: Vec3,
    last_corner: Vec2,
    /// Its directions at the arrow and before its last corner, once it has one.
    legs: Option<[Vec2; 2]>,
}

/// Each cell takes the direction and speed of the arrow that is nearest by water, turned as much as the way there turns.
pub fn carry(arrows: &FloatImage<Option<Vec3>>, is_open: &FloatImage<bool>) -> FloatImage<Option<Vec3>> {
    let place = |cell: usize| Vec2::new((cell % arrows.width) as f32, (cell / arrows.width) as f32);
    let is_in_sight = |from: Vec2, to: Vec2| {
        let (along, steps): (Vec2, f32) = (to - from, (0.5 * (to - from).norm()).ceil());
        let at = |axis: usize, step: u32| (from[axis] + along[axis] * step as f32 / steps + 0.5) as usize;
        (1..steps as u32).all(|step| is_open[(at(0, step), at(1, step))])
    };
    let mut paths: FloatImage<Option<Path>> = arrows
        .like(|x, y| Some(Path { arrow: arrows[(x, y)]?, last_corner: Vec2::new(x as f32, y as f32), legs: None }));
    let mut queue: VecDeque<usize> = (0..paths.values.len()).filter(|cell| paths.values[*cell].is_some()).collect();
    while let Some((cell, path)) = queue.pop_front().and_then(|cell| Some((cell, paths.values[cell]?))) {
        for next in paths.neighbours(cell) {
            if paths.values[next].is_none() && is_open.values[next] {
                let leg: Vec2 = (place(cell) - path.last_corner).try_normalize(0.0).unwrap_or_default();
                let legs: Option<[Vec2; 2]> = Some([path.legs.map_or(leg, |[first, _]| first), leg]);
                let bent: Path = Path { last_corner: place(cell), legs, ..path };
                paths.values[next] = Some(if is_in_sight(path.last_corner, place(next)) { path } else { bent });
                queue.push_back(next);
            }
        }
    }
    paths.like(|x, y| {
        let Path { arrow, last_corner, legs } = paths[(x, y)]?;
        let Some([first, last]) = legs else { return Some(arrow) };
        let heading: Vec2 = Vec2::new(x as f32, y as f32) - last_corner + LAST_LEG_CELLS * last;
        // A way that sets out roughly up or down the stream is the stream, though it cuts the corners.
        let along: f32 = first.dot(&arrow.xy());
        let first: Vec2 = if along.abs() > 0.5 { arrow.xy() * along } else { first };
        Some(rotate_vec2(&arrow.xy(), first.perp(&heading).atan2(first.dot(&heading))).push(arrow.z))
    })
}
