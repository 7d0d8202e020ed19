//! Where a camera must stand for an object to fill the picture through a whole turn about the vertical.

use nalgebra_glm::{self as glm, Mat3, Vec2, Vec3, vec2};

use crate::assets::Body;
use crate::scene::Camera;

/// The height above the object's middle to aim at, and the least distance from there at which all of it stays in sight.
/// `linear` turns and scales its mesh.
pub fn filling(body: &Body, linear: &Mat3, camera: &Camera, [width, height]: [u32; 2]) -> (f32, f32) {
    // In a turn, each point sweeps a circle: this is its radius and its height.
    let circles: Vec<Vec2> =
        body.outline.iter().map(|point| linear * point).map(|at| vec2(at.xz().norm(), at.y)).collect();
    let toward_eye: Vec3 = glm::normalize(&(Vec3::from(camera.position) - Vec3::from(camera.target)));
    let (level, rise): (f32, f32) = (toward_eye.xz().norm(), toward_eye.y);
    let up: f32 = (camera.fov.to_radians() / 2.0).tan();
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
