//! A scene at one moment: where the camera, the light, each object and each mirror are.

use std::sync::Arc;

use nalgebra_glm::{self as glm, Mat3, Mat4, Vec3, Vec4, vec3};
use smallvec::SmallVec;

use super::camera::{Obstacles, near_plane, place_camera};
use super::core::Recipe;
use super::daylight::Daylight;
use super::lamps::{PlacedLamp, place_lamps};
use super::view::{Kind, View, height_above, look_along};
use crate::assets::model::mesh::{GLASS_OPACITY, Material, Part};
use crate::assets::model::props::Mount;
use crate::assets::{Assets, Body, Land};
use crate::scene::{
    Clock, Mirror, ModelFit, Object, Settings, Shading, Shot, SkyKind, Terrain, Turns, UpAxis, Water, rotation,
};

/// All that a picture depends on.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub scene: &'a Settings,
    pub assets: &'a Assets,
    pub time: f64,
    pub size: [u32; 2],
}

pub struct World<'a> {
    pub clock: Clock,
    pub objects: Vec<Placed<'a>>,
    pub panes: Vec<Pane<'a>>,
    pub camera: View,
    pub projection: Mat4,
    /// Vertical, in degrees.
    pub fov: f32,
    /// The camera's rotation.
    pub to_eye: Mat3,
    /// The near and the far plane.
    pub depth_range: [f32; 2],
    pub daylight: Option<Daylight>,
    /// A point if its `w` is 1, and a direction if that is 0.
    pub light: Vec4,
    pub light_color: Vec3,
    pub lamps: Vec<PlacedLamp>,
    pub land: Option<(&'a Terrain, &'a Arc<Land>)>,
    /// The scene's water, if it can be seen.
    pub water: Option<&'a Water>,
    pub is_underwater: bool,
}

pub struct Placed<'a> {
    pub object: &'a Object,
    pub body: &'a Arc<Body>,
    /// Its place in the world's list.
    pub index: usize,
    pub is_central: bool,
    pub matrix: Mat4,
    /// The same before the turntable turns it.
    pub unturned: Mat4,
    /// The rotation in `matrix`.
    pub turn: Mat3,
    pub middle: Vec3,
    pub radius: f32,
    /// Its radius if it had its smallest scale on every axis.
    pub least_radius: f32,
    /// Seconds into its clip.
    pub moment: f32,
}

pub type List<'a> = SmallVec<[&'a Placed<'a>; 16]>;

pub struct Pane<'a> {
    pub mirror: &'a Mirror,
    /// From the square y = 0, from -1 to 1.
    pub matrix: Mat4,
    pub plane: Vec4,
    /// How many layers in its plane its front must cover: each larger pane, and the back of any.
    pub rank: usize,
}

impl<'a> World<'a> {
    pub fn new(frame @ Frame { scene, assets, size, .. }: Frame<'a>) -> Self {
        let clock = scene.clock(frame.time);
        let objects = place_objects(frame, clock);
        let mut panes: Vec<Pane> = scene.mirrors.on().map(|(_, mirror)| Pane::new(mirror)).collect();
        rank_in_their_planes(&mut panes);
        let water = scene.water.on().filter(|water| water.alpha > 0.0);
        let shot @ Shot { position: eye, target, fov } = place_camera(frame, clock, &objects, water);
        let boxes = objects.iter().map(|placed| placed.matrix * glm::scaling(&placed.body.half_size));
        let squares = panes.iter().map(|pane| pane.matrix * glm::scaling(&vec3(1.0, 0.0, 1.0)));
        let near = near_plane(scene, size, shot, Obstacles { boxes: boxes.chain(squares), water });
        let look = look_along(eye, target - eye, Vec3::y());
        let projection = glm::perspective(size[0] as f32 / size[1] as f32, fov.to_radians(), near, scene.camera.far);
        let daylight =
            (scene.sky.kind == SkyKind::DayNight).then(|| Daylight::at(scene.hour(clock)).turned(&scene.sky_turn()));
        let (light, light_color) = match daylight.as_ref().map(Daylight::light) {
            Some((direction, color)) => (direction.push(0.0), color),
            None => (Vec3::from(scene.light.position).push(1.0), scene.light.color.linear() * scene.light.intensity),
        };
        Self {
            clock,
            lamps: place_lamps(scene, &objects),
            objects,
            panes,
            camera: View::new(Kind::Main, eye, &look, &projection, size),
            projection,
            fov,
            to_eye: glm::mat4_to_mat3(&look),
            depth_range: [near, scene.camera.far],
            daylight,
            light,
            light_color,
            land: scene.terrain.on().and_then(|terrain| Some((terrain, assets.land(terrain)?))),
            water,
            is_underwater: water.is_some_and(|water| eye.y < water.level && eye.xz().amax() < water.size / 2.0),
        }
    }

