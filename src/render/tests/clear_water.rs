//! The water's extras.

use super::*;

/// A grey bed, one unit under clear water, lit and seen from above.
fn basin() -> Settings {
    scene(
        "sky.color = '#000000'
         camera = { position = [0, 12, 0.01], target = [0, 0, 0], fov = 40 }
         light = { position = [1300, 1000, 0], color = '#ffffff', ambient = '#000000' }
         water = { clarity = 1000, shore = 0, wave_height = 0, ripple = 0.1, ripple_size = 4, fresnel = 'exact' }
         objects.bed = { shape = 'cube', position = [0, -1.1, 0], scale = [12, 0.1, 12], color = '#606060' }",
    )
}

/// The mean and the standard deviation of the green light in some columns.
fn light_in(picture: &RgbaImage, columns: std::ops::Range<u32>) -> [f32; 2] {
    let inside = picture.enumerate_pixels().filter(|(x, ..)| columns.contains(x));
    let values: Vec<f32> =
        inside.map(|(.., pixel)| crate::scene::srgb_to_linear(f32::from(pixel[1]) / 255.0)).collect();
    let mean = values.iter().sum::<f32>() / values.len() as f32;
    [mean, (values.iter().map(|value| (value - mean).powi(2)).sum::<f32>() / values.len() as f32).sqrt()]
}

#[test]
fn caustics_move_light_about_and_fade_with_depth() {
    let mut rig = Rig::new();
    let lit = with(&basin(), &[("water.caustics", "1")]);
    let deep = with(&lit, &[("objects.bed.position", "[0, -7, 0]"), ("objects.bed.scale", "[20, 0.1, 20]")]);
    let [[plain, even], [mean, web], [_, faded]] = [&basin(), &lit, &deep].map(|it| light_in(&rig.draw(it), 0..320));
    assert!((mean / plain - 1.0).abs() < 0.1, "{mean} against {plain}");
    assert!(even < 0.05 * plain && web > 0.3 * plain && faded < 0.4 * web, "{even} {web} {faded}");
}

#[test]
fn there_are_no_caustics_in_shadow() {
    let mut rig = Rig::new();
    let roof = [
        ("objects.roof.shape", "cube"),
        ("objects.roof.position", "[26, 20, 0]"),
        ("objects.roof.scale", "[14, 0.1, 14]"),
    ];
    let shaded = with(&with(&basin(), &roof), &[("light.ambient", "#ffffff"), ("water.reflection", "sky")]);
    assert!(rig.draw(&with(&shaded, &[("water.caustics", "1")])) == rig.draw(&shaded));
}

#[test]
fn foam_gathers_in_the_shallows_only() {
    let mut rig = Rig::new();
    let beach = with(&basin(), &[("objects.bed.position", "[0, -0.1, 0]"), ("objects.bed.rotation", "[0, 0, -20]")]);
    let [plain, foamy] = ["0", "1"].map(|foam| rig.draw(&with(&beach, &[("water.foam", foam)])));
    let gain = |columns: std::ops::Range<u32>| light_in(&foamy, columns.clone())[0] / light_in(&plain, columns)[0];
    assert!(gain(160..166) > 2.0, "{}", gain(160..166));
    assert_eq!([gain(0..150), gain(220..320)], [1.0; 2]);
}

#[test]
fn each_extra_moves_and_closes_its_loop() {
    let mut rig = Rig::new();
    let calm = with(
        &basin(),
        &[("sky.kind", "studio"), ("sky.color", "#ffffff"), ("camera.position", "[0, 2, 5]"), ("loop", "3")],
    );
    for extra in [
        &[("water.rain", "1"), ("water.ripple", "0")][..],
        &[("water.waves", "gerstner"), ("water.wave_height", "0.3"), ("water.ripple", "0")],
        &[("water.caustics", "1"), ("water.refraction", "exact")],
    ] {
        let scene = with(&calm, extra);
        let [last, first, second] = [3.0 - 1.0 / 30.0, 0.0, 1.0 / 30.0].map(|time| {
            rig.time = time;
            rig.draw(&scene)
        });
        let (ordinary, join) = (difference(&first, &second), difference(&last, &first));
        assert!(ordinary > 0.002 && join < 1.5 * ordinary, "{extra:?}: {join} against {ordinary}");
    }
}

#[test]
fn a_cloud_before_the_sun_puts_the_glitter_out() {
    let mut rig = Rig::new();
    let sun = crate::render::daylight::Daylight::at(7.5).sun * 10.0;
    let camera = format!("camera = {{ position = [0, {}, 0], target = [{}, 0, {}], fov = 12 }}", sun.y, sun.x, sun.z);
    let sea = scene(&format!("{camera}\nwater = {{ clarity = 0, color = '#000000', reflection_strength = 0 }}"));
    let [clear, overcast] = ["0", "1"].map(|clouds| {
        let sky = [("sky.kind", "day-night"), ("sky.hour", "7.5"), ("sky.clouds", clouds)];
        light_in(&rig.draw(&with(&sea, &sky)), 0..320)[0]
    });
    assert!(clear > 0.02 && overcast < 0.2 * clear, "{overcast} against {clear}");
}
