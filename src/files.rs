//! Writing files so that a failure leaves no half file and harms no existing one.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile, TempPath};

use crate::error::{Error, Result};

/// How the name of unfinished work begins.
pub const DRAFT_PREFIX: &str = ".mirrorpool-";

/// A hidden file beside `destination`, removed when dropped unless it is passed to [`commit`].
pub fn draft(destination: &Path) -> Result<NamedTempFile> {
    draft_named(DRAFT_PREFIX, destination)
}

/// The same for another program to write. One that is installed as a snap may not touch hidden files in the home folder.
pub fn visible_draft(destination: &Path) -> Result<NamedTempFile> {
    draft_named("mirrorpool-draft-", destination)
}

fn draft_named(prefix: &str, destination: &Path) -> Result<NamedTempFile> {
    check_replaceable(destination)?;
    let target = behind_links(destination);
    let folder = target.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    if !folder.is_dir() {
        return Err(Error::file(destination, "its folder does not exist; create that first"));
    }
    // Opened as an ordinary file, since a temporary one would be private to its owner.
    let made = Builder::new().prefix(prefix).make_in(folder, |path| File::create_new(path));
    made.map_err(|cause| Error::file(destination, format!("cannot write in its folder: {}", cause.kind())))
}

/// Fails unless `destination` is free, or an ordinary file that may be written.
pub fn check_replaceable(destination: &Path) -> Result<()> {
    let cause = match fs::metadata(destination) {
        Ok(existing) if existing.is_dir() => "is a folder; name a file",
        Ok(existing) if !existing.is_file() => "is not an ordinary file; choose another name",
        Ok(existing) if existing.permissions().readonly() => "is read-only; choose another name",
        Err(cause) if cause.kind() == std::io::ErrorKind::InvalidFilename => "is not a name that a file can have here",
        _ => return Ok(()),
    };
    Err(Error::file(destination, cause))
}

/// Puts a finished draft in its place, in one step.
pub fn commit(draft: NamedTempFile, destination: &Path) -> Result<()> {
    let fail = |cause| Error::file(destination, cause);
    if let Ok(existing) = fs::metadata(destination) {
        // The new contents must be on the disk before the old ones are given up.
        draft.as_file().sync_all().map_err(fail)?;
        // Some file systems have no permissions to keep.
        let _ = draft.as_file().set_permissions(existing.permissions());
    }
    // The draft is closed first. On Windows, `rename` can replace a file that is being read, and `persist` cannot.
    let mut closed: TempPath = draft.into_temp_path();
    fs::rename(&closed, behind_links(destination)).map_err(fail)?;
    closed.disable_cleanup(true);
    Ok(())
}

pub fn write(destination: &Path, bytes: &[u8]) -> Result<()> {
    let mut draft = draft(destination)?;
    draft.as_file_mut().write_all(bytes).map_err(|cause| Error::file(destination, cause))?;
    commit(draft, destination)
}

/// The file itself, whichever links lead to it.
pub fn behind_links(file: &Path) -> PathBuf {
    dunce::canonicalize(file).unwrap_or_else(|_| file.to_owned())
}
