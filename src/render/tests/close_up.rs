//! The camera close to a surface, and surfaces in one plane.

use super::*;

fn share_of(picture: &RgbaImage, rows: std::ops::Range<u32>, is_wanted: impl Fn([u8; 4]) -> bool) -> f32 {
    let pixels: Vec<_> = picture.enumerate_pixels().filter(|(_, y, _)| rows.contains(y)).collect();
    pixels.iter().filter(|(.., pixel)| is_wanted(pixel.0)).count() as f32 / pixels.len() as f32
}

fn is_green([red, green, blue, _]: [u8; 4]) -> bool {
    green > 60 && green > 2 * u8::max(red, blue).min(127)
}

#[test]
fn the_near_plane_cuts_no_surface_that_the_eye_skims() {
    let mut rig = Rig::new();
    for surface in [
        "mirrors.floor = { size = [400, 400], alpha = 1, color = '#00ff00', shading = 'unlit' }",
        "water = { size = 400, color = '#00ff00', clarity = 0, wave_height = 0, reflection_strength = 0, ripple = 0 }",
        "objects.slab = { shape = 'cube', position = [0, -1, 0], scale = [200, 1, 200], color = '#00ff00', shading = 'unlit' }",
    ] {
        for height in [0.1, 0.01] {
            let camera = format!("camera = {{ position = [0, {height}, 60], target = [0, {height}, 0], fov = 60 }}");
            let picture = rig.draw(&scene(&format!("sky.color = '#ff0000'\n{camera}\n{surface}")));
            assert_eq!(share_of(&picture, 160..180, is_green), 1.0, "{surface} from {height}");
        }
    }
}

#[test]
fn a_mirror_wins_against_whatever_lies_in_its_plane() {
    let mut rig = Rig::new();
    let mirror =
        "mirrors.floor = { size = [30, 30], rotation = [0, 17, 0], alpha = 1, color = '#00ff00', shading = 'unlit' }";
    for other in [
        "objects.wall = { shape = 'cube', position = [0, -1, 0], scale = [50, 1, 50], color = '#ff0000', shading = 'unlit' }",
        "mirrors.larger = { size = [90, 90], alpha = 1, color = '#ff0000', shading = 'unlit' }",
        "water = { color = '#ff0000', wave_height = 0, shore = 0 }",
    ] {
        for eye in ["[1, 6, 2]", "[2, 2.5, 3]"] {
            let picture =
                rig.draw(&scene(&format!("camera = {{ position = {eye}, target = [0, 0, 0] }}\n{mirror}\n{other}")));
            assert_eq!(share_of(&picture, 0..180, is_green), 1.0, "{other} from {eye}");
        }
    }
}
