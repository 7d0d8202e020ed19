//! Tone mapping: light beyond white is rolled off, where it would otherwise be cut off.

use std::rc::Rc;

use crate::error::Result;
use crate::gl::Target;
use crate::render::core::{PICTURE, Painter, Shader, Switches, reset, switches};

static TONE_MAP: Shader = Shader("screen.vert", "tone_map.frag");

switches!(MULTISAMPLED, FOUR_SAMPLES);

/// Makes the picture from a main view that holds light as floats.
pub fn draw(painter: &Painter, view: &Target) -> Result<()> {
    let picture: Rc<Target> = painter.ldr_target(PICTURE)?;
    reset(painter.gl);
    picture.bind();
    let switches: Switches = MULTISAMPLED.when(view.samples > 1) | FOUR_SAMPLES.when(view.samples == 4);
    painter.program(&TONE_MAP, switches)?.texture("picture", view.color()).set("samples", view.samples);
    painter.fill();
    painter.picture.replace(Some(picture));
    Ok(())
}
