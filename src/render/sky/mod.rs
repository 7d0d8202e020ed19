//! The surroundings: a colour, a studio, a nebula or panorama in a cube map, or a day-night sky.

mod baked;
pub mod environment;
mod light;
mod stars;

use bytemuck::{Pod, Zeroable};
use glow::HasContext;
use nalgebra_glm::{Vec3, Vec4, smoothstep, vec3};

use self::baked::SKY;
use crate::assets::generate;
use crate::error::Result;
use crate::gl::Program;
use crate::render::buffers::Buffer;
use crate::render::core::{Alpha, Drawn, PICTURE, Painter, Recipe, Shader, Step, Switches, switches};
use crate::render::daylight::Daylight;
use crate::render::view::{Kind, View};
use crate::scene::{SkyKind, ToneMap};

static BACKGROUND: Shader = Shader("sky.vert", "sky.frag");

switches!(SKY_CUBE, SKY_DAY, SKY_STUDIO, STARS, CLOUDS_BELOW, SOFTBOXES, BACKDROP, FOG, UNDERWATER, DECODED);

/// The side of the mip level that stands for haze.
const HAZE_SIDE: f32 = 8.0;
/// The least height of the imaginary sky plane, and repeats of its clouds that drift past a second.
const CLOUD_HEIGHT: f32 = 250.0;
const WIND: f32 = 0.0016;

const STEP: Step = Step {
    name: "sky",
    technique: "Sky",
    shows: Buffer::Color,
    caption: "One triangle at the far plane fills what is still empty with the sky. It comes as late as it can, \
              so that it is shaded only where it shows.",
};
const DAY_NIGHT: Step = Step {
    name: "sky",
    technique: "Landscape",
    shows: Buffer::Color,
    caption: "The sky fills what is still empty. The sun is no mesh: it is wherever the dot product of the view ray \
              and the sun's direction is close to 1. As it sets, the stars fade in.",
};

/// The `Daylight` block of `day_night.glsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct DaylightBlock {
    sun_and_night: Vec4,
    zenith_and_cloud_cover: Vec4,
    horizon_and_cloud_height: Vec4,
    rest: [Vec4; 7],
}

/// Gives the shaders what [`switches`] makes them read.
pub fn prepare(painter: &Painter) -> Result<()> {
    let scene = painter.scene;
    let mut block = DaylightBlock::zeroed();
    if let Some(day) = &painter.world.daylight {
        let cloud_height = scene.terrain.on().map_or(CLOUD_HEIGHT, |terrain| CLOUD_HEIGHT.max(3.0 * terrain.high));
        let drift = Vec3::from(painter.drift(WIND));
        let below: f32 = footing(painter).map_or(painter.world.camera.eye.y, |[height, _]| height) - 0.3 * CLOUD_HEIGHT;
        let below: Vec3 = vec3(below, aloft(painter), 0.0);
        block = DaylightBlock {
            sun_and_night: day.sun.push(day.night),
            zenith_and_cloud_cover: day.zenith.push(scene.sky.clouds),
            horizon_and_cloud_height: day.horizon.push(cloud_height),
            rest: [day.glow, day.sun_color, day.cloud_light, day.cloud_shade, drift, Daylight::pole(), below]
                .map(|each| each.push(0.0)),
        };
    }
    painter.upload_block("Daylight", &block);
    light::upload(painter);
    baked::bake(painter)?;
    environment::prepare(painter)
}

/// The height and the radius of the land and the water, if the scene has either.
fn footing(Painter { scene, world, .. }: &Painter) -> Option<[f32; 2]> {
    let terrain = scene.terrain.on();
    let height: f32 = world.water.map(|water| water.level).or(terrain.map(|terrain| terrain.low))?;
    let size: f32 = terrain.map_or(0.0, |terrain| terrain.size).max(world.water.map_or(0.0, |water| water.size));
    Some([height, 0.63 * size])
}

/// How plainly the eye sees past the edge of the land and the water: 0 from within them, and 1 from high up or far out.
pub fn aloft(painter: &Painter) -> f32 {
    let eye: Vec3 = painter.world.camera.eye;
    footing(painter).map_or(1.0, |[height, radius]| {
        smoothstep(0.12, 0.4, ((eye.y - height) / radius).max(eye.xz().norm() / radius - 0.55))
    })
}

/// Whether there is more to a view's sky than the colour that [`clear`] leaves.
pub fn needs_drawing(painter: &Painter, view: &View) -> bool {
    !is_left_out(painter, view) && (switches(painter, view) != Switches::none() || painter.world.is_underwater)
}

/// Whether that is the same at all times.
pub fn stands_still(painter: &Painter, view: &View) -> bool {
    let has_backdrop: bool = view.is_direct() && painter.cache.current(PICTURE).is_some();
    needs_drawing(painter, view) && painter.world.daylight.is_none() && !has_backdrop
}

