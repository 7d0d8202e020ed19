//! Shadows from objects, hills and trees, and what a shader needs to receive them.

pub mod contact_shadow;
pub mod hill_shadow;
pub mod lamp_shadow;
pub mod shadow_map;
pub mod sky_shadow;

use std::rc::Rc;

use self::contact_shadow::ContactShadow;
use self::hill_shadow::HillShadow;
use self::shadow_map::ShadowMap;
use self::sky_shadow::SkyShadow;
use super::context::FrameContext;
use super::core::{Switches, switches};
use super::lod_grid::Patch;
use super::mistakes;
use super::view::View;
use crate::gl::{Program, Target, Texture};
use crate::scene::Light;

switches!(SHADOW, SOFT_SHADOW, GLASS_SHADOW, SKY_SHADOW, HILL_SHADOW, TREE_SHADOW, CAUSTICS, LAMPS, LAMP_SHADOWS);

/// All that stands between the light and a surface.
#[derive(Clone)]
pub struct Shadows {
    pub objects: Option<ShadowMap>,
    pub lamps: Option<Rc<Target>>,
    pub sky: Option<SkyShadow>,
    pub contacts: Vec<ContactShadow>,
    pub hills: Option<Rc<HillShadow>>,
    pub trees: Option<Rc<Target>>,
    /// The web of light that ripples gather.
    pub caustics: Option<Rc<Texture>>,
}

impl Shadows {
    /// For an object or a pane. A reflection's shadows are hard, unless they are so soft that the difference would show.
    pub fn switches(&self, frame: &FrameContext, view: &View) -> Switches {
        if mistakes::is_lit_wrongly(frame, view) {
            return Switches::none();
        }
        let light: &Light = &frame.scene.light;
        let is_soft: bool = light.is_very_soft() || light.softness > 0.0 && view.is_close_up();
        self.object_switches()
            | SOFT_SHADOW.when(is_soft && self.objects.is_some())
            | self.lamp_switches(frame)
            | self.hill_switches()
            | self.caustic_switches(frame)
    }

    /// A grid's patches in groups, each with the switches that it needs for the objects' shadows. Most need none.
    pub fn group(&self, patches: Vec<Patch>) -> impl Iterator<Item = (Vec<Patch>, Switches)> + use<> {
        let may_be_shaded = |patch: &Patch| self.objects.iter().any(|map| map.view.sees_box(&patch.least, &patch.most));
        let (shaded, clear) = patches.into_iter().partition(may_be_shaded);
        let groups: [(Vec<Patch>, Switches); 2] = [(shaded, self.object_switches()), (clear, Switches::none())];
        groups.into_iter().filter(|(patches, _)| !patches.is_empty())
    }

    /// Only the objects' shadows, with one tap each.
    pub fn object_switches(&self) -> Switches {
        self.objects.as_ref().map_or(Switches::none(), |map| SHADOW | GLASS_SHADOW.when(map.translucent.is_some()))
    }

    /// The further lights, and their shadows.
    pub fn lamp_switches(&self, frame: &FrameContext) -> Switches {
        LAMPS.when(!frame.world.lamps.is_empty()) | LAMP_SHADOWS.when(self.lamps.is_some())
    }

    pub fn hill_switches(&self) -> Switches {
        HILL_SHADOW.when(self.hills.is_some())
    }

    pub fn tree_switches(&self) -> Switches {
        TREE_SHADOW.when(self.trees.is_some())
    }

    pub fn caustic_switches(&self, frame: &FrameContext) -> Switches {
        (CAUSTICS | frame.looping()).when(self.caustics.is_some())
    }

    pub fn sky_switches(&self) -> Switches {
        SKY_SHADOW.when(self.sky.is_some())
    }

    pub fn bind_sky(&self, program: &Program) {
        self.sky.iter().for_each(|sky| sky.bind(program));
    }

    pub fn bind(&self, program: &Program) {
        let (objects, hills) = (self.objects.as_ref(), self.hills.as_deref());
        let maps: [(&str, Option<&Texture>); 7] = [
            ("shadow_map", objects.map(|map| map.opaque.depth())),
            ("glass_shadow_map", objects.and_then(|map| Some(map.translucent.as_ref()?.depth()))),
            ("lamp_shadow_maps", self.lamps.as_deref().map(Target::depth)),
            ("hill_shadow_map", hills.map(|hills| &hills.tops)),
            ("ground_shadow_map", hills.map(|hills| &hills.ground)),
            ("tree_shadow_map", self.trees.as_deref().map(Target::color)),
            ("caustic_map", self.caustics.as_deref()),
        ];
        for (name, map) in maps.into_iter().filter_map(|(name, map)| Some((name, map?))) {
            program.texture(name, map);
        }
    }
}
