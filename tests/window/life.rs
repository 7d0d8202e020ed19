//! Starting, resting and resizing.

use std::thread::sleep;
use std::time::Duration;

use crate::MIRROR;
use crate::desk::{Desk, Folder, SCENE, SIZE, difference};

fn wait_for_sleep(desk: &mut Desk) {
    desk.wait_for("a second in which no thread runs", |desk| {
        let before = desk.activity();
        sleep(Duration::from_secs(1));
        (desk.activity() == before).then_some(())
    });
}

#[test]
fn without_a_display_the_message_points_to_render() {
    let output = Folder::with_scene(MIRROR).command().arg(SCENE).output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), message.lines().count()), (Some(1), 1), "{message}");
    assert!(message.contains("display") && message.contains("mirrorpool render"), "{message}");
}

#[test]
fn a_paused_window_sleeps_and_space_wakes_it() {
    let mut desk = Desk::open(&MIRROR.replace("scale = 0.7", "scale = 0.7, spin = [0, 50, 0]"));
    for keys in ["Escape", "i", "s"] {
        desk.act(&format!("key {keys}"));
        wait_for_sleep(&mut desk);
    }
    desk.act("key space");
    desk.wait_for_title("demo.toml - mirrorpool");
    for _ in 0..3 {
        let before = desk.screen();
        desk.wait_for("the cube to turn", |desk| (difference(&desk.screen(), &before) > 0.005).then_some(()));
    }
    desk.quit(0);
}

#[test]
fn a_scene_in_which_nothing_moves_sleeps_at_full_quality_without_a_pause() {
    let mut desk = Desk::open(MIRROR);
    desk.act("key space");
    desk.wait_for_title("demo.toml - mirrorpool");
    wait_for_sleep(&mut desk);
    desk.wait_to_see(&desk.folder.render(&[]));
    desk.quit(0);
}

#[test]
fn the_window_survives_a_resize_to_nothing_with_everything_open() {
    let mut desk = Desk::open(MIRROR);
    let plain = desk.folder.render(&[]);
    desk.wait_to_see(&plain);
    desk.act("key i key h");
    for (size, key) in [([1, 1], "Right"), ([700, 2], "Left"), ([3, 650], "Right"), ([40, 30], "Left")] {
        desk.resize(size);
        // The title follows the frame, so it shows that one was drawn at this size.
        desk.act(&format!("key {key}"));
        let first = desk.folder.run(&["steps", SCENE]).split_whitespace().next().unwrap().to_owned();
        let step = if key == "Right" { format!(", at {first}") } else { String::new() };
        desk.wait_for_title(&format!("demo.toml{step}, paused - mirrorpool"));
    }
    desk.resize(SIZE);
    desk.act("key h key i");
    desk.wait_to_see(&plain);
    desk.quit(0);
}
