//! Near things in their true place on chrome: the cube map in layers, with distances to march against.
//!
//! `parallax.glsl` follows each reflected ray to an object, or off a mirror, or else into the distance.

use std::rc::Rc;

use glow::HasContext;
use nalgebra_glm::{self as glm, Mat4, Vec4};
use smallvec::SmallVec;

use super::CubeMap;
use super::cube_map::CUBE_MAP;
use super::probes::{self, Probe};
use crate::gl::{Format, Layout, Program, Target};
use crate::render::buffers::Buffer;
use crate::render::context::{DrawView, FrameContext};
use crate::render::core::Slot;
use crate::render::mistakes;
use crate::render::rays::{DepthLayers, DrawRecord, depth_layers};
use crate::render::step::{Drawn, Step};
use crate::render::view::{Kind, View, height_above};
use crate::render::world::{List, Placed};
use crate::scene::{Shading, Shape};

const NEAR_MAP: Slot = Slot::new("near map");
const PANE_MAP: Slot = Slot::new("pane map");
const DISTANCE_MAP: Slot = Slot::new("distance map");

/// As in `parallax.glsl`.
const MAX_NEIGHBOURS: usize = 16;
const MAX_PANES: usize = 8;
const MAX_BALLS: usize = 8;

/// Each takes 35 MB of depth layers.
const MAX_SEEING_THEMSELVES: usize = 4;

const FAR: Step = Step {
    name: "cube-map",
    technique: "Cube map",
    shows: Buffer::CubeMap,
    caption: "Six views from the middle of the chrome take in what is far away. That looks the same from every \
              point of the chrome, so a reflected ray's direction is enough to find it.",
};
const NEAR: Step = Step {
    name: "cube-near",
    technique: "Cube map",
    shows: Buffer::CubeMap,
    caption: "Near objects get a cube map of their own, and so do the mirrors' surfaces. Where these appear on \
              the chrome depends on where a ray starts, as well as on its direction.",
};
const DISTANCE: Step = Step {
    name: "cube-distance",
    technique: "Cube map",
    shows: Buffer::CubeMap,
    caption: "Blending by MIN stores the distance to each near object's front and back. The chrome steps along \
              its reflected ray until it is between the two, and takes the colour that it finds there.",
};

/// How each layer is drawn.
pub struct Layers<'a> {
    /// Clears a face, and draws the world without its mirrors.
    pub far: DrawView<'a>,
    pub object: &'a dyn Fn(&View, &Placed) -> Drawn,
    /// The mirrors' own surfaces.
    pub panes: DrawView<'a>,
    pub record: DrawRecord<'a>,
}

/// The layers of a cube map that lie before the far one.
#[derive(Clone)]
pub struct NearMaps {
    objects: Rc<Target>,
    panes: Rc<Target>,
    distances: Rc<Target>,
    /// The chrome's own shape, if it can see itself.
    pub itself: Option<DepthLayers>,
}

pub fn draw(frame: &FrameContext, probe @ &Probe { owner, side, .. }: &Probe, layers: &Layers) -> Drawn<CubeMap> {
    let (gl, kind) = (frame.gl, Kind::CubeFace(owner.index));
    let layout: Layout = Layout { cube: true, ..frame.view_layout([side; 2]) };
    let neighbours: List = marched_neighbours(frame, owner);
    let draw_neighbours = |view: &View| neighbours.iter().try_for_each(|placed| (layers.object)(view, placed));
    let draw_faces =
        |slot: Slot, layout: Layout, kind: Kind, draw_face: &dyn Fn(&mut View) -> Drawn| -> Drawn<Rc<Target>> {
            let cube: Rc<Target> = frame.target(slot.numbered(probe.number), layout)?;
            for face in 0..6 {
                let view: View = View::cube_face(kind, owner.middle, face, side, probe.depth_range).on(&cube);
                let mut view: View = mistakes::cube_face(frame, view);
                cube.bind_image(face, 0);
                frame.enter(&view);
                draw_face(&mut view)?;
            }
            Ok(cube)
        };
    let expose = |cube: &Rc<Target>| frame.inspector.expose(Buffer::CubeMap, cube);

    let colors: Rc<Target> = frame.flat_step(&FAR, || {
        let draw_far = |view: &mut View| {
            view.left_out = neighbours.iter().chain(&balls(frame, owner)).map(|placed| placed.index).collect();
            (layers.far)(view)
        };
        draw_faces(CUBE_MAP, layout, kind, &draw_far).inspect(expose)
    })?;
    let [panes, objects] = frame.flat_step(&NEAR, || {
        let draw_layer = |slot: Slot, draw: DrawView| {
            let draw_face = |view: &mut View| {
                frame.clear([0.0; 4]);
                draw(view)
            };
            draw_faces(slot, layout, kind, &draw_face).inspect(expose)
        };
        Ok([draw_layer(PANE_MAP, layers.panes)?, draw_layer(NEAR_MAP, &draw_neighbours)?])
    })?;
    let distances: Rc<Target> = frame.flat_step(&DISTANCE, || {
        draw_faces(DISTANCE_MAP, Layout::cube(Format::Rg32F, side), Kind::Distance, &|view| {
            unsafe {
                gl.clear_buffer_f32_slice(glow::COLOR, 0, &[1e9; 4]);
                gl.enable(glow::BLEND);
                gl.blend_equation(glow::MIN);
            }
            draw_neighbours(view)
        })
    })?;
    // The mean of two objects' distances would be a surface that is not there.
    distances.color().set_filter(glow::NEAREST);
    let is_convex = |Placed { object, .. }: &Placed| {
        object.model.is_none() && matches!(object.shape, Shape::Sphere | Shape::Cube | Shape::Cone | Shape::Cylinder)
    };
    let mut concave =
        probes::owners(frame).filter(|placed| placed.object.parallax && !is_convex(placed)).take(MAX_SEEING_THEMSELVES);
    let sees_itself: bool = frame.is_detailed() && concave.any(|placed| placed.index == owner.index);
    let itself: Option<DepthLayers> =
        sees_itself.then(|| depth_layers::draw_one(frame, owner, layers.record)).transpose()?;
    Ok(CubeMap { owner: owner.index, colors, parallax: Some(NearMaps { objects, panes, distances, itself }) })
}

