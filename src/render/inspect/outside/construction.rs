//! The lines and labels that explain each technique.

use nalgebra_glm::{self as glm, Mat4, Vec2, Vec3, vec2, vec3, vec4};

use super::diagram::{Diagram, Ink};
use super::topic::{Progress, Topic};
use super::tracing::{Hit, Surface, Tracer};
use crate::render::inspect::{Ray, Thing};
use crate::render::view::{CUBE_FACES, View, reflection_in};
use crate::render::world::{Pane, Placed, World};
use crate::scene::Water;

/// The corners of a square, in order around it.
const CORNERS: [[f32; 2]; 4] = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
const FACE_NAMES: [&str; 6] = ["+X", "-X", "+Y", "-Y", "+Z", "-Z"];

pub fn draw(world: &World, topic: &Topic, tracer: &Tracer, pixel: Option<Vec2>) -> Diagram {
    let (mut diagram, camera) = (Diagram::default(), &world.camera);
    // What the eye looks at, which sets the diagram's scale. The chosen pixel must not, or pointing would shake it.
    let focus: Vec3 = match topic {
        Topic::CubeMap(owner) | Topic::SphereMap(owner) => owner.middle,
        Topic::Water(water) => water_ahead(camera, water),
        _ => tracer.picker.subject(),
    };
    let reach: f32 = glm::distance(&camera.eye, &focus).max(1e-3);
    diagram.take_in(focus, 0.15 * reach);
    frustum(&mut diagram, camera, reach, "eye", Ink::Real);
    let near = || world.objects.iter().filter(|it| glm::distance(&it.middle, &focus) + it.radius < 0.8 * reach);
    match topic {
        Topic::Camera => near().for_each(|placed| diagram.take_in(placed.middle, placed.radius)),
        Topic::Mirror(pane, progress) => {
            near().for_each(|placed| diagram.take_in(placed.middle, placed.radius));
            mirror(&mut diagram, world, pane, *progress, reach);
            if *progress == Progress::Reflected {
                mirrored_copy(&mut diagram, pane, &near().collect::<Vec<&Placed>>());
            }
        }
        Topic::CubeMap(owner) => {
            // The faces need the room more than the eye does.
            diagram.framed.clear();
            cube_map(&mut diagram, owner);
        }
        Topic::SphereMap(owner) => sphere_map(&mut diagram, owner, near()),
        Topic::Water(water) => {
            let mirrored: View = camera.reflected(vec4(0.0, 1.0, 0.0, -water.level));
            frustum(&mut diagram, &mirrored, reach, "the reflection's camera", Ink::Mirrored);
            let middle: Vec3 = (focus + vec3(camera.eye.x, water.level, camera.eye.z)) / 2.0;
            let turn: Mat4 = glm::rotation((focus - middle).x.atan2((focus - middle).z), &Vec3::y());
            let grid: Mat4 = glm::translation(&middle) * turn * glm::scaling(&vec3(0.4 * reach, 1.0, 0.8 * reach));
            diagram.label((grid * vec4(0.0, 0.0, -0.9, 1.0)).xyz(), "surface, and clip plane", Ink::Mirrored);
            (diagram.grid, diagram.cut) = (Some(grid), Some(0.15 * reach));
            diagram.take_in(focus, 0.3 * reach);
        }
    }
    pixel.into_iter().for_each(|pixel| follow_ray(&mut diagram, tracer, topic, pixel, reach));
    diagram
}

/// A place on the water some way in front of the eye.
fn water_ahead(camera: &View, water: &Water) -> Vec3 {
    let (ray, height): (Vec3, f32) = (camera.ray(vec2(0.0, -0.4)).normalize(), camera.eye.y - water.level);
    let point: Vec3 = camera.eye + ray * height.abs() / ray.y.abs().max(0.2);
    vec3(point.x, water.level, point.z)
}

fn frustum(diagram: &mut Diagram, view: &View, reach: f32, name: &str, ink: Ink) {
    let base: [Vec3; 4] = CORNERS.map(|corner| view.eye + 0.2 * reach * view.ray(corner.into()).normalize());
    diagram.pyramid(view.eye, base, ink);
    diagram.label(view.eye, name, ink);
    diagram.framed.extend(base.into_iter().chain([view.eye]));
}

fn mirror(diagram: &mut Diagram, world: &World, pane: &Pane, progress: Progress, reach: f32) {
    let (eye, corners, middle) = (world.camera.eye, pane.corners(), Vec3::from(pane.mirror.position));
    diagram.framed.extend(corners.into_iter().filter(|corner| glm::distance(corner, &eye) < 2.0 * reach));
    diagram.outline(corners, Ink::Real);
    if progress == Progress::Marking {
        corners.into_iter().for_each(|corner| diagram.line(eye, corner, Ink::Faint));
        return diagram.label(corners[1], "pane: the window to be marked", Ink::Real);
    }
    diagram.label(corners[1], "pane", Ink::Real);
    if pane.mirror.clip {
        let grid: Mat4 = pane.matrix * glm::scaling(&vec3(1.35, 1.0, 1.35));
        diagram.label((grid * vec4(-1.0, 0.0, -1.0, 1.0)).xyz(), "clip plane", Ink::Mirrored);
        diagram.grid = Some(grid);
    }
    if progress == Progress::Reflected {
        let mirrored: View = world.camera.reflected(pane.plane);
        frustum(diagram, &mirrored, reach, "mirrored eye", Ink::Mirrored);
        diagram.line(eye, mirrored.eye, Ink::Faint);
        // The light may be far away, so an arrow stands for it.
        let toward: Vec3 = (world.light.xyz() - middle * world.light.w).try_normalize(0.0).unwrap_or(Vec3::y());
        for (toward, name) in [(toward, "light"), (glm::reflect_vec(&toward, &pane.plane.xyz()), "mirrored light")] {
            let [far, near] = [0.56, 0.44].map(|share| middle + share * reach * toward);
            diagram.arrow(far, near, Ink::Light);
            diagram.label(far, name, Ink::Light);
            diagram.framed.push(far);
        }
    }
}

