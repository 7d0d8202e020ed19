//! The shaders' own functions, run on the driver and compared with the formulas that they state.

use nalgebra_glm::{Vec4, vec3};

use crate::gl::{Format, Headless, Layout, Target};
use crate::render::core::{Gpu, Shader, Switches, embedded_files};

/// The value of a `vec4` expression that may use what `file` declares. The wave is 0.5 sin(2x + 0.3) cos(2z + 0.3).
fn evaluate(file: &str, expression: &str) -> Vec4 {
    static PROBE: Shader = Shader("screen.vert", "probe.frag");
    let folder = tempfile::tempdir().unwrap();
    let source = embedded_files().find(|(name, _)| *name == file).unwrap().1;
    let source =
        source.replace("#version 330 core", "").replace("main()", "unused()").replace("out vec4 pixel;", "vec4 pixel;");
    let text = format!("#version 330 core\n{source}\nout vec4 result;\nvoid main() {{ result = {expression}; }}");
    std::fs::write(folder.path().join(PROBE.1), text).unwrap();
    let context = Headless::new().unwrap();
    let mut gpu = Gpu::new(context.gl()).unwrap();
    gpu.shaders.load(folder.path()).unwrap();
    let program = gpu.program(&PROBE, Switches::none()).unwrap();
    program.set("wave", [0.5, 2.0, 0.3]);
    let target = Target::new(context.gl(), Layout::flat(Format::Rgba32F, [1, 1])).unwrap();
    target.bind();
    gpu.fill();
    Vec4::from_iterator(target.color().read(0).into_iter().map(f32::from_bits))
}

#[track_caller]
fn assert_close(seen: Vec4, wanted: impl Into<Vec4>) {
    let wanted = wanted.into();
    assert!((seen - wanted).amax() < 2e-3, "{seen:?} is not {wanted:?}");
}

#[test]
fn waves_have_the_height_and_the_slope_of_sine_times_cosine() {
    let height = |x: f32, z: f32| 0.5 * (2.0 * x + 0.3).sin() * (2.0 * z + 0.3).cos();
    for (x, z) in [(0.0, 0.0), (1.3, -0.4), (-2.2, 5.1)] {
        let slope = [height(x + 0.005, z) - height(x - 0.005, z), height(x, z + 0.005) - height(x, z - 0.005)];
        let place = format!("vec2({x:?}, {z:?})");
        let seen = evaluate("waves.glsl", &format!("vec4(wave_slope({place}, 0.0), wave_shift({place}, 0.0).y, 0.0)"));
        assert_close(seen, [slope[0] / 0.01, slope[1] / 0.01, height(x, z), 0.0]);
    }
}

#[test]
fn a_ray_meets_the_sky_plane_from_where_it_starts() {
    let seen =
        evaluate("landscape.glsl", "sky_plane_hit(vec3(1.0, 2.0, 3.0), normalize(vec3(3.0, 4.0, -1.0)), 10.0).xyxy");
    assert_close(seen, [7.0, 1.0, 7.0, 1.0]);
}

#[test]
fn the_approximate_fresnel_term_is_one_less_the_root_plus_the_offset() {
    let term =
        |cosine: f32, offset: f32| format!("fresnel_approximation(vec3({cosine:?}, 0, 0), vec3(1, 0, 0), {offset:?})");
    let terms = format!("vec4({}, {}, {}, {})", term(1.0, 0.3), term(-0.25, 0.3), term(0.04, 0.3), term(0.64, 0.0));
    assert_close(evaluate("water.frag", &terms), [0.3, 0.8, 1.0, 0.2]);
}

#[test]
fn the_exact_fresnel_term_has_its_textbook_values() {
    // Head on, at 60 and 80 degrees, and grazing.
    let terms = "vec4(exact_fresnel(1.0), exact_fresnel(0.5), exact_fresnel(0.173648), exact_fresnel(0.0))";
    assert_close(evaluate("exact_fresnel.glsl", terms), [0.0204, 0.0597, 0.3478, 1.0]);
}

#[test]
fn relief_on_a_ramp_leans_away_from_the_rise() {
    let seen = evaluate("landscape.glsl", "vec4(relief_normal(0.5, 0.6, 0.45, 0.1), 0.0)");
    assert_close(seen, vec3(-1.0, 0.5, 1.0).normalize().push(0.0));
}

#[test]
fn a_sphere_map_has_the_viewer_in_its_middle_and_is_read_as_it_was_drawn() {
    let seen = evaluate(
        "sphere_map.glsl",
        "vec4(sphere_map_uv(vec3(0.0, 0.0, 1.0)), sphere_map_uv(sphere_map_ray(vec2(0.2, 0.7))))",
    );
    assert_close(seen, [0.5, 0.5, 0.2, 0.7]);
}
