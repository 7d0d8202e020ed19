//! Between the picture and the world: what lies under a pixel, and where a thing is on the screen.

use std::ptr;

use nalgebra_glm::{self as glm, Mat4, Vec2, Vec3, vec3};

use crate::assets::model::mesh::Mesh;
use crate::render::world::{Frame, Pane, Placed, World};

/// An object or a mirror, by its name.
#[derive(Debug, Clone, PartialEq)]
pub enum Thing {
    Object(String),
    Mirror(String),
}

#[derive(Debug, Clone, Copy)]
pub struct Ray {
    pub origin: Vec3,
    pub direction: Vec3,
}

/// Pixels count from the picture's top left corner.
pub struct Picker<'a> {
    frame: Frame<'a>,
    world: World<'a>,
}

impl Ray {
    pub fn at(&self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// How far ahead it meets the plane through `point`, if it does.
    pub fn distance_to_plane(&self, point: &Vec3, normal: &Vec3) -> Option<f32> {
        Some((point - self.origin).dot(normal) / self.direction.dot(normal)).filter(|far| far.is_finite() && *far > 0.0)
    }

    /// The same ray in the space that `matrix` places in the world. Distances along it stay the same numbers.
    fn within(&self, matrix: &Mat4) -> Option<Self> {
        let inverse: Mat4 = matrix.try_inverse()?;
        Some(Self {
            origin: (inverse * self.origin.push(1.0)).xyz(),
            direction: (inverse * self.direction.push(0.0)).xyz(),
        })
    }

    /// Möller and Trumbore's test, from either side.
    fn distance_to_triangle(&self, [a, b, c]: [Vec3; 3]) -> Option<f32> {
        let (first, second, offset): (Vec3, Vec3, Vec3) = (b - a, c - a, self.origin - a);
        let (p, q): (Vec3, Vec3) = (self.direction.cross(&second), offset.cross(&first));
        let found: Vec3 = vec3(p.dot(&offset), q.dot(&self.direction), q.dot(&second)) / p.dot(&first);
        (found.x >= 0.0 && found.y >= 0.0 && found.x + found.y <= 1.0 && found.z > 0.0).then_some(found.z)
    }
}

impl<'a> Picker<'a> {
    pub fn new(frame: Frame<'a>) -> Self {
        Self { frame, world: World::new(frame) }
    }

    pub(super) fn world(&self) -> &World<'a> {
        &self.world
    }

    /// Takes the camera of a frame that differs only in that.
    pub fn seen_as_in(self, other: Frame) -> Self {
        let World { camera, to_eye, depth_range, .. } = World::new(other);
        Self { world: World { camera, to_eye, depth_range, ..self.world }, ..self }
    }

    /// From the eye, with a direction of length 1.
    pub fn ray(&self, pixel: Vec2) -> Ray {
        let aside: Vec2 = (pixel - self.size() / 2.0) / self.world.camera.focal;
        let direction: Vec3 = self.world.to_eye.transpose() * vec3(aside.x, -aside.y, -1.0).normalize();
        Ray { origin: self.world.camera.eye, direction }
    }

    /// The nearest thing along a ray, and how far away it is.
    pub fn pick(&self, ray: &Ray) -> Option<(Thing, f32)> {
        let objects = self
            .objects()
            .filter_map(|(name, placed)| Some((Thing::Object(name.into()), distance_to_object(ray, placed)?)));
        let mirrors =
            self.mirrors().filter_map(|(name, pane)| Some((Thing::Mirror(name.into()), distance_to_pane(ray, pane)?)));
        mirrors.chain(objects).min_by(|(_, one), (_, other)| one.total_cmp(other))
    }

    /// What the picture is of: the middle of the central object if that is in view, or else the camera's target.
    pub fn subject(&self) -> Vec3 {
        let is_subject = |placed: &&Placed| placed.is_central && self.world.camera.sees_sphere(&placed.middle, 0.0);
        self.world.objects.iter().find(is_subject).map_or(self.frame.scene.camera.target.into(), |placed| placed.middle)
    }

    /// The edges of the box around a thing, in pixels.
    pub fn outline(&self, thing: &Thing) -> Vec<[Vec2; 2]> {
        let placed_box: Option<Mat4> = match thing {
            Thing::Object(wanted) => self
                .objects()
                .find(|(name, _)| name == wanted)
                .map(|(_, placed)| placed.matrix * glm::scaling(&placed.body.half_size)),
            Thing::Mirror(wanted) => self
                .mirrors()
                .find(|(name, _)| name == wanted)
                .map(|(_, pane)| pane.matrix * glm::scaling(&vec3(1.0, 0.0, 1.0))),
        };
        let Some(placed_box) = placed_box else { return Vec::new() };
        // The three bits of a corner's number are its sides along X, Y and Z.
        let corner = |number: u8| -> Vec3 {
            let sides: Vec3 = [1, 2, 4].map(|bit| if number & bit == 0 { -1.0 } else { 1.0 }).into();
            (placed_box * sides.push(1.0)).xyz()
        };
        let edges = (0..8).flat_map(|from| [1, 2, 4].map(|bit| [from, from | bit])).filter(|[from, to]| from != to);
        let shares = edges.filter_map(|ends| self.world.camera.line_on_screen(ends.map(corner)));
        shares.map(|ends| ends.map(|end| end.component_mul(&self.size()))).collect()
    }

    fn size(&self) -> Vec2 {
        self.frame.size.map(|side| side as f32).into()
    }

    fn objects(&self) -> impl Iterator<Item = (&str, &Placed<'a>)> {
        self.frame.scene.objects.on().filter_map(|(name, object)| {
            Some((name, self.world.objects.iter().find(|placed| ptr::eq(placed.object, object))?))
        })
    }

    fn mirrors(&self) -> impl Iterator<Item = (&str, &Pane<'a>)> {
        self.frame.scene.mirrors.on().map(|(name, _)| name).zip(&self.world.panes)
    }
}

fn distance_to_object(ray: &Ray, placed: &Placed) -> Option<f32> {
    let passes_by: bool = (placed.middle - ray.origin).cross(&ray.direction).norm() > placed.radius;
    if passes_by || placed.object.alpha == 0.0 {
        return None;
    }
    let (ray, mesh): (Ray, &Mesh) = (ray.within(&placed.matrix)?, &placed.body.mesh);
    let runs = mesh.parts.iter().map(|part| mesh.indices_of(part));
    let posed: Option<Vec<Vec3>> = mesh.rig.as_ref().map(|rig| rig.points(placed.moment));
    let corner =
        |index: u32| posed.as_ref().map_or(mesh.vertices[index as usize].position.into(), |it| it[index as usize]);
    runs.flat_map(|run| run.as_chunks().0)
        .filter_map(|triangle| ray.distance_to_triangle(triangle.map(corner)))
        .reduce(f32::min)
}

fn distance_to_pane(ray: &Ray, pane: &Pane) -> Option<f32> {
    let ray: Ray = ray.within(&pane.matrix)?;
    ray.distance_to_plane(&Vec3::zeros(), &Vec3::y()).filter(|distance| ray.at(*distance).xz().amax() <= 1.0)
}
