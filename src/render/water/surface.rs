//! The water's surface: its shader's settings, its grid, and where it lies in a view.

use std::f32::consts::TAU;
use std::rc::Rc;

use glow::HasContext;
use nalgebra_glm::{Vec2, Vec3, Vec4, vec3, vec4};

use super::exact_refraction::{self, BED_MAP};
use super::{gerstner, occlusion};
use crate::assets::generate;
use crate::error::Result;
use crate::gl::{Program, Target};
use crate::render::core::{Alpha, LodGrid, Painter, Shader, Switches, switches};
use crate::render::view::{Kind, View};
use crate::render::{rain_clock, shadow, sky};
use crate::scene::{Clock, Fresnel, Refraction, Water, Waves};

static WATER: Shader = Shader("water.vert", "water.frag");

switches!(SEE_THROUGH, PLANAR, EXACT_FRESNEL, EXACT_REFRACTION, CLEAR, WAVES, GERSTNER, RIPPLES, RAIN, FOAM);

/// Cycles of the waves, and repeats of the ripples, that pass each second at a speed of 1.
const WAVE_RATE: f32 = 0.2;
const RIPPLE_RATE: f32 = 0.035;

/// In a view with fewer pixels than this to a radian, only the normals carry the waves.
const LEAST_WAVY_FOCAL: f32 = 70.0;

/// The views that are drawn for the water leave it out.
pub fn shows_in(view: &View) -> bool {
    !matches!(view.kind, Kind::WaterReflection | Kind::WaterBed)
}

pub fn ripple_drift(painter: &Painter, water: &Water) -> [f32; 3] {
    painter.drift(RIPPLE_RATE * water.speed)
}

/// Without a copy of the scene the surface is opaque, unless its refraction is exact. Without a reflection it shows
/// the sky.
pub fn draw(
    painter: &Painter,
    view: &View,
    water: &Water,
    [has_copy, has_reflection]: [bool; 2],
    mut switches: Switches,
    bind_pictures: impl Fn(&Program),
) -> Result<()> {
    let bed: Option<Rc<Target>> = painter.cache.current(BED_MAP).filter(|_| has_copy);
    let is_gerstner: bool = water.waves == Waves::Gerstner && water.wave_height > 0.0;
    switches |= SEE_THROUGH.when(has_copy)
        | if has_reflection { PLANAR | sky::haze_switches(painter) } else { sky::switches(painter, view) }
        | EXACT_FRESNEL.when(water.fresnel == Fresnel::Exact)
        | EXACT_REFRACTION.when(bed.is_some())
        | CLEAR.when(water.refraction == Refraction::Exact && !has_copy && !painter.world.is_underwater)
        | WAVES.when(water.wave_height > 0.0)
        | GERSTNER.when(is_gerstner)
        | RIPPLES.when(water.ripple > 0.0)
        | RAIN.when(water.rain > 0.0)
        | FOAM.when(water.foam > 0.0 && has_copy)
        | painter.looping()
        | shadow::hill_switches(painter)
        | sky::fog_switches(painter);
    // Waves need a fine grid only as far out as they stand more than a pixel or two high.
    let steepness: f32 = water.wave_height / water.wave_length;
    let shortest: f32 = water.wave_length / if is_gerstner { 2.5 } else { 1.0 };
    let grid = LodGrid {
        side: water.size,
        cell_pixels: if view.is_direct() { (0.7 / steepness).clamp(8.0, 128.0) } else { 128.0 },
        finest_cell: if water.wave_height > 0.0 && view.focal > LEAST_WAVY_FOCAL {
            shortest / 12.0
        } else {
            water.size / 128.0
        },
        eye_height: view.eye.y - water.level,
        sway: if is_gerstner { gerstner::MAX_SWAY * water.wave_height } else { 0.0 },
        heights: &|from: Vec2, to: Vec2| {
            let is_seen: bool = !occlusion::is_under_land(painter, water, from, to);
            is_seen.then_some([water.level - water.wave_height, water.level + water.wave_height])
        },
    };
    unsafe {
        // Flat water gives way to a floor at its own level.
        painter.gl.enable(glow::POLYGON_OFFSET_FILL);
        painter.gl.polygon_offset(0.08, 4.0);
    }
    for (patches, shadows) in shadow::by_reach(painter, grid.patches(view)) {
        let program: Rc<Program> = painter.program(&WATER, shadows | switches.clone())?;
        bind(painter, view, water, &program)?;
        bind_pictures(&program);
        bed.iter().for_each(|bed| exact_refraction::bind(painter, water, bed, &program));
        grid.draw(painter, view, &program, &patches)?;
    }
    Ok(())
}

fn bind(painter: &Painter, view: &View, water: &Water, program: &Program) -> Result<()> {
    sky::bind(painter, view, program)?;
    shadow::bind(painter, program);
    let clock: Clock = painter.world.clock;
    let time: f32 = TAU * clock.phase(f64::from(WAVE_RATE * water.speed));
    program.set("level", water.level).set("wave", [water.wave_height, TAU / water.wave_length, time]);
    gerstner::bind(program, water, clock, WAVE_RATE * water.speed);
    program.texture("ripples", &*painter.tiling(&generate::RIPPLES, Alpha::AsItIs)?);
    program.set("ripple", [water.ripple, 1.0 / water.ripple_size]).set("ripple_drift", ripple_drift(painter, water));
    program.set("rain", water.rain).set("rain_clock", rain_clock::for_rings(clock, water.speed));
    if water.foam > 0.0 {
        program.texture("lace", &*painter.tiling(&generate::CAUSTICS, Alpha::AsItIs)?);
        program.set("foam", [water.foam, water.ripple_size * (0.025 + 0.055 * water.foam)]);
    }
    program.set("approximation", [water.fresnel_offset, water.reflection_strength]).set("alpha", water.alpha);
    program.set("clarity", water.clarity).set("shore", water.shore).set("half_size", water.size / 2.0);
    program.set("depth_range", painter.world.depth_range);
    Ok(())
}

/// The camera's view, cut at the surface: the side beyond the water, and the eye's own side.
pub fn sides(painter: &Painter, view: &View) -> Option<[View; 2]> {
    let water: &Water = painter.world.water.filter(|_| view.is_direct())?;
    let surface: Vec4 = vec4(0.0, 1.0, 0.0, -water.level) * (view.eye.y - water.level).signum();
    Some([-surface, surface].map(|plane| view.clone().clipped(plane)))
}

/// Keeps a view to the rectangle that the water will read.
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

/// Averaging samples is slow without a graphics card, so only what the water will read is copied.
pub fn narrow_copy(painter: &Painter, view: &View, copy: &Target) {
    let is_slow: bool = painter.gl.driver().software && painter.samples() > 1 && !painter.inspector.is_watching();
    if let Some(water) = painter.world.water.filter(|_| is_slow) {
        copy.bind();
        painter.clear([0.0, 0.0, 0.0, 1.0]);
        painter.look_through(&narrowed_to_water(painter, water, view.clone()));
    }
}
