//! Builds of ffmpeg that lack an encoder, fail or stall. A script stands in for each.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use signal_hook::consts::SIGTERM;

use crate::cli_fixture::{CliFixture, refuse, succeed};

const X264: &str = "echo ' V..... libx264 H.264'";

/// A command that writes over `out/a.mp4`, with an ffmpeg that runs `listing` when asked for its encoders.
fn render_with(place: &CliFixture, listing: &str, encoding: &str) -> Command {
    place.put("out/a.mp4", "old");
    let script = format!("#!/bin/sh\nPATH=/bin:/usr/bin\ncase $* in *-encoders) {listing};; *) {encoding};; esac\n");
    place.put("bin/ffmpeg", script);
    fs::set_permissions(place.path("bin/ffmpeg"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut command = place.command("render bar.toml --size 320x180 --duration 0.2 -o out/a.mp4");
    command.env("PATH", place.path("bin"));
    command
}

fn assert_old_file_is_kept(place: &CliFixture) {
    assert_eq!(place.list("out"), ["a.mp4"]);
    assert_eq!(fs::read(place.path("out/a.mp4")).unwrap(), b"old");
}

#[test]
fn a_failure_is_named_and_keeps_the_old_file() {
    for (listing, encoding, words) in [
        (X264, "echo 'Out of memory' >&2; exit 1", "Out of memory"),
        (X264, "cat >/dev/null", "wrote nothing"),
        (X264, "exit 0", "stopped before the clip's end"),
        ("echo ' V..... libvpx-vp9 VP9'", "exit 1", "WebM"),
    ] {
        let place = CliFixture::new();
        refuse(&mut render_with(&place, listing, encoding), 1, &["a.mp4", words]);
        assert_old_file_is_kept(&place);
    }
}

#[test]
fn openh264_stands_in_for_x264() {
    let place = CliFixture::new();
    let write_arguments = r#"cat >/dev/null; for last; do :; done; echo "$*" >"${last#file:}""#;
    succeed(&mut render_with(&place, "echo ' V..... libopenh264 H.264'", write_arguments));
    assert!(fs::read_to_string(place.path("out/a.mp4")).unwrap().contains("-c:v libopenh264"));
}

#[test]
fn a_stalled_ffmpeg_does_not_keep_a_signal_from_ending_the_program() {
    let stall = "touch stalled; exec sleep 600";
    for (listing, encoding) in [(stall, "exit 1"), (X264, stall), (X264, &format!("cat >/dev/null; {stall}"))] {
        let place = CliFixture::new();
        let mut child = render_with(&place, listing, encoding).stderr(Stdio::piped()).spawn().unwrap();
        while !place.path("stalled").exists() {
            assert_eq!(child.try_wait().unwrap(), None);
            sleep(Duration::from_millis(20));
        }
        succeed(place.program("sh").args(["-c", &format!("kill {}", child.id())]));
        let ended = child.wait_with_output().unwrap();
        assert_eq!(ended.status.signal(), Some(SIGTERM));
        assert!(String::from_utf8(ended.stderr).unwrap().contains("cancelled"));
        assert_old_file_is_kept(&place);
    }
}
