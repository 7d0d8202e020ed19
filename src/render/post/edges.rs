//! Edge detection with the Sobel operator.

use super::blur::STANDARD_HEIGHT;
use crate::render::buffers::Buffer;
use crate::render::core::{Drawn, Painter, Shader, Step, Switches};

static EDGES: Shader = Shader("screen.vert", "edges.frag");

const STEP: Step = Step {
    name: "edges",
    technique: "Edge detection",
    shows: Buffer::Color,
    caption: "Two 3 x 3 kernels measure how fast the picture changes across and down. The length of that gradient \
              is drawn, so edges are bright and flat areas black.",
};

pub fn draw(painter: &Painter) -> Drawn {
    let Some(edges) = painter.scene.edges.on() else { return Ok(()) };
    painter.flat_step(&STEP, || {
        let [picture, _] = painter.next_picture()?;
        let pixels = (painter.size[1] as f32 / STANDARD_HEIGHT).max(1.0);
        let program = painter.program(&EDGES, Switches::none())?;
        program.texture("picture", picture.color()).set("strength", edges.strength);
        program.set("pace", painter.size.map(|side| pixels / side as f32));
        painter.fill();
        Ok(())
    })
}
