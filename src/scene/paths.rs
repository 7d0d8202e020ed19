//! Paths in scene files. In memory they are absolute; on disk, they start from the scene's folder.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use toml::Value;

use crate::files::behind_links;

/// The file that `text` names, seen from `folder`. Either slash separates folders, and `~/` is the home folder.
pub fn resolve(folder: &Path, text: &str) -> PathBuf {
    let (literal, slashed): (PathBuf, String) = (folder.join(text), text.replace('\\', "/"));
    absolute(&match slashed.strip_prefix("~/").zip(std::env::home_dir()) {
        _ if literal.exists() => literal,
        Some((rest, home)) => home.join(rest.trim_start_matches('/')),
        None => folder.join(slashed),
    })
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

/// The folder that really holds `file`, even if that is a link to another.
pub fn true_folder_of(file: &Path) -> PathBuf {
    folder_of(&behind_links(file))
}

/// Where a scene is being saved, which decides how it names its files.
pub struct Home {
    folder: PathBuf,
    /// How the file that is being replaced spelled its relative paths.
    spellings: HashMap<PathBuf, String>,
}

impl Home {
    /// `replaced` is the text that `scene_file` holds now.
    pub fn new(scene_file: &Path, replaced: &str) -> Self {
        let folder = true_folder_of(scene_file);
        let mut values = vec![Value::Table(replaced.parse().unwrap_or_default())];
        let mut spellings = HashMap::new();
        while let Some(value) = values.pop() {
            match value {
                Value::Table(table) => values.extend(table.into_iter().map(|(_, value)| value)),
                Value::String(text) if text.contains(['/', '\\']) && Path::new(&text).is_relative() => {
                    spellings.insert(resolve(&folder, &text), text);
                }
                _ => {}
            }
        }
        Self { folder, spellings }
    }

    /// Files in the folder move with it, so they are named relatively; others stay, so they are
    /// named absolutely, unless the scene's author wrote a path such as `../models/a.obj`.
    fn relative(&self, file: &Path) -> Option<String> {
        if let Some(spelling) = self.spellings.get(file) {
            return Some(spelling.clone());
        }
        let relative = file.strip_prefix(&self.folder).ok()?;
        let parts: Vec<_> = relative.iter().map(OsStr::to_string_lossy).collect();
        // A bare word could be taken for "none" or a generated picture, and `~` for the home folder.
        let prefix = if relative.extension().is_none() || relative.starts_with("~") { "./" } else { "" };
        Some(format!("{prefix}{}", parts.join("/")))
    }
}

/// How a scene names `file`; with no home, absolutely.
pub fn written(file: &Path, home: Option<&Home>) -> String {
    home.and_then(|home| home.relative(file)).unwrap_or_else(|| file.to_string_lossy().into_owned())
}
