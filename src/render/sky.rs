//! The surroundings: a colour, a studio, a nebula or panorama in a cube map, or a day-night sky.

use bytemuck::{Pod, Zeroable};
use glow::HasContext;
use nalgebra_glm::{Vec3, Vec4};

use super::buffers::Buffer;
use super::daylight::Daylight;
use super::painter::Painter;
use super::shaders::{Features, Shader};
use super::sky_cube;
use super::step::{Drawn, Step};
use super::store::Slot;
use super::upload::Alpha;
use super::view::{Kind, View};
use crate::assets::generate;
use crate::error::Result;
use crate::gl::{Program, Target};
use crate::scene::SkyKind;

static SKY: Shader = Shader("sky.vert", "sky.frag");

/// The side of the mip level that stands for haze.
const HAZE_SIDE: f32 = 8.0;
/// The least height of the imaginary sky plane, and repeats of its clouds that drift past a second.
const CLOUD_HEIGHT: f32 = 250.0;
const WIND: f32 = 0.0016;

const STEP: Step = Step {
    name: "sky",
    shows: Buffer::Color,
    caption: "One triangle at the far plane fills what is still empty with the sky. Drawn this late, it is shaded \
              only where it shows.",
};

/// The `Daylight` block of `day_night.glsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct DaylightBlock {
    sun_and_night: Vec4,
    zenith_and_cloud_cover: Vec4,
    horizon_and_cloud_height: Vec4,
    rest: [Vec4; 6],
}

/// Gives the shaders what [`features`] makes them read.
pub fn prepare(painter: &Painter) -> Result<()> {
    let scene = painter.scene;
    let mut block = DaylightBlock::zeroed();
    if let Some(day) = &painter.world.daylight {
        let cloud_height = scene.terrain.on().map_or(CLOUD_HEIGHT, |terrain| CLOUD_HEIGHT.max(3.0 * terrain.high));
        let drift = Vec3::from(painter.drift(WIND));
        block = DaylightBlock {
            sun_and_night: day.sun.push(day.night),
            zenith_and_cloud_cover: day.zenith.push(scene.sky.clouds),
            horizon_and_cloud_height: day.horizon.push(cloud_height),
            rest: [day.glow, day.sun_color, day.cloud_light, day.cloud_shade, drift, Daylight::pole()]
                .map(|each| each.push(0.0)),
        };
    }
    painter.resources.daylight_block.upload(&block);
    sky_cube::bake(painter)
}

/// Clears the bound target. That is all it takes to draw a sky of one colour.
pub fn clear(painter: &Painter, view: &mut View) {
    let is_left_out = is_left_out(painter, view);
    let is_plain = features(painter, view).is_empty() && !painter.world.is_underwater;
    view.needs_sky = !is_left_out && !is_plain;
    if view.needs_sky && view.kind == Kind::Main && !painter.inspector.is_watching() {
        // The sky will cover the old colours before anyone sees them.
        return painter.clear_depth_and_stencil();
    }
    painter.clear(if is_left_out { [0.0; 4] } else { painter.scene.sky.color.linear().push(1.0).into() });
}

pub fn draw(painter: &Painter, view: &View) -> Drawn {
    if !view.needs_sky {
        return Ok(());
    }
    painter.step(&STEP, view, || {
        unsafe {
            painter.gl.depth_mask(false);
            painter.gl.disable(glow::CLIP_DISTANCE0);
        }
        let backdrop = painter.store.current::<Target>(Slot::Picture).filter(|_| view.is_direct());
        let stand_in =
            Features::BACKDROP.when(backdrop.is_some()) | Features::UNDERWATER.when(painter.world.is_underwater);
        // Changing how the target is written costs more than it saves in a small view.
        let is_large = view.kind == Kind::Main && view.bounce <= 1;
        if let Some(cube) = painter.store.current::<Target>(Slot::Sky)
            && (is_large && stand_in.is_empty() && !is_left_out(painter, view))
        {
            return Ok(sky_cube::draw_as_stored(painter, view, &cube)?);
        }
        let program = painter.program(&SKY, features(painter, view) | stand_in)?;
        bind(painter, view, &program)?;
        program.set("opacity", f32::from(!is_left_out(painter, view)));
        if let Some(backdrop) = backdrop {
            program.texture("backdrop", backdrop.color());
        }
        painter.fill();
        Ok(())
    })
}

/// What makes `sky.glsl` show this scene's sky.
pub fn features(painter: &Painter, view: &View) -> Features {
    match (painter.scene.sky.kind, &painter.world.daylight) {
        _ if painter.store.current::<Target>(Slot::Sky).is_some() => Features::SKY_CUBE,
        (_, Some(day)) => Features::SKY_DAY | Features::STARS.when(day.night > 0.0) | painter.looping(),
        (SkyKind::Studio, _) => Features::SKY_STUDIO | Features::SOFTBOXES.when(is_for_chrome(view)),
        _ => Features::empty(),
    }
}

/// What makes `fog.glsl` fog this scene.
pub fn fog_features(painter: &Painter, view: &View) -> Features {
    match painter.scene.fog.on() {
        _ if painter.world.is_underwater => Features::UNDERWATER,
        Some(_) => Features::FOG | haze_features(painter, view),
        None => Features::empty(),
    }
}

/// Enough for `sky_haze`.
pub fn haze_features(painter: &Painter, view: &View) -> Features {
    features(painter, view) & (Features::SKY_CUBE | Features::SKY_DAY | Features::SKY_STUDIO)
}

pub fn bind(painter: &Painter, view: &View, program: &Program) -> Result<()> {
    if let Some(cube) = painter.store.current::<Target>(Slot::Sky) {
        let levels = [sky_cube::mip_level(&cube, view), (cube.layout.size[0] as f32 / HAZE_SIDE).log2()];
        program.texture("sky_map", cube.color()).set("sky_levels", levels);
    } else if painter.world.daylight.is_some() {
        program.texture("clouds", &*painter.tiling(&generate::CLOUDS, Alpha::AsItIs)?);
    } else {
        program.set("sky_tint", painter.scene.sky.color.linear());
    }
    Ok(())
}

fn is_for_chrome(view: &View) -> bool {
    matches!(view.kind, Kind::CubeFace(_) | Kind::FarCubeFace(_))
}

/// Chrome and water reflect the sky even when the background is transparent.
fn is_left_out(painter: &Painter, view: &View) -> bool {
    painter.scene.render.transparent && view.kind == Kind::Main
}
