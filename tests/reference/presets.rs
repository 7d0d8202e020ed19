//! The presets have no answer from outside, so each driver's pictures are held to the default driver's.

use std::fs;
use std::path::Path;
use std::process::Command;

use mirrorpool::{Renderer, Scene};

use crate::agreement::Agreement;

/// What `tests/drivers` chooses a driver with.
const DRIVER_VARIABLES: &str = "
    LD_LIBRARY_PATH __EGL_VENDOR_LIBRARY_DIRS GALLIUM_DRIVER force_gl_renderer MESA_SHADER_CACHE_DIR
    MESA_LOADER_DRIVER_OVERRIDE MESA_GL_VERSION_OVERRIDE MESA_GLSL_VERSION_OVERRIDE MESA_EXTENSION_MAX_YEAR";

fn mirrorpool() -> Command {
    Command::new(env!("CARGO_BIN_EXE_mirrorpool"))
}

#[test]
fn every_preset_looks_as_it_does_on_the_default_driver() {
    let driver: serde_json::Value = serde_json::from_slice(&mirrorpool().arg("info").output().unwrap().stdout).unwrap();
    println!("{}, {}", driver["renderer"], driver["version"]);
    let samples = driver["max_samples"].as_u64().unwrap().min(4).to_string();
    let (folder, mut renderer) = (tempfile::tempdir().unwrap(), Renderer::new().unwrap());
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/presets")).unwrap() {
        let name = entry.unwrap().path().file_stem().unwrap().to_string_lossy().into_owned();
        let mut scene = Scene::preset(&name).unwrap();
        scene.set("render.samples", &samples).unwrap();
        scene.set("render.detail", "full").unwrap();
        let (file, usual) = (folder.path().join("scene.toml"), folder.path().join("usual.png"));
        scene.save(&file).unwrap();
        let mut command = mirrorpool();
        for name in DRIVER_VARIABLES.split_whitespace() {
            command.env_remove(name);
        }
        command.arg("render").arg(&file).args(["--size", "320x180", "--time", "1", "-o"]).arg(&usual);
        assert!(command.status().unwrap().success());
        let picture = renderer.render(&scene, 1.0, 320, 180).unwrap();
        Agreement::new(&name, &picture, &image::open(usual).unwrap().into_rgb8(), |_, _| true).require([98.0, 100.0]);
    }
}
