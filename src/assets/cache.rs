//! Everything that a scene names, read once and shared between threads.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use image::{Rgba32FImage, RgbaImage};

use super::land::Land;
use super::load::ModelOptions;
use super::model::body::Body;
use super::panorama::Panorama;
use super::photo::arrow_mask::ArrowMask;
use super::photo::backdrop::Backdrop;
use super::photo::hints_mask::Grown;
use super::photo::mask::Mask;
use super::report::Report;
use super::{generate, load};
use crate::error::{Error, Result};
use crate::scene::{Object, PhotoWater, RawLayout, Settings, SkyKind, Source, Terrain};

/// What a file is read as.
#[derive(Clone, PartialEq)]
enum Role {
    Model(ModelOptions),
    Texture,
    Photo,
    /// For this photo, if that is a file.
    Mask(Option<PathBuf>),
    /// For this photo.
    Hints(Source),
    Noise,
    Panorama,
    Heightmap(RawLayout),
}

#[derive(Clone)]
enum Contents {
    Body(Arc<Body>),
    Picture(Arc<RgbaImage>),
    Panorama(Arc<Panorama>),
    Backdrop(Arc<Backdrop>),
    Mask(Mask),
    Grown(Arc<Grown>),
    Land(Arc<Land>),
}

/// A file's size and time of change; none while it is missing.
type Stamp = Option<(u64, SystemTime)>;

#[derive(Clone)]
struct Entry {
    file: PathBuf,
    role: Role,
    contents: Contents,
    /// The files that it was made from, as they were then.
    sources: Vec<(PathBuf, Stamp)>,
}

/// Cheap to clone. A lookup gives nothing for a file that was not loaded.
#[derive(Clone, Default)]
pub struct Assets {
    entries: Vec<Entry>,
    pub(super) painted_mask: Option<Mask>,
    pub(super) arrow_mask: Option<ArrowMask>,
}

impl Assets {
    /// Reads the scene's files, but for those that `previous` holds and that have not changed.
    pub fn load(scene: &Settings, previous: &Self, largest_side: u32, report: &Report) -> Result<Self> {
        if scene.sky.kind == SkyKind::Image && scene.sky.image.is_none() {
            return Err(Error::new("sky.kind: an image sky needs a panorama; give --sky FILE or set sky.image"));
        }
        let mut assets = Self { entries: Vec::new(), ..previous.clone() };
        for (file, role) in needs(scene) {
            if assets.find(file, &role).is_none() {
                let is_fresh = |entry: &&Entry| entry.sources.iter().all(|(file, then)| stamp(file) == *then);
                assets.entries.push(match previous.find(file, &role).filter(is_fresh) {
                    Some(entry) => entry.clone(),
                    None => read(file, role, assets.backdrop(scene), largest_side, report)?,
                });
            }
        }
        if let Some((photo, water)) = assets.ungrown_arrows(scene) {
            assets.arrow_mask = Some(ArrowMask::grow(photo, water));
        }
        // Any search for the water is made now, and not in the middle of a frame.
        assets.waterline(scene);
        Ok(assets)
    }

    /// Whether it holds all that the scene needs.
    pub fn fits(&self, scene: &Settings) -> bool {
        let lacks_panorama = scene.sky.kind == SkyKind::Image && scene.sky.image.is_none();
        let has_files: bool = needs(scene).iter().all(|(file, role)| self.find(file, role).is_some());
        !lacks_panorama && has_files && self.ungrown_arrows(scene).is_none()
    }

    /// The files whose change would change it.
    pub fn files(&self) -> Vec<PathBuf> {
        self.entries.iter().flat_map(|entry| &entry.sources).map(|(file, _)| file.clone()).collect()
    }

    pub fn body(&self, object: &Object) -> Option<&Arc<Body>> {
        let Some(file) = &object.model else { return Some(generate::shape(object.shape)) };
        if let Contents::Body(body) = &self.find(file, &Role::Model(ModelOptions::of(object)))?.contents {
            Some(body)
        } else {
            None
        }
    }

