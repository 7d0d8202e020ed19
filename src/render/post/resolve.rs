//! The end of the main view: its samples become one flat picture.

use std::rc::Rc;

use super::tone_map;
use crate::error::Result;
use crate::gl::Target;
use crate::render::buffers::Buffer;
use crate::render::core::{Drawn, Painter, SCENE, Step};
use crate::scene::ToneMap;

const STEP: Step = Step {
    name: "resolve",
    technique: "Anti-aliasing",
    shows: Buffer::Color,
    caption: "The samples of each pixel are averaged in linear light, which smooths the edges. From here on the \
              frame is a flat picture.",
};

pub fn draw(painter: &Painter) -> Drawn {
    painter.flat_step(&STEP, || Ok(make_picture(painter)?))
}

/// Makes the main view, however far it has got, the picture.
pub fn make_picture(painter: &Painter) -> Result<()> {
    let view: Option<Rc<Target>> = painter.cache.current(SCENE);
    painter.picture.replace(view.clone());
    match view {
        Some(view) if painter.scene.render.tone_map != ToneMap::None => tone_map::draw(painter, &view),
        Some(view) if view.samples > 1 => painter.ldr_picture().map(drop),
        _ => Ok(()),
    }
}
