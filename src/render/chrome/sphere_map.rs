//! Sphere mapping, as in the report behind `mirror/seven_steps.rs` (author unknown): the sky, drawn into
//! the one disc that sphere-mapped chrome reads.

use std::rc::Rc;

use crate::gl::{Layout, Target};
use crate::render::buffers::Buffer;
use crate::render::context::FrameContext;
use crate::render::core::{Shader, set_enabled};
use crate::render::sky::Sky;
use crate::render::step::{Drawn, Step};
use crate::render::view::{Kind, View};
use crate::scene::Shading;

static DISC: Shader = Shader("screen.vert", "sphere_map.frag");

const SIDE: u32 = 512;

const STEP: Step = Step {
    name: "sphere-map",
    technique: "Sphere map",
    shows: Buffer::SphereMap,
    caption: "The sky is drawn as a chrome ball would show it to this camera. Sphere-mapped chrome looks each \
              reflected ray up in this disc, so it shows the surroundings and nothing that is in the scene.",
};

pub fn draw(frame: &FrameContext, sky: &Sky) -> Drawn<Option<Rc<Target>>> {
    let Some(owner) = frame.world.objects.iter().find(|placed| placed.object.shading == Shading::SphereMap) else {
        return Ok(None);
    };
    let target =
        frame.buffer(Buffer::SphereMap, Layout { depth: None, ..frame.view_layout([SIDE; 2]) }.with_mipmaps())?;
    // In its middle, the disc has as many texels to a degree as a cube face of half its side.
    let view =
        View::cube_face(Kind::CubeFace(owner.index), frame.world.camera.eye, 0, SIDE / 2, frame.world.depth_range);
    frame.flat_step(&STEP, || {
        target.bind();
        frame.look_through(&view);
        set_enabled(frame.gl, glow::SCISSOR_TEST, false);
        let program = frame.program(&DISC, sky.switches(frame, &view))?;
        sky.bind(frame, &view, &program)?;
        program.set("to_eye", frame.world.to_eye);
        frame.fill();
        target.color().make_mipmaps(glow::LINEAR_MIPMAP_LINEAR);
        Ok(Some(target.clone()))
    })
}
