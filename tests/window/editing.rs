//! Selecting, moving, adding, undoing, and being asked before edits are lost.

use crate::window_fixture::{WindowFixture, difference};
use crate::{MIRROR, assert_near, numbers};

const ON_CUBE: [u32; 2] = [350, 240];

fn click(window: &WindowFixture, [x, y]: [u32; 2]) {
    window.act(&format!("mousemove {x} {y} click 1"));
}

#[test]
fn a_clicked_object_is_dragged_lifted_and_removed_and_each_is_undone() {
    let mut window = WindowFixture::open(MIRROR);
    let plain = window.folder.render(&[]);
    window.wait_to_see(&plain);
    click(&window, ON_CUBE);
    window.act("mousedown 1 mousemove 380 240 mousemove 410 240 mousemove 440 240 mouseup 1");
    let scene = window.save();
    let moved = numbers(&scene["objects"]["center"]["position"]);
    assert!(moved[0] > 1.5 && moved[1] == 1.0, "{moved:?}");
    assert_near(&scene["camera"]["position"], &[0.0, 3.0, 8.0]);

    window.act("key l");
    window.drag([100, 300], [100, 400]);
    assert!(numbers(&window.save()["objects"]["center"]["position"])[1] < 0.0);
    window.act("key Delete");
    assert!(window.save().get("objects").is_none());

    window.act("key ctrl+z key ctrl+z key ctrl+z");
    window.wait_to_see(&plain);
    window.act("key ctrl+shift+z");
    assert_near(&window.save()["objects"]["center"]["position"], &moved);
    window.quit(0);
}

#[test]
fn a_pasted_name_adds_a_mirror_in_sight_and_quitting_then_asks() {
    let mut window = WindowFixture::open(MIRROR);
    let plain = window.folder.render(&[]);
    window.wait_to_see(&plain);
    let _clipboard = window.copy("glass");
    // The settings, their heading "mirrors", and its field for a new name.
    window.act("key s");
    click(&window, [340, 269]);
    click(&window, [380, 356]);
    window.act("key ctrl+v key Return key s");
    window.act("key ctrl+q");
    window.wait_for("the question", |window| (difference(&window.screen(), &plain) > 0.5).then_some(()));
    window.act("key Escape");
    let scene = window.save();
    assert!(scene["mirrors"].get("glass").is_some(), "{}", scene["mirrors"]);
    let with_mirror = window.folder.render(&[]);
    assert!(with_mirror.pixels().zip(plain.pixels()).filter(|(one, other)| one != other).count() > 2000);
    window.quit(0);
}

#[test]
fn looking_around_and_holding_an_arrow_are_no_reason_to_ask() {
    let window = WindowFixture::open(MIRROR);
    window.drag([100, 300], [200, 300]);
    window.act("click 4 keydown Up keyup Up key F1");
    window.drag([100, 300], [200, 300]);
    window.quit(0);
}
