use image::RgbImage;
use nalgebra_glm::Vec2;

use super::*;

/// A square photo, which lies between columns 50 and 150 of the picture.
fn on_photo(folder: &TempDir) -> Session {
    RgbImage::new(100, 100).save(path(folder, "photo.png")).unwrap();
    opened(folder, "[photo]\nimage = 'photo.png'\n[photo.water]\nwaterline = 0.9")
}

fn dab(session: &mut Session, x: f32, y: f32) {
    act(session, Action::Grab(Vec2::new(x, y)));
}

fn is_water(mask: &Path, [x, y]: [f32; 2]) -> bool {
    let mask = image::open(mask).unwrap().into_luma8();
    mask[((x * mask.width() as f32) as u32, (y * mask.height() as f32) as u32)][0] > 127
}

#[test]
fn the_brush_paints_under_the_pointer_though_the_photo_has_margins() {
    let folder = TempDir::new().unwrap();
    let mut session = on_photo(&folder);
    act(&mut session, Action::Brush);
    dab(&mut session, 60.0, 30.0);
    act(&mut session, Action::Save);
    let mask = path(&folder, "demo-mask.png");
    assert_eq!([[0.1, 0.3], [0.3, 0.3], [0.5, 0.99]].map(|at| is_water(&mask, at)), [true, false, true]);

    // The same mask file takes later strokes, and undo reaches back past the save.
    act(&mut session, Action::Undo);
    dab(&mut session, 80.0, 30.0);
    act(&mut session, Action::Save);
    assert_eq!([[0.1, 0.3], [0.3, 0.3]].map(|at| is_water(&mask, at)), [false, true]);
    assert!(Scene::open(path(&folder, "demo.toml")).unwrap().settings.files().contains(&mask));
}

#[test]
fn saving_under_another_name_leaves_the_first_scenes_mask_alone() {
    let folder = TempDir::new().unwrap();
    let mut session = on_photo(&folder);
    act(&mut session, Action::Brush);
    dab(&mut session, 60.0, 30.0);
    act(&mut session, Action::Save);
    dab(&mut session, 80.0, 30.0);
    act(&mut session, Action::File(FilePurpose::SaveScene, path(&folder, "second.toml")));
    let masks = ["demo-mask.png", "second-mask.png"];
    assert_eq!(masks.map(|mask| is_water(&path(&folder, mask), [0.3, 0.3])), [false, true]);
}

#[test]
fn an_unsaved_mask_is_not_lost_unasked() {
    let folder = TempDir::new().unwrap();
    let mut session = on_photo(&folder);
    act(&mut session, Action::Brush);
    dab(&mut session, 60.0, 30.0);
    let photo = Action::File(FilePurpose::Open, path(&folder, "photo.png"));
    for action in [Action::Quit, Action::Preset("mirror"), photo] {
        act(&mut session, action);
        assert!(is_asking(&session));
        session.answer(Answer::Cancel);
        assert!(!session.quits && session.brush.unsaved().is_some());
    }
    act(&mut session, Action::Quit);
    session.answer(Answer::GoOn);
    assert!(session.quits);
}

#[test]
fn undoing_every_stroke_gives_the_water_back_to_the_waterline() {
    let folder = TempDir::new().unwrap();
    let mut session = on_photo(&folder);
    act(&mut session, Action::Brush);
    dab(&mut session, 60.0, 30.0);
    dab(&mut session, 80.0, 30.0);
    act(&mut session, Action::Undo);
    assert!(session.brush.unsaved().is_some());
    act(&mut session, Action::Undo);
    act(&mut session, Action::Save);
    assert_eq!(Scene::open(path(&folder, "demo.toml")).unwrap().settings.files(), [path(&folder, "photo.png")]);
}

#[test]
fn strokes_and_settings_are_undone_in_the_order_they_were_made_and_saving_is_no_edit() {
    let folder = TempDir::new().unwrap();
    let mut session = on_photo(&folder);
    act(&mut session, Action::Brush);
    dab(&mut session, 60.0, 30.0);
    act(&mut session, Action::Alpha(-0.5));
    dab(&mut session, 80.0, 30.0);
    act(&mut session, Action::Save);
    let mut after = |actions: &[Action]| {
        actions.iter().chain([&Action::Save]).for_each(|action| act(&mut session, action.clone()));
        let water = session.document.scene.photo.on().unwrap().water.on().unwrap();
        ([[0.1, 0.3], [0.3, 0.3]].map(|at| is_water(water.mask.as_ref().unwrap(), at)), water.alpha)
    };
    assert_eq!(after(&[Action::Undo]), ([true, false], 0.5));
    assert_eq!(after(&[Action::Undo]), ([true, false], 1.0));
    assert_eq!(after(&[Action::Undo]), ([false, false], 1.0));
    assert_eq!(after(&[Action::Redo, Action::Redo, Action::Redo]), ([true, true], 0.5));
}

#[test]
fn saved_paint_outlasts_a_scribble_after_reopening() {
    let folder = TempDir::new().unwrap();
    let color = |_, y| image::Rgb(if y < 50 { [200, 180, 90] } else { [20, 60, 140] });
    RgbImage::from_fn(100, 100, color).save(path(&folder, "photo.png")).unwrap();
    let mut session = opened(&folder, "[photo]\nimage = 'photo.png'\n[photo.water]\nsource = 'photo'");
    act(&mut session, Action::Brush);
    dab(&mut session, 100.0, 80.0);
    act(&mut session, Action::SwitchTool);
    dab(&mut session, 70.0, 20.0);
    act(&mut session, Action::Erase);
    dab(&mut session, 130.0, 80.0);
    act(&mut session, Action::Save);

    let file = path(&folder, "demo.toml");
    let mut session = start(Scene::open(&file).unwrap(), "demo.toml", Some(file));
    act(&mut session, Action::Brush);
    dab(&mut session, 70.0, 70.0);
    act(&mut session, Action::Save);
    let mask = session.document.scene.photo_water().unwrap().mask.clone().unwrap();
    let places = [[0.2, 0.2], [0.8, 0.2], [0.8, 0.8], [0.4, 0.8]];
    assert_eq!(places.map(|at| is_water(&mask, at)), [true, false, false, true]);
}
