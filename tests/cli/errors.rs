//! Exit statuses and messages.

use crate::cli_fixture::{CliFixture, refuse, succeed};

#[test]
fn bad_usage_exits_with_2() {
    let place = CliFixture::new();
    for (arguments, word) in [
        ("render", "--output"),
        ("render --sise 8x8 -o a.png", "--size"),
        ("render --size 640 -o a.png", "1280x720"),
        ("render --set alpha -o a.png", "KEY=VALUE"),
        ("render --time soon -o a.png", "--time"),
        ("render --show stencl -o a.png", "stencil"),
        ("info --model a.obj --photo a.png", "--photo"),
        ("lake -o a.png", "mirrorpool render [SCENE]"),
        ("lake render -o a.png", "mirrorpool render [SCENE]"),
        ("render studio a.obj -o a.png", "--model FILE"),
        ("render lake a.mp4", "-o FILE"),
        ("render studio --turntable camera -o a.gif", "--turntable=camera"),
        ("completions dos", "bash"),
    ] {
        refuse(&mut place.command(arguments), 2, &[word]);
    }
}

#[test]
fn bad_input_exits_with_1_names_the_cause_and_writes_nothing() {
    let place = CliFixture::new();
    place.put("typo.toml", "version = 1\n[water]\nlevle = 1\n");
    place.put("newer.toml", "version = 2\n");
    place.put("text.png", "not a picture");
    place.put("folder.png/kept", "");
    let before = place.list("");
    let cases: &[(&str, &[&str])] = &[
        ("render miror -o a.png", &["miror", "did you mean `mirror`"]),
        ("render missing.toml -o a.png", &["missing.toml"]),
        ("render missing.obj -o a.png", &["missing.obj"]),
        ("render text.png -o a.png", &["text.png", "not a picture"]),
        ("render typo.toml -o a.png", &["typo.toml:3", "water.levle", "`level`"]),
        ("render newer.toml -o a.png", &["newer.toml", "newer"]),
        ("render bar.toml --photo text.png -o a.png", &["text.png"]),
        ("render bar.toml --sky missing.exr -o a.png", &["missing.exr"]),
        ("render bar.toml --set camera.fov=nan -o a.png", &["camera.fov", "1 to 150"]),
        ("render bar.toml --set camera.fvo=30 -o a.png", &["camera.fvo", "`fov`"]),
        ("render bar.toml --set camera.position=[0,0,0] -o a.png", &["camera.position", "camera.target"]),
        ("render bar.toml --size 0x10 -o a.png", &["0x10"]),
        ("render bar.toml --size 900000x900000 -o a.png", &["900000"]),
        ("render bar.toml --width 900000 -o a.png", &["900000"]),
        ("render bar.toml --time nan -o a.png", &["time"]),
        ("render bar.toml --loop -1 -o a.gif", &["loop"]),
        ("render bar.toml --duration 0 -o a.gif", &["duration"]),
        ("render bar.toml --duration 1 --fps 0 -o a.gif", &["fps"]),
        ("render bar.toml --duration 86400 -o a.gif", &["frames"]),
        ("render bar.toml --until objcts -o a.png", &["objcts", "did you mean `objects`"]),
        ("render bar.toml --show cube-map -o a.png", &["cube-map", "depth"]),
        ("render bar.toml --shaders missing -o a.png", &["missing"]),
        ("render bar.toml -o a.avi", &["a.avi", ".mp4"]),
        ("render bar.toml -o a.mp4", &["a.mp4", "--duration"]),
        ("render bar.toml --transparent -o a.jpg", &["a.jpg", "transparent"]),
        ("render bar.toml -o missing/a.png", &["missing/a.png", "folder"]),
        ("render bar.toml -o folder.png", &["folder.png", "is a folder"]),
        ("render rain --turntable -o a.gif", &["--model", "--loop"]),
        ("render bar.toml --set objects.center.enabled=false --turntable=object -o a.gif", &["--turntable=camera"]),
        ("render --turntable camera -o a.gif", &["--turntable=camera"]),
        ("scene typo.toml", &["typo.toml:3"]),
        ("scene -o text.png", &["text.png", ".toml"]),
        ("steps typo.toml", &["typo.toml:3"]),
        ("bench --frames 0", &["frames"]),
        ("info --model missing.obj", &["missing.obj"]),
        ("info --photo text.png", &["text.png"]),
    ];
    for (arguments, words) in cases {
        refuse(&mut place.command(arguments), 1, words);
        assert_eq!(place.list(""), before, "{arguments}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_display_the_window_points_to_render() {
    refuse(&mut CliFixture::new().command("bar.toml"), 1, &["display", "mirrorpool render"]);
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_driver_only_drawing_fails() {
    let place = CliFixture::new();
    let no_driver = [("__EGL_VENDOR_LIBRARY_FILENAMES", place.path("missing.json"))];
    refuse(place.command("render bar.toml -o a.png").envs(no_driver.clone()), 1, &["OpenGL 3.3"]);
    succeed(place.command("scene bar.toml").envs(no_driver));
    let too_old = [("MESA_GL_VERSION_OVERRIDE", "2.1")];
    refuse(
        place.command("render bar.toml -o a.png").envs(too_old),
        1,
        &["only version 2.1", "Update the graphics driver"],
    );
}

#[test]
fn the_result_never_replaces_an_input() {
    let place = CliFixture::new();
    place.put_photo("photo.png", 16, 9);
    let before = place.picture("photo.png");
    refuse(&mut place.command("render rain --photo photo.png -o ./photo.png"), 1, &["photo.png", "another name"]);
    assert!(place.picture("photo.png") == before);
    place.put_photo("7.png", 16, 9);
    refuse(&mut place.command("render rain --photo 7.png --loop 1 -o %d.png"), 1, &["7.png", "another name"]);
    assert_eq!(place.list(""), ["7.png", "bar.toml", "photo.png"]);
}

#[test]
fn a_misspelt_name_is_pointed_out() {
    let notes = |key| succeed(&mut CliFixture::new().command(&format!("scene bar.toml --set {key}=0.5"))).stderr;
    assert!(String::from_utf8(notes("objects.centre.alpha")).unwrap().contains("did you mean objects.center?"));
    assert!(notes("objects.ball.alpha").is_empty());
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert!(succeed(CliFixture::new().command("scene").stdout(writer)).stderr.is_empty());
}
