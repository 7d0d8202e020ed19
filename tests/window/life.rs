//! Starting, resting and resizing.

use std::thread::sleep;
use std::time::Duration;

use crate::MIRROR;
use crate::window_fixture::{Folder, SCENE, SIZE, WindowFixture, difference};

fn wait_for_sleep(window: &mut WindowFixture) {
    window.wait_for("a second in which no thread runs", |window| {
        let before = window.activity();
        sleep(Duration::from_secs(1));
        (window.activity() == before).then_some(())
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
    let mut window = WindowFixture::open(&MIRROR.replace("scale = 0.7", "scale = 0.7, spin = [0, 50, 0]"));
    for keys in ["Escape", "i", "s"] {
        window.act(&format!("key {keys}"));
        wait_for_sleep(&mut window);
    }
    window.act("key space");
    window.wait_for_title("demo.toml - mirrorpool");
    for _ in 0..3 {
        let before = window.screen();
        window.wait_for("the cube to turn", |window| (difference(&window.screen(), &before) > 0.005).then_some(()));
    }
    window.quit(0);
}

#[test]
fn a_scene_in_which_nothing_moves_sleeps_at_full_quality_without_a_pause() {
    let mut window = WindowFixture::open(MIRROR);
    window.act("key space");
    window.wait_for_title("demo.toml - mirrorpool");
    wait_for_sleep(&mut window);
    window.wait_to_see(&window.folder.render(&[]));
    window.quit(0);
}

#[test]
fn the_window_survives_a_resize_to_nothing_with_everything_open() {
    let mut window = WindowFixture::open(MIRROR);
    let plain = window.folder.render(&[]);
    window.wait_to_see(&plain);
    window.act("key i key h");
    for (size, key) in [([1, 1], "Left"), ([700, 2], "Right"), ([3, 650], "Left"), ([40, 30], "Right")] {
        window.resize(size);
        // The title follows the frame, so it shows that one was drawn at this size.
        window.act(&format!("key {key}"));
        let steps = window.folder.run(&["steps", SCENE]);
        let last = steps.lines().last().unwrap().split_whitespace().next().unwrap();
        let step = if key == "Left" { format!(", at {last}") } else { String::new() };
        window.wait_for_title(&format!("demo.toml{step}, paused - mirrorpool"));
    }
    window.resize(SIZE);
    window.act("key h key i");
    window.wait_to_see(&plain);
    window.quit(0);
}
