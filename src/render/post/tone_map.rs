//! Tone mapping: light beyond white is rolled off, where it would otherwise be cut off.

use std::rc::Rc;

use crate::error::Result;
use crate::gl::Target;
use crate::render::core::{PICTURE, Painter, Shader, reset};

static TONE_MAP: Shader = Shader("screen.vert", "tone_map.frag");

/// Makes the picture from a main view that holds light as floats.
pub fn draw(painter: &Painter, view: &Target) -> Result<()> {
    let picture: Rc<Target> = painter.ldr_target(PICTURE)?;
    reset(painter.gl);
    picture.bind();
    painter.average_samples(&TONE_MAP, view)?;
    painter.picture.replace(Some(picture));
    Ok(())
}
