//! The photo's own water, moving. The technique is in `ripple.frag`; this gives it its waves.

use std::rc::Rc;

use nalgebra_glm::{Mat4, Vec4};

use super::backdrop::Photo;
use super::water_plane::WaterPlane;
use crate::assets::Mask;
use crate::assets::generate::random;
use crate::assets::photo::flow::grid;
use crate::error::Result;
use crate::gl::{Format, Program, Target, Texture};
use crate::render::buffers::Buffer;
use crate::render::context::FrameContext;
use crate::render::core::{Recipe, Shader, Slot};
use crate::render::step::{Drawn, Step};
use crate::scene::{Clock, PhotoWater, Ripples};

static RIPPLE: Shader = Shader("photo.vert", "ripple.frag");

const DISTANCE_MAP: Slot<Texture> = Slot::new("distance to land");
/// That map's cells along the photo's longer side.
const DISTANCE_CELLS: u32 = 640;

/// As many as the shader takes.
const WAVES: usize = 20;
/// In the units of `water_plane.glsl`.
const LONGEST_WAVE: f32 = 1.6;
const SHORTEST_WAVE: f32 = 0.05;
/// Cycles a second of a wave of length 1. In deep water, that falls with the root of the length.
const UNIT_RATE: f32 = 0.3;
/// How far a wave may stray from the ripples' direction, in degrees.
const SPREAD: f32 = 55.0;

const STEP: Step = Step {
    name: "photo-ripples",
    technique: "Photo",
    shows: Buffer::Color,
    caption: "Waves are summed on a level plane, which shrinks to the horizon. Their slope shifts the photo's own \
              water and lights it. A shift is shorter than the way to land, so nothing on land smears into it.",
};

/// Draws over the picture.
pub fn draw(frame: &FrameContext, photo: &Photo, picture: &Target) -> Drawn {
    let Some(water) = frame.scene.own_water().filter(|water| water.arrows.is_empty()) else { return Ok(()) };
    frame.flat_step(&STEP, || Ok(draw_into(frame, photo, picture, water)?))
}

fn draw_into(frame: &FrameContext, photo: &Photo, target: &Target, water: &PhotoWater) -> Result<()> {
    let plane: WaterPlane = WaterPlane::new(frame, photo, water)?;
    target.bind();
    let program = frame.program(&RIPPLE, plane.switches())?;
    if let (Some(mask), Some(photo)) = (frame.assets.mask(frame.scene), frame.assets.photo(frame.scene)) {
        let map: Rc<Texture> = distance_map(frame, mask, photo.dimensions().into())?;
        program.texture("distance_to_land", &map).set("distance_scale", 255.0 / 8.0 / map.size[1] as f32);
    }
    set_waves(program.texture("picture", photo.fitted.color()), &water.ripples, frame.world.clock);
    plane.draw(&program);
    Ok(())
}

/// The uniforms of `wave_slopes.glsl`.
pub fn set_waves(program: &Program, ripples: &Ripples, clock: Clock) {
    program.set("waves", &waves(ripples, clock)[..]).set("strength", ripples.strength);
    program.set("light", ripples.light).set("glints", ripples.glints);
}

fn distance_map(frame: &FrameContext, mask: &Mask, photo: [u32; 2]) -> Result<Rc<Texture>> {
    let size: [u32; 2] = grid(photo, DISTANCE_CELLS);
    frame.cache.keep(DISTANCE_MAP, Recipe::new(size).with_asset(&mask.image), || {
        // Land may lie anywhere in its cell, and the filter reads up to a cell away.
        let safe: Vec<u8> = mask.distance_to_land(size).iter().map(|eighths| eighths.saturating_sub(11)).collect();
        Texture::from_pixels(frame.gl, Format::R8, size, &safe)
    })
}

/// From the longest to the shortest, one to each row. In a loop, each makes a whole number of cycles.
fn waves(ripples: &Ripples, clock: Clock) -> [Mat4; WAVES / 4] {
    let waves: [Vec4; WAVES] = std::array::from_fn(|index| {
        let length: f32 = LONGEST_WAVE * (SHORTEST_WAVE / LONGEST_WAVE).powf(index as f32 / (WAVES - 1) as f32);
        // Steps of the golden ratio put waves of like length far apart in direction.
        let stray: f32 = 2.0 * (0.4 + index as f32 * 0.618_034).fract() - 1.0;
        let (right, nearer): (f32, f32) = (ripples.direction + SPREAD * stray).to_radians().sin_cos();
        let phase: f32 = clock.phase(f64::from(ripples.speed * UNIT_RATE / length.sqrt()));
        Vec4::new(right / length, -nearer / length, random(index as u32, 0, 7) - phase, length)
    });
    std::array::from_fn(|four| Mat4::from_fn(|row, column| waves[4 * four + row][column]))
}
