//! Stepping through a frame, splitting it, and editing its shaders.

use std::fs;

use image::RgbImage;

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
    for step in &steps {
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
    assert!(split != left && split != right);
    assert!(split == window.folder.picture("demo.png"));
    assert_eq!(window.save()["mirrors"]["floor"]["stencil"].as_bool(), Some(true));
    window.quit(0);
}
