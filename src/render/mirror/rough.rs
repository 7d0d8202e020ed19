//! A rough mirror: its finished reflection is blurred, the more the farther a thing is from the pane.

use glow::HasContext;

use super::pane;
use crate::render::buffers::Buffer;
use crate::render::core::{ALL_BUFFERS, Drawn, Painter, RESOLVED, SCENE, Shader, Slot, Step, Switches, reset};
use crate::render::post::blur::{Job, gaussian};
use crate::render::view::{View, height_above};
use crate::render::world::Pane;
use crate::scene::SkyKind;

static MEASURE: Shader = Shader("sky.vert", "closeness.frag");
static ROUGH_MIRROR: Shader = Shader("pane.vert", "rough_mirror.frag");

const CLOSENESS: Slot = Slot::new("closeness");

/// The widest blur at a roughness of 1, as an angle.
const WIDEST_SIGMA: f32 = 0.022;

const STEP: Step = Step {
    name: "mirror-blur",
    technique: "Rough mirror",
    shows: Buffer::Color,
    caption: "A rough surface scatters each ray a little. The reflection is copied and blurred twice, and its \
              depth chooses between the copies: sharp where a thing touches the mirror, and softer away from it.",
};

/// Redraws the pixels of a reflection, if its mirror is rough and seen directly. Leaves GL set up for `mirrored`.
pub fn blur(painter: &Painter, view: &View, mirrored: &View, pane: &Pane) -> Drawn {
    let mark: Option<i32> = mirrored.stencil.filter(|_| pane.mirror.roughness > 0.0 && view.is_direct());
    let (Some(mark), Some(scene)) = (mark, painter.cache.current(SCENE)) else { return Ok(()) };
    painter.flat_step(&STEP, || {
        let sigma = WIDEST_SIGMA * pane.mirror.roughness * view.focal;
        // The blur gathers from further out than it is drawn, and reads nothing that an earlier frame left.
        let [blurred, gathered] = [2.5, 6.0].map(|sigmas| detail_in(painter, mirrored, sigmas * (sigma + 2.0)));
        let (sharp, closeness) = (painter.target(RESOLVED, painter.scene_layout())?, painter.ldr_target(CLOSENESS)?);
        for target in [&sharp, &closeness] {
            target.bind();
            painter.clear([0.0; 4]);
        }
        painter.look_through(&view.clone().within(gathered));
        painter.copy_scene(RESOLVED, ALL_BUFFERS)?;
        closeness.bind();
        let program = painter.program(&MEASURE, Switches::none())?;
        program.texture("depths", sharp.depth()).set("depth_range", painter.world.depth_range);
        program.set("plane", pane.plane).set("reach", 0.7 * height_above(&pane.plane, &view.eye));
        painter.fill();
        reset(painter.gl);

        let region: [f32; 4] = std::array::from_fn(|side| gathered[side] as f32 / view.size[side % 2] as f32);
        let job = |number: u8| Job { number, region: Some(region) };
        let soft = gaussian(painter, &sharp, sigma / 3.0, job(1))?;
        let softest = gaussian(painter, &soft, sigma * soft.layout.size[1] as f32 / view.size[1] as f32, job(2))?;
        let closeness = gaussian(painter, &closeness, sigma / 2.0, job(3))?;

        scene.bind();
        painter.enter(&view.clone().within(blurred));
        unsafe {
            painter.gl.disable(glow::DEPTH_TEST);
            painter.gl.enable(glow::STENCIL_TEST);
            painter.gl.stencil_func(glow::EQUAL, mark, 0xff);
        }
        let program = painter.program(&ROUGH_MIRROR, Switches::none())?;
        program.texture("sharp", sharp.color()).texture("soft", soft.color()).texture("softest", softest.color());
        program.texture("closeness", closeness.color());
        pane::draw_with(painter, pane, &program);
        painter.enter(mirrored);
        Ok(())
    })
}

/// The rectangle in which a reflection has something to blur. A smooth sky looks the same without.
fn detail_in(Painter { scene, world, .. }: &Painter, mirrored: &View, margin: f32) -> [i32; 4] {
    let whole: View = mirrored.resized(mirrored.size);
    let has_only_objects: bool = matches!(scene.sky.kind, SkyKind::Color | SkyKind::Studio)
        && world.panes.len() == 1
        && world.water.is_none()
        && scene.terrain.on().is_none()
        && scene.photo.on().is_none();
    let spheres = world.objects.iter().map(|placed| (placed.middle, placed.radius));
    if has_only_objects { whole.around_spheres(spheres, margin).scissor } else { whole.scissor }
}
