//! A clip as MP4, WebM or MOV, by piping raw frames to ffmpeg.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use image::RgbaImage;

use super::encoder::Encoder;
use super::ffmpeg::Ffmpeg;
use super::format::Format;
use super::frame_source::Frames;
use super::job::{Job, Progress};
use crate::error::{Error, Result};
use crate::files;

/// Converts to YUV with the BT.709 matrix, and tags the file with it. By default ffmpeg converts with BT.601 and writes
/// no tag, so a player that assumes BT.709 shifts the colours. New versions of ffmpeg take the tags from the filter, and
/// old ones from the options.
const COLOR_FILTER: &str = "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,\
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv";
const COLOR_TAGS: &str = "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";

pub(super) fn write(frames: Frames, format: Format, job: &Job, progress: &Progress) -> Result<()> {
    let file: &Path = &job.output;
    let encoder: Encoder = Encoder::find(format, file, progress)?;
    let draft = files::visible_draft(file)?;
    // The prefix keeps ffmpeg from reading the path as an option or a protocol.
    let mut destination = OsString::from("file:");
    destination.push(draft.path());
    let size @ [width, height] = format.padded(frames.size);
    let (pixels, container): (&str, &str) = match (format, job.scene.render.transparent) {
        (Format::Mp4, _) => ("yuv420p", "-movflags +faststart -f mp4"),
        (Format::Mov, _) => ("yuva444p10le", "-movflags +write_colr -f mov"),
        (_, true) => ("yuva420p", "-f webm"),
        (_, false) => ("yuv420p", "-f webm"),
    };
    let mut command: Command = Command::new("ffmpeg");
    command
        // Without -xerror, a full disk gives half a file and exit status 0.
        .args("-xerror -loglevel error -y -f rawvideo -pixel_format rgba".split(' '))
        .args(["-video_size", &format!("{width}x{height}"), "-framerate", &frames.clip.fps.to_string(), "-i", "-"])
        .args(["-vf", COLOR_FILTER, "-pix_fmt", pixels])
        .args(COLOR_TAGS.split(' '))
        .args(["-c:v", encoder.name()])
        .args(encoder.options(frames.clip, size, job.scene.r#loop > 0.0).split_whitespace())
        .args(container.split(' '))
        .arg(destination);

    let go_on = || progress.check(file);
    let mut ffmpeg: Ffmpeg = Ffmpeg::start(&mut command, file, &go_on)?;
    for picture in frames {
        ffmpeg.feed(pad(picture?, size).into_raw())?;
    }
    ffmpeg.finish()?;
    if !draft.path().metadata().is_ok_and(|written| written.len() > 0) {
        return Err(Error::file(file, "ffmpeg reported success, but wrote nothing"));
    }
    files::commit(draft, file)
}

/// Repeats the last column and row, which unlike scaling keeps every pixel sharp.
fn pad(picture: RgbaImage, [width, height]: [u32; 2]) -> RgbaImage {
    if picture.dimensions() == (width, height) {
        return picture;
    }
    RgbaImage::from_fn(width, height, |x, y| picture[(x.min(picture.width() - 1), y.min(picture.height() - 1))])
}
