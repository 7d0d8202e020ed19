//! Woods on the terrain: each tree is one picture that faces the eye.

use std::rc::Rc;
use std::sync::Arc;

use glow::HasContext;
use nalgebra_glm::{Vec3, lerp_scalar as mix, smoothstep, vec3};

use super::ground;
use crate::assets::{Land, generate};
use crate::error::Result;
use crate::gl::{Attribute, Format, Geometry, Gl, Layout, Target};
use crate::render::buffers::Buffer;
use crate::render::context::FrameContext;
use crate::render::core::{Alpha, Recipe, Shader, Slot, Switches, rectangle_indices, switches};
use crate::render::lighting::Lighting;
use crate::render::step::{Drawn, Step};
use crate::render::view::{Kind, View};
use crate::scene::Terrain;

static TREE: Shader = Shader("tree.vert", "tree.frag");
static TREE_SHADOW: Shader = Shader("tree_shadow.vert", "tree_shadow.frag");

switches!(CUTOUT);

const SHADOW_MAP: Slot = Slot::new("tree shadow map");
const TREES: Slot<Woods> = Slot::new("trees");
/// Places tried for each tree, so that bare rock or open sea cannot keep the search going.
const TRIES: u32 = 40;
/// The terrain is divided into this many groves each way, which are culled and thinned one by one.
const GROVES: f32 = 8.0;
/// One tree stands in for at most this many.
const MAX_GIRTH: f32 = 8.0;

const STEP: Step = Step {
    name: "trees",
    technique: "Landscape",
    shows: Buffer::Color,
    caption: "Each tree is two triangles that turn to face the eye, with a picture of a fir cut out by its alpha.",
};
const SHADOWS: Step = Step {
    name: "tree-shadow",
    technique: "Shadows",
    shows: Buffer::TreeShadow,
    caption: "Each tree's outline is laid on the ground, away from the light, in a map from above.",
};

/// Its foot, height and shade.
type Tree = [f32; 5];

struct Woods {
    geometry: Geometry,
    groves: Vec<Grove>,
}

/// A run of trees near each other, in random order.
struct Grove {
    first: u32,
    count: u32,
    mean_height: f32,
    least: Vec3,
    most: Vec3,
}

pub fn draw(frame: &FrameContext, Lighting { sky, shadows, .. }: &Lighting, view: &View) -> Drawn {
    let Some((terrain, land)) = frame.world.land.filter(|(terrain, _)| terrain.trees > 0) else { return Ok(()) };
    frame.pass(&STEP, || {
        let woods: Rc<Woods> = woods(frame, terrain, land)?;
        let has_samples = view.kind == Kind::Main && frame.samples() > 1 && !frame.leaves_sky_out();
        if has_samples {
            unsafe {
                frame.gl.enable(glow::SAMPLE_ALPHA_TO_COVERAGE);
                frame.gl.enable(glow::SAMPLE_ALPHA_TO_ONE);
            }
        }
        frame.allow_wireframe();
        let switches: Switches = shadows.hill_switches() | shadows.lamp_switches(frame);
        let program = frame.program(
            &TREE,
            CUTOUT.when(!has_samples) | switches | sky.haze_switches(frame) | sky.fog_switches(frame),
        )?;
        sky.bind(frame, view, &program)?;
        shadows.bind(&program);
        program
            .set("land", [terrain.size, terrain.low, terrain.high])
            .set("rounding", ground::rounding(frame, terrain));
        program.texture("conifer", &*frame.tiling(&generate::CONIFER, Alpha::AsItIs)?);
        for grove in woods.groves.iter().filter(|grove| grove.shows_in(view)) {
            let count: u32 = grove.count_in(view);
            program.set("girth", grove.count as f32 / count as f32);
            frame.draw_triangles(&woods.geometry, 6 * grove.first..6 * (grove.first + count));
        }
        Ok(())
    })
}

