//! Real files from two Debian packages: `cargo test --lib debian -- --ignored`.

use std::path::{Path, PathBuf};

use image::Pixel;

use super::{MAX_SIDE, assert_drawable, quiet, refused, reported};
use crate::assets::load::{load_model, load_panorama};

fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = Path::new(folder).read_dir().unwrap_or_else(|cause| panic!("{folder}: {cause}"));
    entries
        .map(|entry| entry.unwrap().path())
        .filter(|file| file.extension().unwrap_or_default() == extension)
        .collect()
}

#[test]
#[ignore = "needs Debian's assimp-testmodels"]
fn every_model_with_faces_loads() {
    let models = files("/usr/share/assimp/models/OBJ", "obj");
    assert!(models.len() >= 22);
    for file in models {
        let loaded = reported(|report| load_model(&file, &Default::default(), MAX_SIDE, report));
        let name = file.file_stem().unwrap().to_str().unwrap();
        println!("{name}: {:?} {:?}", loaded.0.as_ref().map(|model| model.triangles), loaded.1);
        match name {
            "testpoints" | "testline" | "point_cloud" => refused(loaded, "has no faces"),
            "spider" => assert!(matches!(quiet(loaded), model if (model.triangles, model.textures) == (1368, 5))),
            _ => assert_drawable(&loaded.0.unwrap()),
        }
    }
}

#[test]
#[ignore = "needs Debian's assimp-testmodels"]
fn every_stl_and_ply_with_faces_loads() {
    let models = [files("/usr/share/assimp/models/STL", "stl"), files("/usr/share/assimp/models/PLY", "ply")].concat();
    assert!(models.len() >= 15);
    for file in models {
        let loaded = reported(|report| load_model(&file, &Default::default(), MAX_SIDE, report));
        match file.file_stem().unwrap().to_str().unwrap() {
            "points" | "pond.0" | "issue623" => refused(loaded, "is a point cloud"),
            _ => assert_drawable(&quiet(loaded)),
        }
    }
}

#[test]
#[ignore = "needs Debian's blender-data"]
fn every_panorama_is_well_exposed() {
    let panoramas = files("/usr/share/blender/datafiles/studiolights/world", "exr");
    assert!(panoramas.len() >= 8);
    for file in panoramas {
        let sky = quiet(reported(|report| load_panorama(&file, MAX_SIDE, report))).picture;
        let mut lumas: Vec<u8> = sky.pixels().map(|pixel| pixel.to_luma()[0]).collect();
        lumas.sort_unstable();
        let [dark, middle, bright] = [10, 50, 90].map(|percent| lumas[lumas.len() * percent / 100]);
        println!("{file:?}: {dark}, {middle}, {bright}");
        // The studio is a black room with lamps.
        let is_night = file.ends_with("night.exr") || file.ends_with("studio.exr");
        assert!(if is_night { (15..50).contains(&middle) } else { dark > 15 && (70..180).contains(&middle) });
        assert!(bright < 250);
    }
}
