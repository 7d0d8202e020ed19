//! The parts of a scene that can be selected.

use crate::render::inspect::Thing;
use crate::scene::{CENTER, Settings};

/// Something whose alpha the Up and Down keys change.
#[derive(Debug, Clone, PartialEq)]
pub enum Item {
    Mirror(String),
    Water,
    PhotoWater,
    Object(String),
    Rain,
}

impl From<Thing> for Item {
    fn from(thing: Thing) -> Self {
        match thing {
            Thing::Object(name) => Self::Object(name),
            Thing::Mirror(name) => Self::Mirror(name),
        }
    }
}

impl Item {
    /// The first is selected at the start.
    pub fn all_in(scene: &Settings) -> Vec<Self> {
        let mut mirrors: Vec<&str> = scene.mirrors.on().map(|(name, _)| name).collect();
        let mut objects: Vec<&str> = scene.objects.on().map(|(name, _)| name).collect();
        mirrors.sort_by_key(|name| *name != "floor");
        objects.sort_by_key(|name| *name != CENTER);
        let mut items: Vec<Self> = mirrors.into_iter().map(|name| Self::Mirror(name.into())).collect();
        items.extend(scene.water.on().map(|_| Self::Water));
        items.extend(scene.has_photo_water().then_some(Self::PhotoWater));
        items.extend(objects.into_iter().map(|name| Self::Object(name.into())));
        items.extend(scene.rain.on().map(|_| Self::Rain));
        items
    }

    pub fn label(&self) -> &str {
        match self {
            Self::Object(name) if name == CENTER => "central object",
            Self::Mirror(name) | Self::Object(name) => name,
            Self::Water => "water",
            Self::PhotoWater => "photo water",
            Self::Rain => "rain",
        }
    }

    /// Its label with the name of what changes.
    pub fn quantity(&self) -> String {
        format!("{} {}", self.label(), if *self == Self::Rain { "amount" } else { "alpha" })
    }

    pub fn alpha<'a>(&self, scene: &'a mut Settings) -> Option<&'a mut f32> {
        Some(match self {
            Self::Mirror(name) => &mut scene.mirrors.get_mut(name)?.alpha,
            Self::Object(name) => &mut scene.objects.get_mut(name)?.alpha,
            Self::Water => &mut scene.water.on_mut()?.alpha,
            Self::PhotoWater => &mut scene.photo.on_mut()?.water.on_mut()?.alpha,
            Self::Rain => &mut scene.rain.on_mut()?.amount,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scene;

    fn scene(tables: &str) -> Settings {
        Scene::from_toml(&format!("version = 1\n{tables}")).unwrap().settings
    }

    #[test]
    fn every_preset_has_something_to_fade() {
        for name in Scene::presets() {
            let mut scene = Scene::preset(name).unwrap().settings;
            assert!(Item::all_in(&scene)[0].alpha(&mut scene).is_some(), "{name}");
        }
    }

    #[test]
    fn the_floor_comes_first() {
        let items = Item::all_in(&scene("[objects.a]\n[mirrors.wall]\n[mirrors.floor]"));
        assert_eq!(items[0], Item::Mirror("floor".into()));
    }
}
