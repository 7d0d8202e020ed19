//! Moving the camera, and turning the central object as the camera sees it.
//!
//! A drag is measured in heights of the picture, rightwards and downwards.

use std::f32::consts::PI;

use nalgebra_glm::{self as glm, Mat3, Vec2, Vec3};

use crate::scene::{Camera, Settings, Turns};

const RADIANS_PER_HEIGHT: f32 = PI;
/// Short of the pole, where "up" has no meaning.
const MAX_PITCH: f32 = 89.0 * PI / 180.0;
/// What a notch of the wheel leaves of the distance to the target.
pub const ZOOM_PER_NOTCH: f32 = 0.9;
const MIN_DISTANCE: f32 = 0.05;
const MAX_DISTANCE: f32 = 5e4;
/// The least height of the eye over the ground, as a share of its distance from the target.
const CLEARANCE: f32 = 0.01;

/// The eye as seen from the target.
struct Orbit {
    yaw: f32,
    pitch: f32,
    distance: f32,
}

impl Orbit {
    fn of(camera: &Camera) -> Self {
        let offset = Vec3::from(camera.position) - Vec3::from(camera.target);
        Self { yaw: offset.x.atan2(offset.z), pitch: offset.y.atan2(offset.xz().norm()), distance: offset.norm() }
    }

    /// Its columns point to the screen's right, to its top, and towards the eye.
    fn axes(&self) -> Mat3 {
        crate::scene::rotation([-self.pitch.to_degrees(), self.yaw.to_degrees(), 0.0])
    }

    fn place(&self, camera: &mut Camera) {
        camera.position = (Vec3::from(camera.target) + self.axes() * Vec3::z() * self.distance).into();
    }
}

pub fn orbit(camera: &mut Camera, drag: Vec2) {
    let mut orbit = Orbit::of(camera);
    orbit.yaw -= drag.x * RADIANS_PER_HEIGHT;
    orbit.pitch = (orbit.pitch + drag.y * RADIANS_PER_HEIGHT).clamp(-MAX_PITCH, MAX_PITCH);
    orbit.place(camera);
}

pub fn zoom(camera: &mut Camera, notches: f32) {
    let mut orbit = Orbit::of(camera);
    orbit.distance = (orbit.distance * ZOOM_PER_NOTCH.powf(notches)).clamp(MIN_DISTANCE, MAX_DISTANCE);
    orbit.place(camera);
}

/// Slides the camera so that what lies at its target follows the pointer.
pub fn pan(scene: &mut Settings, drag: Vec2, time: f64) {
    let height = 2.0 * Orbit::of(&scene.camera).distance * (scene.camera.fov.to_radians() / 2.0).tan();
    let shift = screen_axes(scene, time) * Vec3::new(-drag.x, drag.y, 0.0) * height;
    for point in [&mut scene.camera.position, &mut scene.camera.target] {
        *point = (Vec3::from(*point) + shift).into();
    }
}

/// `ground` is the height of the land under the eye.
pub fn keep_above(camera: &mut Camera, ground: f32) {
    // A framing camera counts from its object; the renderer lifts that one.
    if !camera.frame {
        let reach = (Vec3::from(camera.position) - Vec3::from(camera.target)).xz().norm();
        camera.position[1] = camera.position[1].max(ground + CLEARANCE * reach.max(1.0));
    }
}

/// Rolls the central object like a ball under the pointer.
pub fn turn_object(scene: &mut Settings, drag: Vec2, time: f64) {
    let clock = scene.clock(time);
    let axis = scene.turntable_turn(Turns::Object, clock).transpose()
        * screen_axes(scene, time)
        * Vec3::new(drag.y, drag.x, 0.0);
    let turn = glm::mat4_to_mat3(&glm::rotation(drag.norm() * RADIANS_PER_HEIGHT, &axis));
    if let Some(object) = scene.central_object_mut() {
        object.turn(&turn, clock);
    }
}

fn screen_axes(scene: &Settings, time: f64) -> Mat3 {
    scene.turntable_turn(Turns::Camera, scene.clock(time)) * Orbit::of(&scene.camera).axes()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn looking_from(position: [f32; 3]) -> Settings {
        let camera = Camera { position, target: [0.0; 3], fov: 90.0, ..Camera::default() };
        Settings { camera, ..Settings::default() }
    }

    fn assert_near(found: impl Into<Vec3>, wanted: [f32; 3]) {
        let found = found.into();
        assert!((found - Vec3::from(wanted)).norm() < 1e-3, "{found:?} is not {wanted:?}");
    }

    #[test]
    fn an_orbit_keeps_its_distance_and_stops_short_of_the_pole() {
        let mut camera = looking_from([0.0, 0.0, 5.0]).camera;
        orbit(&mut camera, Vec2::new(0.5, 0.0));
        assert_near(camera.position, [-5.0, 0.0, 0.0]);
        orbit(&mut camera, Vec2::new(0.0, 3.0));
        assert_near(camera.position, [-5.0 * MAX_PITCH.cos(), 5.0 * MAX_PITCH.sin(), 0.0]);
    }

    #[test]
    fn zooming_never_reaches_the_target() {
        let mut camera = looking_from([0.0, 0.0, 5.0]).camera;
        zoom(&mut camera, 1e4);
        assert_near(camera.position, [0.0, 0.0, MIN_DISTANCE]);
    }

    #[test]
    fn a_pan_carries_the_target_with_the_pointer() {
        let mut scene = looking_from([5.0, 0.0, 0.0]);
        pan(&mut scene, Vec2::new(0.5, 0.1), 0.0);
        assert_near(scene.camera.target, [0.0, 1.0, 5.0]);
    }

    #[test]
    fn the_eye_stays_above_the_ground() {
        let mut camera = looking_from([0.0, 0.0, 5.0]).camera;
        keep_above(&mut camera, 5.0);
        assert_near(camera.position, [0.0, 5.05, 5.0]);
    }

    #[test]
    fn the_object_turns_about_the_screens_axes_even_on_a_turntable() {
        let mut scene = looking_from([5.0, 0.0, 0.0]);
        scene.objects.entry("center").rotation = [10.0, 90.0, 30.0];
        scene.turntable.switch_on();
        let seen = |scene: &Settings| {
            let clock = scene.clock(1.0);
            scene.turntable_turn(Turns::Object, clock) * scene.objects.0[0].1.orientation(clock)
        };
        let nearest_point = seen(&scene).transpose() * Vec3::x();
        turn_object(&mut scene, Vec2::new(0.0, 0.5), 1.0);
        assert_near(seen(&scene) * nearest_point, [0.0, -1.0, 0.0]);
    }
}
