//! `render` to clips, read back by ffprobe and ffmpeg.

use std::ffi::OsStr;
use std::path::Path;

use mirrorpool::Scene;
use serde_json::Value;

use crate::cli_fixture::{CliFixture, difference, refuse, succeed};

fn probe(place: &CliFixture, file: &Path) -> Value {
    let mut ffprobe = place.program("ffprobe");
    ffprobe.args("-v error -count_frames -show_streams -show_packets -of json".split(' ')).arg(file);
    serde_json::from_slice(&succeed(&mut ffprobe).stdout).unwrap()
}

/// Every frame's RGBA samples, one after another.
fn decode(place: &CliFixture, input: &str) -> Vec<u8> {
    let arguments = format!("-v error {input} -vsync passthrough -f rawvideo -pix_fmt rgba -");
    succeed(place.program("ffmpeg").args(arguments.split(' '))).stdout
}

#[test]
fn each_format_holds_the_right_frames_for_the_right_time_at_an_odd_size() {
    let place = CliFixture::new();
    for (file, codec, size) in [
        ("a.gif", "gif", [65, 37]),
        ("a.apng", "apng", [65, 37]),
        ("a.mp4", "h264", [66, 38]),
        ("a.webm", "vp9", [65, 37]),
        ("a.mov", "prores", [65, 37]),
    ] {
        place.run(&format!("render bar.toml --size 65x37 --duration 1.5 --fps 12 -o {file}"));
        let facts = probe(&place, &place.path(file));
        let stream = &facts["streams"][0];
        assert_eq!([&stream["codec_name"], &stream["nb_read_frames"]], [codec, "18"]);
        assert_eq!([&stream["width"], &stream["height"]], size);
        let last_start: f64 = facts["packets"][17]["dts_time"].as_str().unwrap().parse().unwrap();
        let first_start: f64 = facts["packets"][0]["dts_time"].as_str().unwrap().parse().unwrap();
        assert!((last_start - first_start - 17.0 / 12.0).abs() < 0.01, "{file}: {first_start} to {last_start}");
        assert!(matches!(codec, "gif" | "apng" | "prores") || stream["pix_fmt"] == "yuv420p");
    }
}

#[test]
fn each_format_shows_what_the_stills_show() {
    let place = CliFixture::new();
    let scene = "bar.toml --size 128x72";
    let stills = [1.0, 1.25, 1.5, 1.75].map(|time| place.render(&format!("{scene} --time {time}")).into_raw()).concat();
    for (file, tolerance) in [("%d.png", 0.0), ("a.apng", 0.0), ("a.gif", 0.1), ("a.mp4", 2.0), ("a.webm", 2.0)] {
        place.run(&format!("render {scene} --time 1 --duration 1 --fps 4 -o {file}"));
        let error = difference(&decode(&place, &format!("-i {file}")), &stills);
        assert!(error <= tolerance, "{file}: {error}");
    }
}

#[test]
fn a_sequence_is_numbered_from_0() {
    let place = CliFixture::new();
    place.run("render bar.toml --size 8x8 --duration 1 --fps 3 -o frames/f%03d.png");
    place.run("render bar.toml --size 8x8 --loop 1 --fps 2 -o frames/g.jpg");
    assert_eq!(place.list("frames"), ["f000.png", "f001.png", "f002.png", "g-0000.jpg", "g-0001.jpg"]);
    let shorter = succeed(&mut place.command("render bar.toml --size 8x8 --duration 1 --fps 2 -o frames/f%03d.png"));
    assert!(String::from_utf8(shorter.stderr).unwrap().starts_with("warning: frames/f002.png"));
}

#[test]
fn a_loop_sets_the_duration_and_a_turntable_fills_it() {
    let place = CliFixture::new();
    place.run("render bar.toml --size 64x36 --loop 2 --fps 2 --turntable -o turn/%d.png");
    assert_eq!(place.list("turn").len(), 4);
    let still = "bar.toml --size 64x36 --set objects.center.spin=[0,0,0]";
    let quarter_turn = place.render(&format!("{still} --set objects.center.rotation=[0,90,0]"));
    assert!(difference(&place.picture("turn/1.png"), &quarter_turn) < 0.05);
    assert!(difference(&place.picture("turn/0.png"), &quarter_turn) > 1.0);

    place.run("render bar.toml --size 64x36 --duration 2 --fps 2 --turntable=camera -o orbit/%d.png");
    let from_the_side = place.render(&format!("{still} --set camera.position=[5,0,0]"));
    assert!(difference(&place.picture("orbit/1.png"), &from_the_side) < 0.05);
}

