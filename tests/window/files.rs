//! What goes in and out of the window.

use std::fs::{self, File};
use std::io::BufReader;
use std::os::unix::process::ExitStatusExt;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, Rgb, RgbImage};

use crate::window_fixture::{Folder, SCENE, SIZE, WindowFixture, difference};
use crate::{MIRROR, assert_near};

#[test]
fn a_model_opens_and_reloads_and_a_bad_one_leaves_the_scene_as_it_was() {
    let mut window = WindowFixture::open(MIRROR);
    let plain = window.folder.render(&[]);
    window.folder.write("bad.obj", "v 0 0 0\nf 1 2 3\n");
    window.act("key ctrl+o");
    window.answer("bad.obj");
    window.wait_to_hear("bad.obj");
    window.wait_to_see(&plain);

    window.folder.write("my sail.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    window.act("key ctrl+o");
    window.answer("my sail.obj");
    let triangle = window.folder.render(&["--model", "my sail.obj"]);
    window.wait_to_see(&triangle);

    window.folder.write("my sail.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n");
    let square = window.folder.render(&["--model", "my sail.obj"]);
    assert!(difference(&triangle, &plain) > 0.005 && difference(&triangle, &square) > 0.005);
    window.wait_to_see(&square);
    window.save();
    assert!(window.folder.read(SCENE).contains("model = \"my sail.obj\""));
    window.quit(1);
}

#[test]
fn the_scene_file_reloads_and_a_fault_in_it_is_shown() {
    let mut window = WindowFixture::open(MIRROR);
    let plain = window.folder.render(&[]);
    window.folder.write(SCENE, &MIRROR.replace("alpha", "alfa"));
    window.wait_to_hear("alfa");
    window.wait_to_see(&plain);
    window.folder.write(SCENE, &MIRROR.replace("#203050", "#a08020"));
    window.wait_to_see(&window.folder.render(&[]));
    window.quit(1);
}

#[test]
fn a_model_still_reloads_after_its_folder_was_deleted_and_made_again() {
    let folder = Folder::with_scene(&MIRROR.replace("shape = \"cube\"", "model = 'export/sail.obj'"));
    let export = |folder: &Folder, top: f32| {
        fs::create_dir_all(folder.path("export")).unwrap();
        folder.write("export/sail.obj", &format!("v 0 0 0\nv 1 0 0\nv {top} 1 0\nf 1 2 3\n"));
    };
    export(&folder, 0.0);
    let mut window = WindowFixture::open_in(folder, &[]);
    window.wait_to_see(&window.folder.render(&[]));
    fs::remove_dir_all(window.folder.path("export")).unwrap();
    window.wait_to_hear("sail.obj");
    for top in [3.0, 1.0] {
        export(&window.folder, top);
        window.wait_to_see(&window.folder.render(&[]));
    }
    window.quit(1);
}

#[test]
fn a_screenshot_is_the_picture_alone_and_replaces_no_file() {
    let mut window = WindowFixture::open(MIRROR);
    window.folder.write("demo.png", "precious");
    window.wait_to_see(&window.folder.render(&[]));
    window.act("key F12");
    window.wait_to_hear("demo-2.png");
    assert!(window.folder.picture("demo-2.png") == window.folder.render(&[]));
    assert_eq!(window.folder.read("demo.png"), "precious");
    window.quit(0);
}

#[test]
fn the_waterline_is_dragged_and_the_mask_painted_undone_and_saved() {
    let folder =
        Folder::with_scene("version = 1\nphoto = { image = 'photo.png', water = { flow = 0, shimmer_flow = 0 } }");
    let photo = RgbImage::from_fn(SIZE[0], SIZE[1], |x, y| Rgb([(x / 3) as u8, (y / 3) as u8, 40]));
    photo.save(folder.path("photo.png")).unwrap();
    let mut window = WindowFixture::open_in(folder, &[]);
    window.wait_to_see(&window.folder.render(&[]));
    window.drag([300, 300], [300, 480]);
    assert_near(&window.save()["photo"]["water"]["waterline"], &[0.8]);

    window.act("key b");
    window.drag([100, 250], [300, 250]);
    window.drag([100, 350], [300, 350]);
    window.act("key ctrl+z key e");
    window.drag([200, 200], [200, 300]);
    window.act("key Escape");
    window.save();
    assert!(window.folder.read(SCENE).contains("mask = \"demo-mask.png\""));
    let mask = window.folder.picture("demo-mask.png");
    let at = |(x, y): (u32, u32)| mask[(x * mask.width() / SIZE[0], y * mask.height() / SIZE[1])][0];
    // Painted, erased, undone, never touched, and under the waterline.
    assert_eq!([(120, 250), (200, 250), (120, 350), (500, 250), (500, 590)].map(at), [255, 0, 0, 0, 255]);
    window.wait_to_see(&window.folder.render(&[]));
    window.quit(0);
}

#[test]
fn an_export_gives_the_picture_that_render_does() {
    let mut window = WindowFixture::open(MIRROR);
    window.wait_to_see(&window.folder.render(&[]));
    window.act("key ctrl+e");
    window.answer("still.png");
    window.wait_to_hear("still.png");
    window.folder.run(&["render", SCENE, "-o", "rendered.png"]);
    assert!(window.folder.picture("still.png") == window.folder.picture("rendered.png"));
    window.quit(0);
}

#[test]
fn a_clip_is_exported_with_every_frame_of_the_loop() {
    let mut window = WindowFixture::open(&format!("loop = 0.2\nturntable.turns = 'camera'\n{MIRROR}"));
    window.act("key ctrl+e");
    window.answer("turn.gif");
    window.wait_to_hear("turn.gif");
    let gif = GifDecoder::new(BufReader::new(File::open(window.folder.path("turn.gif")).unwrap())).unwrap();
    // The dialog gives a GIF 20 frames a second.
    assert_eq!(gif.into_frames().count(), 4);
    window.quit(0);
}

/// The long export and its drafts.
fn exported(window: &WindowFixture) -> Vec<String> {
    let entries = fs::read_dir(window.folder.path("")).unwrap().map(|entry| entry.unwrap().file_name());
    entries
        .map(|name| name.into_string().unwrap())
        .filter(|name| name.starts_with('.') || name == "long.apng")
        .collect()
}

fn begin_long_export() -> WindowFixture {
    let mut window = WindowFixture::open(&format!("loop = 3600\n{MIRROR}"));
    window.act("key ctrl+e");
    window.answer("long.apng");
    // The check of the name makes a draft too, but an empty one.
    let has_begun = |window: &WindowFixture, name: &String| {
        fs::metadata(window.folder.path(name)).is_ok_and(|draft| draft.len() > 0)
    };
    window.wait_for("the export to begin", |window| exported(window).into_iter().find(|name| has_begun(window, name)));
    window
}

#[test]
fn the_window_goes_on_during_an_export_and_quitting_leaves_no_half_file() {
    let mut window = begin_long_export();
    window.drag([100, 300], [200, 300]);
    window.save();
    window.wait_to_see(&window.folder.render(&[]));
    window.act("key ctrl+q key Return");
    assert!(window.wait_for_exit().success());
    assert_eq!(exported(&window), [""; 0]);
}

#[test]
fn being_killed_during_an_export_leaves_no_half_file() {
    let mut window = begin_long_export();
    window.terminate();
    assert_eq!(window.wait_for_exit().signal(), Some(15));
    assert_eq!(exported(&window), [""; 0]);
}
