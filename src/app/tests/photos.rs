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

    // Opened again, the mask is as it was, and new scribbles join the old, under the paint.
    let file = path(&folder, "demo.toml");
    let mut session = start(Scene::open(&file).unwrap(), "demo.toml", Some(file));
    assert_eq!(wet(&session), [true, true, false]);
    act(&mut session, Action::Brush);
    drag(&mut session, vec2(10.0, 90.0), vec2(20.0, 90.0));
    assert_eq!(wet(&session), [true, true, false]);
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
    session.document.edit(|scene| scene.photo.switch_on().focus = Some([0.5; 2]));
    act(&mut session, Action::Crop(None));
    drag(&mut session, vec2(100.0, 50.0), vec2(140.0, 90.0));
    let photo = session.document.scene.photo.on().unwrap();
    assert!(photo.crop == Crop::Phone && (Vec2::from(photo.focus.unwrap()) - vec2(0.3, 0.5)).norm() < 1e-4);
    session.apply(Action::AskExport);
    assert!(matches!(&session.dialog, Some(Dialog::Export(_, options)) if options.size == [1080, 1920]));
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

    assert_eq!(offered(&mut session, Action::AskExport), path(&folder, "pier.mp4"));
    assert_eq!(offered(&mut session, Action::Save), path(&folder, "pier.toml"));
    act(&mut session, Action::File(FilePurpose::SaveScene, path(&folder, "demo.toml")));
    assert!(is_asking(&session) && std::fs::read(path(&folder, "demo.toml")).unwrap() == first);
}

#[test]
fn arrows_are_laid_moved_removed_undone_and_saved() {
    let folder = TempDir::new().unwrap();
    let mut session = seaside(&folder, 2);
    drag(&mut session, vec2(20.0, 60.0), vec2(40.0, 60.0));
    drag(&mut session, vec2(20.0, 90.0), vec2(30.0, 80.0));
    // By its head, and then by its shaft.
    drag(&mut session, vec2(40.0, 61.0), vec2(60.0, 71.0));
    drag(&mut session, vec2(25.0, 85.0), vec2(45.0, 85.0));
    let laid = [[0.1, 0.6, 0.3, 0.7], [0.2, 0.9, 0.25, 0.8]];
    assert_eq!(session.arrows(), laid);
    assert_eq!(wet(&session), [false, true, false]);

    let tail = vec2(20.0, 60.0);
    [Action::Grab(tail), Action::Click(tail), Action::Remove].into_iter().for_each(|it| act(&mut session, it));
    assert_eq!(session.arrows(), &laid[1..]);
    act(&mut session, Action::Undo);
    assert!(session.arrows() == laid && session.history.has_unsaved_work());
    act(&mut session, Action::Save);
    assert_eq!(Scene::open(path(&folder, "demo.toml")).unwrap().settings.own_water().unwrap().arrows, laid);
}

#[test]
fn the_brush_is_ready_only_for_a_photo_whose_water_is_not_found() {
    let folder = TempDir::new().unwrap();
    let mut session = seaside(&folder, 2);
    assert!(!session.is_painting());
    RgbImage::from_pixel(200, 100, Rgb([60, 120, 30])).save(path(&folder, "lawn.png")).unwrap();
    drop_file(&mut session, &path(&folder, "lawn.png"));
    assert!(session.is_painting() && session.photo_without_water().is_some() && session.notices.0.is_empty());
    act(&mut session, Action::Escape);
    assert!(!session.is_painting());
    drag(&mut session, vec2(20.0, 60.0), vec2(40.0, 60.0));
    assert!(session.photo_without_water().is_none());
}

#[test]
fn a_gif_of_foam_stays_under_five_megabytes_as_its_estimate_says() {
    let folder = TempDir::new().unwrap();
    let mut foam = fastrand::Rng::with_seed(1);
    RgbImage::from_fn(640, 400, |_, _| Rgb([foam.u8(..); 3])).save(path(&folder, "foam.png")).unwrap();
    GrayImage::from_pixel(4, 4, Luma([255])).save(path(&folder, "mask.png")).unwrap();
    let water = "water = { mask = 'mask.png', arrows = [[0.5, 0.5, 0.6, 0.5]] }";
    let mut session = opened(&folder, &format!("photo = {{ image = 'foam.png', {water} }}"));
    session.apply(Action::AskExport);
    let Some(Dialog::Export(_, options)) = &mut session.dialog else { panic!("no dialog") };
    assert!(options.is_clip() && options.loops);
    options.choose_crop(Some(Crop::Square));
    options.set_file(path(&folder, "foam.gif"));
    let options = options.clone();
    settle(&mut session);
    let estimate = session.estimate().unwrap();
    act(&mut session, Action::Export(options));

    let (width, height) = image::image_dimensions(path(&folder, "foam.gif")).unwrap();
    let bytes = path(&folder, "foam.gif").metadata().unwrap().len() as f64;
    assert!([width, height] == estimate.size && width == height, "{width}x{height}");
    assert!((3e6..5e6).contains(&bytes) && (estimate.bytes / bytes - 1.0).abs() < 0.1, "{bytes} {}", estimate.bytes);
}
