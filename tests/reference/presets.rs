//! The presets have no answer from outside, so each driver's pictures are held to the default driver's, and to its own
//! under another name.

use std::path::Path;
use std::process::Command;

use image::RgbImage;
use mirrorpool::{Renderer, Scene};

use crate::agreement::Agreement;

/// What `tests/drivers` chooses a driver with.
const DRIVER_VARIABLES: &str = "
    LD_LIBRARY_PATH __EGL_VENDOR_LIBRARY_DIRS GALLIUM_DRIVER MESA_SHADER_CACHE_DIR
    MESA_LOADER_DRIVER_OVERRIDE MESA_GL_VERSION_OVERRIDE MESA_GLSL_VERSION_OVERRIDE MESA_EXTENSION_MAX_YEAR";

fn mirrorpool() -> Command {
    Command::new(env!("CARGO_BIN_EXE_mirrorpool"))
}

fn draw(mut command: Command, scene: &Path) -> RgbImage {
    let file = tempfile::Builder::new().suffix(".png").tempfile().unwrap().into_temp_path();
    command.arg("render").arg(scene).args(["--size", "320x180", "--time", "1", "-o"]).arg(&file);
    assert!(command.status().unwrap().success());
    image::open(file).unwrap().into_rgb8()
}

#[test]
fn no_preset_depends_on_the_driver_s_name() {
    let renamed = || {
        let mut command = mirrorpool();
        command.env("force_gl_renderer", "Card");
        command
    };
    let driver: serde_json::Value = serde_json::from_slice(&renamed().arg("info").output().unwrap().stdout).unwrap();
    assert_eq!((&driver["renderer"], &driver["software"]), (&"Card".into(), &false.into()));
    for name in Scene::presets() {
        assert!(draw(renamed(), Path::new(name)) == draw(mirrorpool(), Path::new(name)), "{name}");
    }
}

#[test]
#[ignore = "tests/drivers runs it, with another driver chosen"]
fn on_another_driver_every_preset_looks_as_it_does_on_the_default() {
    assert!(DRIVER_VARIABLES.split_whitespace().any(|name| std::env::var_os(name).is_some()), "no driver is chosen");
    let driver: serde_json::Value = serde_json::from_slice(&mirrorpool().arg("info").output().unwrap().stdout).unwrap();
    println!("{}, {}", driver["renderer"], driver["version"]);
    let samples = driver["max_samples"].as_u64().unwrap().min(4).to_string();
    let (folder, mut renderer) = (tempfile::tempdir().unwrap(), Renderer::new().unwrap());
    for name in Scene::presets() {
        let mut scene = Scene::preset(name).unwrap();
        scene.set("render.samples", &samples).unwrap();
        scene.set("render.detail", "full").unwrap();
        let file = folder.path().join(name).with_extension("toml");
        scene.save(&file).unwrap();
        let mut command = mirrorpool();
        for name in DRIVER_VARIABLES.split_whitespace() {
            command.env_remove(name);
        }
        let picture = renderer.render(&scene, 1.0, 320, 180).unwrap();
        Agreement::new(name, &picture, &draw(command, &file), |_, _| true).require([98.0, 100.0]);
    }
}
