//! How much of an even sky a surface reflects, by the angle that it is seen at and its roughness.

use std::f32::consts::PI;

use image::{Rgba, RgbaImage};
use nalgebra_glm::{Vec3, vec3};

const SIDE: u32 = 32;
const TAPS: u32 = 128;

/// The cosine of the angle runs across, and the roughness down. Square roots are stored, for the sake of small values.
pub fn table() -> RgbaImage {
    RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let [nv, roughness] = [x, y].map(|place| (place as f32 + 0.5) / SIDE as f32);
        Rgba(albedos(nv, roughness).push(1.0).map(|share| (255.0 * share.sqrt() + 0.5) as u8).into())
    })
}

/// The lobes of `brdf.glsl`, integrated: the factors of the head-on and of the grazing reflectance, and the sheen.
fn albedos(nv: f32, roughness: f32) -> Vec3 {
    let (to_eye, a2): (Vec3, f32) = (vec3((1.0 - nv * nv).sqrt(), 0.0, nv), roughness.powi(4));
    let tap = |index: u32| {
        let (share, angle) = ((index as f32 + 0.5) / TAPS as f32, PI * (3.0 - 5_f32.sqrt()) * index as f32);
        let (sin, cos) = angle.sin_cos();
        let tilted = |cosine: f32| (vec3(cos, sin, 0.0) * (1.0 - cosine * cosine).max(0.0).sqrt()) + Vec3::z() * cosine;

        // The halfway vector is drawn from the GGX distribution, which then cancels out.
        let halfway: Vec3 = tilted(((1.0 - share) / (1.0 + (a2 - 1.0) * share)).sqrt());
        let vh: f32 = to_eye.dot(&halfway).max(0.0);
        let nl: f32 = (2.0 * vh * halfway.z - nv).max(0.0);
        let shadowing: f32 = nl * (nv * nv * (1.0 - a2) + a2).sqrt() + nv * (nl * nl * (1.0 - a2) + a2).sqrt();
        let (specular, grazing) = (2.0 * nl * vh / (halfway.z * shadowing), (1.0 - vh).powi(5));

        // For the sheen, the light is drawn from the cosine lobe.
        let to_light: Vec3 = tilted(share.sqrt());
        let (nh, nl, sharpness) =
            ((to_light + to_eye).normalize().z, to_light.z, 1.0 / (roughness * roughness).max(0.01));
        let sheen: f32 =
            (2.0 + sharpness) * (1.0 - nh * nh).max(1e-4).powf(sharpness / 2.0) / (8.0 * (nl + nv - nl * nv));
        vec3(specular * (1.0 - grazing), specular * grazing, sheen)
    };
    (0..TAPS).map(tap).sum::<Vec3>() / TAPS as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mirror_follows_schlick_and_the_roughest_surface_loses_what_it_shades() {
        for nv in [0.2_f32, 0.5, 0.9] {
            let grazing = (1.0 - nv).powi(5);
            assert!((albedos(nv, 0.02).xy() - nalgebra_glm::vec2(1.0 - grazing, grazing)).amax() < 0.005);
        }
        // Head-on at a roughness of 1, the integral is 1 - ln 2.
        assert!((albedos(1.0, 1.0).xy().sum() - (1.0 - 2_f32.ln())).abs() < 0.005);
    }
}