fn mirrored_copy(diagram: &mut Diagram, pane: &Pane, objects: &[&Placed]) {
    let image = |point: Vec3| (reflection_in(&pane.plane) * point.push(1.0)).xyz();
    objects.iter().for_each(|placed| diagram.take_in(image(placed.middle), placed.radius));
    if let Some(largest) = objects.iter().max_by(|a, b| a.radius.total_cmp(&b.radius)) {
        diagram.label(image(largest.middle + largest.radius * pane.plane.xyz()), "mirrored copy", Ink::Mirrored);
    }
}

/// Each face of the cube map, as a square from -1 to 1 at y = 0. They are pulled apart, so that all can be seen.
pub fn cube_faces(owner: &Placed) -> [Mat4; 6] {
    let half: f32 = 0.9 * owner.radius;
    CUBE_FACES.map(|axes| {
        let [ahead, up] = axes.map(Vec3::from);
        let turn = glm::Mat3::from_columns(&[ahead.cross(&up), ahead, up]);
        glm::translation(&(owner.middle + 2.9 * half * ahead)) * glm::mat3_to_mat4(&(turn * half))
    })
}

fn cube_map(diagram: &mut Diagram, owner: &Placed) {
    for (face, name) in cube_faces(owner).into_iter().zip(FACE_NAMES) {
        let place = |x: f32, y: f32, z: f32| (face * vec4(x, y, z, 1.0)).xyz();
        let (apex, base) = (place(0.0, -1.0, 0.0), CORNERS.map(|[x, z]| place(x, 0.0, z)));
        diagram.pyramid(apex, base, Ink::Mirrored);
        diagram.line(owner.middle, apex, Ink::Faint);
        diagram.label(place(0.0, 0.5, 0.0), name, Ink::Mirrored);
        diagram.framed.extend(base);
    }
    diagram.label(owner.middle, "all six start here", Ink::Mirrored);
}

/// The middle and the radius of the sphere map's disc, which hangs over its owner.
pub fn disc(owner: &Placed) -> (Vec3, f32) {
    (owner.middle + Vec3::y() * 2.7 * owner.radius, 1.4 * owner.radius)
}

fn sphere_map<'a>(diagram: &mut Diagram, owner: &Placed, near: impl Iterator<Item = &'a Placed<'a>>) {
    let (middle, radius) = disc(owner);
    diagram.take_in(middle, 1.2 * radius);
    diagram.label(middle + Vec3::y() * radius, "the one picture: only the sky, made before any object", Ink::Mirrored);
    for neighbour in near.filter(|placed| placed.index != owner.index && placed.radius < 2.0 * owner.radius).take(3) {
        diagram.take_in(neighbour.middle, neighbour.radius);
        diagram.label(neighbour.middle, "not in the picture", Ink::Faint);
    }
}

/// The ray through a pixel, the normal where it lands, and its bounce.
fn follow_ray(diagram: &mut Diagram, tracer: &Tracer, topic: &Topic, pixel: Vec2, reach: f32) {
    let ray: Ray = tracer.picker.ray(pixel);
    let Some(Hit { surface, point, normal }) = tracer.hit(pixel) else {
        diagram.arrow(ray.origin, ray.at(1.3 * reach), Ink::Ray);
        return diagram.label(ray.at(1.3 * reach), "to the sky", Ink::Ray);
    };
    diagram.arrow(ray.origin, point, Ink::Ray);
    diagram.arrow(point, point + 0.12 * reach * normal, Ink::Normal);
    diagram.label(point + 0.12 * reach * normal, "normal", Ink::Normal);

    let bounce: Vec3 = glm::reflect_vec(&ray.direction, &normal);
    // A sphere map's ray passes through whatever is in its way.
    let met = tracer.cast_from(point, bounce).filter(|_| !matches!(topic, Topic::SphereMap(_)));
    let length: f32 = met.map(|(_, length)| length).filter(|length| *length < reach).unwrap_or(0.35 * reach);
    diagram.arrow(point, point + length * bounce, Ink::Ray);
    diagram.label(point + length * bounce, "bounce", Ink::Ray);

    let is_flat: bool = matches!(surface, Surface::Water | Surface::Thing(Thing::Mirror(_)));
    if is_flat && matches!(topic, Topic::Water(_) | Topic::Mirror(_, Progress::Reflected)) {
        // From the mirrored eye, the bounce is a straight line.
        diagram.line(point - glm::distance(&ray.origin, &point) * bounce, point, Ink::Mirrored);
    }
    if surface == Surface::Water {
        let Some((_, thickness)) = tracer.cast_from(point, ray.direction) else { return };
        diagram.arrow(point, point + thickness * ray.direction, Ink::Light);
        let along: f32 = (thickness / 2.0).min(0.15 * reach);
        diagram.label(point + along * ray.direction, format!("thickness {thickness:.2}"), Ink::Light);
    } else if is_flat && matches!(topic, Topic::Mirror(_, Progress::Reflected)) {
        diagram.line(point, point + length * ray.direction, Ink::Faint);
    }
}
