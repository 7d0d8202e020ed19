//! Woods on the terrain: each tree is one picture that faces the eye.

use glow::HasContext;
use nalgebra_glm::{lerp_scalar as mix, smoothstep};

use super::buffers::Buffer;
use super::painter::Painter;
use super::shaders::{Features, Shader};
use super::step::{Drawn, Step};
use super::store::{Recipe, Slot};
use super::upload::Alpha;
use super::view::{Kind, View};
use super::{shadow, sky, terrain};
use crate::assets::{Land, generate};
use crate::error::Result;
use crate::gl::{Attribute, Geometry};
use crate::scene::Terrain;

static TREE: Shader = Shader("tree.vert", "tree.frag");

/// Places tried for each tree, so that bare rock or open sea cannot keep the search going.
const TRIES: u32 = 40;

const STEP: Step = Step {
    name: "trees",
    shows: Buffer::Color,
    caption: "Each tree is two triangles that turn to face the eye, with a picture of a fir cut out by its alpha.",
};

pub fn draw(painter: &Painter, view: &View) -> Drawn {
    let Some((terrain, land)) = terrain::of(painter).filter(|(terrain, _)| terrain.trees > 0) else { return Ok(()) };
    painter.step(&STEP, view, || {
        let lines = terrain::lines(painter.scene, terrain);
        let recipe =
            Recipe::new(terrain.trees).with_numbers(&[terrain.size, terrain.low, terrain.high, lines[0], lines[1]]);
        let woods = painter.store.keep(Slot::Trees, recipe.with_asset(land), || -> Result<(Geometry, u32)> {
            let trees = plant(terrain, land, lines);
            let corners: Vec<[f32; 5]> = trees.iter().flat_map(|tree| [*tree; 4]).collect();
            let indices: Vec<u32> =
                (0..trees.len() as u32).flat_map(|tree| [0, 1, 2, 2, 1, 3].map(|at| 4 * tree + at)).collect();
            Ok((
                Geometry::new(painter.gl, &corners, &[Attribute::Floats(3), Attribute::Floats(2)], &indices)?,
                indices.len() as u32,
            ))
        })?;

        let has_samples = view.kind == Kind::Main && painter.samples() > 1 && !painter.scene.render.transparent;
        if has_samples {
            unsafe {
                painter.gl.enable(glow::SAMPLE_ALPHA_TO_COVERAGE);
                painter.gl.color_mask(true, true, true, false);
            }
        }
        painter.allow_wireframe();
        let shadows = shadow::features(painter, view) & Features::HILL_SHADOW;
        let program =
            painter.program(&TREE, Features::CUTOUT.when(!has_samples) | shadows | sky::fog_features(painter, view))?;
        sky::bind(painter, view, &program)?;
        shadow::bind(painter, &program);
        program.texture("conifer", &*painter.tiling(&generate::CONIFER, Alpha::AsItIs)?);
        painter.draw_triangles(&woods.0, 0..woods.1);
        Ok(())
    })
}

/// Each tree's foot, height and shade. They stand in clumps, on gentle ground between shore and peaks.
fn plant(terrain: &Terrain, land: &Land, [shore, snow]: [f32; 2]) -> Vec<[f32; 5]> {
    const STEP: f32 = 0.004;
    let unit = terrain.size / 400.0;
    let tree_line = snow.min(mix(terrain.low, terrain.high, 0.6));
    let height = |place: [f32; 2]| mix(terrain.low, terrain.high, land.sample(place));
    let try_place = |attempt: u32| {
        let [u, v, luck, size, shade] = [0, 1, 2, 3, 4].map(|which| generate::random(attempt, which, 120));
        let y = height([u, v]);
        let slope = (height([u + STEP, v]) - y).hypot(height([u, v + STEP]) - y) / (STEP * terrain.size);
        let room = smoothstep(1.0, 2.5, (y - shore) / unit) * smoothstep(0.0, 14.0, (tree_line - y) / unit);
        let clump = smoothstep(-0.15, 0.3, generate::fractal([u, v], [8, 8], 3, 0.6, 121));
        let tall = unit * (2.2 + 2.8 * size * size) * (0.6 + 0.4 * room);
        let tree = [(u - 0.5) * terrain.size, y - 0.1 * tall, (v - 0.5) * terrain.size, tall, shade];
        (luck < room * (0.02 + clump) * smoothstep(0.95, 0.6, slope)).then_some(tree)
    };
    (0..TRIES * terrain.trees).filter_map(try_place).take(terrain.trees as usize).collect()
}
