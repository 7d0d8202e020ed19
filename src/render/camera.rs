//! Where the eye stands, and how near to it the drawing begins.

use nalgebra_glm::{self as glm, Mat4, Vec3};

use super::camera_fit::framed;
use super::world::{Frame, Placed, World};
use crate::assets::model::props::ModelCamera;
use crate::scene::{Clock, Settings, Shot, Turns, Water};

/// The usual near plane, as a share of the distance to the camera's target.
const NEAR_SHARE: f32 = 0.004;
/// The near plane comes at most this many times closer, since the depth buffer loses as much precision.
const MAX_APPROACH: f32 = 500.0;
/// The same for an eye within an object's box, where the distance to its surface is not known.
const APPROACH_INSIDE: f32 = 8.0;
/// The eye stays this share of the terrain's size above the ground, and a quarter of that under water.
const HEADROOM: f32 = 0.004;

/// What the near plane must not cut.
pub struct Obstacles<'a, Boxes> {
    /// Each takes the cube from -1 to 1 into the world. It may be flat.
    pub boxes: Boxes,
    pub water: Option<&'a Water>,
}

pub fn place_camera(frame: Frame, clock: Clock, objects: &[Placed], water: Option<&Water>) -> Shot {
    let Frame { scene, assets, size, .. } = frame;
    let Shot { position, mut target, fov } =
        scene.camera.shot(clock, |shot| framed(shot, &scene.camera, objects, size));
    let offset: Vec3 = scene.turntable_turn(Turns::Camera, clock) * (position - target);
    let mut eye: Vec3 = target + offset;
    if let (Some(terrain), Some(ground)) = (scene.terrain.on(), assets.ground_height(scene, eye.x, eye.z)) {
        let is_diving: bool = water.is_some_and(|water| eye.y < water.level && ground < water.level);
        let share: f32 = if is_diving { HEADROOM / 4.0 } else { HEADROOM };
        let headroom: f32 = (share * terrain.size).max(2.0 * NEAR_SHARE * offset.norm());
        let lift: f32 = (ground + headroom - eye.y).max(0.0);
        eye.y += lift;
        // A buried target rises too, or the eye would stare at the ground.
        let buried: f32 = assets.ground_height(scene, target.x, target.z).map_or(0.0, |ground| ground - target.y);
        target.y += buried.clamp(0.0, lift);
    }
    // A picture is taken from above the water or from below it, so the eye keeps clear of the waves.
    if let Some(water) = water.filter(|water| eye.xz().amax() < water.size / 2.0) {
        let (height, least) = (eye.y - water.level, water.wave_height + NEAR_SHARE * offset.norm() / 4.0);
        let shift: Vec3 = Vec3::y() * (height.abs().max(least).copysign(height) - height);
        (eye, target) = (eye + shift, target + shift);
    }
    Shot { position: eye, target, fov }
}

/// The cameras that the scene's models bring, by name. Each is aimed as far as its model's middle, and held level.
pub fn model_cameras(frame: Frame) -> Vec<(String, Shot)> {
    let aimed = |placed: &Placed, camera: &ModelCamera| {
        let matrix: Mat4 = placed.mounted(&camera.mount);
        let (position, ahead): (Vec3, Vec3) = (matrix.column(3).xyz(), -matrix.column(2).xyz().try_normalize(0.0)?);
        let distance: f32 = ahead.dot(&(placed.middle - position)).max(0.1 * placed.radius);
        Some((camera.name.clone(), Shot { position, target: position + ahead * distance, fov: camera.fov }))
    };
    let objects: Vec<Placed> = World::new(frame).objects;
    objects.iter().flat_map(|placed| placed.body.props.cameras.iter().filter_map(|it| aimed(placed, it))).collect()
}

/// As far out as it can be without cutting into anything near the eye.
pub fn near_plane(
    scene: &Settings,
    size: [u32; 2],
    Shot { position: eye, target, fov }: Shot,
    Obstacles { boxes, water }: Obstacles<impl Iterator<Item = Mat4>>,
) -> f32 {
    let usual: f32 = (NEAR_SHARE * glm::distance(&eye, &target)).clamp(1e-6, scene.camera.far / 100.0);
    // The near plane's corners are this many times as far from the eye as its middle.
    let spread: f32 = (fov.to_radians() / 2.0).tan();
    let corner: f32 = glm::vec3(spread * size[0] as f32 / size[1] as f32, spread, 1.0).norm();
    let to_water = water.map(|water| {
        let aside: f32 = eye.xz().amax() - water.size / 2.0;
        ((eye.y - water.level).abs() - water.wave_height).max(aside) / corner
    });
    let to_boxes = boxes.map(|matrix| match distance_to_box(&matrix, &eye) {
        0.0 => usual / APPROACH_INSIDE,
        distance => distance / corner,
    });
    to_boxes.chain(to_water).fold(usual, f32::min).max(usual / MAX_APPROACH)
}

fn distance_to_box(matrix: &Mat4, point: &Vec3) -> f32 {
    let offset: Vec3 = point - matrix.column(3).xyz();
    let along_axis = |index: usize| {
        let axis: Vec3 = matrix.column(index).xyz();
        axis * (offset.dot(&axis) / axis.norm_squared().max(f32::MIN_POSITIVE)).clamp(-1.0, 1.0)
    };
    let distance: f32 = (offset - (0..3).map(along_axis).sum::<Vec3>()).norm();
    // Within the box, only rounding errors are left.
    if distance < 1e-6 * offset.norm() { 0.0 } else { distance }
}
