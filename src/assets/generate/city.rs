//! A city across a river at night, to stand behind the rain.

use image::RgbaImage;
use nalgebra_glm::{Vec3, mix, smoothstep, vec3};

use super::noise::{fractal, opaque, paint, perlin, random};
use crate::scene::linear_to_srgb;

const SIZE: [u32; 2] = [1920, 1080];
const ASPECT: f32 = SIZE[0] as f32 / SIZE[1] as f32;
/// Where the river begins. Lengths are in picture heights, and colours in linear light.
const BANK: f32 = 0.7;
const LAMP_COLORS: [[f32; 3]; 8] = [
    [1.0, 0.5, 0.12],
    [1.0, 0.62, 0.22],
    [1.0, 0.5, 0.12],
    [1.0, 0.85, 0.6],
    [1.0, 0.08, 0.08],
    [0.1, 0.65, 1.0],
    [1.0, 0.15, 0.55],
    [0.2, 1.0, 0.65],
];

pub fn city() -> RgbaImage {
    paint(SIZE, |place @ [u, v]| {
        let x = u * ASPECT;
        let light = if v < BANK { skyline(x, BANK - v) + lamps(x, BANK - v, 1.0) } else { river(place) };
        opaque(light.map(|channel| linear_to_srgb(channel / (1.0 + 0.35 * channel))))
    })
}

/// The city mirrored, with its lamps drawn out into streaks.
fn river(place @ [u, v]: [f32; 2]) -> Vec3 {
    let down = v - BANK;
    let ripple = perlin([u, (down + 0.01).sqrt()], [32, 256], 81);
    let x = u * ASPECT + ripple * (0.002 + 0.04 * down);
    let sway = 0.02 * perlin(place, [16, 128], 82);
    let glint = 0.6 + 0.5 * perlin([u, (down + 0.01).sqrt()], [64, 256], 83);
    (skyline(x, (down * 1.25 + sway).abs()) * 0.45 + lamps(x, down, 0.085) * 0.4) * glint + vec3(0.002, 0.004, 0.012)
}

fn skyline(x: f32, up: f32) -> Vec3 {
    let glow = mix(&vec3(0.42, 0.15, 0.2), &vec3(0.008, 0.018, 0.075), smoothstep(-0.25, 0.62, up));
    let tower = (0..4).find_map(|row| Some((row, tower(row, x, up)?)));
    match tower {
        Some((row, light)) => mix(&light, &glow, 0.02 + 0.1 * row as f32),
        None => glow * (1.0 + 0.4 * fractal([x / 2.0, up], [4, 8], 3, 0.5, 84)),
    }
}

/// The light from a building in one row, the nearest being 0, if one stands at this place.
fn tower(row: u32, x: f32, up: f32) -> Option<Vec3> {
    let along = (x + 1.0) / (0.125 - 0.02 * row as f32) + 0.37 * row as f32;
    let trait_of = |which: u32| random(along as u32, row, 85 + which);
    let downtown = 1.0 - 0.55 * smoothstep(0.0, 0.9, (x - 1.05).abs());
    let height = (0.1 + 0.06 * row as f32 + (0.2 + 0.05 * row as f32) * trait_of(0).powi(2)) * downtown;
    let from_middle = (along.fract() - 0.5).abs();
    let half_width = (0.3 + 0.17 * trait_of(1)) * if up > height * (0.8 + 0.3 * trait_of(2)) { 0.62 } else { 1.0 };
    if up > height || from_middle > half_width {
        return None;
    }
    let wall = vec3(0.006, 0.008, 0.018) * (0.6 + trait_of(3)) + vec3(0.06, 0.025, 0.01) * smoothstep(0.09, 0.0, up);
    if trait_of(4) > 0.55 && (0.006..0.016).contains(&(height - up)) && from_middle < half_width * 0.85 {
        return Some(Vec3::from(LAMP_COLORS[4 + (trait_of(5) * 4.0) as usize]) * 2.5);
    }
    let (column, floor) = (along * (9.0 + (trait_of(6) * 5.0).floor()), up / (0.0135 - 0.002 * row as f32));
    let is_glass = column.fract() > 0.3 && floor.fract() > 0.45 && from_middle < half_width - 0.03;
    let busy = 0.15 + 0.4 * trait_of(7) * random(along as u32, floor as u32, 95 + row) * 1.6;
    let room = random(column as u32, floor as u32, 99 + row);
    let lamp = if trait_of(8) < 0.68 { vec3(1.0, 0.58, 0.22) } else { vec3(0.5, 0.78, 1.0) };
    Some(if is_glass && room < busy { lamp * (0.25 + 1.4 * (room / busy).powi(2)) } else { wall })
}

/// The lamps along the bank. `squeeze` below 1 draws them out vertically.
fn lamps(x: f32, up: f32, squeeze: f32) -> Vec3 {
    const SPACING: f32 = 0.042;
    const REACH: u32 = 2;
    let here = ((x + 1.0) / SPACING) as u32;
    let lamp = |index: u32| {
        let across = (index as f32 + 0.2 + 0.6 * random(index, 0, 104)) * SPACING - 1.0 - x;
        let squared = across.powi(2) + ((up - 0.008 - 0.04 * random(index, 0, 105).powi(2)) * squeeze).powi(2);
        let size = (0.0035 + 0.005 * random(index, 0, 106)).powi(2);
        let halo = (1.0 - squared / (REACH as f32 * SPACING).powi(2)).max(0.0).powi(2);
        let core = size / (size + squared);
        Vec3::from(LAMP_COLORS[(random(index, 0, 107) * 8.0) as usize]) * (5.0 * core * core + 0.7 * core) * halo
    };
    if up * squeeze > 0.14 { Vec3::zeros() } else { (here - REACH..=here + REACH).map(lamp).sum() }
}
