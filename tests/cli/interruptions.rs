//! A clip that breaks off leaves no half file, and harms no existing one.

use std::fs;
use std::io::Write;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Stdio};
use std::sync::Arc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use crate::cli_fixture::{BINARY, CliFixture, refuse, succeed};

/// Whether a draft in the folder `out` has contents yet.
fn is_writing(place: &CliFixture) -> bool {
    let drafts = place.list("out").into_iter().filter(|name| name.contains("mirrorpool-"));
    drafts.map(|name| place.path("out").join(name)).any(|draft| match fs::read_dir(&draft) {
        Ok(mut frames) => frames.next().is_some(),
        Err(_) => fs::metadata(draft).is_ok_and(|file| file.len() > 0),
    })
}

/// Waits until `is_done`, but not for the whole clip.
fn wait(child: &mut Child, what: &str, is_done: impl Fn(&mut Child) -> bool) {
    let start = Instant::now();
    while !is_done(child) {
        if start.elapsed() > Duration::from_secs(30) {
            child.kill().unwrap();
            panic!("{what}: nothing happened");
        }
        sleep(Duration::from_millis(20));
    }
}

#[test]
fn ctrl_c_kill_or_a_closed_terminal_keeps_the_old_file() {
    // Under `nohup` a child would inherit that the signal is ignored. A handler is not inherited.
    signal_hook::flag::register(SIGHUP, Arc::default()).unwrap();
    for (output, old, signal) in [
        ("a.gif", "a.gif", SIGINT),
        ("a.apng", "a.apng", SIGTERM),
        ("a.mp4", "a.mp4", SIGINT),
        ("a.mp4", "a.mp4", SIGTERM),
        ("%d.png", "0.png", SIGINT),
        ("a.gif", "a.gif", SIGHUP),
        ("a.mp4", "a.mp4", SIGHUP),
        ("%d.png", "0.png", SIGHUP),
    ] {
        let place = CliFixture::new();
        place.put(&format!("out/{old}"), "old");
        let mut command = place.command(&format!("render bar.toml --size 64x36 --duration 30000 -o out/{output}"));
        let mut child = command.process_group(0).stderr(Stdio::piped()).spawn().unwrap();
        wait(&mut child, output, |child| is_writing(&place) || child.try_wait().unwrap().is_some());
        // To the whole group, as a terminal sends it, so that ffmpeg gets it too.
        succeed(place.program("sh").args(["-c", &format!("kill -{signal} -{}", child.id())]));
        wait(&mut child, output, |child| child.try_wait().unwrap().is_some());
        let ended = child.wait_with_output().unwrap();
        assert_eq!(ended.status.signal(), Some(signal), "{output}");
        assert!(String::from_utf8(ended.stderr).unwrap().contains("cancelled"), "{output}");
        assert_eq!(place.list("out"), [old]);
        assert_eq!(fs::read(place.path("out").join(old)).unwrap(), b"old");
    }
}

#[test]
fn a_full_disk_is_an_error_and_keeps_the_old_file() {
    // Files can grow to one block, and a write past that fails. Short clips fail only as they are closed.
    let cramped = r#"ulimit -f 1; trap '' XFSZ; exec "$0" render bar.toml --size 320x180 --duration $1 -o "$2""#;
    for name in ["a.gif", "a.apng", "a.mp4", "a.webm", "0.png"] {
        for seconds in ["0.2", "4"] {
            let (place, file) = (CliFixture::new(), format!("out/{name}"));
            place.put(&file, "old");
            let mut command = place.program("sh");
            command.args(["-c", cramped, BINARY, seconds, &file.replace('0', "%d")]);
            refuse(command.env("MESA_SHADER_CACHE_DISABLE", "true"), 1, &[&file, "too large"]);
            assert_eq!(place.list("out"), [name]);
            assert_eq!(fs::read(place.path(&file)).unwrap(), b"old");
        }
    }
}

#[test]
fn a_sequence_is_written_whole_or_not_at_all() {
    let place = CliFixture::new();
    place.put("out/0.png", "old");
    place.put("out/2.png/kept", "");
    refuse(&mut place.command("render bar.toml --size 8x8 --duration 1 -o out/%d.png"), 1, &["2.png", "folder"]);
    assert_eq!(place.list("out"), ["0.png", "2.png"]);
    assert_eq!(fs::read(place.path("out/0.png")).unwrap(), b"old");
}

#[test]
fn ctrl_c_while_a_scene_or_slides_are_written_leaves_no_draft() {
    for arguments in ["scene lake --force -o out/a.toml", "slides bar.toml --size 64x36 -o out/slides"] {
        // A scene's draft lives for a moment only, so the signal may take several tries to meet it.
        let meets_a_draft = |_| {
            let place = CliFixture::new();
            place.put("out/a.toml", "old");
            let has_draft = || place.list("out").iter().any(|name| name.starts_with('.'));
            let mut sender = place.program("sh");
            let mut sender = sender.args(["-c", "read id && kill -INT $id"]).stdin(Stdio::piped()).spawn().unwrap();
            let mut child = place.command(arguments).stderr(Stdio::null()).spawn().unwrap();
            while child.try_wait().unwrap().is_none() {
                if has_draft() {
                    writeln!(sender.stdin.as_mut().unwrap(), "{}", child.id()).unwrap();
                    break;
                }
            }
            sender.wait().unwrap();
            let ended = child.wait().unwrap();
            assert!(!has_draft(), "{arguments}");
            ended.signal() == Some(SIGINT)
        };
        assert!((0..500).any(meets_a_draft), "{arguments}");
    }
}
