//! Finding a file that was named on someone else's computer, without letting a stranger's model read the whole disk.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use super::words::bare;
use crate::files::behind_links;
use crate::scene::paths::{absolute, folder_of, true_folder_of};

/// Where downloads keep the pictures that their libraries name without a folder.
const USUAL_FOLDERS: [&[&str]; 6] =
    [&["textures"], &["texture"], &["tex"], &["maps"], &["images"], &["..", "textures"]];
/// The folders beside its own that a model may read. Not `images`: beside Downloads, that holds a person's photos.
const OPEN_NEIGHBOURS: [&str; 5] = ["textures", "texture", "tex", "maps", "sourceimages"];
const DEEPEST: usize = 16;

pub struct Finder {
    /// The model's folder and, if the model is a link, that of the file behind it.
    homes: [PathBuf; 2],
    /// Further folders to search, and to read from.
    granted: Vec<PathBuf>,
    /// Each folder's entries, by their names in lower case.
    listings: RefCell<HashMap<PathBuf, HashMap<String, Option<PathBuf>>>>,
    /// The folder that holds all the files that were refused.
    withheld: RefCell<Option<PathBuf>>,
}

/// Why a file is not read. It is worded to follow the file's name.
#[derive(Clone)]
pub enum Miss {
    Absent,
    /// It lies in this folder.
    Outside(PathBuf),
}

impl Display for Miss {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Absent => write!(formatter, "was not found; put it beside this file"),
            Self::Outside(folder) => write!(
                formatter,
                "lies outside the model's folder, and is not read; to allow it, add --textures \"{}\"",
                folder.display()
            ),
        }
    }
}

impl Finder {
    pub fn new(model: &Path, granted: &[&Path]) -> Self {
        Self {
            homes: [folder_of(model), true_folder_of(model)],
            granted: granted.iter().map(|folder| behind_links(folder)).collect(),
            listings: RefCell::default(),
            withheld: RefCell::default(),
        }
    }

    /// Tries the path as written, then ever shorter ends of it, ignoring case. They start from the folder of the file
    /// that it was `written_in`, from the model's, and from the granted ones.
    pub fn find(&self, written: &str, written_in: &Path) -> Result<PathBuf, Miss> {
        let mut folders: Vec<PathBuf> =
            [&[folder_of(written_in)], &self.homes[..], &[true_folder_of(written_in)], &self.granted].concat();
        folders.dedup();
        let mut miss: Miss = Miss::Absent;
        for name in [written, bare(written), &bare(written).replace("%20", " ")] {
            for file in self.candidates(name, &folders) {
                let real: PathBuf = behind_links(&file);
                if self.may_read(&real) {
                    return Ok(file);
                } else if matches!(miss, Miss::Absent) {
                    miss = Miss::Outside(folder_of(&real));
                }
            }
        }
        if let Miss::Outside(folder) = &miss {
            self.withheld.replace_with(|so_far| match so_far {
                Some(so_far) => so_far.ancestors().find(|above| folder.starts_with(above)).map(Path::to_owned),
                None => Some(folder.clone()),
            });
        }
        Err(miss)
    }

    pub fn into_withheld(self) -> Option<PathBuf> {
        self.withheld.into_inner()
    }

    /// `file` has its links resolved, so a link counts as the place that it leads to.
    fn may_read(&self, file: &Path) -> bool {
        let is_beside = |home: &PathBuf| {
            let neighbour = home.parent().and_then(|above| file.parent()?.strip_prefix(above).ok()?.iter().next());
            neighbour.is_some_and(|name| OPEN_NEIGHBOURS.iter().any(|open| name.eq_ignore_ascii_case(open)))
        };
        self.homes.iter().chain(&self.granted).any(|folder| file.starts_with(folder))
            || self.homes.iter().any(is_beside)
    }

    fn candidates<'a>(&'a self, name: &'a str, folders: &'a [PathBuf]) -> impl Iterator<Item = PathBuf> {
        // Merely looking at `\\host\share` would make Windows log in there.
        let is_remote = name.bytes().take(2).all(|byte| byte == b'/' || byte == b'\\') || name.contains('?');
        let whole = Some(PathBuf::from(name)).filter(|file| !is_remote && file.is_absolute() && file.is_file());
        let parts: Vec<&str> = parts(name);
        let ends = (parts.len().saturating_sub(DEEPEST)..parts.len()).map(|start| parts[start..].to_vec());
        let usual = parts.last().into_iter().flat_map(|&name| USUAL_FOLDERS.map(|folder| [folder, &[name]].concat()));
        let routes: Vec<Vec<&str>> = ends.chain(usual).collect();
        let along = move |route: Vec<&'a str>| folders.iter().filter_map(move |folder| self.walk(folder, &route));
        whole.into_iter().chain(routes.into_iter().flat_map(along))
    }

    fn walk(&self, folder: &Path, route: &[&str]) -> Option<PathBuf> {
        let found = route.iter().try_fold(folder.to_owned(), |folder, part| {
            Some(folder.join(part)).filter(|exact| exact.exists()).or_else(|| self.entry(folder, part))
        });
        found.filter(|file| file.is_file()).map(|file| absolute(&file))
    }

    fn entry(&self, folder: PathBuf, name: &str) -> Option<PathBuf> {
        let mut listings = self.listings.borrow_mut();
        listings.entry(folder).or_insert_with_key(|folder| listing(folder)).get(&name.to_lowercase())?.clone()
    }
}

/// Names that are not UTF-8 may decode alike, and then stand for no file.
fn listing(folder: &Path) -> HashMap<String, Option<PathBuf>> {
    let mut entries: HashMap<String, Option<PathBuf>> = HashMap::new();
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name: String = entry.file_name().to_string_lossy().to_lowercase();
        let is_ambiguous: bool = entry.file_name().to_str().is_none() && entries.contains_key(&name);
        entries.insert(name, (!is_ambiguous).then(|| entry.path()));
    }
    entries
}

/// Where a missing file would be found if it were put beside what names it.
pub fn expected(written: &str, written_in: &Path) -> Option<PathBuf> {
    parts(bare(written)).last().filter(|name| **name != "..").map(|name| folder_of(written_in).join(name))
}

fn parts(path: &str) -> Vec<&str> {
    path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".") && !part.ends_with(':')).collect()
}
