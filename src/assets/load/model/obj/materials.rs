//! A model's material libraries, and the materials made from them.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::mtl::{self, Definition, Role};
use super::textures::{Found, Textures};
use super::tidy::Notes;
use crate::assets::load::model::PLAIN_SPECULAR;
use crate::assets::load::model::locate::{Finder, Miss, expected};
use crate::assets::load::model::words::{bare, name};
use crate::assets::model::mesh::{Map, Material, Pbr, Reflectance};
use crate::assets::report::Report;
use crate::scene::paths::absolute;

const PLAIN_DIFFUSE: [f32; 3] = [0.8; 3];
/// Below this exponent a highlight covers the whole surface, and exporters mean "matt".
const BROADEST_HIGHLIGHT: f32 = 10.0;

pub struct Library<'a> {
    model: &'a Path,
    report: &'a Report,
    finder: &'a Finder,
    entries: Vec<Entry>,
    /// Whether every library that the model names was read, and there was one.
    is_complete: bool,
    files: BTreeSet<PathBuf>,
}

struct Entry {
    definition: Definition,
    library: PathBuf,
    /// Where each of its maps was found.
    pictures: Vec<Result<PathBuf, Miss>>,
}

impl<'a> Library<'a> {
    pub fn read(model: &'a Path, finder: &'a Finder, notes: &Notes, report: &'a Report) -> Self {
        let mut library = Self {
            model,
            report,
            finder,
            entries: Vec::new(),
            is_complete: false,
            files: BTreeSet::from([absolute(model)]),
        };
        let mut seen = HashSet::new();
        let statements: Vec<_> = notes.libraries.iter().filter(|text| !text.is_empty() && seen.insert(*text)).collect();
        library.is_complete = !statements.is_empty();
        statements.iter().for_each(|statement| library.add_named(statement));
        let uses_materials = notes.materials.len() > 1;
        if statements.is_empty()
            && uses_materials
            && let Some(file) = library.namesake()
        {
            report.warn(model, format_args!("names no material library; using {}", file.display()));
            library.add(file);
        }
        library
    }

    /// A statement holds one name with spaces in it, or several names.
    fn add_named(&mut self, statement: &str) {
        if let Ok(file) = self.finder.find(statement, self.model) {
            return self.add(file);
        }
        let mut names = vec![String::new()];
        for word in bare(statement).split_whitespace().map(|word| word.trim_matches('"')) {
            match names.last_mut().filter(|name| !name.to_lowercase().ends_with(".mtl")) {
                Some(name) => *name = format!("{name} {word}").trim_start().to_owned(),
                None => names.push(word.to_owned()),
            }
        }
        for name in names {
            match self.finder.find(&name, self.model) {
                Ok(file) => self.add(file),
                Err(Miss::Absent) => self.replace_missing(&name),
                Err(miss) => {
                    self.report.warn(self.model, format_args!("the material library {name} {miss}"));
                    self.is_complete = false;
                }
            }
        }
    }

    /// The library that is called as the model is, unless it has been read.
    fn namesake(&mut self) -> Option<PathBuf> {
        let name = format!("{}.mtl", self.model.file_stem()?.to_string_lossy());
        self.finder.find(&name, self.model).ok().filter(|file| !self.files.contains(file))
    }

    /// People rename a model and its library together, and the name inside stays.
    fn replace_missing(&mut self, name: &str) {
        let missing = format!("the material library {name} was not found");
        match self.namesake() {
            Some(file) => {
                self.report.warn(self.model, format_args!("{missing}; using {} instead", file.display()));
                self.add(file);
            }
            None => {
                self.report.warn(self.model, format_args!("{missing}; put it beside the model for its colours"));
                self.is_complete = false;
            }
        }
        self.files.extend(expected(name, self.model));
    }

    fn add(&mut self, library: PathBuf) {
        if !self.files.insert(library.clone()) {
            return;
        }
        let definitions = mtl::read(&library, self.report).unwrap_or_else(|error| {
            self.report.warn(self.model, format_args!("materials are left out: {error}"));
            self.is_complete = false;
            Vec::new()
        });
        for definition in definitions {
            let pictures = definition.maps.iter().map(|map| self.finder.find(&map.file, &library)).collect();
            self.entries.push(Entry { definition, library: library.clone(), pictures });
        }
    }