    /// The length of the longest clip that plays.
    pub fn animation_seconds(&self, scene: &Settings) -> Option<f32> {
        let rigs = scene.objects.on().filter_map(|(_, object)| self.body(object)?.mesh.rig.as_ref());
        rigs.map(|rig| rig.seconds).filter(|seconds| *seconds > 0.0).reduce(f32::max)
    }

    /// How long the scene takes to show its animations and its camera's path once, if it has either.
    pub fn running_time(&self, scene: &Settings) -> Option<f32> {
        let path: Option<f32> = scene.camera.path.iter().skip(1).map(|key| key.time).next_back();
        self.animation_seconds(scene).into_iter().chain(path).reduce(f32::max)
    }

    pub fn texture(&self, source: &Source) -> Option<&Arc<RgbaImage>> {
        match source {
            Source::None => None,
            Source::Generated(name) => generate::texture(name),
            Source::File(file) => self.picture(file, &Role::Texture),
        }
    }

    pub fn panorama(&self, scene: &Settings) -> Option<&Arc<RgbaImage>> {
        Some(&self.sky(scene)?.picture)
    }

    /// The full range of an HDR panorama.
    pub fn radiance(&self, scene: &Settings) -> Option<&Rgba32FImage> {
        self.sky(scene)?.radiance.as_ref()
    }

    pub fn noise(&self, water: &PhotoWater) -> Option<&Arc<RgbaImage>> {
        water.noise.as_ref().map_or_else(|| Some(&*generate::PERLIN_LAYERS), |file| self.picture(file, &Role::Noise))
    }

    pub fn land(&self, terrain: &Terrain) -> Option<&Arc<Land>> {
        let Some(file) = &terrain.heightmap else { return Some(&generate::VALLEY) };
        let entry = self.find(file, &Role::Heightmap(terrain.raw.clone()))?;
        if let Contents::Land(land) = &entry.contents { Some(land) } else { None }
    }

    /// The terrain's height at a place, if it lies on the terrain.
    pub fn ground_height(&self, scene: &Settings, x: f32, z: f32) -> Option<f32> {
        let terrain = scene.terrain.on().filter(|terrain| x.abs().max(z.abs()) <= terrain.size / 2.0)?;
        let sample = self.land(terrain)?.sample([x, z].map(|along| along / terrain.size + 0.5));
        Some(terrain.low + sample * (terrain.high - terrain.low))
    }

    pub fn photo(&self, scene: &Settings) -> Option<&Arc<RgbaImage>> {
        Some(&self.backdrop(scene)?.picture)
    }

    /// The size of the user's own photo.
    pub fn photo_size(&self) -> Option<[u32; 2]> {
        self.entries.iter().find_map(|entry| match &entry.contents {
            Contents::Backdrop(backdrop) => Some(backdrop.picture.dimensions().into()),
            _ => None,
        })
    }

    pub(super) fn mask_file(&self, scene: &Settings) -> Option<&Mask> {
        let entry: &Entry = self.find(scene.photo_water()?.mask.as_ref()?, &mask_role(scene))?;
        if let Contents::Mask(mask) = &entry.contents { Some(mask) } else { None }
    }

    pub fn grown(&self, scene: &Settings) -> Option<&Grown> {
        let entry: &Entry = self.find(scene.photo_water()?.hints.as_ref()?, &hints_role(scene))?;
        if let Contents::Grown(grown) = &entry.contents { Some(grown) } else { None }
    }

    pub fn backdrop(&self, scene: &Settings) -> Option<&Backdrop> {
        match &scene.photo.on()?.image {
            Source::None => None,
            Source::Generated(name) => generate::backdrop(name),
            Source::File(file) => match &self.find(file, &Role::Photo)?.contents {
                Contents::Backdrop(backdrop) => Some(backdrop),
                _ => None,
            },
        }
    }

    fn sky(&self, scene: &Settings) -> Option<&Panorama> {
        let entry: &Entry = self.find(scene.sky.image.as_ref()?, &Role::Panorama)?;
        if let Contents::Panorama(panorama) = &entry.contents { Some(panorama) } else { None }
    }

