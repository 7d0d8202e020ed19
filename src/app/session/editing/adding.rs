//! Adding an object or a mirror, at a place where the camera sees it.

use nalgebra_glm::{Vec2, Vec3};

use crate::app::session::action::NewThing;
use crate::app::session::state::Session;
use crate::render::inspect::{Picker, Ray, Thing};
use crate::scene::{Color, MAX_ENTRIES, Mirror, Named, Object, PaneShading, Scale, Shape};

/// Where a kind of thing may go.
struct Placing {
    /// Places to try, as shares of the picture across and down.
    spots: &'static [[f32; 2]],
    /// Half its size, in heights of the picture.
    radius: f32,
    /// The farthest that it goes, in distances to the picture's subject.
    depth: f32,
    /// How many of the nine points around a spot something else may hide.
    hidden: usize,
}

const OBJECT: Placing = Placing {
    spots: &[[0.5, 0.5], [0.3, 0.5], [0.7, 0.5], [0.72, 0.25], [0.28, 0.3], [0.4, 0.72], [0.6, 0.72], [0.5, 0.2]],
    radius: 0.08,
    depth: 0.9,
    hidden: 0,
};
/// A mirror must stand behind the subject to show it, even if a corner is then hidden.
const MIRROR: Placing = Placing {
    spots: &[[0.72, 0.24], [0.3, 0.24], [0.82, 0.26], [0.18, 0.26], [0.5, 0.22]],
    radius: 0.19,
    depth: 1.25,
    hidden: 3,
};
/// A new thing goes this share of the way to whatever would hide it.
const CLEARANCE: f32 = 0.75;

impl Session {
    /// Adds it and selects it. Without a name, it gets a free one.
    pub(in crate::app::session) fn add(&mut self, kind: NewThing, name: Option<String>) {
        let scene = self.document.latest();
        let name: Option<String> = match kind {
            NewThing::Object => free_name(&scene.objects, name, "object"),
            NewThing::Mirror => free_name(&scene.mirrors, name, "mirror"),
        };
        let Some(name) = name else {
            return self.notices.warn(format!("a scene holds at most {MAX_ENTRIES} of these"));
        };
        self.clicked = Some(match kind {
            NewThing::Object => {
                let object: Object = self.new_object();
                self.document.edit(|scene| *scene.objects.entry(&name) = object.clone());
                Thing::Object(name)
            }
            NewThing::Mirror => {
                let mirror: Mirror = self.new_mirror();
                self.document.edit(|scene| *scene.mirrors.entry(&name) = mirror.clone());
                Thing::Mirror(name)
            }
        });
    }

    fn new_object(&self) -> Object {
        let (ray, distance, radius) = self.free_place(&OBJECT);
        Object {
            shape: Shape::Sphere,
            position: ray.at(distance).into(),
            scale: Scale([radius; 3]),
            color: Color::hex(0x4f8fe8),
            ..Object::default()
        }
    }

    /// A faintly tinted pane, turned so that the camera sees its subject in it.
    fn new_mirror(&self) -> Mirror {
        let (ray, distance, radius) = self.free_place(&MIRROR);
        let to_subject: Vec3 = (self.picker().subject() - ray.at(distance)).try_normalize(0.0).unwrap_or_default();
        // From right in front of the subject, it could show that only edge on.
        let can_show: bool = to_subject.dot(&ray.direction) < 0.3;
        let normal: Vec3 = (if can_show { to_subject - ray.direction } else { -ray.direction }).normalize();
        Mirror {
            size: [2.0 * radius; 2],
            position: ray.at(distance).into(),
            rotation: [normal.y.clamp(-1.0, 1.0).acos(), normal.x.atan2(normal.z), 0.0].map(f32::to_degrees),
            color: Color::hex(0xa8d8ea),
            alpha: 0.08,
            shading: PaneShading::Unlit,
            ..Mirror::default()
        }
    }

    /// The spot that has most room: its ray, how far along that the thing goes, and its radius there.
    fn free_place(&self, placing: &Placing) -> (Ray, f32, f32) {
        let (picker, size): (Picker, Vec2) = (self.picker(), self.size.map(|side| side as f32).into());
        let reach: f32 = placing.radius * size.min();
        let farthest: f32 = placing.depth * (picker.subject() - picker.ray(size).origin).norm() / CLEARANCE;
        let survey = |spot: &[f32; 2]| {
            let middle: Vec2 = Vec2::from(*spot).component_mul(&size);
            let room_at = |aside: Vec2| self.room(&picker, &picker.ray(middle + aside * reach), farthest);
            let around = [-1.0, 0.0, 1.0].into_iter().flat_map(|x| [-1.0, 0.0, 1.0].map(|y| Vec2::new(x, y)));
            let mut rooms: Vec<f32> = around.map(room_at).collect();
            rooms.sort_by(f32::total_cmp);
            let room: f32 = rooms[placing.hidden].min(room_at(Vec2::zeros()));
            (middle, room, room + rooms.iter().sum::<f32>() / 9.0)
        };
        let surveys = placing.spots.iter().map(survey);
        let best = surveys.reduce(|best, other| if other.2 > 1.01 * best.2 { other } else { best });
        let (middle, room, _) = best.expect("there are spots");
        let ray: Ray = picker.ray(middle);
        let spread: f32 = (picker.ray(middle + Vec2::y() * reach).direction - ray.direction).norm();
        (ray, CLEARANCE * room, CLEARANCE * room * spread)
    }

    /// How far a ray goes before it meets a thing, the land or the water, up to `farthest`.
    fn room(&self, picker: &Picker, ray: &Ray, farthest: f32) -> f32 {
        const STRIDES: u16 = 64;
        let (scene, assets) = (&self.document.scene, &self.document.assets);
        let is_buried = |distance: &f32| {
            let point: Vec3 = ray.at(*distance);
            assets.ground_height(scene, point.x, point.z).is_some_and(|ground| point.y < ground)
        };
        let land: Option<f32> =
            (1..STRIDES).map(|stride| farthest * f32::from(stride) / f32::from(STRIDES)).find(is_buried);
        let water: Option<f32> =
            scene.water.on().and_then(|water| ray.distance_to_plane(&(Vec3::y() * water.level), &Vec3::y()));
        [picker.pick(ray).map(|(_, distance)| distance), land, water].into_iter().flatten().fold(farthest, f32::min)
    }
}

/// `wanted`, or else `usual`, with a number after it if that is taken. `None` if there is no room for another.
fn free_name<T>(Named(entries): &Named<T>, wanted: Option<String>, usual: &str) -> Option<String> {
    let stem: String = wanted.unwrap_or_else(|| usual.into());
    let mut names = std::iter::once(stem.clone()).chain((2..).map(|number| format!("{stem}-{number}")));
    names.find(|name| entries.iter().all(|(taken, _)| taken != name)).filter(|_| entries.len() < MAX_ENTRIES)
}
