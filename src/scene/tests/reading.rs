//! Scene files as people write them, and `--set`.

use super::{folder, put};
use crate::scene::values::Color;
use crate::scene::{MAX_ENTRIES, Scene, Shape, SkyKind, Source};

const SAMPLE: &str = "\
# Café
version = 1

[objects.ball]
shape = \"sphere\"
position = [1.0, 2.5, -3.0]
color = \"#ff80aa\"
texture = \"maps/é.png\"
";

#[test]
fn set_takes_numbers_as_people_type_them() {
    let mut scene = crate::scene::Settings::default();
    for (key, typed, meant) in [
        ("sky.clouds", ".5", "0.5"),
        ("sky.hour", "06", "6.0"),
        ("camera.position", "1,-.5, 3.", "[1.0, -0.5, 3.0]"),
        ("camera.target", "[.25, 0, 0]", "[0.25, 0.0, 0.0]"),
    ] {
        scene.set(key, typed).unwrap();
        assert_eq!(scene.get(key).unwrap(), meant);
    }
    assert!(scene.set("sky.clouds", "0,5").is_err() && scene.set("objects.a.scale", "1,5").is_err());
}

#[test]
fn every_preset_opens() {
    for name in Scene::presets() {
        assert_eq!(Scene::preset(name).and_then(|scene| scene.settings.check()), Ok(()), "{name}");
    }
}

