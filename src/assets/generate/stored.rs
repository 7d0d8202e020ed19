//! The textures that take longest to make are kept in `assets/textures/`, so that a launch need not make them.

use std::sync::Arc;

use image::RgbaImage;
use include_dir::{Dir, include_dir};

use super::{caustics, nature, nebula, surfaces};

static FILES: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/assets/textures");

type Make = fn() -> RgbaImage;

/// Each file, and what makes it.
#[cfg_attr(not(test), expect(dead_code, reason = "only the test below makes them"))]
const MAKERS: [(&str, Make); 6] = [
    ("ripples.png", nature::ripples),
    ("caustics.png", || caustics::caustics(&nature::ripples())),
    ("clouds.png", nature::clouds),
    ("ground.png", nature::ground),
    ("nebula.png", nebula::nebula),
    ("tiles.png", surfaces::tiles),
];

pub fn picture(name: &str) -> Arc<RgbaImage> {
    let file = FILES.get_file(name).expect("it is one of `MAKERS`");
    image::load_from_memory(file.contents()).expect("the built-in pictures are sound").into_rgba8().into()
}

#[test]
fn the_stored_textures_are_what_their_code_makes() {
    for (name, make) in MAKERS {
        let file = format!("{}/assets/textures/{name}", env!("CARGO_MANIFEST_DIR"));
        let made = make();
        if std::env::var_os("UPDATE_TEXTURES").is_some() {
            made.save(&file).unwrap();
        }
        let stored = image::open(&file).unwrap().into_rgba8();
        // Sines differ in their last bit from one system to another.
        let is_same = stored.len() == made.len() && stored.iter().zip(made.iter()).all(|(a, b)| a.abs_diff(*b) <= 1);
        assert!(is_same, "{name} is out of date: run this test with UPDATE_TEXTURES=1, then build again");
    }
}
