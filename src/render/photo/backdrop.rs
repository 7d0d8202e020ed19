//! A photo as the backdrop, never stretched.

use std::rc::Rc;

use glow::HasContext;

use super::placement::Placement;
use crate::error::Result;
use crate::gl::{Format, Layout, Program, Target, Texture};
use crate::render::buffers::Buffer;
use crate::render::core::{
    Alpha, Drawn, PICTURE, Painter, Recipe, SCENE, Shader, Slot, Step, Switches, reset, upload_picture,
};

static COPY: Shader = Shader("photo.vert", "copy.frag");
static SHRINK: Shader = Shader("screen.vert", "shrink.frag");

/// The photo at the size that it is shown at.
pub const PHOTO: Slot = Slot::new("photo");
const PLACED: Slot = Slot::new("placed photo");

const STEP: Step = Step {
    name: "photo",
    technique: "Photo",
    shows: Buffer::Color,
    caption: "The photo is drawn in its own shape, as the backdrop. Where it is transparent, it is black for now.",
};

pub fn draw(painter: &Painter) -> Drawn {
    let (Some(picture), Some(placement)) = (painter.assets.photo(painter.scene), placement(painter)) else {
        return Ok(());
    };
    let [.., width, height] = placement.photo;
    painter.flat_step(&STEP, || {
        let recipe = Recipe::new(()).with_asset(picture);
        let fitted = shrunk(painter, PHOTO, recipe, picture.dimensions().into(), [width, height], || {
            painter.cache.upload(picture, "plain", || upload_picture(painter.gl, picture, Alpha::Premultiplied))
        })?;
        fitted.color().set_wrap(glow::MIRRORED_REPEAT);
        // Placing it once and copying that is several times quicker on a software renderer.
        let recipe = Recipe::new(()).with_asset(picture).with_numbers(&[placement.photo, placement.frame].concat());
        let placed = painter.baked(PLACED, Layout::flat(Format::Rgba8, painter.size), recipe, |_| {
            painter.clear([0.0; 4]);
            let program = painter.program(&COPY, Switches::none())?;
            draw_from(painter, program.texture("picture", fitted.color()), 0.0);
            Ok(())
        })?;
        let target = painter.ldr_target(PICTURE)?;
        reset(painter.gl);
        target.bind();
        placed.blit(glow::COLOR_BUFFER_BIT);
        painter.picture.replace(Some(target));
        Ok(())
    })
}

/// Draws the photo's rectangle from `top` down, with the bound program, which begins with `photo.vert`.
pub fn draw_from(painter: &Painter, program: &Program, top: f32) {
    let Some(Placement { photo: rect, frame }) = placement(painter) else { return };
    scissor(painter, frame);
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

pub fn placement(painter: &Painter) -> Option<Placement> {
    let picture = painter.assets.photo(painter.scene)?;
    Some(Placement::of(painter.scene.photo.on()?, picture.dimensions().into(), painter.size))
}

/// Keeps what follows off the black bars beside a photo, unless a 3D view has been drawn over them.
pub fn keep_to_the_photo(painter: &Painter) {
    if let Some(placement) = placement(painter).filter(|_| painter.cache.current(SCENE).is_none()) {
        scissor(painter, placement.frame);
    }
}

fn scissor(painter: &Painter, [left, top, width, height]: [f32; 4]) {
    let bottom: f32 = painter.size[1] as f32 - top - height;
    unsafe {
        painter.gl.enable(glow::SCISSOR_TEST);
        painter.gl.scissor(left as i32, bottom as i32, width as i32, height as i32);
    }
}
