//! Refusing an export that cannot succeed before any time is spent on it.

use std::path::Path;

use super::clip::Clip;
use super::encoder::Encoder;
use super::format::Format;
use super::job::Progress;
use super::sequence;
use crate::error::{Error, Result};
use crate::files;
use crate::scene::Settings;

impl Format {
    /// The format of `output`, once all is checked that can be before anything is loaded or drawn.
    pub fn check(output: &Path, scene: &Settings, clip: Option<Clip>, progress: &Progress) -> Result<Self> {
        let format: Self = Self::check_request(output, scene, clip)?;
        if matches!(format, Self::Mp4 | Self::WebM | Self::Mov) {
            Encoder::find(format, output, progress)?;
        }
        Ok(format)
    }

    /// The same, short of asking ffmpeg.
    pub(super) fn check_request(output: &Path, scene: &Settings, clip: Option<Clip>) -> Result<Self> {
        let format = Self::of(output)?;
        let refuse = |cause: &str| Err(Error::file(output, cause));
        clip.map(Clip::check).transpose()?;
        if clip.is_none() && !format.is_still() {
            return refuse("this format is for clips; add --duration S or --loop S, or write a .png");
        }
        if clip.is_some_and(|clip| clip.part.is_some()) && !format.is_still() {
            return refuse("a part of a clip is written as numbered pictures; give a name such as frames/%04d.png");
        }
        if scene.render.transparent && matches!(format, Self::Jpeg | Self::Mp4) {
            return refuse(
                "this format cannot keep a transparent background; write a .png, .gif, .apng, .webm or .mov",
            );
        }
        if clip.is_some() && format.is_still() {
            sequence::staging_folder(output)?;
        } else {
            files::draft(output)?;
        }
        Ok(format)
    }
}
