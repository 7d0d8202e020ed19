//! Files from someone else.

use crate::cli_fixture::{CliFixture, MODEL, refuse, succeed};

#[test]
fn control_characters_from_a_file_reach_the_terminal_as_text() {
    let place = CliFixture::new();
    place.put("a.toml", "version = 1\n\"\\u001b[31m\\nerror: \\u009b\" = 1");
    place.put("a.obj", format!("mtllib a\u{1b}]0;title\u{7}.mtl\n{MODEL}"));
    place.put("b.toml", "version = 1\n[objects.\"a\\u001b\\nb\"]\nshading = 'cube-map'");
    for arguments in ["scene a.toml", "info --model a.obj"] {
        let said = String::from_utf8(place.command(arguments).output().unwrap().stderr).unwrap();
        assert!(said.contains("\\u001b") && !said.trim_end().contains(char::is_control), "{said:?}");
    }
    assert!(!place.run("steps b.toml --size 8x8").contains('\u{1b}'));
}

#[test]
fn a_texture_outside_needs_the_flag() {
    let place = CliFixture::new();
    place.put_photo("private/a.png", 2, 2);
    place.put("download/a.mtl", "newmtl a\nmap_Kd ../private/a.png");
    place.put("download/a.obj", format!("mtllib a.mtl\nusemtl a\n{MODEL}"));
    let warns = |flag: &str| {
        let output = succeed(&mut place.command(&format!("render download/a.obj {flag} --size 8x8 -o a.png")));
        String::from_utf8(output.stderr).unwrap().contains("a.png lies outside")
    };
    assert_eq!(["", "--textures private"].map(warns), [true, false]);
    refuse(&mut place.command("scene ripple --textures private"), 1, &["--textures", "--model"]);
}
