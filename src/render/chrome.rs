//! Gives a chrome object the maps that it reflects, and for parallax the things that rays can meet.

use nalgebra_glm::{self as glm, Mat4};
use smallvec::SmallVec;

use super::painter::Painter;
use super::shaders::Features;
use super::store::Slot;
use super::view::height_above;
use super::world::{List, Placed};
use crate::gl::{Program, Target};

/// As in `parallax.glsl`.
const MAX_NEIGHBOURS: usize = 16;
const MAX_PANES: usize = 8;

/// The objects that a parallax ray from `owner` is marched against: the largest from where it stands.
pub fn marched_neighbours<'a>(painter: &'a Painter, owner: &Placed) -> List<'a> {
    let others = painter.world.objects.iter().filter(|other| other.index != owner.index && other.is_opaque());
    let mut neighbours: List = others.collect();
    let smallness = |other: &Placed| glm::distance(&other.middle, &owner.middle) / other.radius;
    neighbours.sort_by(|a, b| smallness(a).total_cmp(&smallness(b)));
    neighbours.truncate(MAX_NEIGHBOURS);
    neighbours
}

pub fn bind(painter: &Painter, owner: &Placed, program: &Program, features: Features) {
    let maps = [
        ("sphere_map", Slot::SphereMap),
        ("cube_map", Slot::CubeMap(owner.index)),
        ("near_map", Slot::NearMap(owner.index)),
        ("pane_map", Slot::PaneMap(owner.index)),
        ("distance_map", Slot::DistanceMap(owner.index)),
    ];
    for (name, slot) in maps {
        if let Some(map) = painter.store.current::<Target>(slot) {
            program.texture(name, map.color()).set("map_texel", 2.0 / map.layout.size[0] as f32);
        }
    }
    program.set("to_eye", painter.world.to_eye);
    if features.contains(Features::PARALLAX) {
        let into = |matrix: Mat4| Some(matrix.try_inverse()? * glm::translation(&owner.middle));
        // A flat object's box is given some depth, so that a ray has a stretch within it.
        let boxed = |other: &&Placed| into(other.matrix * glm::scaling(&other.body.reach.map(|reach| reach.max(0.02))));
        let boxes: SmallVec<[Mat4; MAX_NEIGHBOURS]> =
            marched_neighbours(painter, owner).iter().filter_map(boxed).collect();
        let facing = painter.world.panes.iter().filter(|pane| height_above(&pane.plane, &owner.middle) > 0.0);
        let panes: SmallVec<[Mat4; MAX_PANES]> = facing.filter_map(|pane| into(pane.matrix)).take(MAX_PANES).collect();
        program.set("map_centre", owner.middle).set("to_neighbour", &boxes[..]).set("to_pane", &panes[..]);
        program.set("neighbour_count", boxes.len() as i32).set("pane_count", panes.len() as i32);
    }
}
