//! Edge detection with the Sobel operator.

use std::rc::Rc;

use super::blur::STANDARD_HEIGHT;
use super::picture;
use crate::gl::Target;
use crate::render::buffers::Buffer;
use crate::render::context::FrameContext;
use crate::render::core::{Shader, Switches};
use crate::render::step::{Drawn, Step};

static EDGES: Shader = Shader("screen.vert", "edges.frag");

const STEP: Step = Step {
    name: "edges",
    technique: "Edge detection",
    shows: Buffer::Color,
    caption: "Two 3 x 3 kernels measure how fast the picture changes across and down. The length of that gradient \
              is drawn, so edges are bright and flat areas black.",
};

pub fn draw(frame: &FrameContext, picture: Rc<Target>) -> Drawn<Rc<Target>> {
    let Some(edges) = frame.scene.edges.on() else { return Ok(picture) };
    frame.flat_step(&STEP, || {
        let picture: Rc<Target> = picture::as_display_values(frame, picture)?;
        let next: Rc<Target> = picture::begin(frame, Some(&picture))?;
        let pixels = (frame.size[1] as f32 / STANDARD_HEIGHT).max(1.0);
        let program = frame.program(&EDGES, Switches::none())?;
        program.texture("picture", picture.color()).set("strength", edges.strength);
        program.set("texel", frame.size.map(|side| pixels / side as f32));
        frame.fill();
        Ok(next)
    })
}
