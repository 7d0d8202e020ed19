//! A clip as MP4 or WebM, by piping raw frames to ffmpeg.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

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
    // A file, since a pipe that nobody reads would fill and stall ffmpeg.
    let mut log = tempfile::tempfile_in(draft.path().with_file_name("")).map_err(fail)?;
    let size @ [width, height] = format.padded(frames.size);
    let mut ffmpeg = Command::new("ffmpeg")
        .args("-loglevel error -y -f rawvideo -pixel_format rgba".split(' '))
        .args(["-video_size", &format!("{width}x{height}"), "-framerate", &frames.clip.fps.to_string(), "-i", "-"])
        .args(["-vf", COLOR_FILTER, "-pix_fmt", if transparent { "yuva420p" } else { "yuv420p" }])
        .args(COLOR_TAGS.split(' '))
        .args(if format == Format::Mp4 { H264 } else { VP9 }.split(' '))
        .arg(destination)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(log.try_clone().map_err(fail)?)
        .spawn()
        .map_err(|cause| cannot_start(file, &cause))?;

    let fed = feed(ffmpeg.stdin.take().expect("stdin is piped"), frames, size);
    if fed.is_err() {
        // It can only have ended already.
        let _ = ffmpeg.kill();
    }
    let status = ffmpeg.wait().map_err(fail)?;
    if fed? && status.success() {
        return files::commit(draft, file);
    }
    let mut said = Vec::new();
    log.rewind().and_then(|()| log.take(600).read_to_end(&mut said)).map_err(fail)?;
    let said = String::from_utf8_lossy(&said).lines().collect::<Vec<_>>().join("; ");
    Err(Error::file(file, format!("ffmpeg failed ({status}): {said}. A .gif or .apng needs no ffmpeg")))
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
