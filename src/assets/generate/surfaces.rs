//! Textures for floors and objects, in sRGB. All of them tile.

use image::RgbaImage;
use nalgebra_glm::{mix, smoothstep, vec3};

use super::noise::{Field, fractal, opaque, paint, perlin, random, scatter};

/// Four by four tiles of light and dark marble.
pub fn tiles() -> RgbaImage {
    let slab = Field::new([256, 512], |place| fractal(place, [4, 8], 5, 0.55, 3));
    paint([1024; 2], |place| {
        let [column, row] = place.map(|along| (along * 4.0) as u32);
        // Each tile is cut from another part of the slab.
        let swirl = slab.at([place[0] + random(column, row, 1), place[1] + random(column, row, 2)]);
        let vein = (1.0 - smoothstep(0.0, 0.09, swirl.abs())).powi(2) * 0.4 + 0.12 * swirl + 0.1;
        let marble = match (column + row) % 2 {
            0 => mix(&vec3(0.80, 0.80, 0.83), &vec3(0.48, 0.50, 0.58), vein),
            _ => mix(&vec3(0.07, 0.09, 0.15), &vec3(0.30, 0.34, 0.44), vein),
        };
        opaque(mix(&vec3(0.36, 0.33, 0.29), &marble, smoothstep(0.005, 0.014, from_joint(place, 4.0))))
    })
}

pub fn stone() -> RgbaImage {
    paint([512; 2], |place| {
        let grain = fractal(place, [8, 8], 6, 0.68, 4);
        let slabs = scatter([place[0] + 0.02 * grain, place[1] - 0.02 * grain], 8, 5);
        let crack = smoothstep(0.0, 0.07, slabs.second - slabs.nearest);
        let color = mix(&vec3(0.50, 0.50, 0.51), &vec3(0.60, 0.55, 0.48), slabs.tone);
        opaque(color * (0.95 + 0.17 * grain) * (0.72 + 0.28 * crack))
    })
}

pub fn wood() -> RgbaImage {
    paint([512; 2], |place| {
        let plank = (place[0] * 8.0) as u32;
        let board = [place[0], place[1] + random(plank, 0, 6)];
        let rings = (place[0] * 40.0 + 2.2 * fractal(board, [8, 2], 2, 0.4, 7 + plank)).rem_euclid(1.0);
        let fibre = perlin(board, [256, 8], 8);
        let color = mix(&vec3(0.66, 0.47, 0.28), &vec3(0.44, 0.28, 0.15), 0.7 * rings * rings + 0.2 * fibre);
        let joint = smoothstep(0.0, 0.03, 0.5 - ((place[0] * 8.0).fract() - 0.5).abs());
        opaque(color * (0.85 + 0.25 * random(plank, 0, 9)) * (0.5 + 0.5 * joint))
    })
}

/// Weathered rock, with flecks and a little lichen.
pub fn granite() -> RgbaImage {
    paint([512; 2], |place| {
        let (broad, grain) = (fractal(place, [4, 4], 7, 0.66, 71), fractal(place, [64, 64], 3, 0.8, 72));
        let seam = smoothstep(0.0, 0.05, fractal(place, [2, 4], 5, 0.5, 73).abs());
        let lichen = smoothstep(0.35, 0.7, fractal(place, [8, 8], 5, 0.7, 74));
        let rock = mix(&vec3(0.47, 0.47, 0.49), &vec3(0.56, 0.52, 0.47), 0.5 + 0.6 * broad);
        opaque(
            mix(&rock, &vec3(0.50, 0.52, 0.38), 0.6 * lichen)
                * (0.9 + 0.15 * broad + 0.06 * grain)
                * (0.9 + 0.1 * seam),
        )
    })
}

/// Sixteen by sixteen small glazed tiles, in the blues of a swimming pool.
pub fn mosaic() -> RgbaImage {
    paint([1024; 2], |place| {
        let [column, row] = place.map(|along| (along * 16.0) as u32);
        let (shade, glaze) = (random(column, row, 81), perlin(place, [32, 32], 82));
        let tile = mix(&vec3(0.66, 0.86, 0.90), &vec3(0.30, 0.62, 0.80), shade.powi(4) + 0.2 * shade + 0.04 * glaze);
        opaque(mix(&vec3(0.88, 0.90, 0.88), &tile, smoothstep(0.025, 0.06, from_joint(place, 16.0))))
    })
}

/// Two by two slabs of pale limestone.
pub fn paving() -> RgbaImage {
    paint([512; 2], |place| {
        let [column, row] = place.map(|along| (along * 2.0) as u32);
        let cut = [place[0] + random(column, row, 91), place[1] + random(column, row, 92)];
        let tone = 0.97 + 0.05 * random(column, row, 93) + 0.035 * fractal(cut, [4, 16], 6, 0.75, 94);
        opaque(vec3(0.82, 0.76, 0.67) * tone * (0.62 + 0.38 * smoothstep(0.003, 0.012, from_joint(place, 2.0))))
    })
}

/// The distance to the nearest joint of a grid of tiles, in tiles.
fn from_joint(place: [f32; 2], tiles: f32) -> f32 {
    place.into_iter().map(|along| 0.5 - ((along * tiles).fract() - 0.5).abs()).fold(1.0, f32::min)
}