#[test]
fn every_presets_loop_closes_without_a_jump() {
    for preset in Scene::presets() {
        let place = CliFixture::new();
        place.run(&format!("render {preset} --width 96 --set render.cube_size=32 --loop 2 --fps 12 -o %d.png"));
        let frames: Vec<_> = (0..24).map(|index| place.picture(&format!("{index}.png"))).collect();
        let ordinary = frames.array_windows().map(|[a, b]| difference(a, b)).sum::<f64>() / 23.0;
        let join = difference(&frames[23], &frames[0]);
        assert!(join <= 2.0 * ordinary, "{preset}: {join} against {ordinary}");
    }
}

#[test]
fn a_loop_has_no_jump_after_decoding_either() {
    let place = CliFixture::new();
    for file in ["a.mp4", "a.webm", "a.gif", "a.apng"] {
        place.run(&format!("render photo --size 320x180 --loop 3 -o {file}"));
        let samples = decode(&place, &format!("-i {file}"));
        let frames: Vec<_> = samples.chunks_exact(4 * 320 * 180).collect();
        let ordinary = frames.array_windows().map(|[a, b]| difference(a, b)).sum::<f64>() / 89.0;
        let join = difference(frames[89], frames[0]);
        assert!(join <= 2.0 * ordinary, "{file}: {join} against {ordinary}");
    }
}

#[test]
fn a_photos_size_gives_way_to_what_players_decode() {
    let place = CliFixture::new();
    place.put_photo("strip.png", 5120, 40);
    place.run("render photo --photo strip.png --duration 0.1 -o a.mp4");
    let stream = &probe(&place, &place.path("a.mp4"))["streams"][0];
    assert_eq!([&stream["width"], &stream["height"]], [4096, 32]);
}