#[test]
fn a_file_from_a_windows_editor_reads_like_a_clean_one() {
    let (_keep, folder) = folder();
    let open = |bytes: &[u8]| Scene::open(put(&folder, "scene.toml", bytes));
    let clean = open(SAMPLE.as_bytes()).unwrap();
    let ball = clean.settings.objects.get("ball").unwrap();
    assert_eq!((ball.shape, ball.position, ball.color), (Shape::Sphere, [1.0, 2.5, -3.0], Color([255, 128, 170])));
    assert_eq!(ball.texture, Source::File(folder.join("maps/é.png")));

    let notepad = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"));
    let variants: [(&str, Vec<u8>); 8] = [
        ("mark and CRLF", notepad.clone().into()),
        ("UTF-16 LE", notepad.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16 BE", notepad.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("Latin-1 comment", [b"# Caf\xe9\n", SAMPLE.as_bytes()].concat()),
        ("whole numbers", SAMPLE.replace(".0", "").into()),
        ("capitals", SAMPLE.replace("ff80aa", "FF80AA").replace("sphere", "Sphere").into()),
        ("backslash", SAMPLE.replace("\"maps/é.png\"", "'maps\\é.png'").into()),
        ("tabs and no last line end", SAMPLE.replace(" = ", "\t=\t").trim_end().into()),
    ];
    for (name, bytes) in variants {
        assert_eq!(open(&bytes).as_ref(), Ok(&clean), "{name}");
    }
}

#[test]
fn an_error_gives_the_file_the_line_the_key_and_the_remedy() {
    let (_keep, folder) = folder();
    for (line, expected) in [
        ("postion = [0, 0, 0]", "objects.a.postion: unknown key `postion`; did you mean `position`?"),
        ("rotor = 1", "objects.a.rotor: unknown key `rotor`; the keys here are enabled, shape"),
        ("colour = \"#ffffff\"", "objects.a.colour: unknown key `colour`; did you mean `color`?"),
        ("alpha = 1.5", "objects.a.alpha: expected a number from 0 to 1, found 1.5"),
        ("alpha = nan", "objects.a.alpha: expected a number from 0 to 1, found nan"),
        ("alpha = \"0,5\"", "objects.a.alpha: expected a number from 0 to 1, found \"0,5\""),
        ("position = [1, 2]", "objects.a.position: expected 3 numbers in [brackets], found a list of 2"),
        ("color = \"#+12345\"", "objects.a.color: expected a colour \"#rrggbb\""),
        ("shading = \"chrome\"", "objects.a.shading: expected one of phong, pbr, unlit, sphere-map, cube-map"),
        ("parallax = 1", "objects.a.parallax: expected true or false"),
        ("model = \"C:\\Users\\a.obj\"", "'single quotes'"),
        ("model = \"new\\teapot.obj\"", "'single quotes'"),
        ("alpha = 0,5", "in `alpha = 0,5`"),
        ("shape = “cube”", "curly quotes"),
        ("alpha =\u{a0}1", "non-breaking spaces"),
        ("[watter]", "did you mean `water`?"),
        ("[[mirrors]]", "mirrors: expected a table of keys"),
    ] {
        let file = put(&folder, "bad.toml", format!("version = 1\r\n\r\n[objects.a]\r\n{line}\r\n"));
        let message = Scene::open(&file).unwrap_err().to_string();
        assert!(message.starts_with(&format!("{}:4: ", file.display())) && message.contains(expected), "{message}");
    }
}

#[test]
fn a_newer_version_is_refused_before_its_keys_are_doubted() {
    let refusal = |text| Scene::from_toml(text).unwrap_err().to_string();
    assert!(refusal("hologram = true\nversion = 2").contains(":2: version 2 is newer"));
    assert!(refusal("version = '1'").contains("version: expected the number 1, found \"1\""));
    assert!(refusal("[sky]").contains("`version = 1`"));
}

#[test]
fn a_scene_past_the_limits_is_refused() {
    let mirrors = |count| (0..count).fold("version = 1\n".to_owned(), |text, n| text + &format!("[mirrors.m{n}]\n"));
    assert_eq!(Scene::from_toml(&mirrors(MAX_ENTRIES)).unwrap().settings.mirrors.0.len(), MAX_ENTRIES);
    assert!(Scene::from_toml(&mirrors(MAX_ENTRIES + 1)).unwrap_err().to_string().contains("at most"));
    assert!(Scene::from_toml(&format!("version = 1\nloop = {}", "[".repeat(100_000))).is_err());
    let (_keep, folder) = folder();
    let large = put(&folder, "large.toml", format!("version = 1\n{}", "#\n".repeat(600_000)));
    assert!(Scene::open(large).unwrap_err().to_string().contains("at most 1 MB"));
}

#[test]
fn a_table_is_off_until_it_or_one_of_its_keys_is_named() {
    let mut scene = Scene::from_toml("version = 1\n[rain]\n[blur]\nenabled = false").unwrap();
    assert!(scene.settings.rain.on().is_some() && scene.settings.water.on().is_none());
    scene.set("water.level", "2").unwrap();
    scene.set("blur.radius", "9").unwrap();
    assert_eq!(scene.settings.water.on().map(|water| water.level), Some(2.0));
    assert!(scene.settings.blur.on().is_none());
}

#[test]
fn set_takes_toml_values_and_bare_words() {
    let mut scene = Scene::default();
    for (key, value, expected) in [
        ("objects.a.shape", "sphere", "\"sphere\""),
        ("objects.a.shape", "'cube'", "\"cube\""),
        ("objects.a.color", "#00FF7f", "\"#00ff7f\""),
        ("objects.\"b.c\".scale", "[1, 2, 3e-1]", "[1.0, 2.0, 0.3]"),
        ("objects.a.up", "-z", "\"-z\""),
        ("photo.water.waterline", "auto", "\"auto\""),
        ("render.samples", "2.0", "2"),
        ("fog", "{ start = 1, end = 2 }", "{ enabled = true, start = 1.0, end = 2.0 }"),
    ] {
        scene.set(key, value).unwrap();
        assert_eq!(scene.settings.get(key).as_deref(), Some(expected), "{key}");
    }
    scene.set("sky.image", "2024").unwrap();
    assert!(scene.settings.sky.kind == SkyKind::Image && scene.settings.sky.image.unwrap().ends_with("2024"));
}

#[test]
fn a_refused_setting_changes_nothing() {
    let mut scene = Scene::default();
    for (key, value) in [("water.level", "deep"), ("objects.a.position", "[1, 2, inf]"), ("loop.x", "1"), ("", "1")] {
        assert!(scene.set(key, value).unwrap_err().to_string().starts_with(key));
        assert_eq!(scene, Scene::default());
    }
}

#[test]
fn arrows_are_read_as_typed_and_a_bad_one_is_named() {
    let mut scene = Scene::preset("photo").unwrap();
    for (typed, meant) in [
        (".1,.2,.3,.4", "[[0.1, 0.2, 0.3, 0.4]]"),
        ("[[0, 0, 1, 1], [.5, .5, .5, 1.2]]", "[[0.0, 0.0, 1.0, 1.0], [0.5, 0.5, 0.5, 1.2]]"),
    ] {
        scene.set("photo.water.arrows", typed).unwrap();
        assert_eq!(scene.settings.flowing_water().and(scene.settings.get("photo.water.arrows")).unwrap(), meant);
    }
    scene.set("photo.water.arrows", "none").unwrap();
    assert!(scene.settings.flowing_water().is_none());

    let read = |arrows: &str| Scene::from_toml(&format!("version = 1\nphoto.water.arrows = {arrows}"));
    assert!(read("[[0, 0, 1, 1]]").unwrap().settings.flowing_water().is_some());
    for (arrows, expected) in [
        ("[0, 0, 1, 1]", "as [[x0, y0, x1, y1], ...]"),
        ("[[0, 0, 1, 1], [0, 0, 1]]", "arrow 2: expected 4 numbers"),
        ("[[120, 80, 160, 90]]", "arrow 1: expected a number from -1 to 2, found 120"),
        (&format!("[{}]", "[0, 0, 1, 1],".repeat(MAX_ENTRIES + 1)), "at most 200 arrows"),
    ] {
        let message = read(arrows).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
