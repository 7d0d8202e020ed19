//! The parts of `water.frag`, as steps that the frame can be stopped at.
//!
//! One draw does them all. So a stage is drawn only when it is looked at, with a switch that ends the shader there.

use std::rc::Rc;

use crate::error::Result;
use crate::gl::Target;
use crate::render::buffers::Buffer;
use crate::render::context::FrameContext;
use crate::render::core::{ALL_BUFFERS, Slot, Switch, reset, switches};
use crate::render::step::{Drawn, Step};
use crate::render::view::View;

switches!(UNTIL_REFLECTION, UNTIL_REFRACTION, UNTIL_FRESNEL, UNTIL_SHORE);

const BEFORE: Slot = Slot::new("view before the water");

const fn stage(name: &'static str, shows: Buffer, caption: &'static str) -> Step {
    Step { name, technique: "Water", shows, caption }
}

const STAGES: [(Step, Switch); 4] = [
    (
        stage(
            "water-mirror",
            Buffer::Color,
            "One shader draws the surface, and this is its first ingredient alone: the reflection. Two flowing maps \
             shift the place at which each pixel reads it, which makes the ripples.",
        ),
        UNTIL_REFLECTION,
    ),
    (
        stage(
            "water-refraction",
            Buffer::Color,
            "The second ingredient alone: the refraction. It is the scene under the surface, shifted by the same \
             ripples. The thicker the water, the more of the water's own colour it takes on.",
        ),
        UNTIL_REFRACTION,
    ),
    (
        stage(
            "water-fresnel",
            Buffer::WaterFresnel,
            "The Fresnel term mixes the two by the angle of view: looking down you see the bed, and far off, the \
             reflection. The water still ends in a hard line wherever it meets the land.",
        ),
        UNTIL_FRESNEL,
    ),
    (
        stage(
            "water-shore",
            Buffer::WaterShore,
            "The soft shore: where the water is thin, it fades back into the scene, as the square of its thickness \
             over the shore's width. That hides the line at which the surface cuts the land.",
        ),
        UNTIL_SHORE,
    ),
];

/// Leaves the view as it was, unless the frame stops here.
pub fn draw(frame: &FrameContext, view: &View, draw_surface: &dyn Fn(Switch) -> Result<()>) -> Drawn {
    if !frame.inspector.is_watching() || !view.is_direct() || frame.world.is_underwater {
        return Ok(());
    }
    let target: &Rc<Target> = view.target()?;
    let copy = |from: &Target, to: &Target| {
        reset(frame.gl);
        to.bind();
        from.blit(ALL_BUFFERS);
        frame.enter(view);
    };
    let before = frame.inspector.follows_pixel().then(|| frame.target(BEFORE, target.layout)).transpose()?;
    before.iter().for_each(|before| copy(target, before));
    for (step, switch) in &STAGES {
        frame.pass(step, || {
            frame.blend_over();
            frame.allow_wireframe();
            if frame.inspector.looks_at(&[step.name]) {
                draw_surface(*switch)?;
            }
            Ok(())
        })?;
        before.iter().for_each(|before| copy(before, target));
    }
    Ok(())
}
