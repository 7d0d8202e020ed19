//! Scribbling, framing, and going from one photo to the next.

use image::{GrayImage, Luma, Rgb, RgbImage};
use nalgebra_glm::{Vec2, vec2};

use super::*;
use crate::scene::{Crop, Source};

/// Sky over a sea with a rock in it. It fills the picture, which is 200 by 100.
fn seaside(folder: &TempDir, scale: u32) -> Session {
    let color = |x: u32, y: u32| match (x / scale, y / scale) {
        (_, ..40) => [200, 210, 230],
        (120..160, 60..85) => [120, 80, 40],
        _ => [20, 70, 110],
    };
    RgbImage::from_fn(200 * scale, 100 * scale, |x, y| Rgb(color(x, y))).save(path(folder, "sea.png")).unwrap();
    opened(folder, "photo = { image = 'sea.png', water.source = 'photo' }")
}

fn drag(session: &mut Session, from: Vec2, to: Vec2) {
    [Action::Grab(from), Action::Drag { from, to }, Action::Release].into_iter().for_each(|it| act(session, it));
}

/// Whether the sky, the sea and the rock count as water.
fn wet(session: &Session) -> [bool; 3] {
    let mask = &session.document.assets.mask(&session.document.scene).unwrap().image;
    [(100, 20), (190, 90), (150, 80)].map(|(x, y)| mask[(x * mask.width() / 200, y * mask.height() / 100)][0] > 127)
}

fn offered(session: &mut Session, action: Action) -> PathBuf {
    act(session, action);
    session.dialog.as_mut().and_then(Dialog::prompt).unwrap().file()
}

#[test]
fn scribbles_grow_and_keep_their_touching_up_and_are_saved_at_full_size() {
    let folder = TempDir::new().unwrap();
    let mut session = seaside(&folder, 11);
    act(&mut session, Action::Brush);
    drag(&mut session, vec2(10.0, 60.0), vec2(80.0, 60.0));
    assert_eq!(wet(&session)[..2], [false, true]);
    act(&mut session, Action::SwitchTool);
    drag(&mut session, vec2(95.0, 20.0), vec2(105.0, 20.0));
    [Action::SwitchTool, Action::Erase].into_iter().for_each(|action| act(&mut session, action));
    drag(&mut session, vec2(125.0, 65.0), vec2(135.0, 70.0));
    assert_eq!(wet(&session), [true, true, false]);
    (0..2).for_each(|_| act(&mut session, Action::Undo));
    assert_eq!(wet(&session)[..2], [false, true]);
    [Action::Redo, Action::Redo, Action::Save].into_iter().for_each(|action| act(&mut session, action));
    assert_eq!(image::image_dimensions(path(&folder, "demo-mask.png")).unwrap(), (2200, 1100));

    // Opened again, the mask is as it was, and new scribbles join the old.
    let file = path(&folder, "demo.toml");
    let mut session = start(Scene::open(&file).unwrap(), "demo.toml", Some(file));
    assert_eq!(wet(&session), [true, true, false]);
    act(&mut session, Action::Brush);
    drag(&mut session, vec2(10.0, 90.0), vec2(20.0, 90.0));
    assert_eq!(wet(&session), [false, true, false]);
}

#[test]
fn the_brush_zooms_about_the_pointer_and_leaves_the_scene_alone() {
    let folder = TempDir::new().unwrap();
    let mut session = seaside(&folder, 2);
    act(&mut session, Action::Brush);
    let before = session.document.scene.clone();
    session.pointer = vec2(150.0, 80.0);
    // The first finger of a pinch leaves no dot.
    act(&mut session, Action::Grab(vec2(100.0, 20.0)));
    act(&mut session, Action::magnify(13.0));
    act(&mut session, Action::Pan(vec2(-20.0, 0.0)));
    let (corner, size) = session.photo_area().unwrap();
    let spot = (vec2(130.0, 80.0) - corner).component_div(&size);
    assert!(size.x > 700.0 && (spot - vec2(0.75, 0.8)).norm() < 0.01, "{spot:?}");
    assert!(session.document.scene == before && session.brush.painted().is_none());
    act(&mut session, Action::ResetCamera);
    assert_eq!(session.photo_area(), Some((Vec2::zeros(), vec2(200.0, 100.0))));
}

#[test]
fn the_built_in_photo_answers_the_mouse() {
    let mut session = start(Scene::preset("photo").unwrap(), "photo", None);
    drag(&mut session, vec2(100.0, 50.0), vec2(100.0, 70.0));
    assert!((0.6..0.8).contains(&session.document.scene.photo_water().unwrap().waterline.unwrap()));
    act(&mut session, Action::Brush);
    assert!(!wet(&session)[0]);
    drag(&mut session, vec2(90.0, 20.0), vec2(110.0, 20.0));
    assert!(wet(&session)[0]);
}

#[test]
fn a_crop_is_chosen_and_dragged_and_gives_the_export_its_shape() {
    let folder = TempDir::new().unwrap();
    let mut session = seaside(&folder, 2);
    act(&mut session, Action::Crop(None));
    drag(&mut session, vec2(100.0, 50.0), vec2(140.0, 90.0));
    let photo = session.document.scene.photo.on().unwrap();
    assert!(photo.crop == Crop::Phone && (Vec2::from(photo.focus) - vec2(0.3, 0.5)).norm() < 1e-4);
    act(&mut session, Action::AskExport);
    assert!(matches!(&session.dialog, Some(Dialog::Export(_, options)) if options.size == [108, 192]));
}

#[test]
fn another_photo_does_not_take_the_last_ones_scene_and_names_what_is_saved() {
    let folder = TempDir::new().unwrap();
    let mut session = seaside(&folder, 1);
    let first = std::fs::read(path(&folder, "demo.toml")).unwrap();
    // Square and grey, as a heightmap is too.
    GrayImage::from_fn(64, 64, |x, _| Luma([x as u8])).save(path(&folder, "pier.jpg")).unwrap();
    drop_file(&mut session, &path(&folder, "pier.jpg"));
    assert!(session.document.scene.is_flat());
    assert_eq!(session.document.scene.photo.on().unwrap().image, Source::File(path(&folder, "pier.jpg")));

    assert_eq!(offered(&mut session, Action::AskExport), path(&folder, "pier.png"));
    assert_eq!(offered(&mut session, Action::Save), path(&folder, "pier.toml"));
    act(&mut session, Action::File(FilePurpose::SaveScene, path(&folder, "demo.toml")));
    assert!(is_asking(&session) && std::fs::read(path(&folder, "demo.toml")).unwrap() == first);
}
