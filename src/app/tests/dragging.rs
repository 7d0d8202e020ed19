use image::{GrayImage, Luma};
use nalgebra_glm::{Vec2, Vec3};

use super::*;

fn drag(session: &mut Session, x: f32, y: f32) {
    act(session, Action::Drag { from: Vec2::zeros(), to: Vec2::new(x, y) });
}

#[test]
fn the_ground_stops_an_orbit_and_does_not_push_the_eye_away() {
    let folder = TempDir::new().unwrap();
    GrayImage::from_pixel(9, 9, Luma([255])).save(path(&folder, "plain.png")).unwrap();
    let land = "terrain = { heightmap = 'plain.png', low = 4, high = 4 }";
    let mut session =
        opened(&folder, &format!("sky.kind = 'color'\ncamera.position = [0, 8, 6]\ncamera.target = [0, 0, 0]\n{land}"));
    (0..100).for_each(|_| drag(&mut session, 0.0, -1.0));
    let eye = Vec3::from(session.document.scene.camera.position);
    assert!((4.0..4.5).contains(&eye.y) && (eye.norm() - 10.0).abs() < 0.01, "{eye:?}");
}

#[test]
fn where_there_is_no_object_the_second_drag_moves_the_sun() {
    let mut session = unsaved("sky = { kind = 'day-night', hour = 22 }");
    act(&mut session, Action::SwitchDrag);
    drag(&mut session, 50.0, 0.0);
    assert_eq!((session.document.scene.sky.hour, &session.document.scene.camera), (2.0, &session.document.home));
}

#[test]
fn views_become_keys_and_a_reset_plays_them() {
    let mut session = unsaved("objects.center = {}");
    let first = session.document.scene.camera.position;
    act(&mut session, Action::AddCameraKey);
    drag(&mut session, 30.0, 0.0);
    let second = session.document.scene.camera.position;
    act(&mut session, Action::AddCameraKey);
    assert!(first != second && session.shown_scene().camera.path.is_empty());
    session.time = 30.0;
    act(&mut session, Action::ResetCamera);
    assert_eq!(session.time, 0.0);
    let keys: Vec<_> = session.shown_scene().camera.path.iter().map(|key| (key.time, key.position)).collect();
    assert_eq!(keys, [(0.0, Some(first)), (2.0, Some(second))]);
}
