//! The end of the main view: its samples become one flat picture.

use crate::error::Result;
use crate::render::buffers::Buffer;
use crate::render::core::{Drawn, Painter, RESOLVED, SCENE, Step};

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
    painter.picture.replace(match painter.cache.current(SCENE) {
        Some(view) if view.layout.samples > 1 => Some(painter.copy_scene(RESOLVED, glow::COLOR_BUFFER_BIT)?),
        other => other,
    });
    Ok(())
}
