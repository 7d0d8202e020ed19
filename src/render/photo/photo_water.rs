//! Water on a photo, after Gio, "Dynamic Water Reflections In Prerendered Scenes" (Clockwork Chilli, 2016).
//! The technique is all in `photo_water.frag`; this gives it its pictures and constants.

use super::backdrop::Photo;
use super::water_plane::WaterPlane;
use crate::error::Result;
use crate::gl::Target;
use crate::render::buffers::Buffer;
use crate::render::context::FrameContext;
use crate::render::core::{Alpha, Shader, Switches};
use crate::render::step::{Drawn, Step};
use crate::scene::{PhotoWater, WaterSource};

static PHOTO_WATER: Shader = Shader("photo.vert", "photo_water.frag");

const STEP: Step = Step {
    name: "photo-water",
    technique: "Photo",
    shows: Buffer::Color,
    caption: "Where the mask says water, the photo is read again, mirrored about the waterline. Flowing noise \
              shifts that reflection, more so nearer the viewer, mixes in the water's colour, and adds a fine shimmer.",
};

/// Draws over the picture.
pub fn draw(frame: &FrameContext, photo: &Photo, picture: &Target) -> Drawn {
    let Some(water) = frame.scene.photo_water().filter(|water| water.source == WaterSource::Mirror) else {
        return Ok(());
    };
    frame.flat_step(&STEP, || Ok(draw_into(frame, photo, picture, water, Switches::none())?))
}

pub fn draw_into(
    frame: &FrameContext,
    photo: &Photo,
    target: &Target,
    water: &PhotoWater,
    extra: Switches,
) -> Result<()> {
    let Some(noise) = frame.assets.noise(water) else { return Ok(()) };
    let plane: WaterPlane = WaterPlane::new(frame, photo, water)?;
    let noise = frame.tiling(noise, Alpha::AsItIs)?;
    // The formula reads the noise unblurred. Only a loop needs its mean, which is the last mip level.
    noise.set_filter(if frame.world.clock.period().is_none() { glow::LINEAR } else { glow::LINEAR_MIPMAP_NEAREST });

    target.bind();
    let program = frame.program(&PHOTO_WATER, plane.switches() | frame.looping() | extra)?;
    program.texture("picture", photo.fitted.color()).texture("noise", &noise).set("noise_scale", water.noise_scale);
    program.set("offset", water.offset).set("stretch", water.stretch).set("distortion", water.distortion);
    program.set("tint", water.tint).set("shimmer", water.shimmer);
    program.set("flow", frame.drift(water.flow)).set("shimmer_flow", frame.drift(water.shimmer_flow));
    plane.draw(&program);
    Ok(())
}
