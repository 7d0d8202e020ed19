//! A clip as numbered pictures. They gather in a hidden folder and move out when all are done.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::format::Format;
use super::frame_source::Frames;
use super::still;
use crate::error::{Error, Result};
use crate::files;
use crate::scene::paths;

pub(super) fn write(frames: Frames, format: Format, transparent: bool, output: &Path) -> Result<()> {
    let (count, mut drawn) = (frames.clip.frames(), frames.clip.drawn());
    let staging = staging_folder(output)?;
    let staged = |index: u32| staging.path().join(numbered(output, index, count).file_name().unwrap_or_default());
    for (index, picture) in drawn.clone().zip(frames) {
        let file = numbered(output, index, count);
        files::check_replaceable(&file)?;
        let bytes = still::encode(&picture?, format, transparent)?;
        fs::write(staged(index), bytes).map_err(|cause| Error::file(&file, cause))?;
    }
    fs::create_dir_all(paths::folder_of(output)).map_err(|cause| Error::file(output, cause))?;
    drawn.try_for_each(|index| {
        let file = numbered(output, index, count);
        fs::rename(staged(index), &file).map_err(|cause| Error::file(&file, cause))
    })
}

/// A hidden folder in the frames' own or, if that is yet to be made, beside it.
pub(super) fn staging_folder(output: &Path) -> Result<TempDir> {
    let folder = paths::folder_of(output);
    match folder.ancestors().take(2).find(|folder| folder.exists()) {
        Some(folder) if folder.is_dir() => {
            TempDir::with_prefix_in(files::DRAFT_PREFIX, folder).map_err(|cause| Error::file(output, cause.kind()))
        }
        _ => Err(Error::file(output, "its folder does not exist; create that first")),
    }
}

/// Whether `file`, with its links resolved, is one of the frames.
pub(super) fn holds(output: &Path, count: u32, file: &Path) -> bool {
    let output = paths::absolute(output);
    output.parent() == file.parent() && (0..count).any(|index| numbered(&output, index, count) == file)
}

/// A frame from a longer, earlier sequence, which a player would take for this one's next.
pub fn stale_frame(output: &Path, count: u32) -> Option<PathBuf> {
    Some(numbered(output, count, count)).filter(|next| next.exists())
}

/// Whether the file's name holds a place for a number, as `%04d` or `%d`.
pub fn is_numbered(output: &Path) -> bool {
    split_at_number(output).is_some()
}

/// The name before the number, the number's least digits, and the name after it.
fn split_at_number(output: &Path) -> Option<(&str, usize, &str)> {
    let name = output.file_name()?.to_str()?;
    name.rmatch_indices('%').find_map(|(start, _)| {
        let (digits, length) = match name.as_bytes()[start..] {
            [_, b'd', ..] => (1, 2),
            [_, b'0', digits @ b'1'..=b'9', b'd', ..] => (digits - b'0', 4),
            _ => return None,
        };
        let after = &name[start + length..];
        // "100%done" is a name, not a pattern.
        (digits > 1 || !after.starts_with(char::is_alphabetic)).then_some((&name[..start], digits.into(), after))
    })
}

/// The file of frame `index` out of `count`.
fn numbered(output: &Path, index: u32, count: u32) -> PathBuf {
    output.with_file_name(match split_at_number(output) {
        Some((before, digits, after)) => format!("{before}{index:0digits$}{after}").into(),
        None => {
            // One width throughout, so that the names sort in order.
            let digits = (count - 1).to_string().len().max(4);
            let number = format!("-{index:0digits$}.");
            let parts = [output.file_stem(), Some(OsStr::new(&number)), output.extension()];
            parts.into_iter().flatten().collect::<OsString>()
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_are_named_by_the_pattern_or_after_the_file() {
        for (output, count, name) in [
            ("frames/%04d.png", 10, "frames/0007.png"),
            ("take%d.png", 10, "take7.png"),
            ("50%_%02dx.jpg", 10, "50%_07x.jpg"),
            ("lake.png", 10, "lake-0007.png"),
            ("lake.v2.PNG", 10001, "lake.v2-00007.PNG"),
            ("%d/my%20dog 100%done.png", 10, "%d/my%20dog 100%done-0007.png"),
        ] {
            assert_eq!(numbered(Path::new(output), 7, count), Path::new(name));
        }
    }
}