/// Draws the trees' shadows as they lie on the ground, into a map from above.
pub fn draw_shadows(frame: &FrameContext) -> Drawn<Option<Rc<Target>>> {
    let is_wanted = |terrain: &Terrain| terrain.trees > 0 && terrain.tree_shadows && frame.scene.render.shadows;
    let Some((terrain, land)) = frame.world.land.filter(|(terrain, _)| is_wanted(terrain)) else { return Ok(None) };
    frame.flat_step(&SHADOWS, || {
        let woods: Rc<Woods> = woods(frame, terrain, land)?;
        let layout: Layout = Layout::flat(Format::R8, [if frame.is_detailed() { 1536 } else { 768 }; 2]);
        let recipe: Recipe = recipe(frame, terrain, land).with_numbers(frame.world.light.as_slice());
        let map: Rc<Target> = frame.baked(SHADOW_MAP, layout, recipe, |_| {
            frame.clear([0.0; 4]);
            frame.program(&TREE_SHADOW, Switches::none())?.set("land_size", terrain.size);
            frame.draw_triangles(&woods.geometry, 0..6 * woods.groves.iter().map(|grove| grove.count).sum::<u32>());
            Ok(())
        })?;
        frame.inspector.expose(Buffer::TreeShadow, &map);
        Ok(Some(map))
    })
}

fn recipe(frame: &FrameContext, terrain: &Terrain, land: &Arc<Land>) -> Recipe {
    let [shore, snow] = ground::lines(frame.scene, terrain);
    Recipe::new(terrain.trees).with_numbers(&[terrain.size, terrain.low, terrain.high, shore, snow]).with_asset(land)
}

fn woods(frame: &FrameContext, terrain: &Terrain, land: &Arc<Land>) -> Result<Rc<Woods>> {
    frame.cache.keep(TREES, recipe(frame, terrain, land), || {
        Woods::new(frame.gl, plant(terrain, land, ground::lines(frame.scene, terrain)), terrain.size)
    })
}

impl Woods {
    fn new(gl: &Gl, mut trees: Vec<Tree>, side: f32) -> Result<Self> {
        let square = |[x, _, z, ..]: &Tree| [x, z].map(|along| (along / side * GROVES).floor() as i32);
        trees.sort_by_key(square);
        let mut groves: Vec<Grove> = Vec::new();
        for run in trees.chunk_by(|a, b| square(a) == square(b)) {
            groves.push(Grove::new(run, groves.last().map_or(0, |last| last.first + last.count)));
        }
        let corners: Vec<Tree> = trees.iter().flat_map(|tree| [*tree; 4]).collect();
        let indices: Vec<u32> = rectangle_indices(trees.len() as u32);
        let geometry = Geometry::new(gl, &corners, &[Attribute::Floats(3), Attribute::Floats(2)], &indices)?;
        Ok(Self { geometry, groves })
    }
}

impl Grove {
    fn new(trees: &[Tree], first: u32) -> Self {
        let (mut least, mut most, mut heights) = (Vec3::repeat(f32::MAX), Vec3::repeat(f32::MIN), 0.0);
        for &[x, y, z, height, _] in trees {
            let half_size = 0.25 * MAX_GIRTH * height;
            least = least.inf(&vec3(x - half_size, y, z - half_size));
            most = most.sup(&vec3(x + half_size, y + height, z + half_size));
            heights += height;
        }
        Self { first, count: trees.len() as u32, mean_height: heights / trees.len() as f32, least, most }
    }

    /// A reflection does without trees that are only about a pixel high.
    fn shows_in(&self, view: &View) -> bool {
        view.sees_box(&self.least, &self.most) && (view.is_direct() || self.pixels_high(view) > 1.5)
    }

    fn pixels_high(&self, view: &View) -> f32 {
        self.mean_height * view.focal / view.distance_to_box(&self.least, &self.most)
    }

    /// Where trees are only a few pixels high, fewer and wider ones cover the same ground.
    fn count_in(&self, view: &View) -> u32 {
        let share: f32 = self.pixels_high(view) / if view.is_direct() { 4.0 } else { 10.0 };
        (self.count as f32 * share.clamp(1.0 / MAX_GIRTH, 1.0)).ceil() as u32
    }
}

/// They stand in clumps, on gentle ground between shore and peaks.
fn plant(terrain: &Terrain, land: &Land, [shore, snow]: [f32; 2]) -> Vec<Tree> {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_grove_thins_as_its_trees_shrink_on_the_screen() {
        let grove = Grove::new(&[[0.0, 0.0, 0.0, 1.0, 0.0]; 80], 0);
        // A tree is 64 pixels high at a distance of 1, and the grove reaches 2 towards the eye.
        let count = |kind, distance: f32| {
            grove.count_in(&View::cube_face(kind, vec3(-2.0 - distance, 0.5, 0.0), 0, 128, [0.1, 1e4]))
        };
        assert_eq!([0.0, 15.0, 32.1, 1e3].map(|distance| count(Kind::Main, distance)), [80, 80, 40, 10]);
        assert_eq!(count(Kind::WaterReflection, 32.1), 16);
    }
}
