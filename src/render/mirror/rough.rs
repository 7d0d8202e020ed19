//! A rough mirror: its finished reflection is blurred, the more the farther a thing is from the pane.

use glow::HasContext;

use super::pane;
use crate::gl::{Format, Layout};
use crate::render::buffers::Buffer;
use crate::render::context::FrameContext;
use crate::render::core::{ALL_BUFFERS, Shader, Slot, Switches, reset};
use crate::render::post::blur::{Job, gaussian};
use crate::render::step::{Drawn, Step};
use crate::render::view::{View, height_above};
use crate::render::world::Pane;
use crate::scene::SkyKind;

static MEASURE: Shader = Shader("sky.vert", "closeness.frag");
static ROUGH_MIRROR: Shader = Shader("pane.vert", "rough_mirror.frag");

const SHARP: Slot = Slot::new("sharp reflection");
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
pub fn blur(frame: &FrameContext, view: &View, mirrored: &View, pane: &Pane) -> Drawn {
    let mark: Option<i32> = mirrored.stencil.filter(|_| pane.mirror.roughness > 0.0 && view.is_direct());
    let Some(mark) = mark else { return Ok(()) };
    frame.flat_step(&STEP, || {
        let sigma = WIDEST_SIGMA * pane.mirror.roughness * view.focal;
        // The blur gathers from further out than it is drawn, and reads nothing that an earlier frame left.
        let [blurred, gathered] = [2.5, 6.0].map(|sigmas| detail_in(frame, mirrored, sigmas * (sigma + 2.0)));
        let sharp = frame.target(SHARP, view.target()?.layout.plain())?;
        let half: [u32; 2] = view.size.map(|side| side.div_ceil(2));
        let closeness = frame.target(CLOSENESS, Layout::flat(Format::Rgba8, half))?;
        for target in [&sharp, &closeness] {
            target.bind();
            frame.clear([0.0; 4]);
        }
        frame.look_through(&view.clone().within(gathered));
        sharp.bind();
        view.target()?.blit(ALL_BUFFERS);
        closeness.bind();
        frame.look_through(&view.resized(half).within(gathered.map(|pixels| (pixels + 1) / 2)));
        let program = frame.program(&MEASURE, Switches::none())?;
        program.texture("depths", sharp.depth());
        program.set("plane", pane.plane).set("range", 0.7 * height_above(&pane.plane, &view.eye));
        frame.fill();
        reset(frame.gl);

        let region: [f32; 4] = std::array::from_fn(|side| gathered[side] as f32 / view.size[side % 2] as f32);
        let job = |number: u8| Job { number, region: Some(region) };
        let soft = gaussian(frame, &sharp, sigma / 3.0, job(1))?;
        let softest = gaussian(frame, &soft, sigma * soft.layout.size[1] as f32 / view.size[1] as f32, job(2))?;
        let closeness = gaussian(frame, &closeness, sigma / 4.0, job(3))?;

        frame.enter(&view.clone().within(blurred));
        unsafe {
            frame.gl.disable(glow::DEPTH_TEST);
            frame.gl.enable(glow::STENCIL_TEST);
            frame.gl.stencil_func(glow::EQUAL, mark, 0xff);
        }
        let program = frame.program(&ROUGH_MIRROR, Switches::none())?;
        program.texture("sharp", sharp.color()).texture("soft", soft.color()).texture("softest", softest.color());
        program.texture("closeness", closeness.color());
        pane::draw_with(frame, pane, &program);
        frame.enter(mirrored);
        Ok(())
    })
}

/// The rectangle in which a reflection has something to blur. A smooth sky looks the same without.
fn detail_in(FrameContext { scene, world, .. }: &FrameContext, mirrored: &View, margin: f32) -> [i32; 4] {
    let whole: View = mirrored.resized(mirrored.size);
    let has_only_objects: bool = matches!(scene.sky.kind, SkyKind::Color | SkyKind::Studio)
        && world.panes.len() == 1
        && world.water.is_none()
        && scene.terrain.on().is_none()
        && scene.photo.on().is_none();
    let spheres = world.objects.iter().map(|placed| (placed.middle, placed.radius));
    if has_only_objects { whole.around_spheres(spheres, margin).scissor } else { whole.scissor }
}
