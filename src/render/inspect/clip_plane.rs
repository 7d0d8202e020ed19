//! A mirror's clip plane as a picture: a grid, the mirrored objects, and in red what it cuts off them.

use std::rc::Rc;

use glow::HasContext;
use image::RgbaImage;
use nalgebra_glm::{self as glm, Mat4};

use crate::error::Result;
use crate::gl::{Layout, Target};
use crate::render::core::{Drawn, Painter, Shader, Slot, Stop, Switches, read_picture, reset};
use crate::render::view::{View, height_above};
use crate::render::world::Pane;
use crate::render::{frame, objects};

static GRID: Shader = Shader("pane.vert", "clip_grid.frag");
static TINT: Shader = Shader("sky.vert", "cut_off.frag");

const DIAGRAM: Slot = Slot::new("clip plane diagram");
/// The grid's size, in sides of the pane.
const GRID_SIDES: f32 = 1.5;

/// For the first mirror that the camera sees from the front.
pub fn picture(painter: &Painter) -> Result<Option<RgbaImage>> {
    let camera: &View = &painter.world.camera;
    let faces_camera =
        |pane: &&Pane| height_above(&pane.plane, &camera.eye) > 0.0 && camera.outline(&pane.corners()).is_some();
    let Some(pane) = painter.world.panes.iter().find(faces_camera) else { return Ok(None) };
    frame::prepare(painter)?;
    let target: Rc<Target> =
        painter.target(DIAGRAM, Layout { samples: painter.samples(), ..painter.scene_layout() })?;
    target.bind();
    if let Err(Stop::Failed(error)) = draw(painter, pane) {
        return Err(error);
    }
    reset(painter.gl);
    let flat: Rc<Target> = painter.target(DIAGRAM.numbered(1), painter.scene_layout())?;
    flat.bind();
    target.blit(glow::COLOR_BUFFER_BIT);
    Ok(Some(read_picture(&flat, false)))
}

fn draw(painter: &Painter, pane: &Pane) -> Drawn {
    let (gl, camera) = (painter.gl, &painter.world.camera);
    let draw_objects = |view: &View| {
        let mut shown = painter.world.objects.iter().filter(|placed| placed.object.alpha > 0.0);
        shown.try_for_each(|placed| objects::draw_whole(painter, view, placed))
    };
    painter.enter(camera);
    painter.clear([0.008, 0.01, 0.02, 1.0]);
    let kept: View = camera.reflected(pane.plane).clipped(pane.clip_plane());
    painter.enter(&kept);
    draw_objects(&kept)?;

    painter.enter(camera);
    painter.blend_over();
    unsafe { gl.depth_mask(false) };
    let grown: Mat4 = pane.matrix * glm::scaling(&glm::vec3(GRID_SIDES, 1.0, GRID_SIDES));
    let shorter: f32 = pane.mirror.size[0].min(pane.mirror.size[1]);
    let squares: [f32; 2] = pane.mirror.size.map(|side| (12.0 * side / shorter).round());
    painter.program(&GRID, Switches::none())?.set("model", grown).set("repeats", squares);
    painter.draw_vertices(glow::TRIANGLE_STRIP, 4);

    // What is cut off is marked in the stencil buffer as it is drawn, and then painted over.
    let cut_off: View = camera.reflected(pane.plane).clipped(-pane.plane - glm::Vec4::w() * pane.slack());
    painter.enter(&cut_off);
    unsafe {
        gl.enable(glow::STENCIL_TEST);
        gl.stencil_func(glow::ALWAYS, 1, 0xff);
        gl.stencil_op(glow::KEEP, glow::KEEP, glow::REPLACE);
    }
    draw_objects(&cut_off)?;
    unsafe {
        gl.disable(glow::DEPTH_TEST);
        gl.disable(glow::CULL_FACE);
        gl.stencil_func(glow::EQUAL, 1, 0xff);
    }
    painter.blend_over();
    painter.program(&TINT, Switches::none())?;
    painter.fill();
    Ok(())
}
