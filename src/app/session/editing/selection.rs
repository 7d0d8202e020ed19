//! Selecting an object or a mirror with a click, and moving it.

use nalgebra_glm::{Vec2, Vec3};

use crate::app::session::state::Session;
use crate::app::session::view::drag_mode::{DragMode, Grip};
use crate::render::Frame;
use crate::render::inspect::{Picker, Ray, Thing};
use crate::scene::Settings;
use crate::scene::declare::NamedTables;

/// Seen from less than this slope, a level plane is too thin to drag on.
const MIN_SLOPE: f32 = 0.1;
/// One move of the pointer goes no farther than this many times the distance from the eye.
const MAX_REACH: f32 = 4.0;

impl Session {
    /// What was clicked, while the scene has it.
    pub fn selected(&self) -> Option<&Thing> {
        self.clicked.as_ref().filter(|thing| position(&mut self.document.scene.clone(), thing).is_some())
    }

    /// For the picture on show.
    pub fn picker(&self) -> Picker<'_> {
        let frame: Frame =
            Frame { scene: &self.document.scene, assets: &self.document.assets, time: self.time, size: self.size };
        match Picker::new(frame) {
            picker if self.leaves_path => picker.seen_as_in(Frame { scene: &self.shown_scene(), ..frame }),
            picker => picker,
        }
    }

    pub(in crate::app::session) fn select(&mut self, at: Vec2) {
        let picker: Picker = self.picker();
        let thing: Option<Thing> = picker.pick(&picker.ray(at - self.corner)).map(|(thing, _)| thing);
        drop(picker);
        self.clicked = thing;
    }

    /// A hold on the selected thing, if that is what lies at this pixel.
    pub(in crate::app::session) fn grip_at(&self, at: Vec2) -> Option<Grip> {
        let selected: &Thing = self.selected().filter(|_| self.drag() != Some(DragMode::Lift))?;
        let picker: Picker = self.picker();
        let ray: Ray = picker.ray(at - self.corner);
        let (_, distance) = picker.pick(&ray).filter(|(thing, _)| thing == selected)?;
        let offset: Vec3 = ray.at(distance) - Vec3::from(*position(&mut self.document.scene.clone(), selected)?);
        Some(Grip { offset, normal: if ray.direction.y.abs() < MIN_SLOPE { ray.direction } else { Vec3::y() } })
    }

    /// Keeps the gripped point under the pointer, and the thing at its height.
    pub(in crate::app::session) fn slide(&mut self, Grip { offset, normal }: Grip, from: Vec2, to: Vec2) {
        let Some((thing, place)) = self.movable() else { return };
        let (held, rays): (Vec3, [Ray; 2]) = (place + offset, self.rays([from, to]));
        let reach: f32 = MAX_REACH * (held - rays[0].origin).norm();
        let meet = |ray: Ray| Some(ray.at(ray.distance_to_plane(&held, &normal).filter(|distance| *distance < reach)?));
        if let [Some(from), Some(to)] = rays.map(meet) {
            self.shift(&thing, Vec3::new(to.x - from.x, 0.0, to.z - from.z));
        }
    }

    /// Moves the selected thing, or else the central object, up or down as far as the pointer went.
    pub(in crate::app::session) fn lift(&mut self, from: Vec2, to: Vec2) {
        let Some((thing, place)) = self.movable() else { return };
        let [from_ray, to_ray]: [Ray; 2] = self.rays([from, Vec2::new(from.x, to.y)]);
        let length: f32 = (place - from_ray.origin).norm() * (to_ray.direction - from_ray.direction).norm();
        self.shift(&thing, Vec3::y() * length.copysign(from.y - to.y));
    }

    pub(in crate::app::session) fn remove_selected(&mut self) {
        let Some(thing) = self.clicked.take() else { return };
        self.document.edit(|scene| match &thing {
            Thing::Object(name) => scene.objects.remove(name),
            Thing::Mirror(name) => scene.mirrors.remove(name),
        });
    }

    /// The selected thing or else the central object, with its position.
    fn movable(&self) -> Option<(Thing, Vec3)> {
        let central = || self.document.scene.central_object().map(|(name, _)| Thing::Object(name.into()));
        let thing: Thing = self.selected().cloned().or_else(central)?;
        let place: Vec3 = (*position(&mut self.document.scene.clone(), &thing)?).into();
        Some((thing, place))
    }

    fn rays(&self, pixels: [Vec2; 2]) -> [Ray; 2] {
        let picker: Picker = self.picker();
        pixels.map(|pixel| picker.ray(pixel - self.corner))
    }

    fn shift(&mut self, thing: &Thing, by: Vec3) {
        self.document
            .edit(|scene| position(scene, thing).into_iter().for_each(|at| *at = (Vec3::from(*at) + by).into()));
    }
}

fn position<'a>(scene: &'a mut Settings, thing: &Thing) -> Option<&'a mut [f32; 3]> {
    match thing {
        Thing::Object(name) => scene.objects.get_mut(name).filter(|it| it.enabled).map(|it| &mut it.position),
        Thing::Mirror(name) => scene.mirrors.get_mut(name).filter(|it| it.enabled).map(|it| &mut it.position),
    }
}
