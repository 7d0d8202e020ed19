//! Contact shadows: a pane darkens where an object keeps the light of the sky from it.

use std::rc::Rc;

use glow::HasContext;
use nalgebra_glm::{self as glm, Mat4, Vec3, Vec4, vec3};

use super::shadow_map::DrawDepth;
use crate::gl::{Format, Layout, Target};
use crate::render::buffers::Buffer;
use crate::render::context::FrameContext;
use crate::render::core::{Recipe, Shader, Slot, Switches, reset};
use crate::render::post::blur::{Job, gaussian};
use crate::render::step::{Drawn, Step};
use crate::render::view::{Kind, View, height_above, look_along};
use crate::render::world::{Pane, Placed};
use crate::scene::{MAX_ENTRIES, Turns};

static BAKE: Shader = Shader("screen.vert", "contact_bake.frag");
static SHADOW: Shader = Shader("pane.vert", "contact_shadow.frag");

const UNDERSIDE: Slot = Slot::new("underside");
const GRAINY_SHADE: Slot = Slot::new("grainy contact shade");
const SHADE: Slot = Slot::new("contact shade");
const SIDE: u32 = 144;
/// Of the blur that removes the grain, in texels.
const SIGMA: f32 = 1.0;

const STEP: Step = Step {
    name: "contact-shadow",
    technique: "Shadows",
    shows: Buffer::Color,
    caption: "Each object was drawn once from below, keeping only its height above the pane. The pane now darkens by \
              how much of the sky that underside hides, which is most where the two touch.",
};

/// An object near a pane.
struct Contact<'a> {
    pane: &'a Pane<'a>,
    placed: &'a Placed<'a>,
    /// Its number among all pairs of an object and a pane.
    number: usize,
    /// Nothing farther from a point than this darkens it.
    range: f32,
    /// The object's place when its shadow is made. On a level pane, the shadow just turns with the turntable.
    matrix: Mat4,
    turn: Mat4,
}

/// A shadow, and the square of a pane that it lies on.
#[derive(Clone)]
pub struct ContactShadow {
    shade: Rc<Target>,
    plane: Vec4,
    square: Mat4,
    to_map: Mat4,
    to_pane: Mat4,
    strength: f32,
}

/// Only those that have changed are made again.
pub fn prepare(frame: &FrameContext, draw_depth: DrawDepth) -> Drawn<Vec<ContactShadow>> {
    let mut shadows: Vec<ContactShadow> = Vec::new();
    for contact in contacts(frame) {
        let (placed, view) = (Placed { matrix: contact.matrix, ..*contact.placed }, contact.view());
        let bake = || -> Drawn<Target> {
            let layout: Layout = Layout::depth_only(view.size);
            let underside: Rc<Target> = frame.target(UNDERSIDE, layout)?;
            underside.depth().set_filter(glow::NEAREST);
            underside.bind();
            frame.enter(&view);
            frame.clear([0.0; 4]);
            draw_depth(frame, &view, &placed, |opacity| opacity > 0.5)?;
            // What is mostly clear counts as floating a little, which makes its shadow faint.
            unsafe { frame.gl.depth_range_f64(0.1, 1.0) };
            let clear = draw_depth(frame, &view, &placed, |opacity| 0.0 < opacity && opacity <= 0.5);
            unsafe { frame.gl.depth_range_f64(0.0, 1.0) };
            clear?;
            reset(frame.gl);
            let grainy: Rc<Target> = frame.target(GRAINY_SHADE, Layout::flat(Format::R8, [SIDE; 2]))?;
            grainy.bind();
            let program = frame.program(&BAKE, Switches::none())?;
            program.texture("underside", underside.depth()).set("range", contact.range / (2.0 * contact.half_side()));
            frame.fill();
            let smooth: Rc<Target> = gaussian(frame, &grainy, SIGMA, Job { number: 8, region: None })?;
            let shade: Target = Target::new(frame.gl, smooth.layout)?;
            shade.bind();
            smooth.blit(glow::COLOR_BUFFER_BIT);
            Ok(shade)
        };
        // A texture may cut holes in it.
        let recipe: Recipe = Recipe::new((&placed.object.texture, placed.object.texture_size.to_bits()));
        let recipe: Recipe = frame.assets.texture(&placed.object.texture).into_iter().fold(recipe, Recipe::with_asset);
        let recipe: Recipe =
            recipe.with_numbers(placed.matrix.as_slice()).with_numbers(view.view_projection.as_slice());
        let recipe: Recipe = recipe.with((frame.is_detailed(), placed.moment.to_bits())).with_asset(placed.body);
        shadows.push(contact.shadow(frame.cache.keep(SHADE.numbered(contact.number), recipe, bake)?));
    }
    Ok(shadows)
}

