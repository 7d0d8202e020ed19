//! The split view: one setting, with a value on either side of a divider.

use crate::app::session::document::Document;
use crate::app::session::document::asset_load::AssetLoad;
use crate::app::session::notices::Notices;
use crate::assets::Assets;
use crate::error::Result;
use crate::overlay::Divider;
use crate::scene::declare::Slot;
use crate::scene::walk::{each_setting, key_of};
use crate::scene::{Settings, Shading};

#[derive(Debug, Clone, PartialEq)]
pub struct Pair {
    pub key: String,
    /// As `--set` takes them.
    pub values: [String; 2],
}

impl Pair {
    /// Starts from the setting's present value; a switch or a choice gets another on the right.
    pub fn around(key: &str, scene: &Settings) -> Option<Self> {
        let mut other = scene.clone();
        each_setting(&mut other, "", &mut |found, field| match field.slot {
            Slot::Switch(switch) if found == key => *switch ^= true,
            Slot::Choice(choice) if found == key => choice.choose((choice.index() + 1) % choice.words().len()),
            _ => {}
        });
        Some(Self { key: key.into(), values: [scene.get(key)?, other.get(key)?] })
    }

    /// `scene` as it is on the left (0) or the right (1).
    pub fn scene(&self, side: usize, scene: &Settings) -> Result<Settings> {
        let mut scene = scene.clone();
        scene.set(&self.key, &self.values[side])?;
        Ok(scene)
    }
}

pub struct Comparison {
    pub pair: Pair,
    /// From 0 at the left of the picture to 1.
    pub divider: f32,
    /// Each side's assets, and the document's revision that they come from.
    assets: [Option<(Assets, u64)>; 2],
    load: Option<(usize, AssetLoad, u64)>,
}

impl Comparison {
    pub fn new(pair: Pair) -> Self {
        Self { pair, divider: 0.5, assets: [None, None], load: None }
    }

    pub fn labelled_divider(&self) -> Divider {
        let name: &str = self.pair.key.rsplit('.').next().unwrap_or_default();
        let labels: [String; 2] =
            self.pair.values.each_ref().map(|value| format!("{name} = {}", value.trim_matches('"')));
        Divider { at: self.divider, labels }
    }

    pub fn is_loading(&self) -> bool {
        self.load.is_some()
    }

    /// Keeps both sides' assets up to date, since a value may need some that the document lacks.
    pub fn poll(&mut self, document: &Document, notices: &mut Notices) -> Result<()> {
        if let Some((side, load, revision)) = self.load.take_if(|(_, load, _)| load.is_done()) {
            self.assets[side] = Some((load.finish(notices)?, revision));
        }
        for side in 0..2 {
            let scene = self.pair.scene(side, &document.scene)?;
            let is_current = |(assets, revision): &(Assets, u64)| *revision == document.revision && assets.fits(&scene);
            if document.assets.fits(&scene) {
                self.assets[side] = Some((document.assets.clone(), document.revision));
            } else if self.load.is_none() && !self.assets[side].as_ref().is_some_and(is_current) {
                self.load =
                    Some((side, AssetLoad::start(&scene, &document.assets, document.largest_side), document.revision));
            }
        }
        Ok(())
    }

    /// One side's version of `scene`, with its assets and their revision, once they have loaded.
    pub fn side(&self, side: usize, scene: &Settings) -> Option<(Settings, &Assets, u64)> {
        let (scene, (assets, revision)) = (self.pair.scene(side, scene).ok()?, self.assets[side].as_ref()?);
        assets.fits(&scene).then_some((scene, assets, *revision))
    }
}

/// The comparisons that show off a technique of this scene, by name.
pub fn offered_pairs(scene: &Settings) -> Vec<(&'static str, Pair)> {
    const ON_OFF: [&str; 2] = ["true", "false"];
    let object = scene.central_object();
    let chrome = object.filter(|(_, object)| object.shading == Shading::CubeMap);
    let [object, chrome] = [object, chrome].map(|found| found.map(|(name, _)| key_of("objects", name)));
    let floor = scene.mirrors.on().min_by_key(|(name, _)| *name != "floor").map(|(name, _)| key_of("mirrors", name));
    let table = |name: &str, is_on: bool| is_on.then(|| name.to_owned());
    let water = table("water", scene.water.on().is_some());
    let render = table("render", !scene.is_flat());
    let offers = [
        ("Sphere map | cube map", &object, "shading", ["sphere-map", "cube-map"]),
        ("Parallax on | off", &chrome, "parallax", ON_OFF),
        ("Stencil test on | off", &floor, "stencil", ON_OFF),
        ("Clip plane on | off", &floor, "clip", ON_OFF),
        (
            "Mirrors within mirrors | one bounce",
            &table("render", scene.mirrors.on().count() > 1),
            "bounces",
            ["8", "1"],
        ),
        ("Planar water | sky water", &water, "reflection", ["planar", "sky"]),
        ("Approximate | exact Fresnel", &water, "fresnel", ["approximate", "exact"]),
        ("Offset | exact refraction", &water, "refraction", ["offset", "exact"]),
        ("Soft | hard shore", &water, "shore", ["4", "0"]),
        ("Bumpy | smooth ground", &table("terrain", scene.terrain.on().is_some()), "bump_strength", ["5", "0"]),
        ("Shadows on | off", &render, "shadows", ON_OFF),
        ("Water on | off", &table("photo.water", scene.has_photo_water()), "enabled", ON_OFF),
        ("Mirrored | own water", &table("photo.water", scene.has_photo_water()), "source", ["mirror", "photo"]),
        ("Rain on | off", &table("rain", scene.rain.on().is_some()), "enabled", ON_OFF),
    ];
    let pair = |(label, table, name, values): (_, &Option<String>, _, [&str; 2])| {
        Some((label, Pair { key: key_of(table.as_ref()?, name), values: values.map(Into::into) }))
    };
    offers.into_iter().filter_map(pair).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scene;

    #[test]
    fn every_offered_comparison_sets_two_different_scenes() {
        for name in Scene::presets() {
            let scene = Scene::preset(name).unwrap().settings;
            let mut pairs: Vec<Pair> = offered_pairs(&scene).into_iter().map(|(_, pair)| pair).collect();
            each_setting(&mut scene.clone(), "", &mut |key, field| {
                if matches!(field.slot, Slot::Switch(_) | Slot::Choice(_)) {
                    pairs.push(Pair::around(&key, &scene).unwrap());
                }
            });
            for pair in pairs {
                assert_ne!(pair.scene(0, &scene).unwrap(), pair.scene(1, &scene).unwrap(), "{name}: {}", pair.key);
            }
        }
    }
}
