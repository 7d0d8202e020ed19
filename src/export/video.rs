//! A clip as MP4 or WebM, by piping raw frames to ffmpeg.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;

use image::RgbaImage;

use super::{Format, Frames};
use crate::error::{Error, Result};
use crate::files;

const H264: &str = "-c:v libx264 -preset veryfast -crf 17 -movflags +faststart -f mp4";
const VP9: &str = "-c:v libvpx-vp9 -b:v 0 -crf 24 -cpu-used 5 -row-mt 1 -f webm";

/// Left alone, ffmpeg converts with the BT.601 matrix and says nothing of it, so players shift the
/// colours. Newer versions take the tags from the filter, and older ones from the options.
const COLOR_FILTER: &str = "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,\
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv";
const COLOR_TAGS: &str = "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";

pub(super) fn find_ffmpeg(file: &Path) -> Result<()> {
    Command::new("ffmpeg").arg("-version").output().map(drop).map_err(|cause| cannot_start(file, &cause))
}

pub(super) fn write(frames: Frames, format: Format, transparent: bool, file: &Path) -> Result<()> {
    let fail = |cause: io::Error| Error::file(file, cause);
    let draft = files::draft(file)?;
    // The prefix keeps ffmpeg from reading the path as an option or a protocol.
    let mut destination = OsString::from("file:");
    destination.push(draft.path());
    let size @ [width, height] = format.padded(frames.size);
    let mut ffmpeg = Command::new("ffmpeg")
        // Without -xerror, a full disk gives half a file and exit status 0.
        .args("-xerror -loglevel error -y -f rawvideo -pixel_format rgba".split(' '))
        .args(["-video_size", &format!("{width}x{height}"), "-framerate", &frames.clip.fps.to_string(), "-i", "-"])
        .args(["-vf", COLOR_FILTER, "-pix_fmt", if transparent { "yuva420p" } else { "yuv420p" }])
        .args(COLOR_TAGS.split(' '))
        .args(if format == Format::Mp4 { H264 } else { VP9 }.split(' '))
        .arg(destination)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(|cause| cannot_start(file, &cause))?;

    // On a thread, since a pipe that nobody reads would fill and stall ffmpeg.
    let log = ffmpeg.stderr.take().expect("stderr is piped");
    let said = thread::spawn(|| first_lines(log));
    let fed = feed(ffmpeg.stdin.take().expect("stdin is piped"), frames, size);
    if fed.is_err() {
        // It can only have ended already.
        let _ = ffmpeg.kill();
    }
    let status = ffmpeg.wait().map_err(fail)?;
    if fed? && status.success() {
        return files::commit(draft, file);
    }
    let said = said.join().unwrap_or_default();
    Err(Error::file(file, format!("ffmpeg failed ({status}): {said}. A .gif or .apng needs no ffmpeg")))
}

fn first_lines(log: impl Read) -> String {
    let lines: Vec<Vec<u8>> = BufReader::new(log).split(b'\n').map_while(Result::ok).collect();
    lines.iter().take(3).map(|line| String::from_utf8_lossy(line.trim_ascii())).collect::<Vec<_>>().join("; ")
}

/// Whether ffmpeg took every frame. When it stops reading, its log says why.
fn feed(mut input: impl Write, frames: Frames, size: [u32; 2]) -> Result<bool> {
    for picture in frames {
        if input.write_all(&pad(picture?, size)).is_err() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Repeats the last column and row, which unlike scaling keeps every pixel sharp.
fn pad(picture: RgbaImage, [width, height]: [u32; 2]) -> RgbaImage {
    if picture.dimensions() == (width, height) {
        return picture;
    }
    RgbaImage::from_fn(width, height, |x, y| picture[(x.min(picture.width() - 1), y.min(picture.height() - 1))])
}

fn cannot_start(file: &Path, cause: &io::Error) -> Error {
    let cause = match cause.kind() {
        ErrorKind::NotFound => "is not on PATH".to_owned(),
        _ => format!("does not start ({cause})"),
    };
    Error::file(file, format!("this format needs ffmpeg, which {cause}; install it, or write a .gif or .apng"))
}
