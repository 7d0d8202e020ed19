//! The output formats, and what each can hold.

use std::path::Path;

use super::clip::Clip;
use crate::error::{Error, Result};

/// GIF counts in hundredths of a second, and browsers slow a delay of one to a crawl.
const MAX_GIF_FPS: f64 = 50.0;
/// Browsers slow a delay of 10 ms or less in an APNG too.
const MAX_APNG_FPS: f64 = 90.0;
/// Most hardware decoders stop at this side and at H.264's level 5.2, which counts blocks of 16 x 16 pixels.
const MAX_MP4_SIDE: u32 = 4096;
const MAX_MP4_BLOCKS: f64 = 36_864.0;
const MAX_MP4_BLOCKS_A_SECOND: f64 = 2_073_600.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Png,
    Jpeg,
    Gif,
    Apng,
    Mp4,
    WebM,
    Mov,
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
            Some("mov") => Self::Mov,
            _ => {
                return Err(Error::file(
                    file,
                    "unknown format; end the name in .png, .jpg, .gif, .apng, .mp4, .webm or .mov",
                ));
            }
        })
    }

    /// Whether a file holds one picture, so that a clip is a numbered sequence of them.
    pub fn is_still(self) -> bool {
        matches!(self, Self::Png | Self::Jpeg)
    }

    /// The clip at the nearest frame rate that this format plays truly.
    pub fn playable(self, clip: Clip) -> Clip {
        match self {
            Self::Gif => Clip { fps: clip.fps.min(MAX_GIF_FPS), ..clip },
            Self::Apng => Clip { fps: clip.fps.min(MAX_APNG_FPS), ..clip },
            _ => clip,
        }
    }

    /// The largest size of this shape, up to this one, that phones and browsers play in this format.
    pub fn playable_size(self, size @ [width, height]: [u32; 2], fps: f64) -> [u32; 2] {
        let longer: u32 = width.max(height);
        let scaled =
            |to: u32| size.map(|side| ((f64::from(side) * f64::from(to) / f64::from(longer)).round() as u32).max(1));
        let blocks = |size: &[u32; 2]| size.iter().map(|side| f64::from(side.div_ceil(16))).product::<f64>();
        let plays = |size: &[u32; 2]| blocks(size) <= MAX_MP4_BLOCKS.min(MAX_MP4_BLOCKS_A_SECOND / fps);
        let mut smaller = (1..=longer.min(MAX_MP4_SIDE)).rev().map(scaled);
        if self == Self::Mp4 { smaller.find(plays).unwrap_or(size) } else { size }
    }

    /// The nearest size that this format holds: H.264 keeps colour for blocks of 2 x 2 pixels.
    pub fn padded(self, size: [u32; 2]) -> [u32; 2] {
        if self == Self::Mp4 { size.map(|side| side.next_multiple_of(2)) } else { size }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_mp4_stays_within_what_hardware_decodes() {
        assert_eq!(Format::Mp4.playable_size([3840, 2160], 60.0), [3840, 2160]);
        assert_eq!(Format::Mp4.playable_size([44, 5120], 30.0), [35, 4096]);
        // 222 x 166 and 175 x 98 blocks.
        assert_eq!(Format::Mp4.playable_size([4032, 3024], 30.0), [3541, 2656]);
        assert_eq!(Format::Mp4.playable_size([3840, 2160], 120.0), [2788, 1568]);
        assert_eq!(Format::WebM.playable_size([5120, 44], 30.0), [5120, 44]);
    }
}