    /// Of the mirrors that the camera sees from the front, the nearest after `earlier` others.
    pub fn facing_pane(&self, earlier: usize) -> Option<&Pane<'a>> {
        let camera: &View = &self.camera;
        let faces =
            |pane: &&Pane| height_above(&pane.plane, &camera.eye) > 0.0 && camera.outline(&pane.corners()).is_some();
        let distance = |pane: &Pane| glm::distance(&camera.eye, &pane.mirror.position.into());
        let mut panes: Vec<&Pane> = self.panes.iter().filter(faces).collect();
        panes.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        panes.get(earlier).or(panes.first()).copied()
    }
}

impl Placed<'_> {
    /// Takes one of its model's lamps or cameras into the world.
    pub fn mounted(&self, mount: &Mount) -> Mat4 {
        let rig = self.body.mesh.rig.as_ref();
        self.matrix * rig.map_or(mount.matrix, |rig| rig.node_matrices(self.moment)[mount.node].cast())
    }

    /// Of a box around it, along the world's axes.
    pub fn half_size(&self) -> Vec3 {
        (glm::mat4_to_mat3(&self.matrix).abs() * self.body.half_size).map(|half| half.min(self.radius))
    }

    /// The same at the origin, and not turned.
    pub fn unplaced(&self) -> Self {
        let matrix: Mat4 = placement(
            &(Mat3::from_diagonal(&true_scale(self.object, self.body)) * upright(self.object)),
            &Vec3::zeros(),
        );
        Self { matrix, unturned: matrix, turn: Mat3::identity(), middle: Vec3::zeros(), ..*self }
    }

    /// A recipe for something that it is drawn into.
    pub fn added_to(&self, recipe: Recipe, assets: &Assets) -> Recipe {
        let recipe: Recipe =
            recipe.with(format!("{:?}", self.object)).with_numbers(self.matrix.as_slice()).with(self.moment.to_bits());
        assets.texture(&self.object.texture).into_iter().fold(recipe.with_asset(self.body), Recipe::with_asset)
    }

    /// Whether its own `transmission` counts, which it does unless its model has glass.
    pub fn is_solid_glass(&self) -> bool {
        let has_glass = || self.body.mesh.parts.iter().any(|part| part.material.transmission() > 0.0);
        self.object.is_pbr() && self.object.transmission > 0.0 && !has_glass()
    }

    /// Whether a part of it is drawn as glass.
    pub fn is_glass(&self, material: &Material) -> bool {
        self.object.is_pbr() && !material.is_unlit && (material.transmission() > 0.0 || self.is_solid_glass())
    }

    pub fn has_frosted_glass(&self) -> bool {
        let is_frosted =
            |material: &Material| material.transmission() > 0.0 && material.pbr.iter().any(|pbr| pbr.roughness > 0.0);
        self.is_solid_glass() && self.object.roughness > 0.0
            || self.body.mesh.parts.iter().any(|part| is_frosted(&part.material))
    }

    /// The least that any point of it can have. Chrome's is 0, and what reflects nothing counts as wholly rough.
    pub fn least_roughness(&self) -> f32 {
        let of_part = |part: &Part| match part.material.pbr.as_deref().filter(|_| !self.is_solid_glass()) {
            Some(pbr) if pbr.roughness_map.is_some() || pbr.clearcoat > 0.0 => 0.0,
            Some(pbr) => pbr.roughness,
            None => self.object.roughness,
        };
        match self.object.shading {
            _ if self.object.is_pbr() => self.body.mesh.parts.iter().map(of_part).fold(1.0, f32::min),
            Shading::CubeMap => 0.0,
            _ => 1.0,
        }
    }

    /// The opacity of a part of it, with glass counted as partly clear.
    pub fn opacity(&self, material: &Material) -> f32 {
        self.object.alpha * material.overall_opacity() * if self.is_solid_glass() { GLASS_OPACITY } else { 1.0 }
    }

    /// Whether nothing shows through any part of it.
    pub fn is_opaque(&self) -> bool {
        self.object.alpha >= 1.0
            && !self.is_solid_glass()
            && self.body.mesh.parts.iter().all(|part| !part.material.is_translucent())
    }
}

impl<'a> Pane<'a> {
    fn new(mirror: &'a Mirror) -> Self {
        let (turn, middle) = (rotation(mirror.rotation), Vec3::from(mirror.position));
        let normal = turn * Vec3::y();
        let scale = Mat3::from_diagonal(&vec3(mirror.size[0] / 2.0, 1.0, mirror.size[1] / 2.0));
        Self { mirror, matrix: placement(&(turn * scale), &middle), plane: normal.push(-normal.dot(&middle)), rank: 0 }
    }

