//! Stepping through a frame, splitting it, and editing its shaders.

use std::fs;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, RgbImage};

use crate::MIRROR;
use crate::window_fixture::{Folder, SCENE, SIZE, WindowFixture, difference};

const SHADER: &str = "glsl/object.frag";
/// A second `main`, which runs the first and swaps its red and blue.
const SWAP: &str = "void main() { original(); pixel = pixel.bgra; }\n";

#[test]
fn the_arrows_step_through_the_frame_and_a_broken_shader_is_repaired_without_a_restart() {
    let folder = Folder::with_scene(MIRROR);
    folder.run(&["shaders", "glsl"]);
    let mut window = WindowFixture::open_in(folder, &["--shaders", "glsl"]);
    let whole = window.folder.render(&[]);
    window.wait_to_see(&whole);

    let listed = window.folder.run(&["steps", SCENE]);
    let steps: Vec<&str> = listed.lines().filter_map(|line| line.split_whitespace().next()).collect();
    assert!(steps.contains(&"mirror-mark") && steps.contains(&"mirror-pane"), "{steps:?}");
    // Without its caption, a step fills the window.
    window.act("key c");
    for step in steps.iter().skip_while(|step| **step != "mirror-stencil-on") {
        window.act("key Right");
        window.wait_for_title(&format!("demo.toml, at {step}, paused - mirrorpool"));
        let shown = match *step {
            "mirror-mark" => window.folder.render(&["--until", step, "--show", "stencil"]),
            "mirror-reflect" | "mirror-pane" => window.folder.render(&["--until", step]),
            _ => continue,
        };
        assert!(difference(&shown, &whole) > 0.01);
        window.wait_to_see(&shown);
    }
    window.act("key Left");
    window.wait_for_title(&format!("demo.toml, at {}, paused - mirrorpool", steps[steps.len() - 2]));
    window.act("key Escape");
    window.wait_to_see(&whole);

    let source = window.folder.read(SHADER);
    window.folder.write(SHADER, &format!("{source}this is no GLSL\n"));
    window.wait_to_hear(&format!("{}:{}", &SHADER["glsl/".len()..], source.lines().count() + 1));
    // The last good program still draws.
    window.drag([100, 300], [200, 300]);
    window.save();
    let turned = window.folder.render(&[]);
    window.wait_to_see(&turned);

    fs::write(window.folder.path(SHADER), source.replace("void main()", "void original()") + SWAP).unwrap();
    let edited = window.folder.render(&["--shaders", "glsl"]);
    assert!(difference(&edited, &turned) > 0.01);
    window.wait_to_see(&edited);
    window.quit(1);
}

#[test]
fn the_split_view_shows_a_value_on_either_side_of_a_divider_that_drags() {
    let mut window = WindowFixture::open(MIRROR);
    let [left, right] =
        ["true", "false"].map(|to| window.folder.render(&["--set", &format!("mirrors.floor.stencil={to}")]));
    window.wait_to_see(&window.folder.render(&[]));
    let is_divider = |screen: &RgbImage, x| (230..280).all(|y| screen[(x, y)].0 == [255; 3]);
    // The Compare tab, its offer of the stencil test, and the panel's cross.
    window.act("key i mousemove 445 23 click 1 mousemove 400 148 click 1 mousemove 619 23 click 1");
    window.wait_for("the divider", |window| is_divider(&window.screen(), 320).then_some(()));
    window.drag([320, 250], [370, 250]);
    window.wait_for("it to move", |window| is_divider(&window.screen(), 370).then_some(()));
    window.act("key F12");
    window.wait_to_hear("demo.png");
    let split = RgbImage::from_fn(SIZE[0], SIZE[1], |x, y| if x < 370 { left[(x, y)] } else { right[(x, y)] });
    let shot = window.folder.picture("demo.png");
    assert!(split != left && split != right && is_divider(&shot, 370));
    // It differs only by the divider, and by a label low on either side of that.
    let marks = || shot.enumerate_pixels().filter(|&(x, y, pixel)| x.abs_diff(370) > 2 && *pixel != split[(x, y)]);
    assert!(marks().all(|(_, y, _)| y > 550) && marks().any(|(x, ..)| x < 370) && marks().any(|(x, ..)| x > 370));

    // The panel takes nothing off a screenshot, and an export has the divider too.
    window.act("key i key F12");
    window.wait_to_hear("demo-2.png");
    assert!(shot == window.folder.picture("demo-2.png"));
    window.act("key ctrl+e");
    window.answer("split.png");
    window.wait_to_hear("split.png");
    assert!(is_divider(&window.folder.picture("split.png"), 740));
    assert_eq!(window.save()["mirrors"]["floor"]["stencil"].as_bool(), Some(true));
    window.quit(0);
}

