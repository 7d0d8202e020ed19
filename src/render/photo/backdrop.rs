//! A photo as the backdrop, never stretched.

use std::rc::Rc;

use crate::error::Result;
use crate::gl::{Format, Layout, Program, Target, Texture};
use crate::render::buffers::Buffer;
use crate::render::core::{Alpha, Drawn, PICTURE, Painter, Recipe, Shader, Slot, Step, Switches, upload_picture};
use crate::scene::{Fit, Photo};

static COPY: Shader = Shader("photo.vert", "copy.frag");
static SHRINK: Shader = Shader("screen.vert", "shrink.frag");

/// The photo at the size that it is shown at.
pub const PHOTO: Slot = Slot::new("photo");

const STEP: Step = Step {
    name: "photo",
    technique: "Photo",
    shows: Buffer::Color,
    caption: "The photo is drawn in its own shape, as the backdrop. Where it is transparent, it is black for now.",
};

/// Where a photo lies in a picture: its left, top, width and height, in whole pixels.
pub fn photo_rect(photo: &Photo, photo_size: [u32; 2], size: [u32; 2]) -> [f32; 4] {
    let [across, down] = [0, 1].map(|axis| size[axis] as f32 / photo_size[axis] as f32);
    let scale = if photo.fit == Fit::Cover { across.max(down) } else { across.min(down) };
    let [width, height] = photo_size.map(|side| (side as f32 * scale).round().max(1.0));
    [((size[0] as f32 - width) / 2.0).floor(), ((size[1] as f32 - height) / 2.0).floor(), width, height]
}

pub fn draw(painter: &Painter) -> Drawn {
    let (Some(picture), Some([.., width, height])) = (painter.assets.photo(painter.scene), rect(painter)) else {
        return Ok(());
    };
    painter.flat_step(&STEP, || {
        let recipe = Recipe::new(()).with_asset(picture);
        let fitted = shrunk(painter, PHOTO, recipe, picture.dimensions().into(), [width, height], || {
            painter.cache.upload(picture, "plain", || upload_picture(painter.gl, picture, Alpha::Premultiplied))
        })?;
        fitted.color().set_wrap(glow::MIRRORED_REPEAT);
        let target = painter.ldr_target(PICTURE)?;
        target.bind();
        painter.picture.replace(Some(target));
        painter.clear([0.0; 4]);
        let program = painter.program(&COPY, Switches::none())?;
        draw_from(painter, program.texture("picture", fitted.color()), 0.0);
        Ok(())
    })
}

/// Draws the photo's rectangle from `top` down, with the bound program, which begins with `photo.vert`.
pub fn draw_from(painter: &Painter, program: &Program, top: f32) {
    let Some(rect) = rect(painter) else { return };
    let placing: [f32; 4] = std::array::from_fn(|index| rect[index] / painter.size[index % 2] as f32);
    program.set("placing", placing).set("top", top);
    painter.draw_vertices(glow::TRIANGLE_STRIP, 4);
}

/// A texture averaged down to the size that it is shown at. Mipmaps would blur it, and cost more each frame.
pub fn shrunk(
    painter: &Painter,
    slot: Slot,
    recipe: Recipe,
    size: [u32; 2],
    shown: [f32; 2],
    source: impl FnOnce() -> Result<Rc<Texture>>,
) -> Result<Rc<Target>> {
    let new_size = [0, 1].map(|axis| size[axis].min(shown[axis] as u32));
    painter.baked(slot, Layout::flat(Format::Rgba8, new_size), recipe, |_| {
        let source = source()?;
        painter
            .program(&SHRINK, Switches::none())?
            .texture("picture", &source)
            .set("new_size", new_size.map(|side| side as f32));
        painter.fill();
        Ok(())
    })
}

pub fn rect(painter: &Painter) -> Option<[f32; 4]> {
    let picture = painter.assets.photo(painter.scene)?;
    Some(photo_rect(painter.scene.photo.on()?, picture.dimensions().into(), painter.size))
}
