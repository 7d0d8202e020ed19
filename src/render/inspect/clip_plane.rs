//! A mirror's clip plane as a picture: a grid, the mirrored objects, and in red what it cuts off them.

use std::rc::Rc;

use glow::HasContext;
use image::RgbaImage;
use nalgebra_glm::{self as glm, Mat4};

use crate::gl::{Layout, Target};
use crate::render::context::FrameContext;
use crate::render::core::{Shader, Slot, Switches, read_picture, reset};
use crate::render::frame::prepare;
use crate::render::lighting::Lighting;
use crate::render::objects;
use crate::render::step::Drawn;
use crate::render::view::View;
use crate::render::world::Pane;

static GRID: Shader = Shader("pane.vert", "clip_grid.frag");
static TINT: Shader = Shader("sky.vert", "tint.frag");

const DIAGRAM: Slot = Slot::new("clip plane diagram");
/// The grid's size, in sides of the pane.
const GRID_SIDES: f32 = 1.5;

/// For the nearest mirror that the camera sees from the front.
pub fn picture(frame: &FrameContext) -> Drawn<Option<RgbaImage>> {
    let Some(pane) = frame.world.facing_pane(0) else { return Ok(None) };
    let lighting: Lighting = prepare(frame)?.lighting;
    let target: Rc<Target> =
        frame.target(DIAGRAM, Layout { samples: frame.samples(), ..frame.view_layout(frame.size) })?;
    target.bind();
    draw(frame, &lighting, pane)?;
    reset(frame.gl);
    let flat: Rc<Target> = frame.target(DIAGRAM.numbered(1), target.layout.plain())?;
    flat.bind();
    target.blit(glow::COLOR_BUFFER_BIT);
    Ok(Some(read_picture(&flat, false)))
}

/// A plane whose sides have these lengths, from the square y = 0. Blending must be on.
pub fn draw_grid(frame: &FrameContext, model: &Mat4, sides: [f32; 2], opacity: f32) -> Drawn {
    let squares: [f32; 2] = sides.map(|side| (12.0 * side / sides[0].min(sides[1])).round());
    frame.program(&GRID, Switches::none())?.set("model", *model).set("repeats", squares).set("opacity", opacity);
    frame.draw_vertices(glow::TRIANGLE_STRIP, 4);
    Ok(())
}

fn draw(frame: &FrameContext, lighting: &Lighting, pane: &Pane) -> Drawn {
    let (gl, camera) = (frame.gl, &frame.world.camera);
    let draw_objects = |view: &View| objects::draw_all(frame, lighting, view);
    frame.enter(camera);
    frame.clear([0.008, 0.01, 0.02, 1.0]);
    let kept: View = camera.reflected(pane.plane).clipped(pane.clip_plane());
    frame.enter(&kept);
    draw_objects(&kept)?;

    frame.enter(camera);
    frame.blend_over();
    unsafe { gl.depth_mask(false) };
    let grown: Mat4 = pane.matrix * glm::scaling(&glm::vec3(GRID_SIDES, 1.0, GRID_SIDES));
    draw_grid(frame, &grown, pane.mirror.size, 1.0)?;

    // What is cut off is marked in the stencil buffer as it is drawn, and then painted over.
    let cut_off: View = camera.reflected(pane.plane).clipped(-pane.plane - glm::Vec4::w() * pane.slack());
    frame.enter(&cut_off);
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
    frame.blend_over();
    frame.program(&TINT, Switches::none())?.set("tint", [0.7, 0.01, 0.01, 0.88]);
    frame.fill();
    Ok(())
}
