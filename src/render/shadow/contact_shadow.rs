//! Contact shadows: a pane darkens where an object keeps the light of the sky from it.

use std::rc::Rc;

use glow::HasContext;
use nalgebra_glm::{self as glm, Mat4, Vec3, vec3};

use super::shadow_map::DrawDepth;
use crate::gl::{Format, Layout, Target};
use crate::render::buffers::Buffer;
use crate::render::core::{Drawn, Painter, Recipe, Shader, Slot, Step, Stop, Switches, reset};
use crate::render::post::blur::{Job, gaussian};
use crate::render::view::{Kind, View, height_above, look_along};
use crate::render::world::{Pane, Placed};
use crate::scene::{MAX_ENTRIES, Turns};

static BAKE: Shader = Shader("screen.vert", "contact_bake.frag");
static SHADOW: Shader = Shader("pane.vert", "contact_shadow.frag");

const UNDERSIDE: Slot = Slot::new("underside");
const GRAINY_SHADE: Slot = Slot::new("grainy contact shade");
const SHADE: Slot = Slot::new("contact shade");
const SIDE: u32 = 192;
/// Of the blur that removes the grain, in texels.
const SIGMA: f32 = 1.4;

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
    reach: f32,
    /// The object's place when its shadow is made. On a level pane, the shadow just turns with the turntable.
    matrix: Mat4,
    turn: Mat4,
}

/// Makes the shadows that have changed.
pub fn prepare(painter: &Painter, draw_depth: DrawDepth) -> Drawn {
    for contact in contacts(painter) {
        let (placed, view) = (Placed { matrix: contact.matrix, ..*contact.placed }, contact.view());
        let bake = || -> Drawn<Target> {
            let layout: Layout = Layout::depth_only(view.size);
            let underside: Rc<Target> = painter.target(UNDERSIDE, layout)?;
            underside.bind();
            painter.enter(&view);
            painter.clear([0.0; 4]);
            draw_depth(painter, &view, &placed, |opacity| opacity > 0.0)?;
            reset(painter.gl);
            let grainy: Rc<Target> = painter.target(GRAINY_SHADE, Layout::flat(Format::R8, [SIDE; 2]))?;
            grainy.bind();
            let program = painter.program(&BAKE, Switches::none())?;
            program.texture("underside", underside.depth()).set("reach", contact.reach / (2.0 * contact.half_side()));
            painter.fill();
            let smooth: Rc<Target> = gaussian(painter, &grainy, SIGMA, Job { number: 8, region: None })?;
            let shade: Target = Target::new(painter.gl, smooth.layout)?;
            shade.bind();
            smooth.blit(glow::COLOR_BUFFER_BIT);
            Ok(shade)
        };
        // A texture may cut holes in it.
        let recipe: Recipe = Recipe::new((&placed.object.texture, placed.object.texture_size.to_bits()));
        let recipe: Recipe =
            painter.assets.texture(&placed.object.texture).into_iter().fold(recipe, Recipe::with_asset);
        let recipe: Recipe =
            recipe.with_numbers(placed.matrix.as_slice()).with_numbers(view.view_projection.as_slice());
        painter.cache.keep(
            SHADE.numbered(contact.number),
            recipe.with(painter.is_detailed()).with_asset(placed.body),
            bake,
        )?;
    }
    Ok(())
}

pub fn draw(painter: &Painter, view: &View) -> Drawn {
    let is_seen = |contact: &Contact| height_above(&contact.pane.plane, &view.eye) > 0.0;
    let seen: Vec<Contact> = contacts(painter).filter(is_seen).collect();
    if seen.is_empty() {
        return Ok(());
    }
    painter.pass(&STEP, || {
        painter.blend_over();
        unsafe {
            painter.gl.depth_mask(false);
            painter.gl.enable(glow::POLYGON_OFFSET_FILL);
            painter.gl.polygon_offset(-1.0, -64.0);
        }
        let program = painter.program(&SHADOW, Switches::none())?;
        for contact in &seen {
            let Some(shade) = painter.cache.current(SHADE.numbered(contact.number)) else { continue };
            let (Pane { mirror, matrix, .. }, half_side) = (contact.pane, contact.half_side());
            let to_map: Mat4 = contact.view().view_projection * glm::inverse(&contact.turn);
            let square: Mat4 =
                glm::scaling(&vec3(half_side / mirror.size[0], 0.5, half_side / mirror.size[1]).scale(2.0));
            let model: Mat4 = glm::translation(&(contact.foot() - matrix.column(3).xyz())) * matrix * square;
            program.texture("shade", shade.color()).set("to_map", to_map).set("to_pane", glm::inverse(matrix));
            program.set("model", model).set("strength", mirror.contact_shadow * contact.placed.object.alpha);
            painter.draw_vertices(glow::TRIANGLE_STRIP, 4);
        }
        Ok::<(), Stop>(())
    })
}

fn contacts<'a>(Painter { scene, world, .. }: &'a Painter) -> impl Iterator<Item = Contact<'a>> {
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
        let reach: f32 = (0.75 * top).max(0.12 * placed.radius).min(placed.radius);
        let turn: Mat4 = match is_turned {
            true => glm::mat3_to_mat4(&scene.turntable_turn(Turns::Object, world.clock)),
            false => Mat4::identity(),
        };
        let turn: Mat4 = glm::translation(&placed.middle) * turn * glm::translation(&-placed.middle);
        let contact: Contact =
            Contact { pane, placed, number: number * MAX_ENTRIES + placed.index, reach, matrix, turn };
        (top >= 0.0 && bottom < reach && reach > 0.0 && placed.object.alpha > 0.0).then_some(contact)
    })
}

impl Contact<'_> {
    fn half_side(&self) -> f32 {
        self.placed.radius + self.reach
    }

    /// The point of the pane under the object's middle.
    fn foot(&self) -> Vec3 {
        self.placed.middle - self.pane.plane.xyz() * height_above(&self.pane.plane, &self.placed.middle)
    }

    /// From just under the pane, up to `reach`.
    fn view(&self) -> View {
        let (half_side, foot): (f32, Vec3) = (self.half_side(), self.foot());
        let look: Mat4 = look_along(foot, self.pane.plane.xyz(), self.pane.matrix.column(2).xyz().normalize());
        let projection: Mat4 =
            glm::ortho(-half_side, half_side, -half_side, half_side, -0.004 * self.reach, self.reach);
        View::new(Kind::Light, foot, &look, &projection, [2 * SIDE; 2])
    }
}
