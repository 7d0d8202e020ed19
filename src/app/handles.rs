//! What a drag and the alpha keys can take hold of in a scene.

use crate::scene::{CENTER, Object, Settings, SkyKind};

/// What a left drag moves.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Drag {
    Camera,
    Object,
    Sun,
    Waterline,
    Rain,
}

impl Drag {
    /// The first is in force at the start, and F1 switches between the first two.
    pub fn all_in(scene: &Settings) -> Vec<Self> {
        let has_sun = scene.sky.kind == SkyKind::DayNight && !scene.is_flat();
        let offers = [
            (Self::Camera, !scene.is_flat()),
            (Self::Object, scene.central_object().is_some()),
            (Self::Sun, has_sun),
            (Self::Waterline, has_photo_water(scene)),
            (Self::Rain, scene.rain.on().is_some() && scene.is_flat()),
        ];
        offers.into_iter().filter_map(|(drag, offered)| offered.then_some(drag)).collect()
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Camera => "orbits the camera",
            Self::Object => "turns the object",
            Self::Sun => "moves the sun",
            Self::Waterline => "moves the waterline",
            Self::Rain => "changes the rain",
        }
    }
}

/// Something whose alpha the Up and Down keys change.
#[derive(Debug, Clone, PartialEq)]
pub enum AlphaItem {
    Mirror(String),
    Water,
    PhotoWater,
    Object(String),
    Rain,
}

impl AlphaItem {
    /// The first is selected at the start.
    pub fn all_in(scene: &Settings) -> Vec<Self> {
        let mut mirrors: Vec<&str> = scene.mirrors.on().map(|(name, _)| name).collect();
        let mut objects: Vec<&str> = scene.objects.on().map(|(name, _)| name).collect();
        mirrors.sort_by_key(|name| *name != "floor");
        objects.sort_by_key(|name| *name != CENTER);
        let mut items: Vec<Self> = mirrors.into_iter().map(|name| Self::Mirror(name.into())).collect();
        items.extend(scene.water.on().map(|_| Self::Water));
        items.extend(has_photo_water(scene).then_some(Self::PhotoWater));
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

pub fn has_photo_water(scene: &Settings) -> bool {
    scene.photo.on().is_some_and(|photo| photo.water.on().is_some())
}

pub fn central_object(scene: &mut Settings) -> Option<&mut Object> {
    let name = scene.central_object()?.0.to_owned();
    scene.objects.get_mut(&name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scene;

    fn scene(tables: &str) -> Settings {
        Scene::from_toml(&format!("version = 1\n{tables}")).unwrap().settings
    }

    #[test]
    fn every_preset_has_something_to_drag_and_to_fade() {
        for name in Scene::presets() {
            let mut scene = Scene::preset(name).unwrap().settings;
            assert!(!Drag::all_in(&scene).is_empty(), "{name}");
            assert!(AlphaItem::all_in(&scene)[0].alpha(&mut scene).is_some(), "{name}");
        }
    }

    #[test]
    fn a_drag_suits_the_scene() {
        assert_eq!(Drag::all_in(&scene("[objects.a]")), [Drag::Camera, Drag::Object]);
        assert_eq!(Drag::all_in(&scene("sky.kind = 'day-night'")), [Drag::Camera, Drag::Sun]);
        assert_eq!(Drag::all_in(&scene("[photo.water]\n[rain]")), [Drag::Waterline, Drag::Rain]);
        assert_eq!(Drag::all_in(&scene("[photo]\n[rain]")), [Drag::Rain]);
    }

    #[test]
    fn the_floor_comes_first() {
        let items = AlphaItem::all_in(&scene("[objects.a]\n[mirrors.wall]\n[mirrors.floor]"));
        assert_eq!(items[0], AlphaItem::Mirror("floor".into()));
    }
}
