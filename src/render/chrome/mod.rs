//! Chrome: the maps that it reflects, and how an object's shader is given them.

pub mod cube_map;
pub mod parallax;
pub mod probes;
pub mod sphere_map;

use std::rc::Rc;

use super::core::{Painter, Switches, switches};
use super::sky;
use super::view::{Kind, View};
use super::world::Placed;
use crate::gl::{Program, Target};
use crate::scene::Shading;

switches!(CHROME, SPHERE_MAP, CUBE_MAP, PARALLAX);

/// What makes `chrome.glsl` reflect this object's surroundings.
pub fn switches(painter: &Painter, view: &View, owner: &Placed) -> Switches {
    match (owner.object.shading, readable_map(painter, view, owner)) {
        (Shading::SphereMap, _) => CHROME | SPHERE_MAP,
        (_, None) => CHROME | sky::switches(painter, view),
        _ => CHROME | CUBE_MAP | PARALLAX.when(owner.object.parallax),
    }
}

pub fn bind(painter: &Painter, view: &View, owner: &Placed, program: &Program) {
    if let Some(map) = painter.cache.current(sphere_map::SPHERE_MAP) {
        program.texture("sphere_map", map.color()).set("to_eye", painter.world.to_eye);
    }
    if let Some((number, map)) = readable_map(painter, view, owner) {
        program.texture("cube_map", map.color());
        if owner.object.parallax {
            parallax::bind(painter, owner, number, program);
        }
    }
}

/// The best of an object's cube maps so far, and its number. It has none in its own, which is being drawn.
fn readable_map(painter: &Painter, view: &View, owner: &Placed) -> Option<(usize, Rc<Target>)> {
    let drawn = |number: usize| Some((number, painter.cache.current(cube_map::CUBE_MAP.numbered(number))?));
    probes::numbers(painter, owner).into_iter().find_map(drawn).filter(|_| view.kind != Kind::CubeFace(owner.index))
}
