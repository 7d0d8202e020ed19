//! Shadows from objects and from hills, and what a shader needs to receive them.

pub mod hill_shadow;
pub mod shadow_map;

use self::hill_shadow::HILL_SHADOW_MAP;
use self::shadow_map::{GLASS_SHADOW_MAP, SHADOW_MAP};
use super::core::{Painter, Switches, switches};
use super::view::View;
use crate::gl::Program;

switches!(SHADOW, SOFT_SHADOW, GLASS_SHADOW, HILL_SHADOW);

/// All shadows. A reflection's are hard, unless they are so soft that the difference would show.
pub fn switches(painter: &Painter, view: &View) -> Switches {
    let is_soft: bool = painter.scene.light.softness > if view.is_direct() { 0.0 } else { 6.0 };
    hard_switches(painter) | SOFT_SHADOW.when(is_soft && painter.cache.current(SHADOW_MAP).is_some())
}

/// All shadows, with one tap each.
pub fn hard_switches(painter: &Painter) -> Switches {
    SHADOW.when(painter.cache.current(SHADOW_MAP).is_some())
        | GLASS_SHADOW.when(painter.cache.current(GLASS_SHADOW_MAP).is_some())
        | hill_switches(painter)
}

/// Only the hills' shadow.
pub fn hill_switches(painter: &Painter) -> Switches {
    HILL_SHADOW.when(painter.cache.current(HILL_SHADOW_MAP).is_some())
}

pub fn bind(painter: &Painter, program: &Program) {
    for (name, slot) in [("shadow_map", SHADOW_MAP), ("glass_shadow_map", GLASS_SHADOW_MAP)] {
        if let Some(map) = painter.cache.current(slot) {
            program.texture(name, map.depth());
        }
    }
    if let Some(map) = painter.cache.current(HILL_SHADOW_MAP) {
        program.texture("hill_shadow_map", &map);
    }
}