impl NearMaps {
    /// Gives `parallax.glsl` the layers, and the things that its rays can meet.
    pub fn bind(&self, frame: &FrameContext, owner: &Placed, program: &Program) {
        program.texture("near_map", self.objects.color()).texture("pane_map", self.panes.color());
        program
            .texture("distance_map", self.distances.color())
            .set("map_texel", 2.0 / self.objects.layout.size[0] as f32);

        self.itself.iter().for_each(|layers| layers.bind(program));
        let into = |matrix: Mat4| Some(matrix.try_inverse()? * glm::translation(&owner.middle));
        // A flat object's box is given some depth, so that a ray has a stretch within it.
        let boxed =
            |other: &&Placed| into(other.matrix * glm::scaling(&other.body.half_size.map(|half| half.max(0.02))));
        let boxes: SmallVec<[Mat4; MAX_NEIGHBOURS]> =
            marched_neighbours(frame, owner).iter().filter_map(boxed).collect();
        let facing = frame.world.panes.iter().filter(|pane| height_above(&pane.plane, &owner.middle) > 0.0);
        let panes: SmallVec<[Mat4; MAX_PANES]> = facing.filter_map(|pane| into(pane.matrix)).take(MAX_PANES).collect();
        program.set("map_centre", owner.middle).set("to_neighbour", &boxes[..]).set("to_pane", &panes[..]);
        program.set("neighbour_count", boxes.len() as i32).set("pane_count", panes.len() as i32);
        let tinted = |ball: &&Placed| Some((into(ball.matrix)?, ball.object.color.linear().push(1.0)));
        let (balls, tints): (Vec<Mat4>, Vec<Vec4>) = balls(frame, owner).iter().filter_map(tinted).unzip();
        program.set("to_ball", &balls[..]).set("ball_tint", &tints[..]).set("ball_count", balls.len() as i32);
    }
}

/// The chrome balls that a ray from `owner` bounces off, itself included. Like planes, they are met exactly.
fn balls<'a>(frame: &'a FrameContext, owner: &Placed) -> List<'a> {
    let is_ball = |Placed { object, least_radius, .. }: &Placed| {
        object.shading == Shading::CubeMap
            && object.shape == Shape::Sphere
            && object.model.is_none()
            && *least_radius > 0.0
    };
    largest(frame, owner, MAX_BALLS, is_ball)
}

/// The other objects that it can meet, which it is marched against.
fn marched_neighbours<'a>(frame: &'a FrameContext, owner: &Placed) -> List<'a> {
    let balls: List = balls(frame, owner);
    let is_marched = |other: &Placed| other.index != owner.index && balls.iter().all(|ball| ball.index != other.index);
    largest(frame, owner, MAX_NEIGHBOURS, is_marched)
}

/// Of some opaque objects, those that look largest from where `owner` stands.
fn largest<'a>(frame: &'a FrameContext, owner: &Placed, count: usize, is_wanted: impl Fn(&Placed) -> bool) -> List<'a> {
    let mut objects: List = frame.world.objects.iter().filter(|other| other.is_opaque() && is_wanted(other)).collect();
    let smallness = |other: &Placed| glm::distance(&other.middle, &owner.middle) / other.radius;
    objects.sort_by(|a, b| smallness(a).total_cmp(&smallness(b)));
    objects.truncate(count);
    objects
}
