//! The maps that ground, water and sky are made from. All but the tree are data, and tile.

use image::RgbaImage;
use nalgebra_glm::{mix, smoothstep, vec3};

use super::noise::{Field, fractal, paint, perlin, random, scatter};

/// Brightness of grass, of rock and of pebbles, and patches to vary them by.
pub fn ground() -> RgbaImage {
    let patches = Field::new([128; 2], |place| 0.5 + 0.36 * fractal(place, [4, 4], 4, 0.6, 15));
    paint([512; 2], |place @ [u, v]| {
        let grass = 0.5 + 0.13 * fractal(place, [16, 16], 5, 0.85, 11);
        let rough = fractal(place, [8, 8], 6, 0.62, 12);
        let blocks = scatter([u + 0.025 * rough, v + 0.04 * rough], 8, 13);
        let fissure = smoothstep(0.0, 0.3, blocks.second - blocks.nearest);
        let rock = 0.3 + 0.17 * rough + 0.16 * fissure + 0.16 * blocks.tone;
        let stones = scatter([u + 0.008 * rough, v], 16, 14);
        let dome = (1.0 - (stones.nearest / (0.12 + 0.58 * stones.tone)).powi(2)).max(0.0).sqrt();
        let stone = dome * smoothstep(0.0, 0.2, stones.second - stones.nearest);
        let pebbles = 0.36 + stone * (0.02 + 0.5 * (stones.tone * 7.0).fract()) + 0.3 * (grass - 0.5);
        [grass, rock, pebbles, patches.at(place)]
    })
}

/// Two normal maps, each as its x and z: for rock, and for pebbles.
pub fn ground_normals(ground: &RgbaImage) -> RgbaImage {
    let side = ground.width();
    paint([side; 2], |place| {
        let [x, y] = place.map(|along| (along * side as f32) as u32 + side);
        let height = |x: u32, y: u32, channel: usize| f32::from(ground[(x % side, y % side)][channel]) / 255.0;
        let [rock, pebbles] = [(1, 7.0), (2, 3.0)].map(|(channel, steepness)| {
            let across = height(x - 1, y, channel) - height(x + 1, y, channel);
            let down = height(x, y - 1, channel) - height(x, y + 1, channel);
            vec3(across * steepness, 1.0, down * steepness).normalize()
        });
        [rock.x, rock.z, pebbles.x, pebbles.z].map(|part| 0.5 + 0.5 * part)
    })
}

/// The offset (DuDv) map in red and green, and the normal map's x and z in blue and alpha.
pub fn ripples() -> RgbaImage {
    paint([256; 2], |place| {
        let [du, dv] = slope(|place| fractal(place, [8, 16], 2, 0.3, 21), place);
        let [x, z] = slope(|place| fractal(place, [8, 16], 4, 0.42, 21), place);
        [du / 40.0, dv / 40.0, -x / 64.0, -z / 64.0].map(|part| 128.0 / 255.0 + 0.5 * part)
    })
}

/// Density, its slope along x and z, and finer wisps.
pub fn clouds() -> RgbaImage {
    let curl = [31, 32].map(|seed| Field::new([128; 2], |place| 0.025 * perlin(place, [8, 8], seed)));
    let slopes =
        [0, 1].map(|axis| Field::new([128; 2], |place| slope(|at| fractal(at, [4, 4], 4, 0.42, 33), place)[axis]));
    paint([512; 2], |place @ [u, v]| {
        let curled = [u + curl[0].at(place), v + curl[1].at(place)];
        let [x, z] = slopes.each_ref().map(|slope| slope.at(curled));
        let wisps = fractal(curled, [8, 8], 5, 0.6, 34);
        [0.6 * fractal(curled, [4, 4], 7, 0.55, 33), x / 24.0, z / 24.0, 0.6 * wisps].map(|part| 0.5 + 0.5 * part)
    })
}

/// The three layers of Perlin noise for water on a photo: two broad and one fine. They are drawn
/// out sideways, as ripples are when seen from the shore.
pub fn perlin_layers() -> RgbaImage {
    paint([512; 2], |place| {
        let sway = fractal(place, [4, 32], 2, 0.5, 41);
        let bob = fractal(place, [2, 16], 3, 0.6, 42);
        let shimmer = fractal(place, [16, 128], 2, 0.5, 43);
        [0.5 + 0.07 * sway, 0.5 + 0.13 * bob, 0.12 + 0.3 * shimmer, 1.0]
    })
}

/// A fir seen from the side, its tip at the top.
pub fn conifer() -> RgbaImage {
    paint([128, 256], |place @ [u, v]| {
        let out = (2.0 * u - 1.0).abs();
        let ragged = fractal(place, [16, 32], 3, 0.7, 51);
        // Boughs droop as they reach out, and differ between the two sides.
        let height = v * 13.0 - out * 1.6 + 0.35 * ragged + if u < 0.5 { 2.0 } else { 2.4 };
        let length = 0.75 + 0.25 * random(height as u32, u32::from(u < 0.5), 52);
        let reach = (v / 0.9).powf(0.85) * length * (0.55 + 0.45 * height.fract()) + 0.06 * ragged * v.sqrt();
        let needles = smoothstep(-0.02, 0.02, reach - out) * (1.0 - smoothstep(0.9, 0.93, v + 0.02 * ragged));
        let trunk = 1.0 - smoothstep(0.03, 0.06, out / v);
        let light = 0.75 - 0.4 * (height.fract() - 0.5).abs() + 0.25 * ragged + 0.3 * out;
        let color = mix(&(vec3(0.21, 0.31, 0.17) * light), &vec3(0.2, 0.15, 0.11), trunk * (1.0 - needles));
        color.push(needles.max(trunk)).into()
    })
}

fn slope(height: impl Fn([f32; 2]) -> f32, place @ [u, v]: [f32; 2]) -> [f32; 2] {
    const STEP: f32 = 1.0 / 1024.0;
    let here = height(place);
    [height([u + STEP, v]), height([u, v + STEP])].map(|there| (there - here) / STEP)
}
