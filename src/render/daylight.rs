//! Where the sun is at an hour, and the colours that it gives the sky and the land.

use nalgebra_glm::{self as glm, Mat3, Vec3, vec3};

/// How far the sun's circle leans from the vertical, towards -Z.
const LEAN_DEGREES: f32 = 35.0;
const MOONLIGHT: Vec3 = Vec3::new(0.13, 0.18, 0.30);

/// By the sun's height: the zenith, the horizon, the glow around the sun, sunlight, and the lit
/// and the shaded side of a cloud. All are in linear light.
#[rustfmt::skip]
const PALETTES: [(f32, [[f32; 3]; 6]); 6] = [
    (-0.30, [[0.003, 0.006, 0.022], [0.016, 0.028, 0.065], [0.00, 0.00, 0.00], [0.0, 0.00, 0.00], [0.045, 0.060, 0.10], [0.010, 0.015, 0.035]]),
    (-0.11, [[0.012, 0.022, 0.085], [0.085, 0.075, 0.170], [0.40, 0.11, 0.04], [0.0, 0.00, 0.00], [0.200, 0.100, 0.16], [0.030, 0.032, 0.080]]),
    ( 0.00, [[0.040, 0.080, 0.240], [0.400, 0.260, 0.300], [0.95, 0.26, 0.02], [1.4, 0.42, 0.12], [0.950, 0.380, 0.24], [0.130, 0.110, 0.200]]),
    ( 0.10, [[0.060, 0.150, 0.420], [0.550, 0.470, 0.470], [0.75, 0.30, 0.02], [2.3, 1.25, 0.55], [1.050, 0.720, 0.50], [0.240, 0.230, 0.330]]),
    ( 0.30, [[0.070, 0.210, 0.600], [0.500, 0.610, 0.760], [0.34, 0.22, 0.06], [2.1, 1.72, 1.25], [1.050, 0.970, 0.88], [0.400, 0.450, 0.570]]),
    ( 0.70, [[0.070, 0.220, 0.660], [0.500, 0.660, 0.860], [0.14, 0.12, 0.08], [1.8, 1.70, 1.50], [1.080, 1.070, 1.05], [0.480, 0.550, 0.680]]),
];

pub struct Daylight {
    /// The direction towards it. The moon is opposite.
    pub sun: Vec3,
    /// The axis that the sun and the stars turn about.
    pub pole: Vec3,
    pub zenith: Vec3,
    pub horizon: Vec3,
    pub glow: Vec3,
    pub sun_color: Vec3,
    pub cloud_light: Vec3,
    pub cloud_shade: Vec3,
    /// How far the stars have faded in.
    pub night: f32,
}

impl Daylight {
    pub fn at(hour: f32) -> Self {
        let angle = (hour - 6.0) / 24.0 * std::f32::consts::TAU;
        let pole: Vec3 = vec3(0.0, LEAN_DEGREES.to_radians().sin(), LEAN_DEGREES.to_radians().cos());
        let sun = Vec3::x() * angle.cos() + pole.cross(&Vec3::x()) * angle.sin();
        let above = PALETTES.iter().position(|(height, _)| *height > sun.y).unwrap_or(PALETTES.len() - 1).max(1);
        let ((low, lower), (high, higher)) = (PALETTES[above - 1], PALETTES[above]);
        let share = ((sun.y - low) / (high - low)).clamp(0.0, 1.0);
        let [zenith, horizon, glow, sun_color, cloud_light, cloud_shade] =
            std::array::from_fn(|index| glm::mix(&Vec3::from(lower[index]), &Vec3::from(higher[index]), share));
        Self {
            sun,
            pole,
            zenith,
            horizon,
            glow,
            sun_color,
            cloud_light,
            cloud_shade,
            night: glm::smoothstep(-0.03, -0.22, sun.y),
        }
    }

    pub fn turned(self, turn: &Mat3) -> Self {
        Self { sun: turn * self.sun, pole: turn * self.pole, ..self }
    }

    /// The direction and colour of the sun by day and the moon by night. Both are dark at the change.
    pub fn light(&self) -> (Vec3, Vec3) {
        match self.sun.y >= 0.0 {
            true => (self.sun, self.sun_color * glm::smoothstep(0.0, 0.04, self.sun.y)),
            false => (-self.sun, MOONLIGHT * glm::smoothstep(0.0, 0.25, -self.sun.y)),
        }
    }

    /// The light from the whole sky. It never falls so low that the land cannot be made out.
    pub fn ambient(&self) -> Vec3 {
        0.45 * self.zenith + 0.36 * self.horizon + 0.12 * self.glow + vec3(0.055, 0.07, 0.11)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sun_rises_in_x_and_stands_highest_at_noon() {
        let noon = vec3(0.0, 35_f32.to_radians().cos(), -35_f32.to_radians().sin());
        for (hour, direction) in [(6.0, Vec3::x()), (12.0, noon), (18.0, -Vec3::x()), (0.0, -noon)] {
            assert!((Daylight::at(hour).sun - direction).norm() < 1e-5, "{hour}");
        }
    }

    #[test]
    fn the_light_never_jumps_and_never_comes_from_below() {
        for minute in 0..24 * 60 {
            let [now, next] = [minute, minute + 1].map(|minute| Daylight::at(minute as f32 / 60.0).light());
            assert!(now.0.y >= 0.0 && (now.0 * now.1.norm() - next.0 * next.1.norm()).norm() < 0.3, "{minute}");
        }
    }
}
