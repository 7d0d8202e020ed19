use image::RgbImage;

use super::*;
use crate::app::session::{Comparison, offered_pairs};
use crate::app::viewport::Viewport;
use crate::gl::Headless;

const SCENES: [&str; 4] = [
    "[mirrors.floor]\ntexture = 'photo.png'\n[objects.center]\nshading = 'cube-map'\n[objects.sail]\nmodel = 'sail.obj'",
    "[water]\n[terrain]\nheightmap = 'photo.png'\ntexture = 'photo.png'\n[objects.center]",
    "[photo]\nimage = 'photo.png'\n[photo.water]\nnoise = 'photo.png'\n[rain]",
    "[objects.center]\nshading = 'sphere-map'\n[blur]\n[edges]",
];

#[test]
fn a_hundred_scene_switches_leak_no_gl_objects() {
    let (folder, context, egui) = (TempDir::new().unwrap(), Headless::new().unwrap(), egui::Context::default());
    RgbImage::from_fn(16, 16, |x, y| [(x * y) as u8; 3].into()).save(path(&folder, "photo.png")).unwrap();
    write(&folder, "sail.obj", TRIANGLE);
    let mut session = unsaved("sky.kind = 'color'");
    let mut viewport = Viewport::new(context.gl(), &egui, &session).unwrap();
    let mut counts = Vec::new();
    for (switch, tables) in SCENES.iter().cycle().take(100).enumerate() {
        let text = format!("version = 1\nsky.kind = 'color'\nrender = {{ samples = 1, cube_size = 8 }}\n{tables}");
        drop_file(&mut session, &write(&folder, "next.toml", &text));
        session.adaptive_quality.is_off = true;
        // A split view brings a second pipeline, which must go with its scene.
        if switch == 50 {
            session.comparison = offered_pairs(&session.document.scene).pop().map(|(_, pair)| Comparison::new(pair));
            settle(&mut session);
        }
        viewport.update(&mut session);
        assert!(viewport.is_drawn() && errors(&session).is_empty(), "{:?}", errors(&session));
        assert_eq!(viewport.canvases.len(), if switch == 50 { 2 } else { 1 });
        if [19, 99].contains(&switch) {
            counts.push(context.gl().live_objects());
        }
    }
    assert!(counts[0] == counts[1] && counts[0][0] > 0, "{counts:?}");
    // The closed inspector has made nothing either.
    assert!(session.inspector.steps.is_empty() && viewport.capture.thumbnails.is_empty());
    drop(viewport);
    assert_eq!(context.gl().live_objects(), [0; 5]);
}
