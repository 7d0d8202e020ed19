//! What GL draws of the outside view: the world, its mirrored copy, a plane's grid, and chrome's maps.

use std::rc::Rc;

use glow::HasContext;
use image::RgbaImage;
use nalgebra_glm::{self as glm, Mat3, Mat4, Vec2, Vec3, Vec4};

use super::construction;
use super::diagram::Diagram;
use super::topic::{Progress, Topic};
use crate::gl::{Layout, Target};
use crate::render::context::FrameContext;
use crate::render::core::{Shader, Slot, Switches, read_picture, switches};
use crate::render::draw_world::Inputs;
use crate::render::frame::prepare;
use crate::render::inspect::clip_plane::draw_grid;
use crate::render::post::resolve;
use crate::render::step::Drawn;
use crate::render::terrain::{ground, trees};
use crate::render::view::View;
use crate::render::{mirror, objects};

static VEIL: Shader = Shader("sky.vert", "tint.frag");
static MAP: Shader = Shader("pane.vert", "map_on_show.frag");

switches!(DISC);

const OUTSIDE: Slot = Slot::new("outside view");
const BACKGROUND: [f32; 4] = [0.014, 0.018, 0.03, 1.0];

pub fn draw(frame: &FrameContext, topic: &Topic, view: &View, diagram: &Diagram) -> Drawn<RgbaImage> {
    let inputs @ Inputs { lighting, .. } = &prepare(frame)?;
    let layout: Layout = Layout { samples: frame.samples(), ..frame.view_layout(frame.size) };
    let target: Rc<Target> = frame.target(OUTSIDE, layout)?;
    let view: &View = &view.clone().on(&target);
    let draw_objects = |view: &View| {
        frame.enter(view);
        objects::draw_all(frame, lighting, view)
    };
    frame.enter(view);
    frame.clear(BACKGROUND);
    let cut_open: View = diagram.cut.map_or(view.clone(), |aside| view.clone().clipped(cut(frame, view, aside)));

    if let Topic::Mirror(pane, Progress::Reflected) = topic {
        // Neither world may reach into the other's half, or a table or the land would hide the copy.
        let copy: View = view.reflected(pane.plane);
        draw_objects(&if pane.mirror.clip { copy.clipped(pane.clip_plane()) } else { copy })?;
        draw_objects(&view.clone().clipped(pane.plane))?;
    } else {
        draw_objects(&cut_open)?;
    }
    if let Some(land_map) = inputs.land_map.as_ref().filter(|_| matches!(topic, Topic::Camera | Topic::Water(_))) {
        // As in a mirror, where the bed is drawn at every depth.
        let mut whole: View = cut_open;
        whole.bounce = 1;
        frame.enter(&whole);
        ground::draw(frame, lighting, land_map, &whole)?;
        trees::draw(frame, lighting, &whole)?;
    }
    frame.enter(view);
    if diagram.cut.is_some() {
        // A sunlit landscape would drown the lines.
        frame.blend_over();
        unsafe { frame.gl.disable(glow::DEPTH_TEST) };
        frame.program(&VEIL, Switches::none())?.set("tint", BACKGROUND.map(|channel| 0.72 * channel));
        frame.fill();
        frame.enter(view);
    }
    draw_maps(frame, inputs, topic, view)?;

    frame.blend_over();
    unsafe { frame.gl.depth_mask(false) };
    mirror::draw_surfaces(frame, lighting, view)?;
    if let Some(grid) = diagram.grid {
        let sides: [f32; 2] = [0, 2].map(|axis| grid.column(axis).norm());
        draw_grid(frame, &grid, sides, 0.35)?;
    }
    Ok(read_picture(&*resolve::flatten(frame, target, OUTSIDE.numbered(1))?, false))
}

/// The upright plane along the camera's line of sight, moved towards the viewer, who is behind it.
fn cut(frame: &FrameContext, view: &View, aside: f32) -> Vec4 {
    let camera: &View = &frame.world.camera;
    let right: Vec3 = (camera.ray(Vec2::x()) - camera.ray(Vec2::zeros())).normalize();
    let away: Vec3 = right * right.dot(&(camera.eye - view.eye)).signum();
    away.push(aside - away.dot(&camera.eye))
}

fn draw_maps(frame: &FrameContext, Inputs { lighting, .. }: &Inputs, topic: &Topic, view: &View) -> Drawn {
    match (topic, &lighting.probes.sphere_map) {
        (Topic::CubeMap(owner), _) => {
            let Some(map) = lighting.probes.cube_maps.iter().rfind(|map| map.owner == owner.index) else {
                return Ok(());
            };
            let program = frame.program(&MAP, Switches::none())?;
            program.texture("cube_map", map.colors.color());
            for face in construction::cube_faces(owner) {
                program.set("model", face).set("apex", (face * glm::vec4(0.0, -1.0, 0.0, 1.0)).xyz());
                frame.draw_vertices(glow::TRIANGLE_STRIP, 4);
            }
        }
        (Topic::SphereMap(owner), Some(map)) => {
            let (middle, radius) = construction::disc(owner);
            let [right, up] = [Vec2::x(), Vec2::y()].map(|to| (view.ray(to) - view.ray(Vec2::zeros())).normalize());
            let facing: Mat3 = Mat3::from_columns(&[right, Vec3::zeros(), up]) * radius;
            let model: Mat4 = glm::translation(&middle) * glm::mat3_to_mat4(&facing);
            frame.program(&MAP, DISC)?.texture("sphere_map", map.color()).set("model", model).set("repeats", [1.0; 2]);
            frame.draw_vertices(glow::TRIANGLE_STRIP, 4);
        }
        _ => {}
    }
    Ok(())
}
