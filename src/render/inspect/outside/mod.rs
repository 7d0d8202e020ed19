//! The outside view: the scene from a second viewpoint, with the construction of the current step drawn in.

mod construction;
mod diagram;
mod solids;
mod topic;
mod tracing;

use image::RgbaImage;
use nalgebra_glm::{self as glm, Mat4, Vec2, Vec3, vec3};

use self::diagram::Diagram;
pub use self::diagram::{Ink, Mark};
use self::topic::Topic;
use self::tracing::Tracer;
use super::Finished;
use super::snapshot::{INSET, Snapshot};
use crate::render::context::FrameContext;
use crate::render::step::Drawn;
use crate::render::view::{Kind, View, look_along};
use crate::render::world::Frame;
use crate::scene::rotation;

const FOV: f32 = 26.0;
/// The construction's middle and half its size, on a screen from -1 to 1. It keeps clear of the inset.
const STAGE: [Vec2; 2] = [Vec2::new(0.17, -0.02), Vec2::new(0.72, 0.88)];

pub fn snapshot(of: Frame, frame: &FrameContext, drawn: &Finished) -> Drawn<Snapshot> {
    let (until, picture): (Option<&str>, RgbaImage) = (drawn.until, (drawn.picture)());
    let (tracer, topic): (Tracer, Topic) = (Tracer::new(of), Topic::of(&frame.world, until));
    let pixel: Vec2 = tracer.chosen_pixel(&topic);
    let has_ray: bool = topic.has_ray() || frame.scene.inspect.pixel.is_some();
    let diagram: Diagram = construction::draw(&frame.world, &topic, &tracer, has_ray.then_some(pixel));
    let view: View = viewpoint(frame, &topic, &diagram.framed);
    let image: RgbaImage = solids::draw(frame, &topic, &view, &diagram)?;

    let ([left, top, share], size) = (INSET, Vec2::from(frame.size.map(|side| side as f32)));
    let mut marks: Vec<Mark> = diagram.seen_in(&view);
    marks.extend(has_ray.then(|| Mark::Ring(Vec2::new(left, top) + share * pixel.component_div(&size))));
    Ok(Snapshot::of_colors(image).with_inset(&picture, drawn.name(), marks))
}

/// The pixel of `inspect.pixel`, or else one at which the technique of this step is at work.
pub fn chosen_pixel(frame: Frame, until: Option<&str>) -> [u32; 2] {
    let tracer: Tracer = Tracer::new(frame);
    let pixel: Vec2 = tracer.chosen_pixel(&Topic::of(tracer.picker.world(), until));
    [0, 1].map(|axis| (pixel[axis] as u32).min(frame.size[axis].saturating_sub(1)))
}

/// Looks at some points from beside the camera, and from as near as keeps them all on the stage.
fn viewpoint(frame: &FrameContext, topic: &Topic, points: &[Vec3]) -> View {
    let (inspect, [width, height]) = (&frame.scene.inspect, frame.size.map(|side| side as f32));
    let back: Vec3 = -frame.world.camera.ray(Vec2::zeros());
    // From higher up, the top and bottom of a cube map are more than slits.
    let tilt: f32 = if matches!(topic, Topic::CubeMap(_)) { (inspect.tilt + 14.0).min(89.0) } else { inspect.tilt };
    let axes = rotation([-tilt, back.x.atan2(back.z).to_degrees() + inspect.turn, 0.0]);
    let turned = || points.iter().map(|point| axes.transpose() * point);
    let ends = [glm::min2, glm::max2].map(|pick| turned().reduce(|a, b| pick(&a, &b)).unwrap_or_default());
    let middle: Vec3 = (ends[0] + ends[1]) / 2.0;
    let slopes: Vec2 = STAGE[1].component_mul(&Vec2::new(width / height, 1.0)) * (FOV / 2.0).to_radians().tan();
    let needed = |point: Vec3| (point - middle).xy().abs().component_div(&slopes).max() + (point - middle).z;
    let distance: f32 = turned().map(needed).fold(1e-3, f32::max) / inspect.zoom;

    let mut eye: Vec3 = axes * (middle + Vec3::z() * distance);
    // Water is shown cut open, so no hill is in its way.
    if let Some(ground) =
        frame.assets.ground_height(frame.scene, eye.x, eye.z).filter(|_| matches!(topic, Topic::Camera))
    {
        eye.y = eye.y.max(ground + 0.1 * distance);
    }
    let lens: Mat4 = glm::perspective(width / height, FOV.to_radians(), 0.02 * distance, 500.0 * distance);
    let projection: Mat4 = glm::translation(&vec3(STAGE[0].x, STAGE[0].y, 0.0)) * lens;
    View::new(Kind::Main, eye, &look_along(eye, axes * middle - eye, Vec3::y()), &projection, frame.size)
}
