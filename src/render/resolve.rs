//! The end of the main view: its samples become one flat picture in display values.

use super::buffers::Buffer;
use super::painter::Painter;
use super::shaders::{Features, Shader};
use super::step::{Drawn, Step};
use super::store::Slot;
use crate::error::Result;
use crate::gl::Target;

static DISPLAY: Shader = Shader("screen.vert", "display.frag");

const STEP: Step = Step {
    name: "resolve",
    shows: Buffer::Color,
    caption: "The samples of each pixel are averaged in linear light, which smooths the edges. From here on the \
              frame is a flat picture.",
};

pub fn draw(painter: &Painter) -> Drawn {
    painter.flat_step(&STEP, || Ok(make_picture(painter)?))
}

/// Makes the main view, however far it has got, the picture.
pub fn make_picture(painter: &Painter) -> Result<()> {
    let Painter { scene, gl, store, .. } = painter;
    let resolved = match store.current::<Target>(Slot::Scene) {
        Some(view) if view.layout.samples > 1 => Some(painter.copy_scene(Slot::Resolved, glow::COLOR_BUFFER_BIT)?),
        other => other,
    };
    // The view's sRGB bytes are display values already, and using them saves a pass. But a shader would
    // read them as linear light, and so does the blit to the window on some graphics cards.
    let has_effects = scene.blur.on().is_some() || scene.edges.on().is_some() || scene.rain.on().is_some();
    if resolved.is_some() && gl.driver().software && !has_effects && !scene.render.transparent {
        painter.picture.replace(resolved);
        return Ok(());
    }
    let sheet = painter.sheet(Slot::Picture)?;
    sheet.bind();
    painter.clear([0.0; 4]);
    if let Some(resolved) = resolved {
        painter.program(&DISPLAY, Features::empty())?.texture("picture", resolved.color());
        painter.fill();
    }
    painter.picture.replace(Some(sheet));
    Ok(())
}
