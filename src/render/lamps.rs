//! The lights beside the main one, at one moment: the scene's `[lights]`, and the models' own.

use nalgebra_glm::{Mat4, Vec3, Vec4};

use super::world::Placed;
use crate::assets::model::props::ModelLamp;
use crate::scene::{Lamp, LampKind, MAX_LAMPS, Settings};

/// As in `lamps.glsl`.
pub const MAX_PLACED_LAMPS: usize = 2 * MAX_LAMPS;

pub struct PlacedLamp {
    /// A point if its `w` is 1, and a direction if that is 0.
    pub place: Vec4,
    pub color: Vec3,
    /// As `lamps.glsl` takes it.
    pub cone: Vec4,
    /// With these its light falls off: as the inverse square beyond the first distance, and to nothing at the second.
    pub falloff: Option<[f32; 2]>,
    pub has_shadow: bool,
}

pub fn place_lamps(scene: &Settings, objects: &[Placed]) -> Vec<PlacedLamp> {
    let own = scene.lights.on().take(MAX_LAMPS).map(|(_, lamp)| of_scene(lamp, scene.render.shadows));
    let brought = objects.iter().flat_map(|placed| placed.body.props.lamps.iter().map(|lamp| of_model(lamp, placed)));
    own.chain(brought).filter(|lamp| lamp.color.max() > 0.0).take(MAX_PLACED_LAMPS).collect()
}

fn of_scene(lamp: &Lamp, has_shadows: bool) -> PlacedLamp {
    let back: Vec3 = (Vec3::from(lamp.position) - Vec3::from(lamp.target)).try_normalize(0.0).unwrap_or(Vec3::y());
    let rim: f32 = lamp.angle.to_radians() / 2.0;
    PlacedLamp {
        place: if lamp.kind == LampKind::Sun { back.push(0.0) } else { Vec3::from(lamp.position).push(1.0) },
        color: lamp.color.linear() * lamp.intensity,
        cone: cone(back, (lamp.kind == LampKind::Spot).then_some([(1.0 - lamp.blend) * rim, rim])),
        falloff: None,
        has_shadow: lamp.shadow && has_shadows,
    }
}

/// It casts no shadow, since its own bulb is usually in the way.
fn of_model(lamp: &ModelLamp, placed: &Placed) -> PlacedLamp {
    let matrix: Mat4 = placed.mounted(&lamp.mount);
    let back: Vec3 = matrix.column(2).xyz().try_normalize(0.0).unwrap_or(Vec3::y());
    // The model looks the same at any size.
    let scale: f32 = placed.radius / placed.body.radius;
    PlacedLamp {
        place: if lamp.is_sun { back.push(0.0) } else { matrix.column(3).into() },
        color: lamp.color * placed.object.lamps * if lamp.is_sun { 1.0 } else { scale * scale },
        cone: cone(back, lamp.cone),
        falloff: (!lamp.is_sun).then_some([0.01 * scale, lamp.range * scale]),
        has_shadow: false,
    }
}

/// The ramp of `KHR_lights_punctual`, between the cosines of two angles.
fn cone(back: Vec3, angles: Option<[f32; 2]>) -> Vec4 {
    angles.map_or(Vec4::w(), |[inner, outer]| back.push(-outer.cos()) / (inner.cos() - outer.cos()).max(1e-4))
}
