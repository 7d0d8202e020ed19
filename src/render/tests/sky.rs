//! A panorama, in each of the ways that it reaches the picture.

use image::Rgba;

use super::*;

const BALL: &str = "camera = { position = [0, 0, 5], target = [0, 0, 0] }
    light.color = '#000000'
    objects.ball = { shape = 'sphere', shading = 'cube-map' }
    mirrors.wall = { position = [3, 0, 0], rotation = [90, 0, 0], size = [1, 1], alpha = 0 }";

#[test]
fn a_panorama_has_one_colour_in_the_sky_in_chrome_and_in_a_mirror() {
    let mut rig = Rig::new();
    let (_file, panorama) = saved(&RgbaImage::from_pixel(64, 32, Rgba([40, 128, 220, 255])));
    let scene = with(&scene(BALL), &[("sky.kind", "image"), ("sky.image", &panorama)]);
    for (exposure, cube_size, wanted) in
        [("0", "256", [40, 128, 220, 255]), ("-1", "256", [26, 92, 161, 255]), ("-1", "100", [26, 92, 161, 255])]
    {
        let scene = with(&scene, &[("sky.exposure", exposure), ("render.cube_size", cube_size)]);
        for place in [[-3.0, 0.0, 0.0], [0.0, 0.0, 1.0], [3.0, 0.0, 0.0]] {
            assert_near(rig.color_at(&scene, place), wanted, 1);
        }
    }
}

#[test]
fn stripes_finer_than_a_pixel_become_their_mean() {
    let mut rig = Rig::new();
    rig.size = [32, 18];
    let stripes = RgbaImage::from_fn(1536, 768, |x, _| Rgba([if x % 4 < 2 { 200 } else { 100 }, 0, 0, 255]));
    let (_file, panorama) = saved(&stripes);
    let picture = rig.draw(&with(&scene(""), &[("sky.kind", "image"), ("sky.image", &panorama)]));
    picture.pixels().for_each(|pixel| assert_near(pixel.0, [150, 0, 0, 255], 12));
}
