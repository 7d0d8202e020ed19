//! The text of the shaders: embedded or from a folder, with `#include` resolved.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::{fs, io};

use include_dir::{Dir, include_dir};

use crate::error::{Error, Result};
use crate::files;

static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/glsl");

/// The name and the text of each embedded file, whatever its folder.
pub fn embedded_files() -> impl Iterator<Item = (&'static str, &'static str)> {
    let files = EMBEDDED.dirs().flat_map(Dir::files);
    files.filter_map(|file| Some((file.path().file_name()?.to_str()?, file.contents_utf8()?)))
}

/// Writes the embedded shaders into a folder, to be edited. Nothing that is there is replaced.
pub fn copy_shaders(folder: &Path) -> Result<()> {
    let is_edited = |(name, text): &(&str, &str)| fs::read(folder.join(name)).is_ok_and(|old| old != text.as_bytes());
    if let Some((name, _)) = embedded_files().find(is_edited) {
        return Err(Error::file(&folder.join(name), "would be overwritten; choose another folder"));
    }
    fs::create_dir_all(folder).map_err(|cause| Error::file(folder, format!("cannot be made a folder: {cause}")))?;
    embedded_files().try_for_each(|(name, text)| files::write(&folder.join(name), text.as_bytes()))
}

/// A user's files, which stand in for the embedded ones of the same name.
#[derive(Default)]
pub struct Sources {
    folder: PathBuf,
    files: HashMap<String, (PathBuf, String)>,
}

/// One shader as the driver sees it.
#[derive(Default)]
pub struct Unit {
    pub text: String,
    /// The file and the line that each of its lines came from.
    origins: Vec<(PathBuf, usize)>,
}

impl Sources {
    /// Reads a folder, and the folders directly in it, as `glsl/` has them. A file in the folder itself wins.
    pub fn read(folder: &Path) -> Result<Self> {
        let unreadable = |cause| Error::file(folder, format!("cannot be read as a folder of shaders: {cause}"));
        let list = |folder: &Path| fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>();
        let outer: BTreeSet<PathBuf> = list(folder).map_err(unreadable)?;
        let inner: BTreeSet<PathBuf> = outer.iter().flat_map(|path| list(path)).flatten().collect();
        let mut files: HashMap<String, (PathBuf, String)> = HashMap::new();
        for file in inner.into_iter().chain(outer) {
            if file.is_file() && file.extension().is_some_and(|kind| kind == "vert" || kind == "frag" || kind == "glsl")
            {
                let bytes: Vec<u8> = fs::read(&file).map_err(|cause| Error::file(&file, cause))?;
                let name: String = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
                files.insert(name, (file, encoding_rs::UTF_8.decode(&bytes).0.into_owned()));
            }
        }
        Ok(Self { folder: folder.to_owned(), files })
    }

    /// What to call a file in a message.
    pub fn path(&self, name: &str) -> PathBuf {
        self.files.get(name).map_or_else(|| self.folder.join(name), |(path, _)| path.clone())
    }

    /// The shader with `defines` after its version, and each included file in its place, once.
    pub fn unit(&self, name: &str, defines: &[&str]) -> Result<Unit> {
        let mut unit = Unit::default();
        let text = self.text(name).ok_or_else(|| Error::new(format!("{name}: no such shader")))?;
        self.append(name, text, defines, &mut vec![name], &mut unit)?;
        Ok(unit)
    }

    fn append<'a>(
        &'a self,
        name: &str,
        text: &'a str,
        defines: &[&str],
        seen: &mut Vec<&'a str>,
        unit: &mut Unit,
    ) -> Result<()> {
        let file = self.path(name);
        for (number, line) in (1..).zip(text.lines()) {
            if let Some(rest) = line.trim_start().strip_prefix("#include") {
                let included = rest.split('"').nth(1).unwrap_or(rest.trim());
                let missing =
                    || Error::line(&file, number, format!("cannot include `{included}`: no such shader file"));
                if !seen.contains(&included) {
                    seen.push(included);
                    self.append(included, self.text(included).ok_or_else(missing)?, &[], seen, unit)?;
                }
                continue;
            }
            let added = defines.iter().filter(|_| line.trim_start().starts_with("#version"));
            for line in [line.to_owned()].into_iter().chain(added.map(|define| format!("#define {define}"))) {
                // GLSL 3.30 allows only ASCII, and some drivers insist on it even in comments.
                unit.text.extend(line.chars().map(|c| if c.is_ascii() && c != '\0' { c } else { '?' }).chain(['\n']));
                unit.origins.push((file.clone(), number));
            }
        }
        Ok(())
    }

    fn text(&self, name: &str) -> Option<&str> {
        let embedded = || embedded_files().find(|(known, _)| *known == name).map(|(_, text)| text);
        self.files.get(name).map(|(_, text)| text.as_str()).or_else(embedded)
    }
}

impl Unit {
    /// The words of its `uniform` declarations, on both sides of every `#if`.
    pub fn uniform_names(&self) -> Vec<String> {
        let declarations = self.text.lines().filter_map(|line| line.trim().strip_prefix("uniform ")?.split(';').next());
        declarations.flat_map(|text| text.split([' ', ',', '['])).map(str::to_owned).collect()
    }

    /// The driver's log, with its line numbers turned into true files and lines.
    pub fn explain(&self, log: &str) -> String {
        let lines = log.lines().filter(|line| !line.trim().is_empty()).map(|line| {
            let located =
                locate(line).and_then(|(number, message)| Some((self.origins.get(number.checked_sub(1)?)?, message)));
            match (located, self.origins.first()) {
                (Some(((file, number), message)), _) => format!("{}:{number}: {message}", file.display()),
                (None, Some((file, _))) => format!("{}: {line}", file.display()),
                (None, None) => line.to_owned(),
            }
        });
        lines.collect::<Vec<_>>().join("\n")
    }
}

/// Drivers write a place as `0:12(5):` (Mesa), `0(12) :` (NVIDIA) or `ERROR: 0:12:` (the others).
fn locate(line: &str) -> Option<(usize, &str)> {
    let rest = line.trim_start_matches(|c: char| !c.is_ascii_digit()).strip_prefix('0')?.strip_prefix([':', '('])?;
    let (place, message) = rest.split_once(':')?;
    Some((place.split(['(', ')']).next()?.parse().ok()?, message.trim()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_driver_s_line_leads_to_the_included_file() {
        let files =
            [("a.frag", "#version 330 core\n#include \"b.glsl\"\n#include \"b.glsl\"\nlast"), ("b.glsl", "one\ntwo")];
        let files = files.into_iter().map(|(name, text)| (name.to_owned(), (name.into(), text.to_owned()))).collect();
        let unit = Sources { folder: PathBuf::new(), files }.unit("a.frag", &["LIT"]).unwrap();
        assert_eq!(unit.text, "#version 330 core\n#define LIT\none\ntwo\nlast\n");
        for log in ["0:4(7): oops", "0(4) : oops", "ERROR: 0:4: oops"] {
            assert_eq!(unit.explain(log), "b.glsl:2: oops");
        }
        assert_eq!(unit.explain("0:5(1): oops"), "a.frag:4: oops");
    }
}
