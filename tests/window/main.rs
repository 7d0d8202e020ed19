//! The real window under Xvfb. What it shows is checked against what `render` draws.
#![cfg(target_os = "linux")]

mod controls;
mod editing;
mod files;
mod inspector;
mod life;
mod photos;
mod window_fixture;

/// Nothing in it moves. Without the stencil test, the reflection spills past the small floor.
const MIRROR: &str = r##"
version = 1
camera = { position = [0, 3, 8], target = [0, 0, 0], fov = 60 }
sky = { kind = "color", color = "#203050" }
render = { samples = 1, shadows = false }
mirrors.floor = { size = [2, 2], alpha = 0.5, color = "#808080" }
objects.center = { shape = "cube", position = [0.5, 1, 0], scale = 0.7, color = "#e04030" }
"##;

/// Every number in a value, or in a list of them.
fn numbers(value: &toml::Value) -> Vec<f64> {
    match value {
        toml::Value::Array(values) => values.iter().flat_map(numbers).collect(),
        _ => vec![value.as_float().or(value.as_integer().map(|whole| whole as f64)).unwrap()],
    }
}

#[track_caller]
fn assert_near(value: &toml::Value, wanted: &[f64]) {
    let found = numbers(value);
    let is_near = found.len() == wanted.len() && found.iter().zip(wanted).all(|(a, b)| (a - b).abs() < 0.01);
    assert!(is_near, "{found:?} is not {wanted:?}");
}
