//! Sphere mapping, as in the report behind `mirror/seven_steps.rs` (author unknown): the sky, drawn into
//! the one disc that sphere-mapped chrome reads.

use crate::gl::{Format, Layout};
use crate::render::buffers::Buffer;
use crate::render::core::{Drawn, Painter, Shader, Slot, Step, set_enabled};
use crate::render::sky;
use crate::render::view::{Kind, View};
use crate::scene::Shading;

static DISC: Shader = Shader("screen.vert", "sphere_map.frag");

pub const SPHERE_MAP: Slot = Slot::new("sphere map");
const SIDE: u32 = 512;

const STEP: Step = Step {
    name: "sphere-map",
    technique: "Sphere map",
    shows: Buffer::SphereMap,
    caption: "The sky is drawn as a chrome ball would show it to this camera. Sphere-mapped chrome looks each \
              reflected ray up in this disc, so it shows the surroundings and nothing that is in the scene.",
};

pub fn draw(painter: &Painter) -> Drawn {
    let Some(owner) = painter.world.objects.iter().find(|placed| placed.object.shading == Shading::SphereMap) else {
        return Ok(());
    };
    let target = painter.target(SPHERE_MAP, Layout::flat(Format::Srgba8, [SIDE; 2]).with_mipmaps())?;
    // In its middle, the disc has as many texels to a degree as a cube face of half its side.
    let view =
        View::cube_face(Kind::CubeFace(owner.index), painter.world.camera.eye, 0, SIDE / 2, painter.world.depth_range);
    painter.flat_step(&STEP, || {
        target.bind();
        painter.look_through(&view);
        set_enabled(painter.gl, glow::SCISSOR_TEST, false);
        let program = painter.program(&DISC, sky::switches(painter, &view))?;
        sky::bind(painter, &view, &program)?;
        program.set("to_eye", painter.world.to_eye);
        painter.fill();
        target.color().make_mipmaps(glow::LINEAR_MIPMAP_LINEAR);
        Ok(())
    })
}
