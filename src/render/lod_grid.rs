//! Covers a square with small grids near the eye and large ones far away.
//!
//! The number of triangles follows the size of the picture, and not that of the heightmap.

use nalgebra_glm::{Vec2, Vec3, Vec4, vec2, vec3};

use super::context::FrameContext;
use super::core::{Recipe, Slot};
use crate::error::Result;
use crate::gl::{Attribute, Geometry, Program};
use crate::render::view::View;

const GRID: Slot<Geometry> = Slot::new("grid");
const MAX_SPLITS: i32 = 12;
/// The patches of one draw call, as in `lod_grid.glsl`.
const BATCH: usize = 64;

pub struct LodGrid<'a> {
    /// The side of the whole square, which is centred on the origin.
    pub side: f32,
    /// A cell may cover about this many pixels.
    pub cell_pixels: f32,
    /// No cell need be smaller than this.
    pub finest_cell: f32,
    /// How far the eye is above or below the surface.
    pub eye_height: f32,
    /// How far the shader may move a vertex sideways.
    pub sway: f32,
    /// The lowest and the highest point between two corners; none where there is nothing to draw.
    pub heights: &'a dyn Fn(Vec2, Vec2) -> Option<[f32; 2]>,
}

/// One small grid.
pub struct Patch {
    /// Its least x and z, and its side.
    square: Vec3,
    /// The corners of its box.
    pub least: Vec3,
    pub most: Vec3,
}

impl LodGrid<'_> {
    /// Those in sight, the nearest first.
    pub fn patches(&self, view: &View) -> Vec<Patch> {
        let (cells, split_distance) = self.rule(view);
        let smallest = (self.finest_cell * cells as f32).max(self.side * 0.5_f32.powi(MAX_SPLITS));
        let eye = view.eye.xz();
        let (mut waiting, mut patches) = (vec![(Vec2::repeat(-self.side / 2.0), self.side)], Vec::new());
        while let Some((from, side)) = waiting.pop() {
            let to = from.add_scalar(side);
            let Some([low, high]) = (self.heights)(from, to) else { continue };
            let sway: Vec3 = vec3(self.sway, 0.0, self.sway);
            let (least, most) = (vec3(from.x, low, from.y) - sway, vec3(to.x, high, to.y) + sway);
            if !view.sees_box(&least, &most) {
                continue;
            }
            let distance = (eye - eye.sup(&from).inf(&to)).push(self.eye_height).norm();
            if distance < split_distance * side && side > 1.5 * smallest {
                let half = side / 2.0;
                let nearest = u8::from(eye.x > from.x + half) + 2 * u8::from(eye.y > from.y + half);
                let quarters =
                    (0..4).rev().map(|order| order ^ nearest).map(|quarter| vec2(quarter % 2, quarter / 2).cast());
                waiting.extend(quarters.map(|quarter: Vec2| (from + quarter * half, half)));
            } else {
                patches.push(Patch { square: from.push(side), least, most });
            }
        }
        patches
    }

    /// Draws some of them with the bound program, which uses `lod_grid.glsl`.
    pub fn draw(&self, frame: &FrameContext, view: &View, program: &Program, patches: &[Patch]) -> Result<()> {
        let (cells, split_distance) = self.rule(view);
        let grid = frame.cache.keep(GRID.numbered(cells as usize), Recipe::new(()), || grid(frame, cells))?;
        program
            .set("grid_cells", cells as f32)
            .set("split_distance", split_distance)
            .set("eye_height", self.eye_height);
        for batch in patches.chunks(BATCH) {
            let squares: Vec<Vec4> = batch.iter().map(|patch| patch.square.push(0.0)).collect();
            program.set("squares", &squares[..]);
            frame.draw_instances(&grid, 6 * cells * cells, batch.len() as u32);
        }
        Ok(())
    }

    /// The cells along a patch's side, and within how many of its sides the eye must be to split it in four.
    fn rule(&self, view: &View) -> (u32, f32) {
        let cells_across_view: f32 = (view.focal / self.cell_pixels).min(256.0);
        let cells: u32 = match cells_across_view {
            ..4.0 => 2,
            ..8.0 => 4,
            ..32.0 => 8,
            _ => 16,
        };
        // Below 2, seams would open.
        (cells, (cells_across_view / cells as f32).max(2.0))
    }
}

/// Its front faces up.
fn grid(frame: &FrameContext, cells: u32) -> Result<Geometry> {
    let row = cells + 1;
    let corners: Vec<[f32; 2]> = (0..row * row).map(|index| [(index % row) as f32, (index / row) as f32]).collect();
    let firsts = (0..cells * cells).map(|cell| cell / cells * row + cell % cells);
    let indices: Vec<u32> = firsts.flat_map(|at| [at, at + row, at + row + 1, at, at + row + 1, at + 1]).collect();
    Geometry::new(frame.gl, &corners, &[Attribute::Floats(2)], &indices)
}
