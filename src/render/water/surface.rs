//! The water's surface: its shader's settings, its grid, and where it lies in a view.

use std::f32::consts::TAU;
use std::rc::Rc;

use nalgebra_glm::{Vec3, Vec4, vec3, vec4};

use crate::assets::generate;
use crate::error::Result;
use crate::gl::Program;
use crate::render::core::{Alpha, LodGrid, Painter, Shader, Switches, switches};
use crate::render::view::View;
use crate::render::{shadow, sky};
use crate::scene::{Fresnel, Water};

static WATER: Shader = Shader("water.vert", "water.frag");

switches!(SEE_THROUGH, PLANAR, EXACT_FRESNEL, WAVES, RIPPLES);

/// Cycles of the waves, and repeats of the ripples, that pass each second at a speed of 1.
const WAVE_RATE: f32 = 0.2;
const RIPPLE_RATE: f32 = 0.035;

/// Binds the surface's program. Without a copy of the scene it is opaque, and without a reflection it shows the sky.
pub fn program(
    painter: &Painter,
    view: &View,
    water: &Water,
    [has_copy, has_reflection]: [bool; 2],
    mut switches: Switches,
) -> Result<Rc<Program>> {
    switches |= SEE_THROUGH.when(has_copy)
        | if has_reflection { PLANAR.into() } else { sky::switches(painter, view) }
        | EXACT_FRESNEL.when(water.fresnel == Fresnel::Exact)
        | WAVES.when(water.wave_height > 0.0)
        | (RIPPLES | painter.looping()).when(water.ripple > 0.0)
        | sky::fog_switches(painter);
    let program: Rc<Program> = painter.program(&WATER, switches)?;
    sky::bind(painter, view, &program)?;
    shadow::bind(painter, &program);
    let time = TAU * painter.world.clock.phase(f64::from(WAVE_RATE * water.speed));
    program.set("level", water.level).set("wave", [water.wave_height, TAU / water.wave_length, time]);
    program.texture("ripples", &*painter.tiling(&generate::RIPPLES, Alpha::AsItIs)?);
    program
        .set("ripple", [water.ripple, 1.0 / water.ripple_size])
        .set("ripple_drift", painter.drift(RIPPLE_RATE * water.speed));
    program.set("approximation", [water.fresnel_offset, water.reflection_strength]).set("alpha", water.alpha);
    program.set("clarity", water.clarity).set("shore", water.shore).set("half_size", water.size / 2.0);
    program.set("depth_range", painter.world.depth_range);
    Ok(program)
}

pub fn draw_grid(painter: &Painter, view: &View, water: &Water, program: &Program) -> Result<()> {
    // Waves need a fine grid only as far out as they stand more than a pixel or two high.
    let steepness = water.wave_height / water.wave_length;
    let grid = LodGrid {
        side: water.size,
        cell_pixels: if view.is_direct() { (0.4 / steepness).clamp(8.0, 64.0) } else { 64.0 },
        finest_cell: if water.wave_height > 0.0 { water.wave_length / 12.0 } else { water.size / 128.0 },
        eye_height: view.eye.y - water.level,
        heights: &|_, _| Some([water.level - water.wave_height, water.level + water.wave_height]),
    };
    grid.draw(painter, view, program)
}

/// The camera's view, cut at the surface: the side beyond the water, and the eye's own side.
pub fn sides(painter: &Painter, view: &View) -> Option<[View; 2]> {
    let water: &Water = painter.world.water.filter(|_| view.is_direct())?;
    let surface: Vec4 = vec4(0.0, 1.0, 0.0, -water.level) * (view.eye.y - water.level).signum();
    Some([-surface, surface].map(|plane| view.clone().clipped(plane)))
}

/// Keeps the reflection's view to the rectangle that the water will read.
pub fn narrowed_to_water(painter: &Painter, water: &Water, view: View) -> View {
    let (camera, half) = (painter.world.camera.resized(view.size), water.size / 2.0);
    let corners: [Vec3; 4] =
        [[-half, -half], [-half, half], [half, half], [half, -half]].map(|[x, z]| vec3(x, water.level, z));
    // Ripples look a little beyond the water's outline, and high waves stand well above it.
    let roughness: f32 = (water.ripple + 10.0 * water.wave_height / water.wave_length).max(0.3);
    match camera.outline(&corners).filter(|_| water.wave_height < 0.1 * (camera.eye.y - water.level)) {
        Some(outline) => view.around(&outline, (0.06 * roughness * camera.focal) as i32 + 2),
        None => view,
    }
}