    /// A material for each name. Only their textures are decoded.
    pub fn materials(&mut self, names: &[&[u8]], largest_side: u32) -> Vec<Material> {
        let loosely = |name: &[u8]| match str::from_utf8(name) {
            Ok(name) => bare(name).to_lowercase().split_whitespace().collect::<Vec<_>>().join("_").into_bytes(),
            Err(_) => name.to_vec(),
        };
        let defined = || self.entries.iter().map(|entry| &entry.definition.name).zip(0..);
        let exact: HashMap<_, usize> = defined().map(|(name, place)| (name.clone(), place)).collect();
        let loose: HashMap<_, usize> = defined().map(|(name, place)| (loosely(name), place)).collect();

        let mut unknown = Vec::new();
        let (mut used, mut maps): (Vec<Option<&Entry>>, Vec<Vec<Found>>) = (Vec::new(), Vec::new());
        for &raw in names {
            let entry = exact.get(raw).or_else(|| loose.get(&loosely(raw))).map(|&place| &self.entries[place]);
            unknown
                .extend(Some(name(raw)).filter(|name| entry.is_none() && !["", "(null)", "None"].contains(&&**name)));
            maps.push(entry.map(|entry| entry.found_maps(&mut self.files, self.report)).unwrap_or_default());
            used.push(entry);
        }
        let mut textures: Textures = Textures::new(&maps, self.model, largest_side, self.report);
        let materials = used.iter().zip(&maps).map(|(entry, maps)| {
            entry.map_or_else(Material::default, |entry| material(&entry.definition, maps, &mut textures))
        });
        let mut materials: Vec<_> = materials.collect();
        if self.is_complete && !unknown.is_empty() {
            let more = if unknown.len() > 5 { " and others" } else { "" };
            let names = unknown[..unknown.len().min(5)].join(", ");
            self.report.warn(self.model, format_args!("no library defines {names}{more}; those faces are plain"));
        }
        if materials.iter().all(|material| material.opacity == 0.0) {
            self.report.warn(self.model, "every material is fully transparent (d 0 or Tr 1); showing them opaque");
            materials.iter_mut().for_each(|material| material.opacity = 1.0);
        }
        materials
    }

    pub fn textures_found(&self) -> usize {
        self.entries.iter().flat_map(|entry| &entry.pictures).flatten().collect::<HashSet<_>>().len()
    }

    pub fn into_files(self) -> Vec<PathBuf> {
        self.files.into_iter().collect()
    }
}

impl Entry {
    /// Adds their files to `watched`, and for a missing one the place where it may yet appear.
    fn found_maps(&self, watched: &mut BTreeSet<PathBuf>, report: &Report) -> Vec<Found<'_>> {
        let mut maps: Vec<Found> = Vec::new();
        for (line, picture) in self.definition.maps.iter().zip(&self.pictures) {
            match picture {
                Ok(file) => {
                    watched.insert(file.clone());
                    maps.push(Found { line, file });
                }
                Err(miss) => {
                    report.warn(&self.library, format_args!("the texture {} {miss}", bare(&line.file)));
                    watched.extend(expected(&line.file, &self.library));
                }
            }
        }
        maps
    }
}

fn material<'a>(definition: &Definition, maps: &[Found<'a>], textures: &mut Textures<'a>) -> Material {
    let shininess = definition.shininess.unwrap_or(Material::default().shininess).clamp(0.0, 1000.0);
    let has_highlight = definition.illumination.is_none_or(|model| model >= 2.0);
    let gloss = if has_highlight { (shininess / BROADEST_HIGHLIGHT).min(1.0) } else { 0.0 };
    let opacity = definition.dissolve.or(definition.transparency.map(|share| 1.0 - share));
    let mut material = Material {
        specular: definition.specular.unwrap_or(PLAIN_SPECULAR).map(|channel| channel * gloss),
        shininess: shininess.max(BROADEST_HIGHLIGHT),
        opacity: opacity.unwrap_or(1.0).clamp(0.0, 1.0),
        ..Material::default()
    };
    let is_painted = textures.apply(maps, &mut material);
    let names = |role: Role| definition.maps.iter().any(|map| map.role == role);
    // Maya and others write a black Kd where a texture gives the colour.
    let diffuse = definition.diffuse.filter(|color| !(names(Role::Color) && *color == [0.0; 3]));
    material.diffuse = diffuse.unwrap_or(if is_painted { [1.0; 3] } else { PLAIN_DIFFUSE });
    material.emissive = match definition.emissive.filter(|color| *color != [0.0; 3]) {
        color if material.emissive_map.is_some() => color.unwrap_or([1.0; 3]),
        // Without the map that says where, all of it would glow.
        _ if names(Role::Emission) => [0.0; 3],
        color => color.unwrap_or_default(),
    };
    material.pbr = pbr(definition, maps, textures).map(Into::into);
    material
}

/// Without `Pr`, `Pm` or their maps, the object's own metal and roughness count.
fn pbr<'a>(definition: &Definition, maps: &[Found<'a>], textures: &mut Textures<'a>) -> Option<Pbr> {
    let (roughness_map, is_mapped): (Option<Map>, Option<[bool; 2]>) = textures.roughness_and_metal(maps).unzip();
    let [maps_roughness, maps_metal] = is_mapped.unwrap_or_default();
    let share = |factor: Option<f32>, default: f32| factor.unwrap_or(default).clamp(0.0, 1.0);
    // A map stands in place of its number, which exporters leave at any value.
    let roughness: f32 = if maps_roughness { 1.0 } else { share(definition.roughness, 0.5) };
    (definition.roughness.or(definition.metallic).is_some() || roughness_map.is_some()).then(|| Pbr {
        reflectance: Reflectance::plain(if maps_metal { 1.0 } else { share(definition.metallic, 0.0) }),
        roughness,
        roughness_map,
        clearcoat: share(definition.clearcoat, 0.0),
        clearcoat_roughness: share(definition.clearcoat_roughness, 0.0),
        sheen: [share(definition.sheen, 0.0); 3],
        sheen_roughness: roughness,
        ..Pbr::default()
    })
}
