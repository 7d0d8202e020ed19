use std::fs;

use image::{ImageBuffer, Luma, RgbImage};
use nalgebra_glm::Vec2;

use super::*;
use crate::scene::{SkyKind, Source};

const PLAIN: &str = "sky.kind = 'color'\n[mirrors.floor]\n[objects.center]\n";

#[test]
fn each_kind_of_dropped_file_finds_its_place() {
    let (folder, mut session) = (TempDir::new().unwrap(), unsaved(PLAIN));
    let [sky, land, photo] = ["sky.png", "land.png", "photo.jpg"].map(|name| path(&folder, name));
    RgbImage::new(1024, 512).save(&sky).unwrap();
    ImageBuffer::from_fn(33, 33, |x, y| Luma([(x * y) as u16])).save(&land).unwrap();
    RgbImage::new(30, 20).save(&photo).unwrap();
    let model = write(&folder, "sail.obj", TRIANGLE);
    for file in [&model, &sky, &land] {
        drop_file(&mut session, file);
    }
    let scene = &session.document.scene;
    assert_eq!(scene.objects.get("center").unwrap().model, Some(model));
    assert_eq!((scene.sky.kind, &scene.sky.image), (SkyKind::Image, &Some(sky.clone())));
    assert_eq!(scene.terrain.on().unwrap().heightmap, Some(land));

    drop_file(&mut session, &photo);
    assert_eq!(session.document.scene.photo.on().unwrap().image, Source::File(photo));
    drop_file(&mut session, &sky);
    assert!(session.document.scene.photo.on().is_none());

    drop_file(&mut session, &write(&folder, "other.toml", "version = 1\nsky.kind = 'color'\n[rain]"));
    assert!(session.document.scene.rain.on().is_some() && session.document.scene.files().is_empty());
    assert_eq!((session.title().as_str(), errors(&session)), ("other.toml - mirrorpool", vec![]));
}

#[test]
fn a_photo_dropped_on_a_demo_has_its_own_water_moved() {
    let (folder, mut session) = (TempDir::new().unwrap(), unsaved(PLAIN));
    RgbImage::new(30, 20).save(path(&folder, "photo.png")).unwrap();
    drop_file(&mut session, &path(&folder, "photo.png"));
    assert!(session.document.scene.own_water().is_some());
    assert_eq!(
        (session.document.assets.photo_size(), session.document.scene.objects.on().count()),
        (Some([30, 20]), 0)
    );
}

#[test]
fn a_bad_drop_names_its_file_and_the_scene_stays() {
    let (folder, mut session) = (TempDir::new().unwrap(), unsaved(PLAIN));
    let before = session.document.scene.clone();
    let bad = [
        write(&folder, "broken.obj", "f 1 2 3\n"),
        write(&folder, "words.jpg", "no picture"),
        write(&folder, "newer.toml", "version = 99"),
        write(&folder, "lost.toml", "version = 1\nsky = { kind = 'image', image = 'lost.toml' }"),
        path(&folder, "missing.obj"),
        path(&folder, ""),
    ];
    for file in bad {
        drop_file(&mut session, &file);
        let name = file.file_name().unwrap().to_str().unwrap();
        assert!(matches!(errors(&session)[..], [error] if error.contains(name)), "{name}: {:?}", errors(&session));
        assert_eq!((&session.document.scene, session.document.origin.name.as_str()), (&before, "demo"));
    }
}

#[test]
fn the_old_scene_stays_and_takes_edits_while_a_model_loads() {
    let (folder, mut session) = (TempDir::new().unwrap(), unsaved(PLAIN));
    session.apply(Action::File(FilePurpose::Open, write(&folder, "sail.obj", TRIANGLE)));
    session.apply(Action::Alpha(1.0));
    let state = |session: &Session| {
        let scene = &session.document.scene;
        (scene.objects.get("center").unwrap().model.is_some(), scene.mirrors.get("floor").unwrap().alpha)
    };
    assert_eq!(state(&session), (false, 1.0));
    settle(&mut session);
    assert_eq!(state(&session), (true, 1.0));
}

#[test]
fn a_saved_scene_holds_the_camera_and_the_dragged_rotation() {
    let folder = TempDir::new().unwrap();
    let mut session = opened(&folder, PLAIN);
    let drag = Action::Drag { from: Vec2::zeros(), to: Vec2::new(20.0, 10.0) };
    for action in [drag.clone(), Action::SwitchDrag, drag, Action::Zoom(2.0), Action::Save] {
        act(&mut session, action);
    }
    let saved = Scene::open(path(&folder, "demo.toml")).unwrap().settings;
    assert_eq!(saved, session.document.scene);
    assert!(saved.camera != session.document.home && saved.objects.get("center").unwrap().rotation != [0.0; 3]);
}

