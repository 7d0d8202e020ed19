//! A camera placed relative to its subjects, and where it must stand for them to fill the picture through a whole turn.

use nalgebra_glm::{self as glm, Mat3, Vec2, Vec3, vec2};

use super::world::{Placed, bounding_sphere};
use crate::scene::{Camera, ModelFit, Shot};

/// Takes a shot from a framing camera's units into the world.
pub fn framed(shot: Shot, camera: &Camera, objects: &[Placed], size @ [width, height]: [u32; 2]) -> Shot {
    let is_subject = |placed: &&Placed| placed.is_central || placed.object.fit == ModelFit::None;
    let subjects = objects.iter().filter(is_subject).filter(|placed| camera.frame && placed.radius > 0.0);
    if subjects.clone().next().is_none() {
        return shot;
    }
    let ((mut middle, mut unit), mut offset) = (bounding_sphere(subjects.clone()), shot.position - shot.target);
    if camera.fill {
        let circles: Vec<Vec2> = subjects.flat_map(|placed| circles(placed, middle)).collect();
        // By the camera's own field of view, so that a path key's `fov` still zooms.
        let (aim, distance) = filling(&circles, offset.normalize(), camera.fov, size);
        (middle.y, unit) = (middle.y + aim, distance);
    } else {
        // An upright picture is narrower than the field of view, so the camera steps back.
        offset *= (height as f32 / width as f32).max(1.0);
    }
    let target: Vec3 = middle + shot.target * unit;
    Shot { position: target + offset * unit, target, ..shot }
}

/// In a turn, its own or the camera's about `middle`, each point stays within a circle: its radius and its height.
fn circles<'a>(placed: &'a Placed, middle: Vec3) -> impl Iterator<Item = Vec2> + 'a {
    let (linear, away): (Mat3, Vec3) = (glm::mat4_to_mat3(&placed.unturned), placed.middle - middle);
    let own = placed.body.outline.iter().map(move |point| linear * point);
    own.map(move |at| vec2(at.xz().norm() + away.xz().norm(), at.y + away.y))
}

/// The height to aim at, and the least distance from there at which all the circles stay in sight.
fn filling(circles: &[Vec2], toward_eye: Vec3, fov: f32, [width, height]: [u32; 2]) -> (f32, f32) {
    let (level, rise): (f32, f32) = (toward_eye.xz().norm(), toward_eye.y);
    let up: f32 = (fov.to_radians() / 2.0).tan();
    let aside: f32 = up * width as f32 / height as f32;

    // A point p is within a side of the view if dot(slope, p - target) is at most the distance. Only the slope's level
    // and vertical lengths matter to a circle.
    let [top, bottom] = [1.0, -1.0].map(|sign: f32| vec2((level - sign * rise / up).abs(), rise + sign * level / up));
    let side: Vec2 = vec2(level.hypot(1.0 / aside), rise);
    let farthest = |slope: Vec2| circles.iter().map(|circle| circle.dot(&slope)).fold(f32::MIN, f32::max);
    let balanced: f32 = (farthest(top) - farthest(bottom)) / (top.y - bottom.y).max(1e-6);
    let aim: f32 = balanced.max(-farthest(-Vec2::y())).min(farthest(Vec2::y()));
    (aim, [top, bottom, side].map(|slope| farthest(slope) - aim * slope.y).into_iter().fold(0.0, f32::max))
}
