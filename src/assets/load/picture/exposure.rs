//! Turning amounts of light into display values, as a camera's meter and film would.

use std::f32::consts::PI;

use image::{DynamicImage, Rgba32FImage, RgbaImage};
use nalgebra_glm::smoothstep;
use rayon::prelude::*;

use crate::scene::linear_to_srgb;

/// What the geometric mean of the light is exposed to.
const KEY: f32 = 0.2;
/// The same at night, which must stay dark.
const NIGHT_KEY: f32 = 0.012;
/// Panoramas are published at about the exposure that suits them. Between these means, night turns to day.
const DUSK: [f32; 2] = [0.05, 0.12];
/// Night has lamps, stars or a moon this many times brighter than the mean. Without, the file's unit is just small.
const LAMP: f32 = 30.0;
/// All but the brightest tenth stays below this, so that dark ground does not burn out the sky.
const HIGHLIGHT: f32 = 3.0;
/// Light is shown in proportion up to here, and then rolls off towards white.
const KNEE: f32 = 0.5;
/// Within `RINGING` pixels of light above `GLARE`, nothing is truly below `DEAD`.
const GLARE: f32 = 16.0;
const DEAD: f32 = 0.05;
const RINGING: usize = 2;
/// The meter reads about this many rows and columns.
const METER_SIDE: usize = 256;
/// The full range is kept at up to this size.
const RADIANCE_SIZE: [usize; 2] = [1024, 512];

struct Light<'a> {
    samples: &'a [f32],
    channels: usize,
    width: usize,
    height: usize,
}

/// Whether it holds amounts of light, which have no upper end, rather than display values.
pub fn is_light(picture: &DynamicImage) -> bool {
    matches!(picture, DynamicImage::ImageRgb32F(_) | DynamicImage::ImageRgba32F(_))
}

/// Meters a floating-point picture, and exposes it to suit: for display, and in its full range to light things with.
pub fn develop_panorama(picture: &DynamicImage) -> (RgbaImage, Option<Rgba32FImage>) {
    let light = Light::of(picture);
    let exposure: f32 = light.exposure();
    (light.develop(exposure), Some(light.radiance(exposure)))
}

/// A floating-point picture that stays within 0 to 1 is a finished one, and is only encoded.
pub fn develop_if_bright(picture: &DynamicImage) -> RgbaImage {
    let light = Light::of(picture);
    let is_bright: bool = light.samples.iter().any(|&amount| amount > 1.01);
    if is_bright { light.develop(light.exposure()) } else { light.encode(|amount| amount) }
}

fn roll_off(amount: f32) -> f32 {
    let room = 1.0 - KNEE;
    if amount <= KNEE { amount } else { 1.0 - room * room / (amount - KNEE + room) }
}

/// Real files hold negative, infinite and NaN samples.
fn sound(amount: f32) -> f32 {
    if amount > 0.0 { amount.min(1e9) } else { 0.0 }
}

impl<'a> Light<'a> {
    fn of(picture: &'a DynamicImage) -> Self {
        Self {
            samples: picture.as_flat_samples_f32().map_or(&[], |flat| flat.samples),
            channels: picture.color().channel_count().into(),
            width: picture.width() as usize,
            height: picture.height() as usize,
        }
    }