#[test]
fn saving_replaces_another_file_only_when_told_to() {
    let (folder, mut session) = (TempDir::new().unwrap(), unsaved(PLAIN));
    let other = write(&folder, "other.toml", "precious");
    act(&mut session, Action::Save);
    for agrees in [false, true] {
        act(&mut session, Action::File(FilePurpose::SaveScene, other.clone()));
        assert!(is_asking(&session));
        assert_eq!(fs::read_to_string(&other).unwrap(), "precious");
        session.answer(if agrees { Answer::GoOn } else { Answer::Cancel });
        // A refusal leads back to the name that was typed.
        assert_eq!(matches!(session.dialog, Some(Dialog::File(_))), !agrees);
    }
    assert_eq!(Scene::open(&other).unwrap().settings, session.document.scene);
    act(&mut session, Action::Save);
    assert!(session.dialog.is_none());
}

#[test]
fn saving_asks_before_it_loses_an_edit_made_elsewhere() {
    let folder = TempDir::new().unwrap();
    let mut session = opened(&folder, PLAIN);
    let file = write(&folder, "demo.toml", "version = 1\n[half a tab");
    assert!(session.document.reload().is_err());
    for save in [Action::Save, Action::File(FilePurpose::SaveScene, file.clone())] {
        act(&mut session, save);
        assert!(is_asking(&session) && fs::read_to_string(&file).unwrap().ends_with("half a tab"));
        session.answer(Answer::Cancel);
    }
}

#[test]
fn a_reload_keeps_the_dragged_view_and_waits_for_a_missing_file() {
    let folder = TempDir::new().unwrap();
    let mut session = opened(&folder, PLAIN);
    act(&mut session, Action::Zoom(3.0));
    let view = session.document.scene.camera.clone();
    write(&folder, "demo.toml", &format!("version = 1\n{PLAIN}model = 'sail.obj'"));
    session.document.reload().unwrap();
    settle(&mut session);
    assert!(errors(&session)[0].contains("sail.obj") && session.document.files().contains(&path(&folder, "sail.obj")));

    let model = write(&folder, "sail.obj", TRIANGLE);
    session.document.reload().unwrap();
    settle(&mut session);
    assert_eq!((session.document.scene.files(), &session.document.scene.camera), (vec![model], &view));
    assert!(errors(&session).is_empty());
}

#[test]
fn saving_waits_for_a_dropped_model_and_names_it_only_if_it_loads() {
    for (text, loads) in [(TRIANGLE, true), ("f 1 2 3\n", false)] {
        let folder = TempDir::new().unwrap();
        let mut session = opened(&folder, PLAIN);
        act(&mut session, Action::Add(crate::app::session::NewThing::Mirror, None));
        let model = write(&folder, "sail.obj", text);
        session.apply(Action::File(FilePurpose::Open, model.clone()));
        session.apply(Action::Quit);
        session.answer(Answer::SaveFirst);
        assert!(!session.quits);
        settle(&mut session);
        let saved = Scene::open(path(&folder, "demo.toml")).unwrap().settings;
        assert_eq!((saved.files().contains(&model), saved.mirrors.0.len(), session.quits), (loads, 2, true));
    }
}

#[test]
fn one_click_lets_a_model_read_the_folder_that_it_asks_for() {
    let (folder, mut session) = (TempDir::new().unwrap(), unsaved(PLAIN));
    ["download", "mine"].iter().for_each(|name| fs::create_dir(path(&folder, name)).unwrap());
    RgbImage::new(2, 2).save(path(&folder, "mine/a.png")).unwrap();
    write(&folder, "download/a.mtl", "newmtl a\nmap_Kd ../mine/a.png");
    drop_file(&mut session, &write(&folder, "download/a.obj", &format!("mtllib a.mtl\nusemtl a\n{TRIANGLE}")));
    let is_textured = |session: &Session| {
        let body = session.document.assets.body(session.document.scene.objects.get("center").unwrap());
        body.unwrap().mesh.parts[0].material.texture.is_some()
    };
    let offer = session.notices.0.iter().find_map(|notice| notice.offer.clone()).unwrap();
    assert_eq!((is_textured(&session), &offer.folder), (false, &path(&folder, "mine")));
    act(&mut session, Action::Allow(offer));
    assert!(is_textured(&session));
    // The leave was for that model alone.
    drop_file(&mut session, &write(&folder, "download/b.obj", &format!("mtllib a.mtl\nusemtl a\n{TRIANGLE}")));
    assert!(!is_textured(&session));
}
