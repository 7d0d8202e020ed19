//! Shadows from objects and from hills, and what a shader needs to receive them.

pub mod contact_shadow;
pub mod hill_shadow;
pub mod shadow_map;

use std::rc::Rc;

use self::hill_shadow::HILL_SHADOW_MAP;
use self::shadow_map::{GLASS_SHADOW_MAP, SHADOW_MAP};
use super::core::{Painter, Patch, Slot, Switches, switches};
use super::view::View;
use crate::gl::{Program, Texture};
use crate::scene::Light;

switches!(SHADOW, SOFT_SHADOW, GLASS_SHADOW, HILL_SHADOW, TREE_SHADOW, CAUSTICS);

/// The light that trees stop and that ripples gather. The terrain and the water fill these.
pub const TREE_SHADOW_MAP: Slot = Slot::new("tree shadow map");
pub const CAUSTIC_MAP: Slot<Rc<Texture>> = Slot::new("caustic map");

/// For an object or a pane. A reflection's shadows are hard, unless they are so soft that the difference would show.
pub fn switches(painter: &Painter, view: &View) -> Switches {
    let light: &Light = &painter.scene.light;
    let is_soft: bool = light.is_very_soft() || light.softness > 0.0 && view.is_close_up();
    object_switches(painter)
        | SOFT_SHADOW.when(is_soft && painter.cache.current(SHADOW_MAP).is_some())
        | hill_switches(painter)
        | caustic_switches(painter)
}

/// A grid's patches in groups, each with the switches that it needs for the objects' shadows. Most need none.
pub fn by_reach(painter: &Painter, patches: Vec<Patch>) -> impl Iterator<Item = (Vec<Patch>, Switches)> {
    let (shaded, clear) =
        patches.into_iter().partition(|patch| shadow_map::reaches(painter, &patch.least, &patch.most));
    let groups: [(Vec<Patch>, Switches); 2] = [(shaded, object_switches(painter)), (clear, Switches::none())];
    groups.into_iter().filter(|(patches, _)| !patches.is_empty())
}

/// Only the objects' shadows, with one tap each.
fn object_switches(painter: &Painter) -> Switches {
    SHADOW.when(painter.cache.current(SHADOW_MAP).is_some())
        | GLASS_SHADOW.when(painter.cache.current(GLASS_SHADOW_MAP).is_some())
}

pub fn hill_switches(painter: &Painter) -> Switches {
    HILL_SHADOW.when(painter.cache.current(HILL_SHADOW_MAP).is_some())
}

pub fn tree_switches(painter: &Painter) -> Switches {
    TREE_SHADOW.when(painter.cache.current(TREE_SHADOW_MAP).is_some())
}

pub fn caustic_switches(painter: &Painter) -> Switches {
    (CAUSTICS | painter.looping()).when(painter.cache.current(CAUSTIC_MAP).is_some())
}

pub fn bind(painter: &Painter, program: &Program) {
    for (name, slot) in [("shadow_map", SHADOW_MAP), ("glass_shadow_map", GLASS_SHADOW_MAP)] {
        if let Some(map) = painter.cache.current(slot) {
            program.texture(name, map.depth());
        }
    }
    if let Some(maps) = painter.cache.current(HILL_SHADOW_MAP) {
        program.texture("hill_shadow_map", &maps.tops).texture("ground_shadow_map", &maps.ground);
    }
    if let Some(map) = painter.cache.current(TREE_SHADOW_MAP) {
        program.texture("tree_shadow_map", map.color());
    }
    if let Some(map) = painter.cache.current(CAUSTIC_MAP) {
        program.texture("caustic_map", &map);
    }
}
