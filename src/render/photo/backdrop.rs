//! A photo as the backdrop, never stretched.

use std::rc::Rc;

use glow::HasContext;

use super::placement::Placement;
use crate::error::Result;
use crate::gl::{Format, Layout, Program, Target, Texture};
use crate::render::buffers::Buffer;
use crate::render::context::FrameContext;
use crate::render::core::{Alpha, Recipe, Shader, Slot, Switches, reset, switches, upload_picture};
use crate::render::post::picture;
use crate::render::step::{Drawn, Step};

static COPY: Shader = Shader("photo.vert", "copy.frag");
static SHRINK: Shader = Shader("screen.vert", "shrink.frag");

// A mask has one channel, which is no light.
switches!(LINEAR_LIGHT);

const PHOTO: Slot = Slot::new("photo");
const PLACED: Slot = Slot::new("placed photo");

const STEP: Step = Step {
    name: "photo",
    technique: "Photo",
    shows: Buffer::Color,
    caption: "The photo is drawn in its own shape, as the backdrop. Where it is transparent, it is black for now.",
};

/// The photo at the size that it is shown at.
pub struct Photo {
    pub fitted: Rc<Target>,
    pub placement: Placement,
    pub recipe: Recipe,
}

pub fn fit(frame: &FrameContext) -> Result<Option<Photo>> {
    let Some((picture, placement)) = frame.assets.photo(frame.scene).zip(placement(frame)) else { return Ok(None) };
    let ([.., width, height], recipe) = (placement.photo, Recipe::new(()).with_asset(picture));
    let fitted: Rc<Target> =
        shrunk(frame, PHOTO, recipe.clone(), picture.dimensions().into(), [width, height], || {
            frame.cache.upload(picture, "plain", || upload_picture(frame.gl, picture, Alpha::Premultiplied))
        })?;
    fitted.color().set_wrap(glow::MIRRORED_REPEAT);
    Ok(Some(Photo { fitted, placement, recipe }))
}

/// Begins the picture.
pub fn draw(frame: &FrameContext, Photo { fitted, placement, recipe }: &Photo) -> Drawn<Rc<Target>> {
    frame.flat_step(&STEP, || {
        // Placing it once and copying that is several times quicker on a software renderer.
        let recipe: Recipe = recipe.clone().with_numbers(&[placement.photo, placement.frame].concat());
        let placed: Rc<Target> = frame.baked(PLACED, Layout::flat(Format::Rgba8, frame.size), recipe, |_| {
            frame.clear([0.0; 4]);
            let program = frame.program(&COPY, Switches::none())?;
            draw_from(frame, program.texture("picture", fitted.color()), 0.0);
            Ok(())
        })?;
        reset(frame.gl);
        Ok(picture::begin(frame, None).inspect(|_| placed.blit(glow::COLOR_BUFFER_BIT))?)
    })
}

/// Draws the photo's rectangle from `top` down, with the bound program, which begins with `photo.vert`.
pub fn draw_from(frame: &FrameContext, program: &Program, top: f32) {
    let Some(Placement { photo: rect, frame: shown }) = placement(frame) else { return };
    scissor(frame, shown);
    let placing: [f32; 4] = std::array::from_fn(|index| rect[index] / frame.size[index % 2] as f32);
    program.set("placing", placing).set("top", top);
    frame.draw_vertices(glow::TRIANGLE_STRIP, 4);
}

/// A texture averaged down to the size that it is shown at. Mipmaps would blur it, and cost more each frame.
pub fn shrunk(
    frame: &FrameContext,
    slot: Slot,
    recipe: Recipe,
    size: [u32; 2],
    shown: [f32; 2],
    source: impl FnOnce() -> Result<Rc<Texture>>,
) -> Result<Rc<Target>> {
    let new_size = [0, 1].map(|axis| size[axis].min(shown[axis] as u32));
    frame.baked(slot, Layout::flat(Format::Rgba8, new_size), recipe, |_| {
        let source = source()?;
        frame
            .program(&SHRINK, LINEAR_LIGHT.when(source.format == Format::Rgba8))?
            .texture("picture", &source)
            .set("new_size", new_size.map(|side| side as f32));
        frame.fill();
        Ok(())
    })
}

fn placement(frame: &FrameContext) -> Option<Placement> {
    Placement::of(frame.scene, frame.assets, frame.size)
}

/// Keeps what follows off the black bars beside a photo, unless a 3D view has been drawn over them.
pub fn keep_to_the_photo(frame: &FrameContext) {
    if let Some(placement) = placement(frame).filter(|_| frame.scene.is_flat()) {
        scissor(frame, placement.frame);
    }
}

fn scissor(frame: &FrameContext, [left, top, width, height]: [f32; 4]) {
    let bottom: f32 = frame.size[1] as f32 - top - height;
    unsafe {
        frame.gl.enable(glow::SCISSOR_TEST);
        frame.gl.scissor(left as i32, bottom as i32, width as i32, height as i32);
    }
}
