//! A pixel's ray through the world: what it meets, and the normal there.

use nalgebra_glm::{Vec2, Vec3, vec2};

use super::topic::Topic;
use crate::render::inspect::{Picker, Ray, Thing};
use crate::render::view::reflection_in;
use crate::render::world::Frame;

/// Steps across the terrain, and then halvings of the last.
const MARCH: [u32; 2] = [2000, 20];

pub struct Tracer<'a> {
    pub picker: Picker<'a>,
    frame: Frame<'a>,
}

#[derive(PartialEq)]
pub enum Surface {
    Thing(Thing),
    Ground,
    Water,
}

pub struct Hit {
    pub surface: Surface,
    pub point: Vec3,
    /// On the side of the ray's origin.
    pub normal: Vec3,
}

impl<'a> Tracer<'a> {
    pub fn new(frame: Frame<'a>) -> Self {
        Self { picker: Picker::new(frame), frame }
    }

    /// The nearest surface along a ray, and how far away it is. Water counts as flat.
    pub fn cast(&self, ray: &Ray) -> Option<(Surface, f32)> {
        let thing = self.picker.pick(ray).map(|(thing, distance)| (Surface::Thing(thing), distance));
        let water = self.picker.world().water.and_then(|water| {
            let distance: f32 = ray.distance_to_plane(&(Vec3::y() * water.level), &Vec3::y())?;
            (ray.at(distance).xz().amax() < water.size / 2.0).then_some((Surface::Water, distance))
        });
        let ground = self.distance_to_ground(ray).map(|distance| (Surface::Ground, distance));
        [thing, water, ground].into_iter().flatten().min_by(|(_, one), (_, other)| one.total_cmp(other))
    }

    /// The same for a ray that leaves a surface, which it must not meet again at once.
    pub fn cast_from(&self, point: Vec3, direction: Vec3) -> Option<(Surface, f32)> {
        let gap: f32 = 1e-3 * (point - self.picker.world().camera.eye).norm();
        let (surface, distance) = self.cast(&Ray { origin: point + gap * direction, direction })?;
        Some((surface, distance + gap))
    }

    /// The normal is that of the triangle between this ray's point and two neighbours'.
    pub fn hit(&self, pixel: Vec2) -> Option<Hit> {
        let ray: Ray = self.picker.ray(pixel);
        let (surface, distance) = self.cast(&ray)?;
        let (point, nudge): (Vec3, f32) = (ray.at(distance), 5e-4 * self.picker.world().camera.focal);
        let beside = |by: Vec2| {
            [1.0, -1.0].into_iter().find_map(|side| {
                let ray: Ray = self.picker.ray(pixel + side * nudge * by);
                self.cast(&ray).filter(|(other, _)| *other == surface).map(|(_, distance)| ray.at(distance) - point)
            })
        };
        let across = beside(Vec2::x()).zip(beside(Vec2::y())).and_then(|(a, b)| a.cross(&b).try_normalize(0.0));
        let normal: Vec3 = across.map_or(-ray.direction, |normal| normal * -normal.dot(&ray.direction).signum());
        Some(Hit { surface, point, normal })
    }

    /// The pixel of `inspect.pixel`, or else the first of a few at which the topic's surface reflects something.
    pub fn chosen_pixel(&self, topic: &Topic) -> Vec2 {
        let (world, size) = (self.picker.world(), Vec2::from(self.frame.size.map(|side| side as f32)));
        if let Some(shares) = self.frame.scene.inspect.pixel {
            return Vec2::from(shares).component_mul(&size);
        }
        let around = |middle: Vec3, radius: f32| {
            let offsets = [[0.0, 0.0], [0.55, 0.55], [-0.55, -0.55], [0.0, 0.8], [0.0, -0.8], [0.8, 0.0]];
            offsets.map(|[x, y]| middle + world.to_eye.transpose() * Vec3::new(x, y, 0.0) * radius)
        };
        let aims: Vec<Vec3> = match topic {
            Topic::Mirror(pane, _) => {
                let plain = world.objects.iter().filter(|placed| !placed.is_central).take(6);
                let placed = plain.chain(world.objects.iter().filter(|placed| placed.is_central));
                let image = |point: Vec3| (reflection_in(&pane.plane) * point.push(1.0)).xyz();
                placed.flat_map(|placed| around(image(placed.middle), placed.radius)).collect()
            }
            Topic::CubeMap(owner) | Topic::SphereMap(owner) => around(owner.middle, owner.radius)[1..].into(),
            Topic::Camera | Topic::Water(_) => Vec::new(),
        };
        let on_screen = |aim: Vec3| {
            let clip = world.camera.view_projection * aim.push(1.0);
            let share: Vec2 = (vec2(clip.x, -clip.y) / clip.w).add_scalar(1.0) / 2.0;
            (clip.w > 0.0 && share.min() > 0.0 && share.max() < 1.0).then(|| share.component_mul(&size))
        };
        let is_telling = |pixel: &Vec2| {
            let ray: Ray = self.picker.ray(*pixel);
            match (topic, self.cast(&ray)) {
                (Topic::Mirror(pane, _), Some((Surface::Thing(Thing::Mirror(_)), distance))) => {
                    let bounced: Vec3 = nalgebra_glm::reflect_vec(&ray.direction, &pane.plane.xyz());
                    self.cast_from(ray.at(distance), bounced).is_some()
                }
                (Topic::Mirror(..), _) => false,
                (_, met) => matches!(met, Some((Surface::Thing(Thing::Object(_)), _))),
            }
        };
        aims.into_iter().filter_map(on_screen).find(is_telling).unwrap_or(vec2(0.5 * size.x, 0.8 * size.y))
    }

    fn distance_to_ground(&self, ray: &Ray) -> Option<f32> {
        let Frame { scene, assets, .. } = self.frame;
        let stride: f32 = 1.5 * scene.terrain.on()?.size / MARCH[0] as f32;
        let is_under = |distance: f32| {
            let point: Vec3 = ray.at(distance);
            assets.ground_height(scene, point.x, point.z).is_some_and(|ground| point.y < ground)
        };
        let mut far: f32 = (1..=MARCH[0]).map(|step| step as f32 * stride).find(|distance| is_under(*distance))?;
        let mut near: f32 = far - stride;
        for _ in 0..MARCH[1] {
            let middle: f32 = (near + far) / 2.0;
            *(if is_under(middle) { &mut far } else { &mut near }) = middle;
        }
        Some(far)
    }
}
