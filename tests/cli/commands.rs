//! The subcommands that print.

use serde_json::{Value, json};

use crate::cli_fixture::{CliFixture, MODEL, refuse};

fn one_line_of_json(printed: &str) -> Value {
    assert_eq!(printed.lines().count(), 1, "{printed}");
    serde_json::from_str(printed).unwrap()
}

#[test]
fn info_describes_the_driver_or_a_file() {
    let place = CliFixture::new();
    place.put("a.obj", MODEL);
    place.put_photo("a.jpg", 30, 20);
    place.put("a.raw", [51, 60, 70, 80, 90, 255]);
    let info = |arguments: &str| one_line_of_json(&place.run(&format!("info {arguments}")));

    let driver = info("");
    assert!(driver["renderer"].is_string() && driver["max_texture_size"].as_u64() >= Some(1024));
    let model = json!({
        "triangles": 3, "area": 6.0, "bbox": [[0.0, 0.0, 0.0], [2.0, 2.0, 2.0]], "textures": 0,
        "animations": [], "variants": [],
    });
    assert_eq!(info("--model a.obj"), model);
    assert_eq!(info("--photo a.jpg"), json!({ "width": 30, "height": 20 }));
    let map = info("--heightmap a.raw --set terrain.raw.width=3 --set terrain.raw.depth=u8");
    assert_eq!([&map["width"], &map["height"]], [3, 2]);
    assert!((map["min"].as_f64().unwrap() - 0.2).abs() < 1e-6 && map["max"] == 1.0);
}

#[test]
fn bench_prints_times_and_a_table_of_the_steps() {
    let place = CliFixture::new();
    let times = one_line_of_json(&place.run("bench bar.toml --size 64x36 --frames 5 --json"));
    let [min, median, p95] = ["min_ms", "median_ms", "p95_ms"].map(|key| times[key].as_f64().unwrap());
    assert!(0.0 < min && min <= median && median <= p95 && times["frames"] == 5);

    let first_words =
        |text: &str| text.lines().map(|line| line.split(' ').next().unwrap().into()).collect::<Vec<String>>();
    let table = first_words(&place.run("bench bar.toml --size 64x36 --frames 2"));
    assert!(table.ends_with(&first_words(&place.run("steps bar.toml --size 64x36"))));
}

#[test]
fn steps_can_show_the_gl_state() {
    assert!(CliFixture::new().run("steps --size 64x36 --details").contains("  stencil"));
}

#[test]
fn scene_shows_what_the_flags_did_with_set_last() {
    let printed = CliFixture::new().run(
        "scene --set objects.center.shading=cube-map --model a.obj --photo b.jpg --mask c.png --heightmap d.raw \
         --sky e.exr --loop 6 --set mirrors.floor.alpha=0.9 --set mirrors.floor.alpha=0.2",
    );
    let scene: toml::Table = printed.parse().unwrap();
    for (value, ending) in [
        (&scene["objects"]["center"]["model"], "a.obj"),
        (&scene["objects"]["center"]["shading"], "cube-map"),
        (&scene["photo"]["image"], "b.jpg"),
        (&scene["photo"]["water"]["mask"], "c.png"),
        (&scene["terrain"]["heightmap"], "d.raw"),
        (&scene["sky"]["image"], "e.exr"),
        (&scene["sky"]["kind"], "image"),
    ] {
        assert!(value.as_str().unwrap().ends_with(ending), "{value}");
    }
    assert_eq!(
        [&scene["loop"], &scene["mirrors"]["floor"]["alpha"]].map(toml::Value::as_float),
        [Some(6.0), Some(0.2)]
    );
}

#[test]
fn scene_replaces_only_the_file_it_opened_unless_forced() {
    let place = CliFixture::new();
    let before = place.run("scene bar.toml");
    refuse(&mut place.command("scene lake -o bar.toml"), 1, &["bar.toml", "--force"]);
    assert_eq!(place.run("scene bar.toml"), before);
    place.run("scene bar.toml --set camera.fov=61 -o ./bar.toml");
    assert!(place.run("scene bar.toml").contains("fov = 61.0"));
    place.run("scene lake -o bar.toml --force");
    assert_eq!(place.run("scene bar.toml"), place.run("scene lake"));
}

#[test]
fn completions_know_the_flags_and_the_presets() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = CliFixture::new().run(&format!("completions {shell}"));
        assert!(script.contains("heightmap") && script.contains("showcase"), "{shell}");
    }
}

#[test]
#[cfg(unix)]
fn bash_completes_a_preset_wherever_a_scene_goes() {
    let place = CliFixture::new();
    place.put("script", place.run("completions bash"));
    for (before, wanted) in [("", "showcase\n"), ("render", "showcase\n"), ("slides", "showcase\n"), ("info", "\n")] {
        let line = format!(
            ". ./script; COMP_WORDS=(mirrorpool {before} show); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); \
             _mirrorpool mirrorpool show {before}; echo ${{COMPREPLY[*]}}"
        );
        assert_eq!(place.program("bash").args(["-c", &line]).output().unwrap().stdout, wanted.as_bytes(), "{before}");
    }
}

#[test]
fn the_manual_names_every_command_and_flag() {
    let (place, manual) = (CliFixture::new(), include_str!("../../docs/command-line.md"));
    let help = place.run("--help");
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<&str> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"render"));
    for command in commands.into_iter().filter(|&command| command != "help") {
        assert!(manual.contains(&format!("mirrorpool {command}")), "{command}");
        let help = place.run(&format!("{command} --help"));
        for flag in help.split([' ', '\n', '[', ']', '=', ',', ';']).filter(|word| word.starts_with("--")) {
            assert!(manual.contains(flag), "{command} {flag}");
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_device_can_be_chosen() {
    use crate::cli_fixture::{refuse, succeed};

    let place = CliFixture::new();
    let driver = |name: &str, value: &str| -> serde_json::Value {
        serde_json::from_slice(&succeed(place.command("info").env(name, value)).stdout).unwrap()
    };
    let usual = driver("MIRRORPOOL_DEVICE", "");
    let name = usual["renderer"].as_str().unwrap();
    assert_eq!(driver("MIRRORPOOL_DEVICE", &name[1..].to_uppercase()), usual);
    refuse(place.command("info").env("MIRRORPOOL_DEVICE", "no such card"), 1, &["no such card", name]);
}
