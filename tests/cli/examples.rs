//! Every `render` and `slides` example that people are shown runs as it is printed, only smaller.

use crate::cli_fixture::{BINARY, CliFixture, MODEL, succeed};

/// Later flags override earlier ones.
const SMALLER: &str = r#"mirrorpool() { "$0" "$@" --size 48x28 $([ $1 = render ] && echo --fps 1); }"#;

fn run_examples(page: &str) {
    let page = page.replace("\\\n", "").replace("cargo run --release --", "mirrorpool");
    let lines = page.lines().map(|line| line.trim().trim_start_matches("$ "));
    let examples: Vec<&str> =
        lines.filter(|line| line.starts_with("mirrorpool render ") || line.starts_with("mirrorpool slides ")).collect();
    assert!(!examples.is_empty());
    for example in examples.into_iter().filter(|example| !example.contains("[SCENE]")) {
        let place = CliFixture::new();
        let words: Vec<&str> = example.split_whitespace().collect();
        for &[flag, file] in words.array_windows() {
            match flag {
                _ if file.ends_with(".obj") => place.put(file, MODEL),
                _ if file.ends_with(".toml") => place.put(file, "version = 1"),
                "--photo" if file.ends_with(".jpg") => place.put(file, include_bytes!("../../assets/lake.jpg")),
                "--photo" | "--mask" | "--hints" | "--sky" | "--heightmap" => place.put_photo(file, 64, 32),
                "--shaders" => drop(place.run(&format!("shaders {file}"))),
                _ => {}
            }
        }
        let before = place.list("");
        succeed(place.program("sh").args(["-c", &format!("{SMALLER}\n{example}"), BINARY]));
        assert_ne!(place.list(""), before, "{example}");
    }
}

#[test]
fn the_examples_in_the_help_run() {
    let place = CliFixture::new();
    run_examples(&(place.run("--help") + &place.run("render --help")));
}

#[test]
fn the_examples_in_the_manual_run() {
    run_examples(include_str!("../../docs/command-line.md"));
}

#[test]
fn the_examples_in_the_readme_run() {
    run_examples(&std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/README.md")).unwrap());
}