    fn exposure(&self) -> f32 {
        // A luminance, and its share of the sphere. Pure black is what the panorama does not cover.
        let mut readings = Vec::new();
        let rows = self.samples.chunks_exact(self.width * self.channels).enumerate();
        for (y, row) in rows.step_by(self.height.div_ceil(METER_SIDE)) {
            let weight = (PI * (y as f32 + 0.5) / self.height as f32).sin();
            let pixels = row.chunks_exact(self.channels).step_by(self.width.div_ceil(METER_SIDE));
            let luminances = pixels.map(|rgb| 0.2126 * sound(rgb[0]) + 0.7152 * sound(rgb[1]) + 0.0722 * sound(rgb[2]));
            readings.extend(luminances.filter(|&luminance| luminance > 1e-9).map(|luminance| (luminance, weight)));
        }
        readings.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let total: f32 = readings.iter().map(|(_, weight)| weight).sum();
        let mut below = 0.0;
        let Some((bright, _)) = readings.iter().find(|(_, weight)| {
            below += weight;
            below >= 0.9 * total
        }) else {
            return 1.0;
        };
        let mean = (readings.iter().map(|(luminance, weight)| luminance.ln() * weight).sum::<f32>() / total).exp();
        let has_lamps: bool = self.samples.chunks_exact(self.channels).any(|rgb| sound(rgb[1]) > LAMP * mean);
        let day: f32 = if has_lamps { smoothstep(DUSK[0].ln(), DUSK[1].ln(), mean.ln()) } else { 1.0 };
        (NIGHT_KEY * (KEY / NIGHT_KEY).powf(day) / mean).min(HIGHLIGHT / bright)
    }

    fn develop(&self, exposure: f32) -> RgbaImage {
        let mut picture: RgbaImage = self.encode(|amount| roll_off(amount * exposure));
        self.mend_glare(exposure, &mut picture);
        picture
    }

    /// Each pixel is the mean of a block, so that a small sun keeps its energy.
    fn radiance(&self, exposure: f32) -> Rgba32FImage {
        let [width, height] = [self.width.min(RADIANCE_SIZE[0]), self.height.min(RADIANCE_SIZE[1])];
        let mut radiance: Rgba32FImage = Rgba32FImage::new(width as u32, height as u32);
        radiance.par_chunks_exact_mut(4).enumerate().for_each(|(at, mean)| {
            let block = |place: usize, side: usize, full: usize| place * full / side..(place + 1) * full / side;
            let (columns, rows) = (block(at % width, width, self.width), block(at / width, height, self.height));
            let weight: f32 = exposure / (columns.len() * rows.len()) as f32;
            for pixel in rows.flat_map(|y| columns.clone().map(move |x| y * self.width + x)) {
                (0..3)
                    .for_each(|channel| mean[channel] += weight * sound(self.samples[pixel * self.channels + channel]));
            }
        });
        radiance
    }

    /// A panorama that was scaled with a sharp filter overshoots to zero around the sun, which shows as black specks.
    fn mend_glare(&self, exposure: f32, picture: &mut RgbaImage) {
        let around = |place: usize, side: usize| place.saturating_sub(RINGING)..side.min(place + RINGING + 1);
        for (at, _) in self.samples.iter().enumerate().filter(|&(_, amount)| amount * exposure > GLARE) {
            let (pixel, channel) = (at / self.channels, at % self.channels);
            for y in around(pixel / self.width, self.height).filter(|_| channel < 3) {
                for x in around(pixel % self.width, self.width) {
                    let light: &[f32] = &self.samples[(y * self.width + x) * self.channels..][..3];
                    let is_dead = |amount: &f32| sound(*amount) * exposure < DEAD;
                    // The other channels, if they are alive, tell how bright it is.
                    if is_dead(&light[channel]) {
                        let shown: &mut [u8; 4] = &mut picture[(x as u32, y as u32)].0;
                        shown[channel] =
                            if light.iter().all(is_dead) { 255 } else { shown[0].max(shown[1]).max(shown[2]) };
                    }
                }
            }
        }
    }

    fn encode(&self, curve: impl Fn(f32) -> f32 + Sync) -> RgbaImage {
        let byte = |share: f32| (share * 255.0 + 0.5) as u8;
        let mut picture = RgbaImage::new(self.width as u32, self.height as u32);
        let pixels = picture.par_chunks_exact_mut(4).zip(self.samples.par_chunks_exact(self.channels));
        pixels.for_each(|(pixel, light)| {
            (0..3).for_each(|channel| pixel[channel] = byte(linear_to_srgb(curve(sound(light[channel])))));
            pixel[3] = light.get(3).map_or(255, |&alpha| byte(alpha));
        });
        picture
    }
}
