//! Water on a photo: the picture mirrored about the waterline, and shifted by flowing noise.

use super::buffers::Buffer;
use super::painter::Painter;
use super::photo;
use super::shaders::{Features, Shader};
use super::step::{Drawn, Step};
use super::store::{Recipe, Slot};
use super::upload::Alpha;
use crate::error::Result;
use crate::gl::{Format, Target, Texture};
use crate::scene::PhotoWater;

static PHOTO_WATER: Shader = Shader("photo.vert", "photo_water.frag");

const STEP: Step = Step {
    name: "photo-water",
    shows: Buffer::Color,
    caption: "Where the mask says water, the photo is read again, mirrored about the waterline. Flowing noise \
              shifts that reflection, more so nearer the viewer, mixes in some blue, and adds a fine shimmer.",
};

pub fn draw(painter: &Painter) -> Drawn {
    let water = painter.scene.photo.on().and_then(|photo| photo.water.on());
    let (Some(water), Some(sheet)) = (water, painter.store.current::<Target>(Slot::Picture)) else { return Ok(()) };
    painter.flat_step(&STEP, || Ok(draw_into(painter, &sheet, water, Features::empty())?))
}

pub fn draw_into(painter: &Painter, sheet: &Target, water: &PhotoWater, extra: Features) -> Result<()> {
    let Painter { scene, assets, gl, .. } = painter;
    let (Some(picture), Some(noise), Some([.., width, height])) =
        (painter.store.current::<Target>(Slot::Photo), assets.noise(water), photo::rect(painter))
    else {
        return Ok(());
    };
    let (waterline, mask) = (assets.waterline(scene), assets.mask(scene));
    let fitted_mask = mask.map(|mask| {
        let size = mask.image.dimensions().into();
        photo::shrunk(painter, Slot::Mask, Recipe::new(()).with_asset(&mask.image), size, [width, height], || {
            Texture::from_pixels(gl, Format::R8, size, &mask.image).map(Into::into)
        })
    });
    let fitted_mask = fitted_mask.transpose()?;
    let noise = painter.tiling(noise, Alpha::AsItIs)?;
    // The formula reads the noise unblurred. Only a loop needs its mean, which is the last mip level.
    noise.set_filter(if painter.looping().is_empty() { glow::LINEAR } else { glow::LINEAR_MIPMAP_NEAREST });

    sheet.bind();
    let program = painter.program(&PHOTO_WATER, Features::MASK.when(mask.is_some()) | painter.looping() | extra)?;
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
    photo::draw_from(painter, &program, mask.map_or(waterline, |mask| (mask.first_row - 2.0 / height).max(0.0)));
    Ok(())
}
