//! What a drag on the picture does.

use nalgebra_glm::Vec3;

use crate::scene::{Settings, SkyKind};

/// What a left drag moves.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum DragMode {
    Camera,
    Object,
    Sun,
    Flow,
    Waterline,
    Rain,
    Lift,
    Crop,
}

/// Where a drag holds the selected thing.
#[derive(Clone, Copy)]
pub struct Grip {
    /// From the thing's position to the point that was pressed.
    pub offset: Vec3,
    /// Of the plane that it slides in.
    pub normal: Vec3,
}

impl DragMode {
    /// The first is in force at the start, and F1 switches between the first two.
    pub fn all_in(scene: &Settings) -> Vec<Self> {
        let has_sun = scene.sky.kind == SkyKind::DayNight && !scene.is_flat();
        let offers = [
            (Self::Camera, !scene.is_flat()),
            (Self::Object, scene.central_object().is_some()),
            (Self::Sun, has_sun),
            (Self::Flow, scene.own_water().is_some()),
            (Self::Waterline, scene.has_photo_water()),
            (Self::Rain, scene.rain.on().is_some() && scene.is_flat()),
            (Self::Lift, scene.central_object().is_some()),
            (Self::Crop, scene.photo.on().is_some()),
        ];
        offers.into_iter().filter_map(|(drag, offered)| offered.then_some(drag)).collect()
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Camera => "orbits the camera",
            Self::Object => "turns the object",
            Self::Sun => "moves the sun",
            Self::Flow => "lays an arrow for the water to follow",
            Self::Waterline => "moves the waterline",
            Self::Rain => "changes the rain",
            Self::Lift => "lifts and sinks the object",
            Self::Crop => "moves the photo in its crop",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Scene;

    #[test]
    fn a_drag_suits_the_scene() {
        let scene = |tables| Scene::from_toml(&format!("version = 1\n{tables}")).unwrap().settings;
        assert!(Scene::presets().all(|name| !DragMode::all_in(&Scene::preset(name).unwrap().settings).is_empty()));
        assert_eq!(DragMode::all_in(&scene("[objects.a]")), [DragMode::Camera, DragMode::Object, DragMode::Lift]);
        assert_eq!(DragMode::all_in(&scene("sky.kind = 'day-night'")), [DragMode::Camera, DragMode::Sun]);
        assert_eq!(
            DragMode::all_in(&scene("[photo.water]\n[rain]")),
            [DragMode::Waterline, DragMode::Rain, DragMode::Crop]
        );
        assert_eq!(DragMode::all_in(&scene("[photo]\n[rain]")), [DragMode::Rain, DragMode::Crop]);
    }
}
