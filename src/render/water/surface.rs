//! The water's surface: its shader's settings, its grid, and where it lies in a view.

use std::f32::consts::TAU;
use std::rc::Rc;

use glow::HasContext;
use nalgebra_glm::{Vec2, Vec3, Vec4, vec3, vec4};

use super::{WaterMaps, exact_refraction, gerstner, occlusion};
use crate::assets::generate;
use crate::error::Result;
use crate::gl::{Program, Target};
use crate::render::buffers::Buffer;
use crate::render::context::FrameContext;
use crate::render::core::Slot;
use crate::render::core::{Alpha, Shader, Switches, switches};
use crate::render::lighting::Lighting;
use crate::render::lod_grid::LodGrid;
use crate::render::rain_clock;
use crate::render::view::{Kind, View};
use crate::scene::{Clock, Fresnel, Water, Waves};

static WATER: Shader = Shader("water.vert", "water.frag");

switches!(PLANAR, EXACT_FRESNEL, EXACT_REFRACTION, GERSTNER, RAIN, FOAM);

/// One for each size of view.
const COPY: Slot = Slot::new("copy under water");

/// Cycles of the waves, and repeats of the ripples, that pass each second at a speed of 1.
const WAVE_RATE: f32 = 0.2;
const RIPPLE_RATE: f32 = 0.035;

/// In a view with fewer pixels than this to a radian, only the normals carry the waves.
const LEAST_WAVY_FOCAL: f32 = 70.0;

/// The views that are drawn for the water leave it out.
pub fn shows_in(water: &Water, view: &View) -> bool {
    let corner =
        |sign: f32| vec3(0.0, water.level, 0.0) + sign * vec3(water.size / 2.0, water.wave_height, water.size / 2.0);
    let is_in_sight: bool = view.is_direct() || view.sees_box(&corner(-1.0), &corner(1.0));
    is_in_sight && !matches!(view.kind, Kind::WaterReflection | Kind::WaterBed)
}

pub fn ripple_drift(frame: &FrameContext, water: &Water) -> [f32; 3] {
    frame.drift(RIPPLE_RATE * water.speed)
}

/// `copy` holds the view as it is without the water. Without a reflection, the surface shows the sky.
pub fn draw(
    frame: &FrameContext,
    Lighting { sky, shadows, .. }: &Lighting,
    view: &View,
    water: &Water,
    copy: &Target,
    maps: &WaterMaps,
    mut switches: Switches,
) -> Result<()> {
    let [reflection, bed] = [&maps.reflection, &maps.bed].map(|map| map.as_ref().filter(|_| view.is_direct()));
    let is_gerstner: bool = water.waves == Waves::Gerstner && water.wave_height > 0.0;
    switches |= if reflection.is_some() { PLANAR | sky.haze_switches(frame) } else { sky.switches(frame, view) }
        | EXACT_FRESNEL.when(water.fresnel == Fresnel::Exact)
        | EXACT_REFRACTION.when(bed.is_some())
        | GERSTNER.when(is_gerstner)
        | RAIN.when(water.rain > 0.0)
        | FOAM.when(water.foam > 0.0 && view.is_direct())
        | frame.looping()
        | shadows.hill_switches()
        | shadows.lamp_switches(frame)
        | sky.fog_switches(frame);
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
            let is_seen: bool = !occlusion::is_under_land(frame, water, from, to);
            is_seen.then_some([water.level - water.wave_height, water.level + water.wave_height])
        },
    };
    unsafe {
        // Flat water gives way to a floor at its own level.
        frame.gl.enable(glow::POLYGON_OFFSET_FILL);
        frame.gl.polygon_offset(0.08, 4.0);
    }
    for (patches, shading) in shadows.group(grid.patches(view)) {
        let program: Rc<Program> = frame.program(&WATER, shading | switches.clone())?;
        sky.bind(frame, view, &program)?;
        shadows.bind(&program);
        bind(frame, water, program.texture("scene_colors", copy.color()).texture("scene_depths", copy.depth()))?;
        if let Some(reflection) = reflection {
            program.texture("reflection_map", reflection.color());
        }
        bed.iter().for_each(|bed| exact_refraction::bind(frame, water, bed, &program));
        grid.draw(frame, view, &program, &patches)?;
    }
    Ok(())
}

