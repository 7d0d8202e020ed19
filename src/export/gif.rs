//! A clip as a GIF. One palette and a dither that is fixed to the screen keep still things still,
//! and let each frame hold only the pixels that changed.

use std::io::{BufWriter, Write};
use std::path::Path;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::frame_source::Frames;
use super::palette::{LEAST_SOLID, Palette, UNUSED};
use crate::error::{Error, Result};
use crate::files;

pub(super) fn write(frames: Frames, mut palette: Palette, transparent: bool, file: &Path) -> Result<()> {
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
            // The one clear entry cannot mean both "unchanged" and "background".
            let is_clear: bool =
                if transparent { pixel[3] < LEAST_SOLID } else { std::mem::replace(shown, entry) == entry };
            if is_clear { UNUSED } else { entry }
        });
        let frame = Frame {
            width,
            height,
            delay: delay(index, fps),
            dispose: if transparent { DisposalMethod::Background } else { DisposalMethod::Keep },
            transparent: (transparent || index > 0).then_some(UNUSED),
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
