//! The objects as depth layers: a layered depth cube (Lischinski and Rappoport 1998).
//!
//! Along each axis of a box they are drawn from both ends, and again behind what was drawn first (depth peeling).
//! Unlike a cube map, that holds what any point can see, so a thing finds its neighbours and itself.

use std::rc::Rc;

use nalgebra_glm::{self as glm, Mat3, Mat4, Vec3, vec3};

use super::{Content, DrawRecord, Peeled, Record, record, surface_layout};
use crate::error::Result;
use crate::gl::{Format, Layout, Program, Target};
use crate::render::buffers::Buffer;
use crate::render::context::FrameContext;
use crate::render::core::{Recipe, Shader, Slot, Switches, reset};
use crate::render::step::{Drawn, Step};
use crate::render::view::{Kind, View};
use crate::render::world::{Placed, bounding_sphere};

static GATHER: Shader = Shader("screen.vert", "layer_depths.frag");

const SURFACES: Slot = Slot::new("layer surfaces");
const DEPTHS: Slot = Slot::new("layer depths");
const ONE_LAYER: Slot = Slot::new("one layer");

/// Of a layer. Where no surface is smoother than `DULL`, every reflection is a blur, and half of that will do.
const SIDE: u32 = 384;
const DULL: f32 = 0.4;
/// The box takes in other objects up to this many times as far out as the physically based ones go.
const WIDEST: f32 = 3.0;

const STEP: Step = Step {
    name: "depth-layers",
    technique: "Reflections",
    shows: Buffer::DepthLayers,
    caption: "The objects are drawn along each axis from both ends, and again behind what was drawn first. These \
              twelve layers keep depth, normal and colour, so a ray from anywhere can be followed to what it meets.",
};

#[derive(Clone)]
pub struct DepthLayers {
    surfaces: Rc<Target>,
    depths: Rc<Target>,
    to_box: Mat4,
    turn: Mat3,
    pub middle: Vec3,
    pub radius: f32,
    /// The objects that lie wholly in the box, by their places in the world's list.
    pub held: Vec<usize>,
}

/// They are drawn again only when the objects have moved against each other.
pub fn draw(frame: &FrameContext, draw_record: DrawRecord) -> Drawn<DepthLayers> {
    match &frame.world.objects[..] {
        [lone] => draw_one(frame, lone, draw_record),
        all => draw_in_box(frame, 0, all, bounds(frame, all), (Mat3::identity(), Vec3::zeros()), draw_record),
    }
}

/// The box of a lone object turns with it, so it is drawn once, and its reflections hold still on it.
pub fn draw_one(frame: &FrameContext, placed: &Placed, draw_record: DrawRecord) -> Drawn<DepthLayers> {
    let unplaced: Placed = placed.unplaced();
    let half_size: Vec3 = unplaced.half_size();
    draw_in_box(
        frame,
        placed.index + 1,
        &[unplaced],
        (-half_size, half_size),
        (placed.turn, placed.middle),
        draw_record,
    )
}

/// `turn` and `shift` take the objects and their box into the world.
fn draw_in_box(
    frame: &FrameContext,
    number: usize,
    objects: &[Placed],
    (least, most): (Vec3, Vec3),
    (turn, shift): (Mat3, Vec3),
    draw_record: DrawRecord,
) -> Drawn<DepthLayers> {
    let middle: Vec3 = (least + most) / 2.0;
    // A flat box would make a ray's steps very uneven.
    let half_size: Vec3 = (most - middle).map(|half| 1.03 * half.max((most - middle).max() / 4.0).max(1e-6));
    let to_box: Mat4 = glm::scaling(&half_size.map(f32::recip)) * glm::translation(&-middle);

    let recipe: Recipe = objects.iter().fold(Recipe::new(()), |recipe, placed| placed.added_to(recipe, frame.assets));
    let recipe: Recipe = recipe.with_numbers(to_box.as_slice());
    let side: u32 = if objects.iter().any(|placed| placed.least_roughness() < DULL) { SIDE } else { SIDE / 2 };
    let (surfaces, depths) = frame.flat_step(&STEP, || {
        let layout: Layout = Layout::flat(Format::Rgba32F, [3 * side, 4 * side]);
        let surfaces: Rc<Target> = frame.baked(SURFACES.numbered(number), layout, recipe.clone(), |atlas| {
            (0..3).try_for_each(|axis| draw_axis(frame, atlas, axis, (middle, half_size), objects, draw_record))
        })?;
        let depths: Rc<Target> =
            frame.baked(DEPTHS.numbered(number), Layout { size: [3 * side, side], ..layout }, recipe, |_| {
                frame.program(&GATHER, Switches::none())?.texture("layer_surfaces", surfaces.color());
                frame.fill();
                Ok(())
            })?;
        frame.inspector.expose(Buffer::DepthLayers, &surfaces);
        Ok((surfaces, depths))
    })?;
    let is_held =
        |placed: &&Placed| placed.middle - placed.half_size() >= least && placed.middle + placed.half_size() <= most;
    Ok(DepthLayers {
        surfaces,
        depths,
        to_box: to_box * glm::mat3_to_mat4(&turn.transpose()) * glm::translation(&-shift),
        turn,
        middle: turn * middle + shift,
        radius: half_size.norm(),
        held: objects.iter().filter(is_held).map(|placed| placed.index).collect(),
    })
}

