//! Water, land and the day-night sky.

use super::*;

/// Seen from straight above: black, opaque, calm water that reflects a black sky, over a white ramp
/// that dips below it at x = 0 and is x / 2 deep.
fn beach() -> Settings {
    scene(
        "sky.color = '#000000'
         camera = { position = [0, 100, 0], target = [0, 0, 0], fov = 3 }
         light.color = '#000000'
         water = { color = '#000000', clarity = 0, shore = 1, ripple = 0, wave_height = 0 }
         objects.ramp = { shape = 'cube', rotation = [0, 0, -26.565], scale = [20, 0.0001, 20], shading = 'unlit' }",
    )
}

#[test]
fn the_shore_fades_by_thickness_squared_at_any_far_plane() {
    let mut rig = Rig::new();
    for far in ["150", "5000", "1e7"] {
        let scene = with(&beach(), &[("camera.far", far)]);
        for (x, cover) in [(-0.5, 0.0), (0.6, 0.09), (1.0, 0.25), (1.6, 0.64), (2.2, 1.0)] {
            let left = level(1.0 - cover);
            assert_near(rig.color_at(&scene, [x, 0.0, 0.0]), [left, left, left, 255], 4);
        }
    }
}

#[test]
fn nothing_in_front_of_the_water_is_smeared_into_it() {
    let mut rig = Rig::new();
    let changes = [
        ("camera.fov", "40"),
        ("camera.position", "[9, 6, 0]"),
        ("camera.target", "[6, 0, 0]"),
        ("water.clarity", "1000"),
    ];
    let rough = with(
        &with(&beach(), &changes),
        &[("water.ripple", "4"), ("render.samples", "1"), ("objects.ramp.color", "#0000ff")],
    );
    // It hovers just before the eye, so its reflection lies outside the picture.
    let ball =
        [("objects.ball.position", "[8.5, 5, 0]"), ("objects.ball.scale", "0.1"), ("objects.ball.shading", "unlit")];
    let scene = with(&with(&rough, &ball), &[("objects.ball.color", "#ff0000"), ("water.reflection", "sky")]);
    let reddish = |picture: RgbaImage| picture.pixels().filter(|pixel| pixel[0] > 0).count();
    let alone = reddish(rig.draw(&with(&scene, &[("water.enabled", "false")])));
    assert!(alone > 500);
    assert_eq!(reddish(rig.draw(&scene)), alone);
}

#[test]
fn no_bright_line_marks_the_shore() {
    let mut rig = Rig::new();
    rig.size = [640, 360];
    // Black land under a white sky. Just below the far shore, the water reflects only land.
    let changes =
        [("sky.kind", "color"), ("sky.color", "#ffffff"), ("light.color", "#000000"), ("light.ambient", "#000000")];
    let mut scene = with(&with(&preset("lake"), &changes), &[("fog.enabled", "false"), ("water.color", "#000000")]);
    scene.objects.0.clear();
    let (picture, water) = (rig.draw(&scene), rig.show(&scene, None, Buffer::WaterFresnel).image);
    for x in 0..640 {
        let shore = (0..360).find(|y| water[(x, *y)][0] > 0).unwrap();
        assert!((shore - 2..shore + 6).all(|y| picture[(x, y)][0] < 12), "column {x}, row {shore}");
    }
}

#[test]
fn chrome_shows_the_water() {
    let scene = scene(
        "camera = { position = [0, 3, 6], target = [0, 3, 0] }
         water = { color = '#00ff00', fresnel = 'exact' }
         objects.center = { shape = 'sphere', position = [0, 3, 0], shading = 'cube-map' }",
    );
    let mut rig = Rig::new();
    let [below, above] = [2.4, 3.6].map(|y| rig.color_at(&scene, [0.0, y, 0.8]));
    assert!(below[1] > 240 && below[0] < 40 && above[1] < 60, "{below:?} {above:?}");
}

#[test]
fn a_wave_lifts_the_surface_itself() {
    let mut rig = Rig::new();
    let scene =
        scene("camera = { position = [0, 6, 0], target = [0, 0, 0] }\nwater = { wave_height = 0.5, wave_length = 4 }");
    let depths = rig.show(&scene, None, Buffer::Depth);
    for (x, height) in [(1.0, 0.5), (-1.0, -0.5), (2.0, 0.0)] {
        let (column, row) = rig.pixel(&scene, [x, height, 0.0]);
        let distance: f32 = depths.describe(column, row).strip_prefix("distance ").unwrap().parse().unwrap();
        assert!((distance - (6.0 - height)).abs() < 0.04, "{x}: {distance}");
    }
}

#[test]
fn under_water_the_distance_has_the_water_s_colour() {
    let scene = scene("camera = { position = [0, -2, 6], target = [0, -4, 0] }\nwater.color = '#104050'");
    assert_near(Rig::new().color_at(&scene, [0.0, -4.0, 0.0]), [0x10, 0x40, 0x50, 255], 1);
}

#[test]
fn the_sun_is_drawn_where_its_light_comes_from() {
    let mut rig = Rig::new();
    let sun = crate::render::daylight::Daylight::at(9.0).sun * 1000.0;
    let sky = scene(&format!(
        "camera = {{ position = [0, 0, 0], target = [{}, {}, {}] }}",
        sun.x,
        sun.y - 150.0,
        sun.z + 100.0
    ));
    let scene = with(&sky, &[("sky.kind", "day-night"), ("sky.hour", "9"), ("sky.clouds", "0")]);
    let picture = rig.draw(&scene);
    let disc: Vec<_> =
        picture.enumerate_pixels().filter(|(.., pixel)| pixel[0] > 253).map(|(x, y, _)| (x, y)).collect();
    let (count, (x, y)) = (disc.len() as u32, rig.pixel(&scene, sun.into()));
    let middle = disc.iter().fold((0, 0), |sum, at| (sum.0 + at.0, sum.1 + at.1));
    assert!((20..400).contains(&count) && (middle.0 / count).abs_diff(x) <= 1 && (middle.1 / count).abs_diff(y) <= 1);
}

#[test]
fn the_camera_cannot_sink_into_the_land() {
    let (mut rig, scene) = (Rig::new(), scene("camera.position = [70, -50, 70]\nterrain.size = 200"));
    rig.draw(&scene);
    let eye = World::new(Frame { scene: &scene, assets: &rig.assets, time: 0.0, size: SIZE }).camera.eye;
    assert!(eye.y > rig.assets.ground_height(&scene, 70.0, 70.0).unwrap() && eye.y > 0.0);
}