    fn picture(&self, file: &Path, role: &Role) -> Option<&Arc<RgbaImage>> {
        if let Contents::Picture(picture) = &self.find(file, role)?.contents { Some(picture) } else { None }
    }

    fn find(&self, file: &Path, role: &Role) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.role == *role && entry.file == file)
    }
}

fn file_of(source: &Source) -> Option<&PathBuf> {
    if let Source::File(file) = source { Some(file) } else { None }
}

fn mask_role(scene: &Settings) -> Role {
    Role::Mask(scene.photo.on().and_then(|photo| file_of(&photo.image)).cloned())
}

fn hints_role(scene: &Settings) -> Role {
    Role::Hints(scene.photo.on().map_or(Source::None, |photo| photo.image.clone()))
}

fn needs(scene: &Settings) -> Vec<(&Path, Role)> {
    let mut needs = vec![(scene.sky.image.as_ref().filter(|_| scene.sky.kind == SkyKind::Image), Role::Panorama)];
    for (_, object) in scene.objects.on() {
        needs.extend([
            (object.model.as_ref(), Role::Model(ModelOptions::of(object))),
            (file_of(&object.texture), Role::Texture),
        ]);
    }
    needs.extend(scene.mirrors.on().map(|(_, mirror)| (file_of(&mirror.texture), Role::Texture)));
    if let Some(terrain) = scene.terrain.on() {
        needs.push((terrain.heightmap.as_ref(), Role::Heightmap(terrain.raw.clone())));
        needs.push((file_of(&terrain.texture), Role::Texture));
    }
    needs.extend(scene.photo.on().map(|photo| (file_of(&photo.image), Role::Photo)));
    if let Some(water) = scene.photo_water() {
        needs.push((water.hints.as_ref(), hints_role(scene)));
        needs.extend([(water.mask.as_ref(), mask_role(scene)), (water.noise.as_ref(), Role::Noise)]);
    }
    needs.into_iter().filter_map(|(file, role)| Some((file?.as_path(), role))).collect()
}

fn read(file: &Path, role: Role, photo: Option<&Backdrop>, largest_side: u32, report: &Report) -> Result<Entry> {
    // Stamped before it is read, so that a change meanwhile is noticed.
    let mut sources = vec![(file.to_owned(), stamp(file))];
    let contents = match &role {
        Role::Model(options) => {
            let model = load::load_model(file, options, largest_side, report)?;
            let others = model.files.iter().filter(|other| *other != file);
            sources.extend(others.map(|other| (other.clone(), stamp(other))));
            Contents::Body(Arc::new(Body::of_model(model)))
        }
        Role::Texture => Contents::Picture(load::load_picture(file, largest_side, report)?.into()),
        Role::Noise => Contents::Picture(load::load_data_picture(file, largest_side, report)?.into()),
        Role::Panorama => Contents::Panorama(load::load_panorama(file, largest_side, report)?.into()),
        Role::Photo => Contents::Backdrop(Backdrop::new(load::load_picture(file, largest_side, report)?).into()),
        Role::Mask(photo) => {
            sources.extend(photo.iter().map(|photo| (photo.clone(), stamp(photo))));
            Contents::Mask(Mask::new(load::load_mask(file, photo.as_deref(), largest_side, report)?.into()))
        }
        Role::Hints(source) => {
            let photo: &Backdrop = photo.ok_or_else(|| Error::file(file, "hints need a photo; give --photo FILE"))?;
            sources.extend(file_of(source).map(|photo| (photo.clone(), stamp(photo))));
            Contents::Grown(Grown::load(file, photo, file_of(source).map(PathBuf::as_path), report)?.into())
        }
        Role::Heightmap(layout) => Contents::Land(Land::new(load::load_heightmap(file, layout, report)?).into()),
    };
    Ok(Entry { file: file.to_owned(), role, contents, sources })
}

fn stamp(file: &Path) -> Stamp {
    let about = file.metadata().ok()?;
    Some((about.len(), about.modified().ok()?))
}
