//! The flat picture that effects work on. Its bytes are display values, with alpha premultiplied on those.

use std::rc::Rc;

use crate::error::Result;
use crate::gl::{Format, Layout, Program, Target};
use crate::render::buffers::Buffer;
use crate::render::context::FrameContext;
use crate::render::core::{Gpu, Shader, Slot, Switches, reset, switches};

static DISPLAY: Shader = Shader("screen.vert", "display.frag");

switches!(MULTISAMPLED);

/// Effects draw from one into the other.
pub const PICTURES: Slot = Slot::new("picture");

/// Binds a target for a new picture, other than `last`.
pub fn begin(frame: &FrameContext, last: Option<&Rc<Target>>) -> Result<Rc<Target>> {
    let numbered = |number: usize| frame.target(PICTURES.numbered(number), Layout::flat(Format::Rgba8, frame.size));
    let first: Rc<Target> = numbered(0)?;
    let next: Rc<Target> = if last.is_some_and(|last| Rc::ptr_eq(last, &first)) { numbered(1)? } else { first };
    frame.inspector.expose(Buffer::Color, &next);
    next.bind();
    Ok(next)
}

/// The same picture in a target that no shader or blit decodes. It may draw, so call it before setting any state.
pub fn as_display_values(gpu: &Gpu, picture: Rc<Target>) -> Result<Rc<Target>> {
    if picture.layout.color == Some(Format::Rgba8) {
        return Ok(picture);
    }
    from_view(gpu, &picture, PICTURES, Switches::none(), |_| ())
}

/// Draws a view of the world through `display.frag`.
pub fn from_view(
    gpu: &Gpu,
    view: &Target,
    slot: Slot,
    curve: Switches,
    bind: impl FnOnce(&Program),
) -> Result<Rc<Target>> {
    let picture: Rc<Target> = gpu.target(slot, Layout::flat(Format::Rgba8, view.layout.size))?;
    reset(&gpu.gl);
    picture.bind();
    let program: Rc<Program> = gpu.program(&DISPLAY, curve | MULTISAMPLED.when(view.samples > 1))?;
    bind(program.texture("picture", view.color()).set("samples", view.samples).set("exposure", 1.0));
    gpu.fill();
    Ok(picture)
}