    /// How far from its plane rounding errors can put a point that lies in it.
    pub fn slack(&self) -> f32 {
        1e-5 * self.corners().iter().map(|corner| corner.norm()).fold(1.0, f32::max)
    }

    /// The clip plane of its reflection. It lies a hair in front, so that it cuts off a wall that the pane hangs on.
    pub fn clip_plane(&self) -> Vec4 {
        self.plane - Vec4::w() * 0.2 * self.slack()
    }

    pub fn corners(&self) -> [Vec3; 4] {
        [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]]
            .map(|[x, z]| (self.matrix * glm::vec4(x, 0.0, z, 1.0)).xyz())
    }
}

/// The middle and the radius of a sphere that holds some objects, however they turn.
pub fn bounding_sphere<'a>(objects: impl Iterator<Item = &'a Placed<'a>> + Clone) -> (Vec3, f32) {
    let corners = objects.clone().map(|placed| [-1.0, 1.0].map(|sign| placed.middle.add_scalar(sign * placed.radius)));
    let ends = corners.reduce(|[least, most], [low, high]| [least.inf(&low), most.sup(&high)]);
    let middle: Vec3 = ends.map_or(Vec3::zeros(), |[least, most]| (least + most) / 2.0);
    (middle, objects.map(|placed| glm::distance(&placed.middle, &middle) + placed.radius).fold(1e-6, f32::max))
}

fn rank_in_their_planes(panes: &mut [Pane]) {
    let order = |index: usize, pane: &Pane| (pane.mirror.size[0] * pane.mirror.size[1], -(index as f32));
    for index in 0..panes.len() {
        let (pane, corners) = (&panes[index], panes[index].corners());
        let holds =
            |other: &Pane| corners.iter().all(|corner| height_above(&other.plane, corner).abs() <= other.slack());
        let others = || panes.iter().enumerate().filter(|(at, other)| *at != index && holds(other));
        let larger: usize = others().filter(|(at, other)| order(*at, other) > order(index, pane)).count();
        panes[index].rank = larger + others().count().min(1);
    }
}

fn place_objects<'a>(Frame { scene, assets, .. }: Frame<'a>, clock: Clock) -> Vec<Placed<'a>> {
    let central = scene.central_object().map(|(name, _)| name);
    let loaded =
        scene.objects.on().filter_map(|(name, object)| Some((Some(name) == central, object, assets.body(object)?)));
    let place = |(index, (is_central, object, body)): (usize, (bool, &'a Object, &'a Arc<Body>))| {
        let turntable = if is_central { scene.turntable_turn(Turns::Object, clock) } else { Mat3::identity() };
        let scale: Vec3 = true_scale(object, body);
        let seconds: f64 = body.mesh.rig.as_ref().map_or(0.0, |rig| rig.seconds.into());
        let unturned: Mat3 = object.orientation(clock) * Mat3::from_diagonal(&scale) * upright(object);
        let linear: Mat3 = turntable * unturned;
        let lift = if object.stand { -body.least_along(unturned.row(1).transpose()) } else { 0.0 };
        let middle = Vec3::from(object.position) + Vec3::y() * lift;
        Placed {
            object,
            body,
            index,
            is_central,
            matrix: placement(&linear, &middle),
            unturned: placement(&unturned, &middle),
            turn: turntable * object.orientation(clock),
            middle,
            radius: body.radius * scale.amax(),
            least_radius: body.radius * scale.amin(),
            moment: if seconds > 0.0 { (clock.cycles(1.0 / seconds).rem_euclid(1.0) * seconds) as f32 } else { 0.0 },
        }
    };
    loaded.enumerate().map(place).collect()
}

fn true_scale(object: &Object, body: &Body) -> Vec3 {
    Vec3::from(object.scale.0) * if object.fit == ModelFit::None { body.unit } else { 1.0 }
}

/// The turn that brings a model's own up axis to +Y.
fn upright(object: &Object) -> Mat3 {
    rotation(match object.up {
        _ if object.model.is_none() => [0.0; 3],
        UpAxis::Y => [0.0; 3],
        UpAxis::Z => [-90.0, 0.0, 0.0],
        UpAxis::X => [0.0, 0.0, 90.0],
        UpAxis::MinusY => [180.0, 0.0, 0.0],
        UpAxis::MinusZ => [90.0, 0.0, 0.0],
        UpAxis::MinusX => [0.0, 0.0, -90.0],
    })
}

fn placement(linear: &Mat3, middle: &Vec3) -> Mat4 {
    glm::translation(middle) * glm::mat3_to_mat4(linear)
}
