//! A rough mirror: its finished reflection is blurred, the more the farther a thing is from the pane.

use glow::HasContext;

use super::blur::gaussian;
use super::buffers::Buffer;
use super::painter::{ALL_BUFFERS, Painter};
use super::pane;
use super::shaders::{Features, Shader};
use super::step::{Drawn, Step};
use super::store::Slot;
use super::view::{View, height_above};
use super::world::Pane;
use crate::gl::Target;

static CLOSENESS: Shader = Shader("sky.vert", "closeness.frag");
static ROUGH_MIRROR: Shader = Shader("pane.vert", "rough_mirror.frag");

/// The widest blur at a roughness of 1, as an angle.
const WIDEST_SIGMA: f32 = 0.022;

const STEP: Step = Step {
    name: "mirror-blur",
    shows: Buffer::Color,
    caption: "A rough surface scatters each ray a little. The reflection is copied and blurred twice, and its \
              depth chooses between the copies: sharp where a thing touches the mirror, and softer away from it.",
};

/// Redraws the pixels that hold `mark`.
pub fn blur(painter: &Painter, view: &View, pane: &Pane, mark: i32) -> Drawn {
    let Some(scene) = painter.store.current::<Target>(Slot::Scene) else { return Ok(()) };
    painter.flat_step(&STEP, || {
        let sharp = painter.copy_scene(Slot::Resolved, ALL_BUFFERS)?;
        let closeness = painter.sheet(Slot::Closeness)?;
        closeness.bind();
        painter.look_through(view);
        let program = painter.program(&CLOSENESS, Features::empty())?;
        program.texture("depths", sharp.depth()).set("depth_range", painter.world.depth_range);
        program.set("plane", pane.plane).set("reach", 0.7 * height_above(&pane.plane, &view.eye));
        painter.fill();

        let sigma = WIDEST_SIGMA * pane.mirror.roughness * view.focal;
        let soft = gaussian(painter, &sharp, sigma / 3.0, 1)?;
        let softest = gaussian(painter, &soft, sigma * soft.layout.size[1] as f32 / view.size[1] as f32, 2)?;
        let closeness = gaussian(painter, &closeness, sigma / 2.0, 3)?;

        scene.bind();
        painter.enter(view);
        unsafe {
            painter.gl.disable(glow::DEPTH_TEST);
            painter.gl.enable(glow::STENCIL_TEST);
            painter.gl.stencil_func(glow::EQUAL, mark, 0xff);
        }
        let program = painter.program(&ROUGH_MIRROR, Features::empty())?;
        program.texture("sharp", sharp.color()).texture("soft", soft.color()).texture("softest", softest.color());
        program.texture("closeness", closeness.color());
        pane::draw_with(painter, pane, &program);
        Ok(())
    })
}
