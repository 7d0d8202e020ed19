mod animation;
mod archives;
mod color_spaces;
mod debian;
mod expected;
mod gltf;
mod heights;
mod limits;
mod materials;
mod models;
mod mutations;
mod outside_files;
mod pictures;
mod stl_and_ply;

use std::fmt::Debug;
use std::fs;
use std::path::{Path, PathBuf};

use image::DynamicImage;
use nalgebra_glm::Vec3;
use tempfile::TempDir;

use super::load_model;
use super::model::Model;
use crate::assets::Report;
use crate::assets::model::mesh::{Mesh, Vertex};
use crate::error::Result;

const MAX_SIDE: u32 = 16384;

/// A file or folder in `tests/inputs`.
fn input(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs").join(name)
}

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn put(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let file = self.0.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(&file, contents).unwrap();
        file
    }

    /// The extension picks the format.
    fn picture(&self, name: &str, picture: impl Into<DynamicImage>) -> PathBuf {
        let file = self.put(name, "");
        picture.into().save(&file).unwrap();
        file
    }

    fn model(&self, text: impl AsRef<[u8]>) -> (Result<Model>, Vec<String>) {
        self.named("model.obj", text)
    }

    fn named(&self, name: &str, contents: impl AsRef<[u8]>) -> (Result<Model>, Vec<String>) {
        let file = self.put(name, contents);
        reported(|report| load_model(&file, &Default::default(), MAX_SIDE, report))
    }
}

/// What a loader gives, and its warnings.
fn reported<T>(load: impl FnOnce(&Report) -> T) -> (T, Vec<String>) {
    let report = Report::default();
    (load(&report), report.take_warnings())
}

#[track_caller]
fn quiet<T>((result, warnings): (Result<T>, Vec<String>)) -> T {
    assert!(warnings.is_empty(), "{warnings:?}");
    result.unwrap()
}

#[track_caller]
fn warned<T>((result, warnings): (Result<T>, Vec<String>), words: &str) -> T {
    assert!(warnings.len() == 1 && warnings[0].contains(words), "wanted one warning with {words:?}: {warnings:?}");
    result.unwrap()
}

#[track_caller]
fn refused<T>((result, _): (Result<T>, Vec<String>), words: &str) {
    let message = result.err().unwrap_or_else(|| panic!("accepted; wanted {words:?}")).to_string();
    assert!(message.contains(words), "wanted {words:?}: {message}");
}

#[track_caller]
fn assert_near<T: Copy + Debug + Into<f64>>(seen: &[T], wanted: &[f64], tolerance: f64) {
    let is_near = seen.iter().zip(wanted).all(|(&seen, wanted)| (seen.into() - wanted).abs() <= tolerance);
    assert!(is_near && seen.len() == wanted.len(), "{seen:?} is not {wanted:?}");
}

fn triangles(mesh: &Mesh) -> impl Iterator<Item = [Vertex; 3]> {
    mesh.indices.as_chunks::<3>().0.iter().map(|corners| corners.map(|index| mesh.vertices[index as usize]))
}

/// The side from which a triangle is counter-clockwise.
fn facing(triangle: &[Vertex; 3]) -> Vec3 {
    let [a, b, c] = triangle.map(|vertex| Vec3::from(vertex.position));
    (b - a).cross(&(c - a)).normalize()
}

/// What the renderer relies on.
#[track_caller]
fn assert_drawable(model: &Model) {
    let mesh = &model.mesh;
    assert!(model.triangles > 0 && mesh.indices.len() == 3 * model.triangles);
    assert!(model.area.is_finite() && model.area >= 0.0);
    for vertex in triangles(mesh).flatten() {
        assert!(vertex.position.iter().all(|value| value.abs() <= 1.0001), "{vertex:?}");
        assert!((Vec3::from(vertex.normal).norm() - 1.0).abs() < 1e-3, "{vertex:?}");
        assert!(vertex.uv.iter().all(|value| value.is_finite()), "{vertex:?}");
    }
    let mut next = 0;
    for part in &mesh.parts {
        assert_eq!(std::mem::replace(&mut next, part.indices.end), part.indices.start);
        let material = &part.material;
        let mut shares = [material.diffuse, material.specular, [material.opacity; 3]].into_iter().flatten();
        assert!(shares.all(|share| (0.0..=1.0).contains(&share)) && material.shininess >= 1.0, "{material:?}");
    }
    assert_eq!(next as usize, mesh.indices.len());
}
