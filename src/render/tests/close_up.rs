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

#[test]
fn a_mirror_flush_with_a_wall_shows_whole_from_any_side() {
    let mut rig = Rig::new();
    let mut random = fastrand::Rng::with_seed(7);
    let mut between = |least: f32, most: f32| least + (most - least) * random.f32();
    for samples in [1, 4].repeat(40) {
        let eye = [between(-2.0, 2.0), between(0.2, 1.5).powi(2), between(-2.0, 2.0)];
        let (turn, wall) = (between(0.0, 90.0), between(3.0, 40.0));
        let alone = format!(
            "render.samples = {samples}\nsky.color = '#000000'\ncamera = {{ position = {eye:?}, target = [0, 0, 0] }}
            mirrors.floor = {{ size = [4, 3], rotation = [0, {turn}, 0], alpha = 1, shading = 'unlit' }}"
        );
        let on_wall = format!(
            "{alone}\nobjects.wall = {{ shape = 'cube', position = [0, -1, 0], scale = [{wall}, 1, {wall}], \
             color = '#000000', shading = 'unlit' }}"
        );
        assert!(rig.draw(&scene(&alone)) == rig.draw(&scene(&on_wall)), "{on_wall}");
    }
}

#[test]
fn an_object_meets_its_reflection_within_a_twentieth_of_a_pixel() {
    let mut rig = Rig::new();
    for turn in [10, 20, 30] {
        // The block and its reflection fill the picture, so any red is sky in the crack between them.
        let picture = rig.draw(&scene(&format!(
            "sky.color = '#ff0000'\ncamera = {{ position = [0, 3, 7], target = [0, 0, 0], fov = 20 }}
            mirrors.floor = {{ size = [12, 12], alpha = 0, shading = 'unlit' }}
            objects.block = {{ shape = 'cube', position = [0, 0, -2], rotation = [0, {turn}, 0], scale = [5, 5, 1], \
            color = '#00ff00', shading = 'unlit' }}"
        )));
        let sky: f32 = picture.pixels().map(|pixel| crate::scene::srgb_to_linear(f32::from(pixel[0]) / 255.0)).sum();
        let width = sky / picture.width() as f32;
        assert!(width < 0.05, "{width} of a pixel at {turn} degrees");
    }
}

#[test]
fn of_two_mirrors_back_to_back_the_one_that_faces_the_eye_shows() {
    let mut rig = Rig::new();
    for (above, below) in [(30, 30), (30, 40), (40, 30)] {
        let picture = rig.draw(&scene(&format!(
            "camera = {{ position = [1, 6, 2], target = [0, 0, 0] }}
            mirrors.above = {{ size = [{above}, {above}], alpha = 1, color = '#00ff00', shading = 'unlit' }}
            mirrors.below = {{ size = [{below}, {below}], rotation = [180, 17, 0], color = '#ff0000' }}"
        )));
        assert_eq!(share_of(&picture, 0..180, is_green), 1.0, "{above} over {below}");
    }
}
