//! Writing files so that a failure leaves no half file and harms no existing one.

use std::io::Write;
use std::path::Path;

use tempfile::{Builder, NamedTempFile};

use crate::error::{Error, Result};

/// A hidden file beside `destination`, removed when dropped unless it is passed to [`commit`].
pub fn draft(destination: &Path) -> Result<NamedTempFile> {
    let folder = destination.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    if !folder.is_dir() {
        return Err(Error::file(destination, "its folder does not exist; create that first"));
    }
    if destination.is_dir() {
        return Err(Error::file(destination, "is a folder; name a file"));
    }
    // Opened as an ordinary file, since a temporary one would be private to its owner.
    let create = |path: &Path| std::fs::File::create_new(path);
    Builder::new()
        .prefix(".mirrorpool-")
        .make_in(folder, create)
        .map_err(|cause| Error::file(destination, cause.kind()))
}

/// Puts a finished draft in its place, in one step.
pub fn commit(draft: NamedTempFile, destination: &Path) -> Result<()> {
    draft.persist(destination).map(drop).map_err(|cause| Error::file(destination, cause.error))
}

pub fn write(destination: &Path, bytes: &[u8]) -> Result<()> {
    let mut draft = draft(destination)?;
    draft.write_all(bytes).map_err(|cause| Error::file(destination, cause))?;
    commit(draft, destination)
}
