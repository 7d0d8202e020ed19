//! Finding a file that was named on someone else's computer.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::words::{bare, text};

/// Where downloads keep the pictures that their libraries name without a folder.
const USUAL_FOLDERS: [&[&str]; 6] =
    [&["textures"], &["texture"], &["tex"], &["maps"], &["images"], &["..", "textures"]];
const DEEPEST: usize = 16;

/// Remembers each folder's entries by their names in lower case.
#[derive(Default)]
pub struct Finder(HashMap<PathBuf, HashMap<String, PathBuf>>);

impl Finder {
    /// Tries the path as written, then ever shorter ends of it from each of `folders`, ignoring case.
    pub fn find(&mut self, written: &str, folders: &[&Path]) -> Option<PathBuf> {
        [written, bare(written), &bare(written).replace("%20", " ")].iter().find_map(|name| self.search(name, folders))
    }

    fn search(&mut self, name: &str, folders: &[&Path]) -> Option<PathBuf> {
        // Merely looking at `\\host\share` would make Windows log in there.
        let is_remote = name.bytes().take(2).all(|byte| byte == b'/' || byte == b'\\') || name.contains('?');
        if !is_remote && Path::new(name).is_absolute() && Path::new(name).is_file() {
            return Some(name.into());
        }
        let parts = parts(name);
        let ends = (parts.len().saturating_sub(DEEPEST)..parts.len()).map(|start| parts[start..].to_vec());
        let file_name = [*parts.last()?];
        let mut routes = ends.chain(USUAL_FOLDERS.map(|folder| [folder, &file_name].concat()));
        routes.find_map(|route| folders.iter().find_map(|folder| self.walk(folder, &route)))
    }

    fn walk(&mut self, folder: &Path, route: &[&str]) -> Option<PathBuf> {
        let found = route.iter().try_fold(folder.to_owned(), |folder, part| {
            Some(folder.join(part)).filter(|exact| exact.exists()).or_else(|| self.entry(folder, part))
        });
        found.filter(|file| file.is_file()).map(|file| crate::scene::paths::absolute(&file))
    }

    fn entry(&mut self, folder: PathBuf, name: &str) -> Option<PathBuf> {
        let entries = self.0.entry(folder).or_insert_with_key(|folder| {
            let entries = folder.read_dir().into_iter().flatten().flatten();
            entries.map(|entry| (text(entry.file_name().as_encoded_bytes()).to_lowercase(), entry.path())).collect()
        });
        let name = name.to_lowercase();
        entries.get(&name).or_else(|| only_alike(&name, entries)).cloned()
    }
}

/// A name in an old code page means the entry that differs in its letters beyond ASCII, if there is just one.
fn only_alike<'a>(name: &str, entries: &'a HashMap<String, PathBuf>) -> Option<&'a PathBuf> {
    let wanted = name.contains('%').then(|| outline(name))?;
    let mut alike = entries.iter().filter(|(entry, _)| !entry.is_ascii() && outline(entry) == wanted);
    alike.next().filter(|_| alike.next().is_none()).map(|(_, file)| file)
}

/// The name with one `?` for each run of escaped bytes and letters beyond ASCII.
fn outline(name: &str) -> String {
    let (mut letters, mut outline) = (name.chars(), String::new());
    while let Some(letter) = letters.next() {
        let is_escape = letter == '%' && letters.nth(1).is_some();
        if letter.is_ascii() && !is_escape {
            outline.push(letter);
        } else if !outline.ends_with('?') {
            outline.push('?');
        }
    }
    outline
}

/// Where a missing file would be found if it were put beside what names it.
pub fn expected(written: &str, folder: &Path) -> Option<PathBuf> {
    parts(bare(written)).last().filter(|name| **name != "..").map(|name| folder.join(name))
}

fn parts(path: &str) -> Vec<&str> {
    path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".") && !part.ends_with(':')).collect()
}
