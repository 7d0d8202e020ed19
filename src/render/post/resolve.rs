//! The end of the main view: its samples become one flat picture, through the tone map if there is one.

use std::rc::Rc;

use super::picture::{self, PICTURES};
use crate::error::Result;
use crate::gl::{Format, Program, Target};
use crate::render::buffers::Buffer;
use crate::render::context::FrameContext;
use crate::render::core::{Slot, Switches, switches};
use crate::render::step::{Drawn, Step};
use crate::scene::{Color, ToneMap};

switches!(NEUTRAL, ACES, BACKDROP);

const STEP: Step = Step {
    name: "resolve",
    technique: "Anti-aliasing",
    shows: Buffer::Magnified,
    caption: "The samples of each pixel are averaged in linear light, which smooths the edges. From here on the \
              frame is a flat picture.",
};

pub fn draw(frame: &FrameContext, main_view: Rc<Target>) -> Drawn<Rc<Target>> {
    frame.flat_step(&STEP, || {
        Ok(flatten(frame, main_view, PICTURES).inspect(|flat| frame.inspector.expose(Buffer::Color, flat))?)
    })
}

/// The picture of a frame that was stopped early.
pub fn picture_so_far(frame: &FrameContext) -> Result<Rc<Target>> {
    match frame.inspector.latest(Buffer::Color) {
        Some(target) => flatten(frame, target, PICTURES),
        None => picture::begin(frame, None).inspect(|_| frame.clear([0.0; 4])),
    }
}

/// Gives a target of display values: the view itself, or else the one in `slot`.
pub fn flatten(frame: &FrameContext, view: Rc<Target>, slot: Slot) -> Result<Rc<Target>> {
    // An opaque sRGB target holds display values already.
    let is_plain: bool = view.layout.color == Some(Format::Srgba8) && view.samples == 1 && !frame.leaves_sky_out();
    if is_plain || view.layout.color == Some(Format::Rgba8) {
        return Ok(view);
    }
    let curve: Switches = match frame.scene.tone_map() {
        ToneMap::Auto | ToneMap::None => Switches::none(),
        ToneMap::Neutral => NEUTRAL.into(),
        ToneMap::Aces => ACES.into(),
    };
    let backdrop: Option<Color> = frame.scene.backdrop();
    picture::from_view(frame, &view, slot, curve | BACKDROP.when(backdrop.is_some()), |program: &Program| {
        program.set("exposure", frame.scene.render.exposure.exp2());
        backdrop.iter().for_each(|color| _ = program.set("backdrop", color.linear()));
    })
}
