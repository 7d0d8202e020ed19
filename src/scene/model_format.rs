//! The formats that a model may have, and what each implies for the object that shows it.

use std::fs::File;
use std::io::{BufReader, Cursor, Read, Seek};
use std::path::Path;

use zip::ZipArchive;

use super::settings::{Object, Shading, UpAxis};

/// Those that hold the most come first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ModelFormat {
    Gltf,
    Obj,
    ThreeMf,
    Ply,
    Stl,
    /// An archive with one of the others in it.
    Zip,
}

impl ModelFormat {
    pub fn of(file: &Path) -> Option<Self> {
        Some(match file.extension()?.to_ascii_lowercase().to_str()? {
            "obj" => Self::Obj,
            "gltf" | "glb" | "vrm" => Self::Gltf,
            "stl" => Self::Stl,
            "ply" => Self::Ply,
            "3mf" => Self::ThreeMf,
            "zip" => Self::Zip,
            _ => return None,
        })
    }

    /// For a file in an archive. macOS packs a `._` file of metadata beside each.
    pub fn of_entry(file: &Path) -> Option<Self> {
        Self::of(file).filter(|format| {
            *format != Self::Zip && !file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"))
        })
    }

    /// That of the model which is shown: for an archive, the best in it.
    fn shown(file: &Path) -> Option<Self> {
        match Self::of(file)? {
            Self::Zip if file.is_file() => {
                let mut archive = ZipArchive::new(BufReader::new(File::open(file).ok()?)).ok()?;
                Self::best_in(&archive).or_else(|| Self::best_in(&inner_archive(&mut archive)?))
            }
            format => Some(format),
        }
    }

    fn best_in(archive: &ZipArchive<impl Read + Seek>) -> Option<Self> {
        archive.file_names().filter_map(|name| Self::of_entry(Path::new(&*name.ok()?))).min()
    }
}

/// Some sites pack the author's own archive into theirs.
fn inner_archive(outer: &mut ZipArchive<impl Read + Seek>) -> Option<ZipArchive<Cursor<Vec<u8>>>> {
    const MAX_BYTES: u64 = 1 << 28;
    let is_archive = |name: &str| ModelFormat::of(Path::new(name)) == Some(ModelFormat::Zip);
    let index: usize = outer.file_names().position(|name| name.is_ok_and(|name| is_archive(&name)))?;
    let entry = outer.by_index(index).ok().filter(|entry| entry.size() < MAX_BYTES)?;
    let mut bytes: Vec<u8> = Vec::new();
    entry.take(MAX_BYTES).read_to_end(&mut bytes).ok()?;
    ZipArchive::new(Cursor::new(bytes)).ok()
}

impl Object {
    /// Follows a change of model. What was chosen for the `last` stays, as long as it suits the new one as well.
    pub(super) fn suit_model(&mut self, last: &Self) {
        if self.model == last.model {
            return;
        }
        if self.is_z_up() != last.is_z_up() {
            self.up = if self.is_z_up() { UpAxis::Z } else { UpAxis::Y };
        }
        if self.shading.is_lit() && self.is_gltf() != last.is_gltf() {
            self.shading = if self.is_gltf() { Shading::Pbr } else { Shading::Phong };
        }
    }

    /// 3MF has Z up. STL and PLY state no axis, and the programs that write them mostly agree.
    fn is_z_up(&self) -> bool {
        matches!(self.format(), Some(ModelFormat::Stl | ModelFormat::Ply | ModelFormat::ThreeMf))
    }

    fn is_gltf(&self) -> bool {
        self.format() == Some(ModelFormat::Gltf)
    }

    fn format(&self) -> Option<ModelFormat> {
        ModelFormat::shown(self.model.as_ref()?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::{CENTER, Scene, Settings};

    fn look(scene: &Settings) -> (UpAxis, Shading) {
        scene.objects.get(CENTER).map(|object| (object.up, object.shading)).unwrap()
    }

    #[test]
    fn a_format_brings_its_axis_and_shading_by_every_road() {
        for (file, wanted) in [
            ("a.GLB", (UpAxis::Y, Shading::Pbr)),
            ("a.stl", (UpAxis::Z, Shading::Phong)),
            ("a.obj", (UpAxis::Y, Shading::Phong)),
        ] {
            let read = Scene::from_toml(&format!("version = 1\nobjects.center.model = '{file}'")).unwrap().settings;
            let (mut set, mut dropped) = (Settings::default(), Scene::preset("mirror").unwrap().settings);
            set.set("objects.center.model", file).unwrap();
            ["b.ply", file].into_iter().for_each(|file| dropped.use_model(Path::new(file)));
            assert_eq!([look(&read), look(&set), look(&dropped)], [wanted; 3], "{file}");
        }
    }

    #[test]
    fn another_model_does_not_inherit_a_clip() {
        let mut scene =
            Scene::from_toml("version = 1\nobjects.center = { model = 'a.glb', animation = 'Walk' }").unwrap();
        for (file, wanted) in [("a.glb", "Walk"), ("b.glb", "auto")] {
            scene.settings.use_model(Path::new(file));
            assert_eq!(scene.settings.objects.get(CENTER).unwrap().animation, wanted);
        }
    }

    #[test]
    fn what_is_stated_stays() {
        for file in ["a.ply", "a.gltf"] {
            let table = format!("{{ model = '{file}', up = 'y', shading = 'phong' }}");
            let mut read = Scene::from_toml(&format!("version = 1\nobjects.center = {table}")).unwrap().settings;
            let mut set = Settings::default();
            set.set("objects.center", &table).unwrap();
            read.use_model(Path::new(file));
            read.set("objects.center.alpha", "0.5").unwrap();
            assert_eq!([look(&read), look(&set)], [(UpAxis::Y, Shading::Phong); 2]);
        }
    }
}
