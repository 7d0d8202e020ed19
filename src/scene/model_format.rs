//! The formats that a model may have, and what each implies for the object that shows it.

use std::path::Path;

use super::settings::{Object, Shading, UpAxis};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ModelFormat {
    Obj,
    Gltf,
    Stl,
    Ply,
}

impl ModelFormat {
    pub fn of(file: &Path) -> Option<Self> {
        Some(match file.extension()?.to_ascii_lowercase().to_str()? {
            "obj" => Self::Obj,
            "gltf" | "glb" => Self::Gltf,
            "stl" => Self::Stl,
            "ply" => Self::Ply,
            _ => return None,
        })
    }
}

impl Object {
    /// Follows a change of model. What was chosen for the `last` stays, as long as it suits the new one as well.
    pub(super) fn suit_model(&mut self, last: &Self) {
        if self.is_z_up() != last.is_z_up() {
            self.up = if self.is_z_up() { UpAxis::Z } else { UpAxis::Y };
        }
        if self.shading.is_lit() && self.is_gltf() != last.is_gltf() {
            self.shading = if self.is_gltf() { Shading::Pbr } else { Shading::Phong };
        }
    }

    /// STL and PLY state no axis, and the programs that write them mostly have Z up.
    fn is_z_up(&self) -> bool {
        matches!(self.format(), Some(ModelFormat::Stl | ModelFormat::Ply))
    }

    fn is_gltf(&self) -> bool {
        self.format() == Some(ModelFormat::Gltf)
    }

    fn format(&self) -> Option<ModelFormat> {
        ModelFormat::of(self.model.as_ref()?)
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
