//! Which technique the outside view explains, for the step that the frame stops at.

use crate::render::world::{Pane, Placed, World};
use crate::scene::{Shading, Water};

pub enum Topic<'a> {
    /// Just the eye and its frustum.
    Camera,
    Mirror(&'a Pane<'a>, Progress),
    CubeMap(&'a Placed<'a>),
    SphereMap(&'a Placed<'a>),
    Water(&'a Water),
}

/// How far a mirror has come.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Progress {
    Marking,
    Clipping,
    Reflected,
}

impl<'a> Topic<'a> {
    pub fn of(world: &'a World<'a>, until: Option<&str>) -> Self {
        let (step, repeat) = until.map_or(("", ""), |name| name.split_once('.').unwrap_or((name, "")));
        let earlier: usize = repeat.parse::<usize>().map_or(0, |number| number.saturating_sub(1));
        let chrome = |shading: Shading| {
            let all = || world.objects.iter().filter(move |placed| placed.object.shading == shading);
            all().nth(earlier).or_else(|| all().next())
        };
        let mirror = |progress: Progress| world.facing_pane(earlier).map(|pane| Self::Mirror(pane, progress));
        let cube_map = || chrome(Shading::CubeMap).map(Self::CubeMap);
        let sphere_map = || chrome(Shading::SphereMap).map(Self::SphereMap);
        let water = || world.water.map(Self::Water);
        let topic: Option<Self> = match step {
            "clear" => None,
            "mirror-stencil-on" | "mirror-mark" => mirror(Progress::Marking),
            "mirror-clip" => mirror(Progress::Clipping),
            "sphere-map" => sphere_map(),
            _ if step.starts_with("cube") => cube_map(),
            _ if step.starts_with("water") => water(),
            _ => mirror(Progress::Reflected).or_else(water).or_else(cube_map).or_else(sphere_map),
        };
        topic.unwrap_or(Self::Camera)
    }

    /// Whether it shows a pixel's ray without being asked.
    pub fn has_ray(&self) -> bool {
        !matches!(self, Self::Camera | Self::Mirror(_, Progress::Marking | Progress::Clipping))
    }
}
