//! What goes in and out of the window.

use std::fs::{self, File};
use std::io::BufReader;
use std::os::unix::process::ExitStatusExt;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, Rgb, RgbImage};

use crate::desk::{Desk, Folder, SCENE, SIZE, difference};
use crate::{MIRROR, assert_near};

#[test]
fn a_model_opens_and_reloads_and_a_bad_one_leaves_the_scene_as_it_was() {
    let mut desk = Desk::open(MIRROR);
    let plain = desk.folder.render(&[]);
    desk.folder.write("bad.obj", "v 0 0 0\nf 1 2 3\n");
    desk.act("key ctrl+o");
    desk.answer("bad.obj");
    desk.wait_to_hear("bad.obj");
    desk.wait_to_see(&plain);

    desk.folder.write("my sail.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    desk.act("key ctrl+o");
    desk.answer("my sail.obj");
    let triangle = desk.folder.render(&["--model", "my sail.obj"]);
    desk.wait_to_see(&triangle);

    desk.folder.write("my sail.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n");
    let square = desk.folder.render(&["--model", "my sail.obj"]);
    assert!(difference(&triangle, &plain) > 0.005 && difference(&triangle, &square) > 0.005);
    desk.wait_to_see(&square);
    assert_eq!(desk.save()["objects"]["center"]["model"].as_str(), Some("my sail.obj"));
    desk.quit(1);
}

#[test]
fn the_scene_file_reloads_and_a_fault_in_it_is_shown() {
    let mut desk = Desk::open(MIRROR);
    let plain = desk.folder.render(&[]);
    desk.folder.write(SCENE, &MIRROR.replace("alpha", "alfa"));
    desk.wait_to_hear("alfa");
    desk.wait_to_see(&plain);
    desk.folder.write(SCENE, &MIRROR.replace("#203050", "#a08020"));
    desk.wait_to_see(&desk.folder.render(&[]));
    desk.quit(1);
}

#[test]
fn a_screenshot_is_the_picture_alone_and_replaces_no_file() {
    let mut desk = Desk::open(MIRROR);
    desk.folder.write("demo.png", "precious");
    desk.wait_to_see(&desk.folder.render(&[]));
    desk.act("key F12");
    desk.wait_to_hear("demo-2.png");
    assert!(desk.folder.picture("demo-2.png") == desk.folder.render(&[]));
    assert_eq!(desk.folder.read("demo.png"), "precious");
    desk.quit(0);
}

#[test]
fn the_waterline_is_dragged_and_the_mask_painted_undone_and_saved() {
    let folder =
        Folder::with_scene("version = 1\nphoto = { image = 'photo.png', water = { flow = 0, shimmer_flow = 0 } }");
    let photo = RgbImage::from_fn(SIZE[0], SIZE[1], |x, y| Rgb([(x / 3) as u8, (y / 3) as u8, 40]));
    photo.save(folder.path("photo.png")).unwrap();
    let mut desk = Desk::open_in(folder, &[]);
    desk.wait_to_see(&desk.folder.render(&[]));
    desk.drag([300, 300], [300, 480]);
    assert_near(&desk.save()["photo"]["water"]["waterline"], &[0.8]);

    desk.act("key b");
    desk.drag([100, 250], [300, 250]);
    desk.drag([100, 350], [300, 350]);
    desk.act("key ctrl+z key e");
    desk.drag([200, 200], [200, 300]);
    desk.act("key Escape");
    assert_eq!(desk.save()["photo"]["water"]["mask"].as_str(), Some("demo-mask.png"));
    let mask = desk.folder.picture("demo-mask.png");
    let at = |(x, y): (u32, u32)| mask[(x * mask.width() / SIZE[0], y * mask.height() / SIZE[1])][0];
    // Painted, erased, undone, never touched, and under the waterline.
    assert_eq!([(120, 250), (200, 250), (120, 350), (500, 250), (500, 590)].map(at), [255, 0, 0, 0, 255]);
    desk.wait_to_see(&desk.folder.render(&[]));
    desk.quit(0);
}

#[test]
fn an_export_gives_the_picture_that_render_does() {
    let mut desk = Desk::open(MIRROR);
    desk.wait_to_see(&desk.folder.render(&[]));
    desk.act("key ctrl+e");
    desk.answer("still.png");
    desk.wait_to_hear("still.png");
    desk.folder.run(&["render", SCENE, "-o", "rendered.png"]);
    assert!(desk.folder.picture("still.png") == desk.folder.picture("rendered.png"));
    desk.quit(0);
}

#[test]
fn a_clip_is_exported_with_every_frame_of_the_loop() {
    let mut desk = Desk::open(&format!("loop = 0.2\nturntable.turns = 'camera'\n{MIRROR}"));
    desk.act("key ctrl+e");
    desk.answer("turn.gif");
    desk.wait_to_hear("turn.gif");
    let gif = GifDecoder::new(BufReader::new(File::open(desk.folder.path("turn.gif")).unwrap())).unwrap();
    assert_eq!(gif.into_frames().count(), 6);
    desk.quit(0);
}

/// The long export and its drafts.
fn exported(desk: &Desk) -> Vec<String> {
    let entries = fs::read_dir(desk.folder.path("")).unwrap().map(|entry| entry.unwrap().file_name());
    entries
        .map(|name| name.into_string().unwrap())
        .filter(|name| name.starts_with('.') || name == "long.apng")
        .collect()
}

fn begin_long_export() -> Desk {
    let mut desk = Desk::open(&format!("loop = 3600\n{MIRROR}"));
    desk.act("key ctrl+e");
    desk.answer("long.apng");
    // The check of the name makes a draft too, but an empty one.
    let has_begun =
        |desk: &Desk, name: &String| fs::metadata(desk.folder.path(name)).is_ok_and(|draft| draft.len() > 0);
    desk.wait_for("the export to begin", |desk| exported(desk).into_iter().find(|name| has_begun(desk, name)));
    desk
}

#[test]
fn the_window_goes_on_during_an_export_and_quitting_leaves_no_half_file() {
    let mut desk = begin_long_export();
    desk.drag([100, 300], [200, 300]);
    desk.save();
    desk.wait_to_see(&desk.folder.render(&[]));
    desk.act("key ctrl+q key Return");
    assert!(desk.wait_for_exit().success());
    assert_eq!(exported(&desk), [""; 0]);
}

#[test]
fn being_killed_during_an_export_leaves_no_half_file() {
    let mut desk = begin_long_export();
    desk.terminate();
    assert_eq!(desk.wait_for_exit().signal(), Some(15));
    assert_eq!(exported(&desk), [""; 0]);
}