#[test]
fn apng_and_webm_keep_a_transparent_background() {
    let place = CliFixture::new();
    // ffmpeg's own VP9 decoder ignores alpha.
    for (file, decoder) in [("a.apng", "apng"), ("a.webm", "libvpx-vp9")] {
        place.run(&format!("render bar.toml --size 64x36 --transparent --loop 1 --fps 2 -o {file}"));
        let samples = decode(&place, &format!("-c:v {decoder} -i {file}"));
        let alpha = |x: usize, y: usize| samples[4 * (64 * (36 + y) + x) + 3];
        assert!(alpha(0, 0) < 3 && alpha(32, 18) > 252, "{file}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn any_file_name_works() {
    use std::os::unix::ffi::OsStrExt;

    let place = CliFixture::new();
    let names = ["-y.mp4", "pipe:1.mp4", "it's \"my\" 湖 & $HOME; %03d.webm", &format!("{}.mp4", "n".repeat(250))];
    for name in names.iter().map(OsStr::new).chain([OsStr::from_bytes(b"caf\xe9.mp4")]) {
        succeed(place.command("render bar.toml --size 16x16 --loop 1 --fps 2 -o").arg(name));
        std::fs::rename(place.path(name), place.path("clip")).unwrap();
        assert_eq!(probe(&place, &place.path("clip"))["streams"][0]["nb_read_frames"], "2", "{name:?}");
        assert_eq!(place.list(""), ["bar.toml", "clip"]);
    }
}

#[test]
fn only_mp4_and_webm_need_ffmpeg() {
    let place = CliFixture::new();
    let render = |file: &str| {
        let mut command = place.command(&format!("render bar.toml --size 8x8 --loop 1 --fps 2 -o {file}"));
        command.env("PATH", place.path("nothing"));
        command
    };
    for file in ["a.mp4", "a.webm"] {
        refuse(&mut render(file), 1, &[file, "ffmpeg", "install"]);
    }
    for file in ["a.gif", "a.apng", "a.png"] {
        succeed(&mut render(file));
    }
    assert_eq!(place.list(""), ["a-0000.png", "a-0001.png", "a.apng", "a.gif", "bar.toml"]);
}

#[test]
fn a_transparent_gif_leaves_no_trail() {
    use image::AnimationDecoder;

    let place = CliFixture::new();
    let clip = "render bar.toml --transparent --size 48x48 --duration 1 --fps 3";
    ["a.gif", "%d.png"].iter().for_each(|name| _ = place.run(&format!("{clip} -o {name}")));
    let gif = image::codecs::gif::GifDecoder::new(std::io::Cursor::new(std::fs::read(place.path("a.gif")).unwrap()));
    let frames = gif.unwrap().into_frames().collect_frames().unwrap();
    assert_eq!(frames.len(), 3);
    for (index, frame) in frames.iter().enumerate() {
        let solid = |picture: &image::RgbaImage| Vec::from_iter(picture.pixels().map(|pixel| pixel[3] >= 128));
        assert!(solid(frame.buffer()) == solid(&place.picture(&format!("{index}.png"))), "{index}");
    }
    place.run(&format!("{clip} --set objects.center.enabled=false -o empty.gif"));
    assert!(place.picture("empty.gif").pixels().all(|pixel| pixel[3] == 0));
}

#[test]
fn an_apng_is_no_faster_than_browsers_play() {
    let place = CliFixture::new();
    place.run("render bar.toml --size 8x8 --duration 0.1 --fps 200 -o a.apng");
    let bytes = std::fs::read(place.path("a.apng")).unwrap();
    let reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    let (clip, frame) = (reader.info().animation_control.unwrap(), reader.info().frame_control.unwrap());
    assert_eq!((clip.num_frames, 1000 * u32::from(frame.delay_num) / u32::from(frame.delay_den)), (9, 11));
}

#[test]
fn a_turntable_keeps_a_stated_speed_and_its_still_is_its_frame() {
    let place = CliFixture::new();
    let second_frame = |flags: &str| {
        place.run(&format!("render {flags} --fps 1 -o %d.png"));
        place.picture("1.png")
    };
    let slow = "studio --size 32x18 --set turntable.seconds=60 --duration 2";
    assert!(
        second_frame(&format!("{slow} --turntable=camera"))
            == second_frame(&format!("{slow} --set turntable.turns=camera"))
    );
    let whole = "landscape --size 32x18 --turntable=camera";
    assert!(second_frame(whole) == place.render(&format!("{whole} --time 1")));
}

#[test]
fn a_mov_keeps_its_alpha() {
    let place = CliFixture::new();
    place.run("render bar.toml --size 64x36 --transparent --duration 0.1 --fps 10 -o a.mov");
    let (clip, still) = (decode(&place, "-i a.mov"), place.render("bar.toml --size 64x36 --transparent"));
    assert!(clip.chunks(4).zip(still.pixels()).all(|(decoded, drawn)| decoded[3].abs_diff(drawn[3]) <= 1));
    assert_eq!((clip.len(), clip[3]), (still.len(), 0));
}

#[test]
fn a_part_of_a_clip_has_the_numbers_and_the_pixels_of_the_whole() {
    let place = CliFixture::new();
    let clip = "render bar.toml --size 64x36 --time 0.3 --loop 1.1 --fps 5";
    place.run(&format!("{clip} -o whole/%02d.png"));
    place.run(&format!("{clip} --frames 3..4 -o part/%02d.png"));
    assert_eq!(place.list("part"), ["03.png", "04.png"]);
    assert!(
        ["03", "04"]
            .iter()
            .all(|it| place.picture(&format!("part/{it}.png")) == place.picture(&format!("whole/{it}.png")))
    );
    refuse(&mut place.command(&format!("{clip} --frames 3..6 -o a.png")), 1, &["3..6", "0..5"]);
    refuse(&mut place.command(&format!("{clip} --frames 0..1 -o a.gif")), 1, &["numbered pictures"]);
}

#[test]
fn a_clip_is_as_long_as_its_animation_or_its_cameras_path() {
    let place = CliFixture::new();
    // A triangle's corners, the times 0 and 1.5, and for those its first two corners as translations.
    let numbers: [f32; 11] = [0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.5];
    place.put("a.bin", numbers.map(f32::to_le_bytes).concat());
    let floats = |shape, count, start| serde_json::json!({ "bufferView": 0, "componentType": 5126, "type": shape, "count": count, "byteOffset": start });
    let document = serde_json::json!({
        "nodes": [{ "mesh": 0 }], "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "buffers": [{ "uri": "a.bin" }], "bufferViews": [{ "buffer": 0, "byteLength": 44 }],
        "accessors": [floats("VEC3", 3, 0), floats("SCALAR", 2, 36), floats("VEC3", 2, 0)],
        "animations": [{ "name": "Slide", "samplers": [{ "input": 1, "output": 2 }],
                         "channels": [{ "sampler": 0, "target": { "node": 0, "path": "translation" } }] }],
    });
    place.put("a.gltf", document.to_string());
    assert!(place.run("info --model a.gltf").contains(r#""animations":["Slide"]"#));
    place.run("render a.gltf --size 32x18 --set render.samples=1 --fps 2 -o model/%d.png");
    place.run("render bar.toml --size 32x18 --set camera.path=[{time=0},{time=2,fov=20}] --fps 2 -o path/%d.png");
    assert_eq!(["model", "path"].map(|folder| place.list(folder).len()), [3, 4]);
}