impl DepthLayers {
    pub fn bind(&self, program: &Program) {
        program.texture("layer_surfaces", self.surfaces.color()).texture("layer_depths", self.depths.color());
        program.set("layer_side", self.depths.layout.size[1] as i32);
        program.set("to_box", self.to_box).set("layer_turn", self.turn);
    }
}

/// Fills one column of the atlas: the nearest and the second surface from one end, and the same from the other.
fn draw_axis(
    frame: &FrameContext,
    atlas: &Target,
    axis: usize,
    (middle, half_size): (Vec3, Vec3),
    objects: &[Placed],
    draw_record: DrawRecord,
) -> Result<()> {
    let side: u32 = atlas.layout.size[0] / 3;
    let target: Rc<Target> = frame.target(ONE_LAYER, surface_layout([side; 2]))?;
    let order: [usize; 3] = [1, 2, 0].map(|next| (axis + next) % 3);
    let look: Mat4 =
        glm::mat3_to_mat4(&Mat3::identity().select_rows(&order).fixed_resize(0.0)) * glm::translation(&-middle);
    let [across, up, along] = order.map(|each| 1.0 / half_size[each]);
    for layer in 0..4 {
        let sign: f32 = if layer < 2 { 1.0 } else { -1.0 };
        let eye: Vec3 = middle - Vec3::ith(axis, 100.0 * sign * half_size.max());
        let view: View = View::new(Kind::Light, eye, &look, &glm::scaling(&vec3(across, up, sign * along)), [side; 2]);
        let [left, bottom]: [u32; 2] = [axis as u32 * side, layer * side];
        let corner: [f32; 2] = [left as f32, bottom as f32 - side as f32];
        let peeled = (layer % 2 == 1).then_some(Peeled { layer: atlas, corner, gap: sign * 2.0 / side as f32 });
        let depth_plane = look.row(2).transpose() * along;
        record(
            frame,
            &view.on(&target),
            objects,
            &Record { content: Content::Layer, depth_plane, peeled },
            draw_record,
        )?;
        reset(frame.gl);
        atlas.bind();
        target.blit_at([left, bottom], [side; 2], glow::COLOR_BUFFER_BIT);
    }
    Ok(())
}

/// The least and the greatest corner of the box.
fn bounds(frame: &FrameContext, objects: &[Placed]) -> (Vec3, Vec3) {
    let (middle, radius) = bounding_sphere(objects.iter().filter(|placed| placed.object.is_pbr()));
    let (low, high) = (middle.add_scalar(-WIDEST * radius), middle.add_scalar(WIDEST * radius));
    let near =
        objects.iter().map(|placed| box_around(frame, placed)).filter(|(least, most)| *least < high && *most > low);
    let (least, most) = near.fold((middle, middle), |(least, most), (from, to)| (least.inf(&from), most.sup(&to)));
    (least.sup(&low), most.inf(&high))
}

/// What turns among others gets a box that holds it all the way round, so that the layers' texels stay in place.
fn box_around(frame: &FrameContext, placed: &Placed) -> (Vec3, Vec3) {
    let turns: bool = placed.object.spin != [0.0; 3] || placed.is_central && frame.scene.turntable.on().is_some();
    let half_size: Vec3 = if turns { Vec3::repeat(placed.radius) } else { placed.half_size() };
    (placed.middle - half_size, placed.middle + half_size)
}
