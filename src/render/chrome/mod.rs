//! Chrome: the maps that it reflects, and how an object's shader is given them.

pub mod cube_map;
pub mod parallax;
pub mod sphere_map;

use super::core::{Painter, Switches, switches};
use super::sky;
use super::view::{Kind, View};
use super::world::Placed;
use crate::gl::Program;
use crate::scene::Shading;

switches!(CHROME, SPHERE_MAP, CUBE_MAP, PARALLAX);

/// What makes `chrome.glsl` reflect this object's surroundings.
pub fn switches(painter: &Painter, view: &View, owner: &Placed) -> Switches {
    match (owner.object.shading, view.kind) {
        (Shading::SphereMap, _) => CHROME | SPHERE_MAP,
        // This frame's cube maps are not all drawn yet, and the last frame's are never read.
        (_, Kind::CubeFace(_)) => CHROME | sky::switches(painter, view),
        _ => CHROME | CUBE_MAP | PARALLAX.when(owner.object.parallax),
    }
}

pub fn bind(painter: &Painter, owner: &Placed, program: &Program) {
    if let Some(map) = painter.cache.current(sphere_map::SPHERE_MAP) {
        program.texture("sphere_map", map.color()).set("to_eye", painter.world.to_eye);
    }
    if let Some(map) = painter.cache.current(cube_map::CUBE_MAP.numbered(owner.index)) {
        program.texture("cube_map", map.color());
    }
    if owner.object.parallax {
        parallax::bind(painter, owner, program);
    }
}