fn bind(frame: &FrameContext, water: &Water, program: &Program) -> Result<()> {
    let clock: Clock = frame.world.clock;
    let time: f32 = TAU * clock.phase(f64::from(WAVE_RATE * water.speed));
    program.set("level", water.level).set("wave", [water.wave_height, TAU / water.wave_length, time]);
    gerstner::bind(program, water, clock, WAVE_RATE * water.speed);
    program.texture("ripples", &*frame.tiling(&generate::RIPPLES, Alpha::AsItIs)?);
    program.set("ripple_strength", water.ripple).set("ripple_scale", 1.0 / water.ripple_size);
    program.set("ripple_drift", ripple_drift(frame, water));
    program.set("rain", water.rain).set("rain_clock", rain_clock::for_rings(clock, water.speed));
    if water.foam > 0.0 {
        program.texture("foam_map", &*frame.tiling(&generate::CAUSTICS, Alpha::AsItIs)?);
        program.set("foam", [water.foam, water.ripple_size * (0.025 + 0.055 * water.foam)]);
    }
    let strength: f32 = if water.fresnel == Fresnel::Exact { 1.0 } else { water.reflection_strength };
    program.set("fresnel_offset", water.fresnel_offset).set("reflection_strength", strength);
    program.set("opacity", water.alpha);
    program.set("clarity", water.clarity).set("shore_width", water.shore).set("half_size", water.size / 2.0);
    Ok(())
}

/// The camera's view, cut at the surface: the side beyond the water, and the eye's own side.
pub fn sides(frame: &FrameContext, view: &View) -> Option<[View; 2]> {
    let water: &Water = frame.world.water.filter(|_| view.is_direct())?;
    let surface: Vec4 = vec4(0.0, 1.0, 0.0, -water.level) * (view.eye.y - water.level).signum();
    Some([-surface, surface].map(|plane| view.clone().clipped(plane)))
}

/// Keeps `view` to the rectangle that the water will read when `camera` draws it.
pub fn narrowed_to_water(water: &Water, camera: &View, view: View) -> View {
    let half: f32 = water.size / 2.0;
    let corners: [Vec3; 4] =
        [[-half, -half], [-half, half], [half, half], [half, -half]].map(|[x, z]| vec3(x, water.level, z));
    // Ripples look a little beyond the water's outline, and high waves stand well above it.
    let roughness: f32 = (water.ripple + 10.0 * water.wave_height / water.wave_length).max(0.3);
    match camera.outline(&corners).filter(|_| water.wave_height < 0.1 * (camera.eye.y - water.level)) {
        Some(outline) => view.around(&outline, (0.06 * roughness * camera.focal) as i32 + 2),
        None => view,
    }
}

/// Binds the target for a view's copy, and keeps the copy to what the water will read.
pub fn begin_copy(frame: &FrameContext, water: &Water, view: &View) -> Result<Rc<Target>> {
    let copy: Rc<Target> = frame.target(
        COPY.numbered(view.size[0] as usize * 2 + usize::from(view.kind == Kind::Main)),
        view.target()?.layout.plain(),
    )?;
    copy.bind();
    frame.expose_if_direct(view, Buffer::WaterRefraction, &copy);
    // Ripples read a little beyond a mirror's outline, and must find nothing there that an earlier frame left.
    let [left, bottom, right, top] = view.scissor;
    let margin: i32 = (0.2 * view.focal) as i32;
    unsafe {
        frame.gl.enable(glow::SCISSOR_TEST);
        frame.gl.scissor(left - margin, bottom - margin, right - left + 2 * margin, top - bottom + 2 * margin);
    }
    // Averaging samples is what makes a copy slow.
    let is_narrowed: bool = view.is_direct() && view.target()?.samples > 1 && !frame.inspector.is_watching();
    if is_narrowed || view.scissor != [0, 0, view.size[0] as i32, view.size[1] as i32] {
        frame.clear([0.0, 0.0, 0.0, 1.0]);
    }
    frame.look_through(&if is_narrowed { narrowed_to_water(water, view, view.clone()) } else { view.clone() });
    Ok(copy)
}