/// What the sky's cube map was made from, if it has one.
pub fn recipe(painter: &Painter) -> Recipe {
    painter.cache.recipe(SKY).unwrap_or_else(|| Recipe::new(()))
}

/// Clears the bound target. That is all it takes to draw a sky of one colour.
pub fn clear(painter: &Painter, view: &View) {
    if view.needs_sky && view.kind == Kind::Main && painter.world.water.is_none() && !painter.inspector.is_watching() {
        // The sky will cover the old colours before anyone sees them. Under water it may be left out.
        return painter.clear_depth_and_stencil();
    }
    painter.clear(if is_left_out(painter, view) {
        [0.0; 4]
    } else {
        painter.scene.sky.color.linear().push(1.0).into()
    });
}

pub fn draw(painter: &Painter, view: &View) -> Drawn {
    if !view.needs_sky {
        return Ok(());
    }
    painter.pass(if painter.world.daylight.is_some() { &DAY_NIGHT } else { &STEP }, || {
        unsafe { painter.gl.depth_mask(false) };
        painter.look_through(view);
        Ok(fill(painter, view)?)
    })
}

fn fill(painter: &Painter, view: &View) -> Result<()> {
    let backdrop = painter.cache.current(PICTURE).filter(|_| view.is_direct());
    let stand_in = BACKDROP.when(backdrop.is_some()) | UNDERWATER.when(painter.world.is_underwater);
    let is_baked_sky: bool = stand_in == Switches::none() && !is_left_out(painter, view);
    if let Some(cube) = painter.cache.current(SKY).filter(|_| is_baked_sky) {
        let decoding: Switches = decoding(painter, view);
        baked::draw_as_stored(painter, view, &cube, decoding.clone())?;
        return stars::draw(painter, view, &cube, decoding);
    }
    let program = painter.program(&BACKGROUND, switches(painter, view) | stand_in | painter.encode_in_shader(view))?;
    bind(painter, view, &program)?;
    program.set("opacity", f32::from(!is_left_out(painter, view)));
    if let Some(backdrop) = backdrop {
        program.texture("backdrop", backdrop.color());
    }
    painter.fill();
    Ok(())
}

/// What a sky that is stored as display values needs in a view that holds light as floats.
fn decoding(painter: &Painter, view: &View) -> Switches {
    DECODED.when(view.kind == Kind::Main && painter.scene.render.tone_map != ToneMap::None)
}

/// What makes `sky.glsl` show this scene's sky.
pub fn switches(painter: &Painter, view: &View) -> Switches {
    match (painter.scene.sky.kind, &painter.world.daylight) {
        _ if painter.cache.current(SKY).is_some() => SKY_CUBE.into(),
        (_, Some(day)) => {
            SKY_DAY | STARS.when(day.night > 0.0) | CLOUDS_BELOW.when(aloft(painter) > 0.0) | painter.looping()
        }
        (SkyKind::Studio, _) => SKY_STUDIO | SOFTBOXES.when(is_for_chrome(view)),
        _ => Switches::none(),
    }
}

/// What makes `fog.glsl` fog this scene.
pub fn fog_switches(painter: &Painter) -> Switches {
    match painter.scene.fog.on() {
        _ if painter.world.is_underwater => UNDERWATER.into(),
        Some(_) => FOG | haze_switches(painter),
        None => Switches::none(),
    }
}

/// Enough for `sky_haze`.
pub fn haze_switches(painter: &Painter) -> Switches {
    match painter.scene.sky.kind {
        _ if painter.cache.current(SKY).is_some() => SKY_CUBE.into(),
        kind => SKY_DAY.when(kind == SkyKind::DayNight) | SKY_STUDIO.when(kind == SkyKind::Studio),
    }
}

pub fn bind(painter: &Painter, view: &View, program: &Program) -> Result<()> {
    if let Some(cube) = painter.cache.current(SKY) {
        let levels = [baked::mip_level(&cube, view), (cube.layout.size[0] as f32 / HAZE_SIDE).log2()];
        program.texture("sky_map", cube.color()).set("sky_levels", levels);
    } else if painter.world.daylight.is_some() {
        program.texture("clouds", &*painter.tiling(&generate::CLOUDS, Alpha::AsItIs)?);
    } else {
        program.set("sky_tint", painter.scene.sky.color.linear());
    }
    Ok(())
}

fn is_for_chrome(view: &View) -> bool {
    matches!(view.kind, Kind::CubeFace(_))
}

/// Chrome and water reflect the sky even when the background is transparent.
fn is_left_out(painter: &Painter, view: &View) -> bool {
    painter.scene.render.transparent && view.kind == Kind::Main
}
