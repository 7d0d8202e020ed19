//! The renderer against known answers. A test that gets no OpenGL context fails.

mod clear_water;
mod close_up;
mod core_profile;
mod effects;
mod flow;
mod formulas;
mod frames;
mod lighting;
mod materials;
mod mirrors;
mod objects;
mod pbr;
mod photo_loops;
mod rays;
mod sky;
mod stage;
mod teaching;
mod water;

use image::RgbaImage;
use nalgebra_glm::vec4;

use super::world::World;
use super::{Buffer, Frame, Pipeline, Snapshot, StepRecord};
use crate::assets::{Assets, Report};
use crate::gl::Headless;
use crate::scene::{Scene, Settings};

const SIZE: [u32; 2] = [320, 180];

struct Rig {
    pipeline: Pipeline,
    context: Headless,
    assets: Assets,
    size: [u32; 2],
    time: f64,
}

impl Rig {
    fn new() -> Self {
        let context = Headless::new().unwrap();
        Self {
            pipeline: Pipeline::new(context.gl()).unwrap(),
            context,
            assets: Assets::default(),
            size: SIZE,
            time: 0.0,
        }
    }

    fn draw(&mut self, scene: &Settings) -> RgbaImage {
        self.show(scene, None, Buffer::Color).image
    }

    fn show(&mut self, scene: &Settings, until: Option<&str>, buffer: Buffer) -> Snapshot {
        self.assets = Assets::load(scene, &self.assets, 4096, &Report::default()).unwrap();
        let frame = Frame { scene, assets: &self.assets, time: self.time, size: self.size };
        self.pipeline.draw(frame, until).unwrap();
        let snapshot = self.pipeline.snapshot(frame, buffer).unwrap();
        self.context.gl().check().unwrap();
        snapshot
    }

    fn steps(&mut self, scene: &Settings) -> Vec<StepRecord> {
        self.assets = Assets::load(scene, &self.assets, 4096, &Report::default()).unwrap();
        self.pipeline.survey(Frame { scene, assets: &self.assets, time: self.time, size: self.size }).unwrap()
    }

    /// The pixel at which the camera sees a point.
    fn pixel(&self, scene: &Settings, [x, y, z]: [f32; 3]) -> (u32, u32) {
        let world = World::new(Frame { scene, assets: &self.assets, time: self.time, size: self.size });
        let clip = world.camera.view_projection * vec4(x, y, z, 1.0);
        let [width, height] = self.size.map(|side| side as f32 / 2.0);
        ((width * (1.0 + clip.x / clip.w)) as u32, (height * (1.0 - clip.y / clip.w)) as u32)
    }

    fn color_at(&mut self, scene: &Settings, point: [f32; 3]) -> [u8; 4] {
        self.draw(scene)[self.pixel(scene, point)].0
    }
}

/// A scene of dotted keys under a plain sky.
fn scene(keys: &str) -> Settings {
    Scene::from_toml(&format!("version = 1\nsky.kind = 'color'\n{keys}")).unwrap().settings
}

fn preset(name: &str) -> Settings {
    Scene::preset(name).unwrap().settings
}

fn with(scene: &Settings, changes: &[(&str, &str)]) -> Settings {
    let mut scene = scene.clone();
    changes.iter().for_each(|(key, value)| scene.set(key, value).unwrap());
    scene
}

/// The mean over all channels, in 8-bit levels.
fn difference(a: &RgbaImage, b: &RgbaImage) -> f64 {
    a.iter().zip(b.iter()).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / a.len() as f64
}

#[track_caller]
fn assert_near(seen: [u8; 4], wanted: [u8; 4], tolerance: u8) {
    assert!(
        seen.iter().zip(wanted).all(|(seen, wanted)| seen.abs_diff(wanted) <= tolerance),
        "{seen:?} is not {wanted:?}"
    );
}

fn level(linear: f32) -> u8 {
    (255.0 * crate::scene::linear_to_srgb(linear)).round() as u8
}

/// A picture in a file that lasts as long as the result.
fn saved(picture: &RgbaImage) -> (tempfile::TempPath, String) {
    let file = tempfile::Builder::new().suffix(".png").tempfile().unwrap().into_temp_path();
    picture.save(&file).unwrap();
    let value = format!("'{}'", file.display());
    (file, value)
}
