use nalgebra_glm::{Vec2, Vec3, vec2};

use super::*;
use crate::app::session::{ExportOptions, NewThing};
use crate::render::inspect::Thing;
use crate::scene::{Settings, Turns};

/// In the picture of 200 x 100, the ball is in the middle and the floor below it.
const BALL: &str = "camera = { position = [0, 4, 8], target = [0, 1, 0] }\nsky.kind = 'color'\n[mirrors.floor]\n\
                    [objects.center]\nshape = 'sphere'\nposition = [0, 1, 0]";
const ON_BALL: Vec2 = Vec2::new(100.0, 50.0);
const ON_FLOOR: Vec2 = Vec2::new(70.0, 80.0);
const ON_SKY: Vec2 = Vec2::new(10.0, 10.0);

/// A press, and ten moves.
fn drag(session: &mut Session, from: Vec2, by: Vec2) {
    session.history.end_gesture();
    act(session, Action::Grab(from));
    for tenth in 0..10 {
        let at = |tenth: u8| from + by * f32::from(tenth) / 10.0;
        act(session, Action::Drag { from: at(tenth), to: at(tenth + 1) });
    }
}

fn use_panel(session: &mut Session, key: &str, value: &str) {
    let mut scene = session.document.scene.clone();
    scene.set(key, value).unwrap();
    session.history.end_gesture();
    act(session, Action::Edit(scene.into()));
}

fn ball(session: &Session) -> Vec3 {
    session.document.scene.objects.get("center").unwrap().position.into()
}

fn seen_at(session: &Session, pixel: Vec2) -> Option<(Thing, Vec3)> {
    let (picker, ray) = (session.picker(), session.picker().ray(pixel));
    picker.pick(&ray).map(|(thing, distance)| (thing, ray.at(distance)))
}

#[test]
fn every_kind_of_edit_is_undone_and_redone_and_a_drag_is_one() {
    let (folder, mut session) = (TempDir::new().unwrap(), unsaved(BALL));
    let model = write(&folder, "sail.obj", TRIANGLE);
    let edits: [&dyn Fn(&mut Session); 8] = [
        &|session| use_panel(session, "sky.color", "'#102030'"),
        &|session| [Action::Click(ON_FLOOR), Action::Remove].into_iter().for_each(|it| act(session, it)),
        &|session| act(session, Action::Add(NewThing::Mirror, None)),
        &|session| (0..5).for_each(|_| act(session, Action::Alpha(0.1))),
        &|session| drag(session, ON_SKY, vec2(20.0, 5.0)),
        &|session| drag(session, ON_SKY, vec2(20.0, 5.0)),
        &|session| drop_file(session, &model),
        &|session| (0..3).for_each(|_| act(session, Action::Zoom(1.0))),
    ];
    let mut scenes: Vec<Settings> = vec![session.document.scene.clone()];
    for edit in edits {
        edit(&mut session);
        assert_ne!(scenes.last(), Some(&session.document.scene));
        scenes.push(session.document.scene.clone());
    }
    drop_file(&mut session, &write(&folder, "broken.obj", "f 1 2 3"));
    for scene in scenes.iter().rev().skip(1).chain(&scenes[..1]) {
        act(&mut session, Action::Undo);
        assert_eq!(&session.document.scene, scene);
    }
    for scene in &scenes[1..] {
        act(&mut session, Action::Redo);
        assert_eq!(&session.document.scene, scene);
    }
}

#[test]
fn a_new_edit_ends_the_redos() {
    let folder = TempDir::new().unwrap();
    let mut session = opened(&folder, BALL);
    use_panel(&mut session, "camera.fov", "20");
    act(&mut session, Action::Undo);
    use_panel(&mut session, "light.softness", "9");
    act(&mut session, Action::Redo);
    let edited = session.document.scene.clone();
    assert_eq!((edited.camera.fov, edited.light.softness), (45.0, 9.0));
}

fn edit_outside(session: &mut Session, folder: &TempDir, keys: &str) {
    write(folder, "demo.toml", &format!("version = 1\n# mine\n{keys}\n{BALL}"));
    session.document.reload().unwrap();
    settle(session);
}

#[test]
fn a_drag_and_an_edit_of_the_file_both_outlast_reload_undo_and_save() {
    let folder = TempDir::new().unwrap();
    let mut session = opened(&folder, BALL);
    let state = |scene: &crate::scene::Settings| (scene.objects.0[0].1.position, scene.light.softness);
    let home = state(&session.document.scene).0;
    act(&mut session, Action::Click(ON_BALL));
    drag(&mut session, ON_BALL, vec2(30.0, 0.0));
    let dragged = state(&session.document.scene).0;
    assert_ne!(dragged, home);
    edit_outside(&mut session, &folder, "light.softness = 9");
    assert_eq!((state(&session.document.scene), is_asking(&session)), ((dragged, 9.0), false));
    act(&mut session, Action::Undo);
    assert_eq!(state(&session.document.scene), (home, 9.0));
    act(&mut session, Action::Redo);
    act(&mut session, Action::Quit);
    session.answer(Answer::SaveFirst);
    let file = path(&folder, "demo.toml");
    assert_eq!((state(&Scene::open(&file).unwrap().settings), session.quits), ((dragged, 9.0), true));
    assert!(std::fs::read_to_string(file).unwrap().contains("# mine"));
}

