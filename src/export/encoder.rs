//! The video encoders of ffmpeg, and their settings.
//!
//! An encoder carries a frame's errors into the next, where they go unnoticed. A key frame starts afresh with other
//! errors, which shows as a jump, and the first frame is one. So a loop has settings of its own.

use std::path::Path;

use super::clip::Clip;
use super::format::Format;
use super::job::Progress;
use super::{ffmpeg, h264_level};
use crate::error::{Error, Result};

/// For the last frames of a loop, from the very last backwards. The first frame gets the finest too.
const CLOSING_QUANTIZERS: [u32; 9] = [0, 2, 4, 6, 8, 10, 12, 14, 16];

#[derive(Clone, Copy)]
pub enum Encoder {
    X264,
    /// What builds of ffmpeg without GPL code have for H.264.
    OpenH264,
    Vp9,
    ProRes,
}

impl Encoder {
    /// The best that the installed ffmpeg has for this format.
    pub fn find(format: Format, file: &Path, progress: &Progress) -> Result<Self> {
        let (choices, other_format): (&[Self], &str) = match format {
            Format::Mp4 => (&[Self::X264, Self::OpenH264], "WebM (.webm)"),
            Format::Mov => (&[Self::ProRes], "WebM (.webm)"),
            _ => (&[Self::Vp9], "MP4 (.mp4)"),
        };
        let present: Vec<String> = ffmpeg::encoders(file, progress)?;
        // A wrapper script may list none, and still work.
        let is_present = |choice: &Self| present.is_empty() || present.iter().any(|name| name == choice.name());
        choices.iter().copied().find(is_present).ok_or_else(|| {
            let names: String = choices.iter().map(|choice| choice.name()).collect::<Vec<_>>().join(" or ");
            let remedy: String = format!("install another, or write {other_format}");
            Error::file(file, format_args!("this ffmpeg was built without {names}; {remedy}"))
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::X264 => "libx264",
            Self::OpenH264 => "libopenh264",
            Self::Vp9 => "libvpx-vp9",
            Self::ProRes => "prores_ks",
        }
    }

    /// Separated by spaces.
    pub fn options(self, clip: Clip, size: [u32; 2], loops: bool) -> String {
        const X264: &str = "-preset veryfast";
        const VP9: &str = "-b:v 0 -cpu-used 5 -row-mt 1";
        let (frames, level) = (clip.frames(), h264_level::options(size, clip.fps, loops));
        match (self, loops) {
            (Self::X264, false) => format!("{X264} {level} -crf 17"),
            // Left alone, it skips the faint motion of calm water, and the join, which skips nothing, stands out.
            (Self::X264, true) => {
                format!("{X264} {level} -crf 12 -g {frames} -x264-params bframes=0:dct-decimate=0:{}", zones(frames))
            }
            (Self::OpenH264, false) => "-b:v 100M -qmin 16 -qmax 16 -g 120".into(),
            // It cannot vary its quality by frame, so every frame is a key frame, and the first is like any other.
            (Self::OpenH264, true) => "-b:v 100M -qmin 22 -qmax 22 -g 1".into(),
            // Every frame stands alone. Some of Apple's programs read only what names Apple as its vendor.
            (Self::ProRes, _) => "-profile:v 4444 -vendor apl0".into(),
            (Self::Vp9, false) => format!("{VP9} -crf 24"),
            // One quality throughout: left alone, it makes some frames much finer than their neighbours.
            (Self::Vp9, true) => {
                format!("{VP9} -crf 4 -qmin 4 -qmax 4 -g {frames} -auto-alt-ref 0 -lag-in-frames 0")
            }
        }
    }
}

/// Makes the frames on either side of a loop's join nearly exact, and gets there by steps too small to see.
fn zones(frames: u32) -> String {
    let closing = (1..frames).rev().zip(CLOSING_QUANTIZERS).take(frames.div_ceil(2) as usize);
    let zones = closing.chain([(0, CLOSING_QUANTIZERS[0])]).map(|(frame, step)| format!("{frame},{frame},q={step}"));
    format!("zones={}", zones.collect::<Vec<String>>().join("/"))
}
