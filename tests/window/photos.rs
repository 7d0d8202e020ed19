//! Marking a photo's water, making it flow, and cropping it.

use image::{Rgb, RgbImage};

use crate::numbers;
use crate::window_fixture::{Folder, SIZE, WindowFixture};

const ROCK: (u32, u32) = (450, 380);
const SEA: (u32, u32) = (560, 400);

/// Sky, and a still sea with a rock in it.
fn seaside() -> WindowFixture {
    let water = "{ source = 'photo', waterline = 0.43, ripples.strength = 0 }";
    let folder = Folder::with_scene(&format!("version = 1\nphoto = {{ image = 'sea.png', water = {water} }}"));
    let color = |x: u32, y: u32| match (x, y) {
        (_, ..260) => [200, 210, 230],
        (400..500, 320..420) => [20, 80, 20],
        _ => [20, 70, 110],
    };
    RgbImage::from_fn(SIZE[0], SIZE[1], |x, y| Rgb(color(x, y))).save(folder.path("sea.png")).unwrap();
    let mut window = WindowFixture::open_in(folder, &[]);
    window.wait_to_see(&window.folder.render(&[]));
    window
}

#[test]
fn the_overlay_follows_each_scribble_and_enter_saves_it_on_the_way_out() {
    let mut window = seaside();
    let is_tinted = |window: &WindowFixture| [SEA, ROCK].map(|at| window.screen()[at][0] > 70);
    window.act("key b");
    window.wait_for("the overlay", |window| (is_tinted(window) == [true, true]).then_some(()));
    window.drag([50, 350], [300, 350]);
    window.act("key e");
    window.drag([420, 340], [480, 340]);
    window.wait_for("the rock to be left out", |window| (is_tinted(window) == [true, false]).then_some(()));
    window.act("key o mousemove 450 380 click --repeat 12 --delay 1 4");
    window.wait_for("the zoom", |window| (window.screen()[SEA] == Rgb([20, 80, 20])).then_some(()));

    window.act("key ctrl+q key Return");
    assert!(window.wait_for_exit().success());
    let mask = window.folder.picture("demo-mask.png");
    assert_eq!([SEA, ROCK].map(|at| mask[at][0]), [255, 0]);
    let grown = window.folder.render(&["--hints", "demo-hints.png", "--show", "photo-mask"]);
    assert!(grown == mask);
}

#[test]
fn a_crop_is_chosen_by_key_and_moved_by_a_drag() {
    let mut window = seaside();
    window.act("key k");
    window.drag([400, 300], [272, 300]);
    let scene = window.save();
    assert_eq!(scene["photo"]["crop"].as_str(), Some("9:16"));
    assert!((numbers(&scene["photo"]["focus"])[0] - 0.7).abs() < 0.01);
    window.wait_to_see(&window.folder.render(&[]));
    window.quit(0);
}

#[test]
fn a_drag_lays_an_arrow_and_delete_removes_it() {
    let mut window = seaside();
    window.drag([64, 450], [192, 480]);
    window.wait_for("the arrow", |window| (window.screen()[(64, 450)] != Rgb([20, 70, 110])).then_some(()));
    let arrow = numbers(&window.save()["photo"]["water"]["arrows"][0]);
    assert!(arrow.iter().zip([0.1, 0.75, 0.3, 0.8]).all(|(found, laid)| (found - laid).abs() < 0.01), "{arrow:?}");
    window.act("key Delete");
    assert_eq!(window.save()["photo"]["water"].get("arrows"), None);
    window.quit(0);
}
