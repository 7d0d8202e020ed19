//! Paths in scene files. In memory they are absolute; on disk, relative to the scene.

use std::path::{Component, Path, PathBuf};

/// The file that `text` names, seen from `folder`. Either slash separates folders.
pub fn resolve(folder: &Path, text: &str) -> PathBuf {
    let literal = folder.join(text);
    absolute(&if literal.exists() { literal } else { folder.join(text.replace('\\', "/")) })
}

/// Absolute, with `..` and linked folders resolved where the folder exists, so that a relative
/// path between two results is true. The file's own name stays, even if it is a link.
pub fn absolute(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    match (path.parent().map(dunce::canonicalize), path.file_name()) {
        (Some(Ok(folder)), Some(name)) => folder.join(name),
        _ => path,
    }
}

/// The folder that holds `file`.
pub fn folder_of(file: &Path) -> PathBuf {
    absolute(file).parent().map(Path::to_owned).unwrap_or_default()
}

/// How a scene in `folder` names `file`; with no folder, absolutely.
pub fn written(file: &Path, folder: Option<&Path>) -> String {
    match folder.and_then(|folder| pathdiff::diff_paths(file, folder)).filter(|path| path.is_relative()) {
        Some(relative) => {
            let parts: Vec<_> =
                relative.components().map(|part| Component::as_os_str(part).to_string_lossy()).collect();
            // A bare word could be taken for "none" or a generated picture.
            let prefix = if relative.extension().is_none() { "./" } else { "" };
            format!("{prefix}{}", parts.join("/"))
        }
        None => file.to_string_lossy().into_owned(),
    }
}
