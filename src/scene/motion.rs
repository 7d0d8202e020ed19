//! Where things are at a moment.

use nalgebra_glm::{self as glm, Mat3, Vec3};

use super::clock::Clock;
use super::settings::{Object, Settings, SkyKind, Turns, Turntable};

/// The rotation by `degrees` about the fixed X, then Y, then Z axes.
pub fn rotation(degrees: [f32; 3]) -> Mat3 {
    let [x, y, z] = degrees.map(f32::to_radians);
    glm::mat4_to_mat3(&(glm::rotation(z, &Vec3::z()) * glm::rotation(y, &Vec3::y()) * glm::rotation(x, &Vec3::x())))
}

/// The angles that [`rotation`] turns into `matrix`.
fn angles(matrix: &Mat3) -> [f32; 3] {
    let z = matrix.m21.atan2(matrix.m11);
    // Solving for x with z undone stays exact where y is 90 degrees and z is arbitrary.
    let rest = rotation([0.0, 0.0, -z.to_degrees()]) * matrix;
    [(-rest.m23).atan2(rest.m22), (-rest.m31).atan2(rest.m11), z].map(f32::to_degrees)
}

impl Object {
    /// Its rotation, spin included.
    pub fn orientation(&self, clock: Clock) -> Mat3 {
        rotation((Vec3::from(self.rotation) + self.spun(clock)).into())
    }

    /// Changes `rotation` so that, at this moment, the object is turned by `turn` in world space.
    pub fn turn(&mut self, turn: &Mat3, clock: Clock) {
        self.rotation = (Vec3::from(angles(&(turn * self.orientation(clock)))) - self.spun(clock)).into();
    }

    fn spun(&self, clock: Clock) -> Vec3 {
        self.spin.map(|degrees| 360.0 * clock.phase(f64::from(degrees) / 360.0)).into()
    }
}

impl Settings {
    /// Whether anything in it depends on the time, but for the models' own clips.
    pub fn moves(&self) -> bool {
        self.objects.on().any(|(_, object)| object.spin != [0.0; 3])
            || self.camera.path.len() > 1
            || self.turntable.on().is_some()
            || self.sky.kind == SkyKind::DayNight
            || self.water.on().is_some()
            || self.has_photo_water()
            || self.rain.on().is_some()
    }

    /// Starts the turntable. The central object's own spin would add a second turn, or keep pace with the camera.
    pub fn start_turntable(&mut self, turns: Turns) -> &mut Turntable {
        self.central_object_mut().into_iter().for_each(|object| object.spin = [0.0; 3]);
        let turntable: &mut Turntable = self.turntable.switch_on();
        turntable.turns = turns;
        turntable
    }

    pub fn clock(&self, seconds: f64) -> Clock {
        Clock::new(seconds, self.r#loop)
    }

    /// How far the turntable has turned `subject`.
    pub fn turntable_turn(&self, subject: Turns, clock: Clock) -> Mat3 {
        let turntable = self.turntable.on().filter(|turntable| turntable.turns == subject);
        let phase = turntable.map_or(0.0, |turntable| clock.phase(1.0 / f64::from(turntable.seconds)));
        rotation([0.0, 360.0 * phase, 0.0])
    }

    /// How the sky is turned.
    pub fn sky_turn(&self) -> Mat3 {
        rotation([0.0, self.sky.rotation, 0.0])
    }

    /// The time of day, from 0 to 24.
    pub fn hour(&self, clock: Clock) -> f32 {
        let days_a_second = match clock.period() {
            Some(period) if self.sky.whole_day => 1.0 / period,
            Some(_) => 0.0,
            None => f64::from(self.sky.speed) / 24.0,
        };
        (self.sky.hour + 24.0 * clock.phase(days_a_second)).rem_euclid(24.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn x_turns_first() {
        let turned = rotation([90.0, 90.0, 0.0]) * Vec3::y();
        assert!((turned - Vec3::x()).norm() < 1e-6);
    }

    #[test]
    fn turning_has_no_gimbal_lock() {
        let clock = Clock::new(1.7, 0.0);
        for y in [0.0, 89.99, 90.0, -90.0, 135.0] {
            let mut object = Object { rotation: [20.0, y, 40.0], spin: [30.0, 0.0, 10.0], ..Object::default() };
            for step in [[0.0; 3], [5.0, 0.0, 0.0], [0.0, 0.0, 5.0], [0.0, 5.0, 0.0]] {
                let wanted = rotation(step) * object.orientation(clock);
                object.turn(&rotation(step), clock);
                assert!((object.orientation(clock) - wanted).norm() < 1e-4, "{y} {step:?}");
            }
        }
    }
}