#[test]
fn a_key_that_both_sides_changed_is_asked_about() {
    for (answer, softness) in [(Answer::Cancel, 5.0), (Answer::GoOn, 9.0)] {
        let folder = TempDir::new().unwrap();
        let mut session = opened(&folder, BALL);
        use_panel(&mut session, "light.softness", "5");
        use_panel(&mut session, "render.samples", "2");
        edit_outside(&mut session, &folder, "light.softness = 9");
        edit_outside(&mut session, &folder, "light.softness = 9\nloop = 3");
        assert!(
            matches!(&session.dialog, Some(Dialog::Confirm { question, .. }) if question.text.contains("light.softness."))
        );
        session.answer(answer);
        let scene = &session.document.scene;
        assert_eq!((scene.light.softness, scene.render.samples, scene.r#loop), (softness, 2, 3.0));
    }
}

#[test]
fn edits_from_the_panel_are_not_lost_unasked_but_looking_around_is() {
    let folder = TempDir::new().unwrap();
    let mut session = opened(&folder, BALL);
    let other = Action::File(FilePurpose::Open, write(&folder, "other.toml", "version = 1\nsky.kind = 'color'"));
    use_panel(&mut session, "light.softness", "9");
    for action in [Action::Quit, Action::Preset("studio"), other] {
        act(&mut session, action);
        assert!(is_asking(&session));
        session.answer(Answer::Cancel);
    }
    act(&mut session, Action::Undo);
    drag(&mut session, ON_BALL, vec2(30.0, 0.0));
    [Action::Zoom(1.0), Action::Alpha(0.2), Action::SwitchDrag].into_iter().for_each(|it| act(&mut session, it));
    drag(&mut session, ON_BALL, vec2(30.0, 0.0));
    act(&mut session, Action::Quit);
    assert!(session.quits && !is_asking(&session));
}

#[test]
fn saving_first_goes_on_only_once_the_scene_is_saved() {
    let (folder, mut session) = (TempDir::new().unwrap(), unsaved(BALL));
    use_panel(&mut session, "light.softness", "9");
    act(&mut session, Action::Quit);
    session.answer(Answer::SaveFirst);
    act(&mut session, Action::File(FilePurpose::SaveScene, path(&folder, "missing/a.toml")));
    assert!(!session.quits && matches!(session.dialog, Some(Dialog::File(_))));
    act(&mut session, Action::File(FilePurpose::SaveScene, path(&folder, "a.toml")));
    assert!(session.quits);
    assert_eq!(Scene::open(path(&folder, "a.toml")).unwrap().settings.light.softness, 9.0);
}

#[test]
fn what_was_clicked_follows_a_drag_on_it_and_any_other_drag_orbits() {
    let mut session = unsaved(BALL);
    act(&mut session, Action::Click(ON_FLOOR));
    assert_eq!(session.selected(), Some(&Thing::Mirror("floor".into())));
    act(&mut session, Action::Click(ON_BALL));
    let (held, by) = (seen_at(&session, ON_BALL).unwrap().1 - ball(&session), vec2(30.0, 10.0));
    drag(&mut session, ON_BALL, by);
    let (thing, under_pointer) = seen_at(&session, ON_BALL + by).unwrap();
    assert_eq!((Some(&thing), ball(&session).y), (session.selected(), 1.0));
    assert!((under_pointer - ball(&session) - held).norm() < 0.01);
    assert_eq!(session.document.scene.camera, session.document.home);

    let moved = ball(&session);
    drag(&mut session, ON_SKY, by);
    assert!(ball(&session) == moved && session.document.scene.camera != session.document.home);
    act(&mut session, Action::Quit);
    assert!(is_asking(&session));
}

#[test]
fn the_lifting_drag_keeps_the_central_object_near_the_pointer() {
    let mut session = unsaved(BALL);
    act(&mut session, Action::Lift);
    drag(&mut session, ON_SKY, vec2(40.0, -25.0));
    assert!(
        ball(&session).xz() == Vec2::zeros()
            && seen_at(&session, ON_BALL).is_none_or(|(it, _)| it != Thing::Object("center".into()))
    );
    assert_eq!(seen_at(&session, vec2(100.0, 25.0)).unwrap().0, Thing::Object("center".into()));
    drag(&mut session, ON_SKY, vec2(0.0, 45.0));
    assert!(ball(&session).y < 0.0);
}

#[test]
fn a_new_object_or_mirror_is_in_plain_sight_in_every_preset() {
    for name in Scene::presets() {
        for kind in [NewThing::Object, NewThing::Mirror] {
            let mut session = start(Scene::preset(name).unwrap(), name, None);
            act(&mut session, Action::Add(kind, None));
            let pixels = (0..50).flat_map(|x| (0..25).map(move |y| 4.0 * vec2(x as f32, y as f32)));
            let shows = |pixel: &Vec2| seen_at(&session, *pixel).is_some_and(|(it, _)| Some(&it) == session.selected());
            let count = pixels.filter(shows).count();
            assert!((8..150).contains(&count), "{name} {kind:?}: {count}");
        }
    }
}

#[test]
fn a_turntable_stops_the_spin_of_the_object_that_it_turns_whatever_its_name() {
    let scene = unsaved("sky.kind = 'color'\n[objects.vase]\nspin = [0, 30, 0]").document.scene;
    let mut options = ExportOptions { turntable: Some(Turns::Object), ..ExportOptions::new(&scene, [8, 8]) };
    options.set_file("a.gif".into());
    assert_eq!(options.applied_to(&scene).objects.get("vase").unwrap().spin, [0.0; 3]);
}
