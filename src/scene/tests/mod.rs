mod manual;
mod migration;
mod random;
mod reading;
mod saving;

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

/// A temporary folder, and its path as a scene holds it.
fn folder() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = dunce::canonicalize(folder.path()).unwrap();
    (folder, path)
}

/// Writes a file, and the folders on the way to it.
fn put(folder: &Path, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
    let file = folder.join(name);
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(&file, contents).unwrap();
    file
}
