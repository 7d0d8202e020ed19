//! Water on a photo, after Gio, "Dynamic Water Reflections In Prerendered Scenes" (Clockwork Chilli, 2016).
//! The technique is all in `photo_water.frag`; this gives it its pictures and constants.

use super::backdrop::{self, PHOTO};
use crate::error::Result;
use crate::gl::{Format, Target, Texture};
use crate::render::buffers::Buffer;
use crate::render::core::{Alpha, Drawn, PICTURE, Painter, Recipe, Shader, Slot, Step, Switches, switches};
use crate::scene::PhotoWater;

static PHOTO_WATER: Shader = Shader("photo.vert", "photo_water.frag");

switches!(MASK);

const MASK_MAP: Slot = Slot::new("photo mask");

const STEP: Step = Step {
    name: "photo-water",
    technique: "Photo",
    shows: Buffer::Color,
    caption: "Where the mask says water, the photo is read again, mirrored about the waterline. Flowing noise \
              shifts that reflection, more so nearer the viewer, mixes in some blue, and adds a fine shimmer.",
};

pub fn draw(painter: &Painter) -> Drawn {
    let water = painter.scene.photo.on().and_then(|photo| photo.water.on());
    let (Some(water), Some(target)) = (water, painter.cache.current(PICTURE)) else { return Ok(()) };
    painter.flat_step(&STEP, || Ok(draw_into(painter, &target, water, Switches::none())?))
}

pub fn draw_into(painter: &Painter, target: &Target, water: &PhotoWater, extra: Switches) -> Result<()> {
    let Painter { scene, assets, gl, .. } = painter;
    let (Some(picture), Some(noise), Some([.., width, height])) =
        (painter.cache.current(PHOTO), assets.noise(water), backdrop::rect(painter))
    else {
        return Ok(());
    };
    let (waterline, mask) = (assets.waterline(scene), assets.mask(scene));
    let fitted_mask = mask.map(|mask| {
        let size = mask.image.dimensions().into();
        backdrop::shrunk(painter, MASK_MAP, Recipe::new(()).with_asset(&mask.image), size, [width, height], || {
            Texture::from_pixels(gl, Format::R8, size, &mask.image).map(Into::into)
        })
    });
    let fitted_mask = fitted_mask.transpose()?;
    let noise = painter.tiling(noise, Alpha::AsItIs)?;
    // The formula reads the noise unblurred. Only a loop needs its mean, which is the last mip level.
    noise.set_filter(if painter.world.clock.period().is_none() { glow::LINEAR } else { glow::LINEAR_MIPMAP_NEAREST });

    target.bind();
    let program = painter.program(&PHOTO_WATER, MASK.when(mask.is_some()) | painter.looping() | extra)?;
    program.texture("picture", picture.color()).texture("noise", &noise);
    if let Some(mask) = &fitted_mask {
        program.texture("mask", mask.color());
    }
    program.set("water_color", water.color.0.map(|channel| f32::from(channel) / 255.0)).set("alpha", water.alpha);
    program
        .set("waterline", waterline)
        .set("edge", water.edge)
        .set("offset", water.offset)
        .set("stretch", water.stretch);
    program.set("distortion", water.distortion).set("tint", water.tint).set("shimmer", water.shimmer);
    program.set("noise_scale", water.noise_scale);
    program.set("flow", painter.drift(water.flow)).set("shimmer_flow", painter.drift(water.shimmer_flow));
    backdrop::draw_from(painter, &program, mask.map_or(waterline, |mask| (mask.first_row - 2.0 / height).max(0.0)));
    Ok(())
}
