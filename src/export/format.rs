//! The output formats, and what each can hold.

use std::path::Path;

use super::{Clip, sequence, video};
use crate::error::{Error, Result};
use crate::files;
use crate::scene::Settings;

/// GIF counts in hundredths of a second, and browsers slow a delay of one to a crawl.
const MAX_GIF_FPS: f64 = 50.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Png,
    Jpeg,
    Gif,
    Apng,
    Mp4,
    WebM,
}

impl Format {
    pub fn of(file: &Path) -> Result<Self> {
        Ok(match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Self::Png,
            Some("jpg" | "jpeg") => Self::Jpeg,
            Some("gif") => Self::Gif,
            Some("apng") => Self::Apng,
            Some("mp4") => Self::Mp4,
            Some("webm") => Self::WebM,
            _ => {
                return Err(Error::file(
                    file,
                    "unknown format; end the name in .png, .jpg, .gif, .apng, .mp4 or .webm",
                ));
            }
        })
    }

    /// The format of `output`, once all is checked that can be before anything is loaded or drawn.
    pub fn check(output: &Path, scene: &Settings, clip: Option<Clip>) -> Result<Self> {
        let format = Self::of(output)?;
        let refuse = |cause: &str| Err(Error::file(output, cause));
        clip.map(Clip::check).transpose()?;
        if clip.is_none() && !format.is_still() {
            return refuse("this format is for clips; add --duration S or --loop S, or write a .png");
        }
        if scene.render.transparent && !matches!(format, Self::Png | Self::Apng | Self::WebM) {
            return refuse("this format cannot keep a transparent background; write a .png, .apng or .webm");
        }
        if clip.is_some() && format.is_still() {
            sequence::staging_folder(output)?;
        } else {
            files::draft(output)?;
        }
        if matches!(format, Self::Mp4 | Self::WebM) {
            video::find_ffmpeg(output)?;
        }
        Ok(format)
    }

    /// Whether a file holds one picture, so that a clip is a numbered sequence of them.
    pub fn is_still(self) -> bool {
        matches!(self, Self::Png | Self::Jpeg)
    }

    /// The clip at the nearest frame rate that this format plays truly.
    pub fn playable(self, clip: Clip) -> Clip {
        if self == Self::Gif { Clip { fps: clip.fps.min(MAX_GIF_FPS), ..clip } } else { clip }
    }

    /// The nearest size that this format holds: H.264 keeps colour for blocks of 2 x 2 pixels.
    pub fn padded(self, size: [u32; 2]) -> [u32; 2] {
        if self == Self::Mp4 { size.map(|side| side.next_multiple_of(2)) } else { size }
    }
}
