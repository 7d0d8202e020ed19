//! What it means to bring a file into a scene, by flag or by drop.

use std::path::{Path, PathBuf};

use super::declare::Slot;
use super::paths::absolute;
use super::settings::{Bump, Fit, Object, PhotoWater, RawLayout, Settings, Shading, SkyKind, WaterSource};
use super::values::{Color, Scale, Source};
use super::walk::each_setting;
use super::{AUTO, NONE};

/// The name of the central object.
pub const CENTER: &str = "center";
/// How much of a framed terrain's range of heights lies under water: enough for sea, which maps give as 0, to be wet.
const FLOODED_SHARE: f32 = 0.03;
/// On land that is mostly high, a lower snow line would hide its shape.
const LOWEST_SNOW: f32 = 0.85;

impl Settings {
    /// The object that a drag or a turntable turns: `center`, or else the first.
    pub fn central_object(&self) -> Option<(&str, &Object)> {
        self.objects.on().find(|(name, _)| *name == CENTER).or_else(|| self.objects.on().next())
    }

    pub fn central_object_mut(&mut self) -> Option<&mut Object> {
        let name: String = self.central_object()?.0.to_owned();
        self.objects.get_mut(&name)
    }

    pub fn photo_water(&self) -> Option<&PhotoWater> {
        self.photo.on()?.water.on()
    }

    /// The photo's water, if it is the photo's own that moves, and not the mirror.
    pub fn own_water(&self) -> Option<&PhotoWater> {
        self.photo_water().filter(|water| water.source == WaterSource::Photo)
    }

    /// The photo's own water, if arrows make it flow.
    pub fn flowing_water(&self) -> Option<&PhotoWater> {
        self.own_water().filter(|water| !water.arrows.is_empty())
    }

    pub fn has_photo_water(&self) -> bool {
        self.photo_water().is_some()
    }

    /// What the photo's crop leaves of a size.
    pub fn cropped(&self, size: [u32; 2]) -> [u32; 2] {
        self.photo.on().map_or(size, |photo| photo.crop.within(size))
    }

    /// Whether it is a photo with nothing in front, so that the camera changes nothing.
    pub fn is_flat(&self) -> bool {
        self.photo.on().is_some()
            && self.objects.on().count() + self.mirrors.on().count() == 0
            && self.terrain.on().is_none()
            && self.water.on().is_none()
    }

    /// Makes a model the central object, upright and in its own materials, where the last one was.
    pub fn use_model(&mut self, file: &Path) {
        let is_new = self.objects.get(CENTER).is_none();
        let target = self.camera.target;
        let center = self.objects.entry(CENTER);
        let last: Object = center.clone();
        center.enabled = true;
        center.model = Some(absolute(file));
        // The clip, the variant and the permission to read a folder were for the last model only.
        if last.model.is_some() && center.model != last.model {
            (center.animation, center.variant, center.textures) = (AUTO.into(), NONE.into(), None);
        }
        if is_new {
            center.position = target;
        }
        if last.model.is_none() {
            center.scale = Scale([center.scale.0[1].abs(); 3]);
            center.rotation = [0.0; 3];
            center.spin = [0.0, center.spin[1], 0.0];
            center.shading = if last.shading.is_lit() { last.shading } else { Shading::Phong };
            (center.metallic, center.roughness) = (Object::default().metallic, Object::default().roughness);
            center.color = Color::WHITE;
            center.texture = Source::None;
            center.bump = Bump::NormalMap;
        }
        center.suit_model(&last);
    }

    pub fn use_photo(&mut self, file: &Path) {
        let photo = self.photo.switch_on();
        photo.image = Source::File(absolute(file));
        photo.fit = Fit::Contain;
    }

    pub fn use_mask(&mut self, file: &Path) {
        self.photo.switch_on().water.switch_on().mask = Some(absolute(file));
    }

    /// A mask would override them, so it goes.
    pub fn use_hints(&mut self, file: &Path) {
        let water: &mut PhotoWater = self.photo.switch_on().water.switch_on();
        (water.hints, water.mask) = (Some(absolute(file)), None);
    }

    pub fn use_heightmap(&mut self, file: &Path) {
        let terrain = self.terrain.switch_on();
        if terrain.heightmap.replace(absolute(file)).is_some() {
            terrain.raw = RawLayout::default();
        }
    }

    /// Shows the whole terrain from above one corner, in clear air and with little of it under water: a view that was
    /// composed for other land would face a hillside. A scene that is about its objects keeps its view.
    pub fn frame_terrain(&mut self) {
        let Some(terrain) = self.terrain.on_mut().filter(|_| self.objects.on().count() == 0) else { return };
        let (size, relief): (f32, f32) = (terrain.size, terrain.high - terrain.low);
        terrain.snow = terrain.snow.max(LOWEST_SNOW);
        if let Some(water) = self.water.on_mut() {
            terrain.low = water.level - FLOODED_SHARE * relief;
            terrain.high = terrain.low + relief;
        }
        self.camera.target = [0.04 * size, terrain.low, 0.1 * size];
        self.camera.position = [0.42 * size, terrain.low + 0.74 * size, 1.05 * size];
        self.camera.fov = 45.0;
        if let Some(fog) = self.fog.on_mut() {
            (fog.start, fog.end) = (size, 6.0 * size);
        }
    }

    pub fn use_panorama(&mut self, file: &Path) {
        self.sky.image = Some(absolute(file));
        self.sky.kind = SkyKind::Image;
    }

    /// Makes a key that was just set take effect where another would override it.
    pub fn follow(&mut self, key: &str) {
        if key == "sky.image" && self.sky.image.is_some() {
            self.sky.kind = SkyKind::Image;
        }
        let water: Option<&mut PhotoWater> = self.photo.0.as_mut().and_then(|photo| photo.water.0.as_mut());
        match (key, water) {
            ("photo.water.hints", Some(water)) if water.hints.is_some() => water.mask = None,
            ("photo.water.arrows", Some(water)) if !water.arrows.is_empty() => water.source = WaterSource::Photo,
            _ => {}
        }
        let reshaped = key.strip_prefix("objects.").and_then(|rest| rest.strip_suffix(".shape"));
        if let Some(object) = reshaped.and_then(|name| self.objects.get_mut(name.trim_matches('"'))) {
            object.model = None;
        }
    }

    /// Every file that a setting names.
    pub fn files(&self) -> Vec<PathBuf> {
        let mut files: Vec<PathBuf> = Vec::new();
        each_setting(&mut self.clone(), "", &mut |_, field| {
            if let Slot::File(Some(file)) | Slot::Source(Source::File(file), _) = field.slot {
                files.push(file.clone());
            }
        });
        files
    }
}
