//! Water on a photo, after Gio, "Dynamic Water Reflections In Prerendered Scenes" (Clockwork Chilli, 2016).
//! The technique is all in `photo_water.frag`; this gives it its pictures and constants.

use super::backdrop::PHOTO;
use super::water_plane::WaterPlane;
use crate::error::Result;
use crate::gl::Target;
use crate::render::buffers::Buffer;
use crate::render::core::{Alpha, Drawn, PICTURE, Painter, Shader, Step, Switches};
use crate::scene::{PhotoWater, WaterSource};

static PHOTO_WATER: Shader = Shader("photo.vert", "photo_water.frag");

const STEP: Step = Step {
    name: "photo-water",
    technique: "Photo",
    shows: Buffer::Color,
    caption: "Where the mask says water, the photo is read again, mirrored about the waterline. Flowing noise \
              shifts that reflection, more so nearer the viewer, mixes in the water's colour, and adds a fine shimmer.",
};

pub fn draw(painter: &Painter) -> Drawn {
    let water = painter.scene.photo_water().filter(|water| water.source == WaterSource::Mirror);
    let (Some(water), Some(target)) = (water, painter.cache.current(PICTURE)) else { return Ok(()) };
    painter.flat_step(&STEP, || Ok(draw_into(painter, &target, water, Switches::none())?))
}

pub fn draw_into(painter: &Painter, target: &Target, water: &PhotoWater, extra: Switches) -> Result<()> {
    let (Some(picture), Some(noise), Some(plane)) =
        (painter.cache.current(PHOTO), painter.assets.noise(water), WaterPlane::new(painter, water)?)
    else {
        return Ok(());
    };
    let noise = painter.tiling(noise, Alpha::AsItIs)?;
    // The formula reads the noise unblurred. Only a loop needs its mean, which is the last mip level.
    noise.set_filter(if painter.world.clock.period().is_none() { glow::LINEAR } else { glow::LINEAR_MIPMAP_NEAREST });

    target.bind();
    let program = painter.program(&PHOTO_WATER, plane.switches() | painter.looping() | extra)?;
    program.texture("picture", picture.color()).texture("noise", &noise).set("noise_scale", water.noise_scale);
    program.set("offset", water.offset).set("stretch", water.stretch).set("distortion", water.distortion);
    program.set("tint", water.tint).set("shimmer", water.shimmer);
    program.set("flow", painter.drift(water.flow)).set("shimmer_flow", painter.drift(water.shimmer_flow));
    plane.draw(&program);
    Ok(())
}