pub fn draw(frame: &FrameContext, shadows: &[ContactShadow], view: &View) -> Drawn {
    let seen: Vec<&ContactShadow> =
        shadows.iter().filter(|shadow| height_above(&shadow.plane, &view.eye) > 0.0).collect();
    if seen.is_empty() {
        return Ok(());
    }
    frame.pass(&STEP, || {
        frame.blend_over();
        unsafe {
            frame.gl.depth_mask(false);
            frame.gl.enable(glow::POLYGON_OFFSET_FILL);
            frame.gl.polygon_offset(-1.0, -64.0);
        }
        let program = frame.program(&SHADOW, Switches::none())?;
        for ContactShadow { shade, square, to_map, to_pane, strength, .. } in seen {
            program.texture("shade", shade.color()).set("to_map", *to_map).set("to_pane", *to_pane);
            program.set("model", *square).set("strength", *strength).set("border_fade", frame.border_fade(view));
            frame.draw_vertices(glow::TRIANGLE_STRIP, 4);
        }
        Ok(())
    })
}

fn contacts<'a>(FrameContext { scene, world, .. }: &'a FrameContext) -> impl Iterator<Item = Contact<'a>> {
    let panes =
        world.panes.iter().zip(0..).filter(|(pane, _)| pane.mirror.contact_shadow > 0.0 && scene.render.shadows);
    let pairs = panes.flat_map(|(pane, number)| world.objects.iter().map(move |placed| (pane, number, placed)));
    pairs.filter_map(|(pane, number, placed): (&Pane, usize, &Placed)| {
        let is_turned: bool = placed.is_central && pane.plane.y.abs() > 0.99999;
        let matrix: Mat4 = if is_turned { placed.unturned } else { placed.matrix };
        let upward: Vec3 = glm::mat4_to_mat3(&matrix).transpose() * pane.plane.xyz();
        let height: f32 = height_above(&pane.plane, &placed.middle);
        let (bottom, top) = (height + placed.body.least_along(upward), height - placed.body.least_along(-upward));
        // A flat thing hides little of the sky.
        let range: f32 = (0.75 * top).max(0.12 * placed.radius).min(placed.radius);
        let turn: Mat4 = match is_turned {
            true => glm::mat3_to_mat4(&scene.turntable_turn(Turns::Object, world.clock)),
            false => Mat4::identity(),
        };
        let turn: Mat4 = glm::translation(&placed.middle) * turn * glm::translation(&-placed.middle);
        let contact: Contact =
            Contact { pane, placed, number: number * MAX_ENTRIES + placed.index, range, matrix, turn };
        (top >= 0.0 && bottom < range && range > 0.0 && placed.object.alpha > 0.0).then_some(contact)
    })
}

impl Contact<'_> {
    fn shadow(&self, shade: Rc<Target>) -> ContactShadow {
        let (Pane { mirror, matrix, plane, .. }, side) = (self.pane, 2.0 * self.half_side());
        let shrink: Mat4 = glm::scaling(&vec3(side / mirror.size[0], 1.0, side / mirror.size[1]));
        ContactShadow {
            shade,
            plane: *plane,
            square: glm::translation(&(self.foot() - matrix.column(3).xyz())) * matrix * shrink,
            to_map: self.view().view_projection * glm::inverse(&self.turn),
            to_pane: glm::inverse(matrix),
            strength: mirror.contact_shadow * self.placed.object.alpha,
        }
    }

    fn half_side(&self) -> f32 {
        self.placed.radius + self.range
    }

    /// The point of the pane under the object's middle.
    fn foot(&self) -> Vec3 {
        self.placed.middle - self.pane.plane.xyz() * height_above(&self.pane.plane, &self.placed.middle)
    }

    /// From just under the pane, up to `range`.
    fn view(&self) -> View {
        let (half_side, foot): (f32, Vec3) = (self.half_side(), self.foot());
        let look: Mat4 = look_along(foot, self.pane.plane.xyz(), self.pane.matrix.column(2).xyz().normalize());
        let projection: Mat4 =
            glm::ortho(-half_side, half_side, -half_side, half_side, -0.004 * self.range, self.range);
        View::new(Kind::Light, foot, &look, &projection, [2 * SIDE; 2])
    }
}
