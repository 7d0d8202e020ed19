//! Chrome: the maps that it reflects, and how an object's shader is given them.

pub mod cube_map;
pub mod parallax;
pub mod probes;
pub mod sphere_map;

use std::rc::Rc;

use self::parallax::NearMaps;
use super::context::FrameContext;
use super::core::{Switches, switches};
use super::sky::Sky;
use super::view::{Kind, View};
use super::world::Placed;
use crate::gl::{Program, Target};
use crate::scene::Shading;

switches!(pub CHROME, SPHERE_MAP, CUBE_MAP, PARALLAX, ITSELF);

/// The pictures of its surroundings that chrome reflects.
#[derive(Clone)]
pub struct Probes {
    pub sphere_map: Option<Rc<Target>>,
    /// An object's finished map comes after its draft.
    pub cube_maps: Vec<CubeMap>,
}

#[derive(Clone)]
pub struct CubeMap {
    /// The object's place in the world's list.
    pub owner: usize,
    pub colors: Rc<Target>,
    pub parallax: Option<NearMaps>,
}

impl Probes {
    /// What makes `chrome.glsl` reflect this object's surroundings.
    pub fn switches(&self, frame: &FrameContext, sky: &Sky, view: &View, owner: &Placed) -> Switches {
        match (owner.object.shading, self.cube_map(view, owner)) {
            (Shading::SphereMap, _) => CHROME | SPHERE_MAP,
            (_, None) => CHROME | sky.switches(frame, view),
            (_, Some(CubeMap { parallax: Some(near), .. })) => CHROME | PARALLAX | ITSELF.when(near.itself.is_some()),
            (_, Some(_)) => CHROME | CUBE_MAP,
        }
    }

    pub fn bind(&self, frame: &FrameContext, view: &View, owner: &Placed, program: &Program) {
        if let Some(map) = &self.sphere_map {
            program.texture("sphere_map", map.color()).set("to_eye", frame.world.to_eye);
        }
        if let Some(map) = self.cube_map(view, owner) {
            program.texture("cube_map", map.colors.color());
            map.parallax.iter().for_each(|near| near.bind(frame, owner, program));
        }
    }

    /// The best of an object's cube maps so far. It has none in its own, which is being drawn.
    fn cube_map(&self, view: &View, owner: &Placed) -> Option<&CubeMap> {
        self.cube_maps.iter().rfind(|map| map.owner == owner.index && view.kind != Kind::CubeFace(owner.index))
    }
}