fn step_to(window: &mut WindowFixture, wanted: &str) {
    let listed = window.folder.run(&["steps", SCENE]);
    let mut from_first = listed.lines().skip_while(|line| !line.starts_with("mirror-stencil-on"));
    for _ in 0..=from_first.position(|line| line.starts_with(wanted)).unwrap() {
        window.act("key Right");
    }
    window.wait_for_title(&format!("demo.toml, at {wanted}, paused - mirrorpool"));
}

#[test]
fn a_caption_leaves_the_whole_picture_in_sight() {
    // From here the mark fills the picture, to its very corners.
    let mut window = WindowFixture::open(&MIRROR.replace("[0, 3, 8]", "[0, 0.2, 0.01]"));
    // A pointer on the buffer would show its values.
    window.act("mousemove 750 650");
    step_to(&mut window, "mirror-mark");
    let first_white_row = |window: &WindowFixture| {
        let screen = window.screen();
        let is_white = |y: &u32| (0..SIZE[0]).all(|x| screen[(x, *y)].0 == [255; 3]);
        (0..SIZE[1]).find(is_white).filter(|top| (*top..SIZE[1]).all(|y| is_white(&y)))
    };
    window.wait_for("the caption", |window| first_white_row(window).filter(|top| (100..250).contains(top)));
    window.act("key c");
    window.wait_for("it to go", |window| first_white_row(window).filter(|top| *top == 0));
    window.quit(0);
}

#[test]
fn the_step_on_show_is_what_gets_saved_as_a_screenshot_a_still_and_a_loop() {
    let mut window = WindowFixture::open(&format!("loop = 0.1\n{MIRROR}"));
    let step = ["--until", "mirror-mark", "--show", "stencil"];
    step_to(&mut window, "mirror-mark");
    window.act("key F12");
    window.wait_to_hear("demo.png");
    assert!(window.folder.picture("demo.png") == window.folder.render(&[&step[..], &["--caption"]].concat()));

    window.act("key c key ctrl+e");
    window.answer("still.png");
    window.wait_to_hear("still.png");
    window.folder.run(&[&["render", SCENE, "-o", "rendered.png"], &step[..]].concat());
    assert!(window.folder.picture("still.png") == window.folder.picture("rendered.png"));

    window.act("key c key ctrl+e");
    window.answer("step.gif");
    window.wait_to_hear("step.gif");
    window.folder.run(
        &[&["render", SCENE, "--caption", "--width", "640", "--fps", "20", "-o", "rendered.gif"], &step[..]].concat(),
    );
    let frames = |name| {
        let gif = GifDecoder::new(std::io::Cursor::new(fs::read(window.folder.path(name)).unwrap())).unwrap();
        gif.into_frames().map(|frame| frame.unwrap().into_buffer()).collect::<Vec<_>>()
    };
    assert!(frames("step.gif").len() == 2 && frames("step.gif") == frames("rendered.gif"));
    window.quit(0);
}

#[test]
fn the_menu_saves_the_slides_that_the_command_does() {
    let mut window = WindowFixture::open(MIRROR);
    window.wait_to_see(&window.folder.render(&[]));
    // "How it is made", and its row for slides.
    window
        .act("mousemove 20 20 key m mousemove 100 338 click 1 mousemove 320 338 mousemove 320 290 click 1 key Return");
    window.wait_to_hear("demo-slides");
    window.folder.run(&["slides", SCENE, "-o", "wanted"]);
    let slides = |folder: &str| {
        let files = fs::read_dir(window.folder.path(folder)).unwrap().map(Result::unwrap);
        files
            .map(|file| (file.file_name(), fs::read(file.path()).unwrap()))
            .collect::<std::collections::BTreeMap<_, _>>()
    };
    assert!(slides("wanted").len() > 7 && slides("demo-slides") == slides("wanted"));
    window.quit(0);
}
