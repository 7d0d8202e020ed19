//! What every loader does first: opening a file, and checking its size.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use crate::error::{Error, Result};

/// A picture or a heightmap may have as many pixels as a square of this side.
pub const LARGEST_SQUARE: u64 = 16385;
pub const MAX_PIXELS: u64 = LARGEST_SQUARE * LARGEST_SQUARE;

/// An ordinary file with something in it, and its size. A pipe or a device might never end.
pub fn open(file: &Path) -> Result<(File, u64)> {
    let about = file.metadata().map_err(|cause| unreadable(file, cause))?;
    if about.is_dir() {
        Err(Error::file(file, "is a folder; name a file in it"))
    } else if !about.is_file() {
        Err(Error::file(file, "is not an ordinary file; save its contents to one"))
    } else if about.len() == 0 {
        Err(Error::file(file, "is empty; save or copy it again"))
    } else {
        Ok((File::open(file).map_err(|cause| unreadable(file, cause))?, about.len()))
    }
}

pub fn unreadable(file: &Path, cause: io::Error) -> Error {
    match cause.kind() {
        ErrorKind::NotFound => Error::file(file, "no such file; check the path"),
        _ => Error::file(file, format_args!("cannot be read: {cause}")),
    }
}

pub fn check_pixels(file: &Path, (width, height): (u32, u32)) -> Result<()> {
    match u64::from(width) * u64::from(height) {
        0 => Err(Error::file(file, "has no pixels; save it again")),
        1..=MAX_PIXELS => Ok(()),
        _ => Err(Error::file(
            file,
            format_args!(
                "{width} x {height} is past the limit of {} megapixels ({LARGEST_SQUARE} x {LARGEST_SQUARE}); \
                 scale it down",
                MAX_PIXELS / 1_000_000
            ),
        )),
    }
}

/// In lower case; empty if there is none.
pub fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
