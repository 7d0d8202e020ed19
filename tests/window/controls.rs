//! The pointer, the keys and the menu.

use crate::window_fixture::{WindowFixture, difference};
use crate::{MIRROR, assert_near, numbers};

const MENU_CORNER: u32 = 20;
/// Rows of the menu for a scene with an object and a mirror, and of its list of shapes.
const CENTRAL_OBJECT: u32 = 2;
const STENCIL_TEST: u32 = 4;
const CONE: u32 = 3;

/// Clicks a row of the menu, then one of the menu that opens beside it.
fn choose(window: &WindowFixture, rows: &[u32]) {
    window.act(&format!("mousemove {MENU_CORNER} {MENU_CORNER} click 3"));
    let mut y = MENU_CORNER + 18;
    for (depth, row) in rows.iter().enumerate() {
        y += 24 * row;
        window.act(&format!("mousemove {} {y} click 1", 100 + 200 * depth));
    }
}

#[test]
fn a_drag_orbits_the_camera_and_after_f1_turns_the_object() {
    let mut window = WindowFixture::open(MIRROR);
    // Half the picture's height is a quarter turn.
    window.drag([100, 300], [400, 300]);
    let scene = window.save();
    assert_near(&scene["camera"]["position"], &[-8.0, 3.0, 0.0]);
    assert_near(&scene["objects"]["center"]["rotation"], &[0.0; 3]);

    // From there, the screen's right is +Z.
    window.act("key F1");
    window.drag([300, 250], [300, 350]);
    let scene = window.save();
    assert_near(&scene["camera"]["position"], &[-8.0, 3.0, 0.0]);
    assert_near(&scene["objects"]["center"]["rotation"], &[0.0, 0.0, 30.0]);
    window.wait_to_see(&window.folder.render(&[]));

    window.act("key Tab");
    window.drag([100, 300], [400, 300]);
    assert_near(&window.save()["camera"]["position"], &[0.0, 3.0, -8.0]);
    window.quit(0);
}

#[test]
fn the_wheel_zooms_the_middle_button_pans_and_enter_resets() {
    let mut window = WindowFixture::open(MIRROR);
    window.act("mousemove 300 300 click 4");
    let position = numbers(&window.save()["camera"]["position"]);
    assert!(position[2] < 7.5 && (position[1] / position[2] - 3.0 / 8.0).abs() < 1e-3, "{position:?}");
    window.act("mousedown 2 mousemove 200 300 mouseup 2");
    assert!(numbers(&window.save()["camera"]["target"])[0] > 1.0);
    window.act("key Return");
    let scene = window.save();
    assert_near(&scene["camera"]["position"], &[0.0, 3.0, 8.0]);
    assert_near(&scene["camera"]["target"], &[0.0; 3]);
    window.quit(0);
}

#[test]
fn a_held_arrow_changes_the_floors_alpha_until_it_is_let_go() {
    let mut window = WindowFixture::open(MIRROR);
    let [opaque, clear] = ["1", "0"].map(|to| window.folder.render(&["--set", &format!("mirrors.floor.alpha={to}")]));
    assert!(difference(&opaque, &clear) > 0.02);
    for (arrow, picture) in [("Up", &opaque), ("Down", &clear)] {
        window.act(&format!("keydown {arrow}"));
        window.wait_to_see(picture);
        window.act(&format!("keyup {arrow}"));
    }
    assert_near(&window.save()["mirrors"]["floor"]["alpha"], &[0.0]);

    window.act("key Up");
    let tapped = numbers(&window.save()["mirrors"]["floor"]["alpha"]);
    assert!(tapped[0] > 0.0);
    window.wait_to_see(&window.folder.render(&[]));
    assert_eq!(numbers(&window.save()["mirrors"]["floor"]["alpha"]), tapped);
    window.quit(0);
}

#[test]
fn the_menu_changes_the_object_and_the_stencil_test() {
    let mut window = WindowFixture::open(MIRROR);
    let cone = window.folder.render(&["--set", "objects.center.shape=cone"]);
    let spilt = window.folder.render(&["--set", "objects.center.shape=cone", "--set", "mirrors.floor.stencil=false"]);
    assert!(difference(&cone, &spilt) > 0.005);
    choose(&window, &[CENTRAL_OBJECT, CONE]);
    window.wait_to_see(&cone);
    choose(&window, &[STENCIL_TEST]);
    window.wait_to_see(&spilt);
    let scene = window.save();
    assert_eq!(scene["objects"]["center"]["shape"].as_str(), Some("cone"));
    assert_eq!(scene["mirrors"]["floor"]["stencil"].as_bool(), Some(false));
    assert_near(&scene["camera"]["position"], &[0.0, 3.0, 8.0]);
    window.quit(0);
}

#[test]
fn help_covers_the_picture_until_escape() {
    let mut window = WindowFixture::open(MIRROR);
    let plain = window.folder.render(&[]);
    window.wait_to_see(&plain);
    window.act("key h");
    window.wait_for("the help", |window| (difference(&window.screen(), &plain) > 0.5).then_some(()));
    window.act("key Escape");
    window.wait_to_see(&plain);
    window.quit(0);
}
