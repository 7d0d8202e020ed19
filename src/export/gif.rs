//! A clip as a GIF. One palette and a dither that is fixed to the screen keep still things still,
//! and let each frame hold only the pixels that changed.

use std::io::{BufWriter, Write};
use std::path::Path;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::frame_source::Frames;
use super::palette::{Palette, UNUSED};
use crate::error::{Error, Result};
use crate::files;

pub(super) fn write(frames: Frames, mut palette: Palette, file: &Path) -> Result<()> {
    let fail = |cause: EncodingError| Error::file(file, cause);
    let [width, height] = frames.size.map(|side| u16::try_from(side).expect("pictures are smaller than a GIF's limit"));
    let fps = frames.clip.fps;
    let mut draft = files::draft(file)?;
    let mut encoder =
        Encoder::new(BufWriter::new(draft.as_file_mut()), width, height, palette.bytes()).map_err(fail)?;
    encoder.set_repeat(Repeat::Infinite).map_err(fail)?;
    let mut shown = vec![UNUSED; usize::from(width) * usize::from(height)];
    for (index, picture) in (0..).zip(frames) {
        let picture = picture?;
        let changes = picture.enumerate_pixels().zip(&mut shown).map(|((x, y, pixel), shown)| {
            let entry = palette.dither([pixel[0], pixel[1], pixel[2]], x, y);
            if std::mem::replace(shown, entry) == entry { UNUSED } else { entry }
        });
        let frame = Frame {
            width,
            height,
            delay: delay(index, fps),
            dispose: DisposalMethod::Keep,
            transparent: (index > 0).then_some(UNUSED),
            buffer: changes.collect(),
            ..Frame::default()
        };
        encoder.write_frame(&frame).map_err(fail)?;
    }
    encoder.into_inner().map_err(fail)?.flush().map_err(|cause| Error::file(file, cause))?;
    files::commit(draft, file)
}

/// In hundredths of a second. Rounding each frame's end, not its length, keeps the total true.
fn delay(index: u32, fps: f64) -> u16 {
    let start = |index: u32| (f64::from(index) * 100.0 / fps).round();
    (start(index + 1) - start(index)) as u16
}
