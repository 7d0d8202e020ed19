//! What lies under the water, drawn for `exact_refraction.glsl` to follow bent rays through.
//!
//! Refraction makes things look shallower, so they are drawn flattened towards the surface by as much as it
//! does in the middle of the view. The bent rays then stay close to the picture's own, and little that they
//! meet is hidden or out of frame.

use std::rc::Rc;

use nalgebra_glm::{self as glm, Mat4, Vec3, vec3, vec4};

use super::WATER_INDEX;
use crate::gl::{Layout, Program, Target};
use crate::render::buffers::Buffer;
use crate::render::context::{DrawView, FrameContext};
use crate::render::core::{ALL_BUFFERS, Slot, reset};
use crate::render::step::{Drawn, Step};
use crate::render::view::{Kind, View};
use crate::scene::{Refraction, Water};

const BED_SAMPLES: Slot = Slot::new("water bed samples");

/// How much wider than the camera's the view is.
const MARGIN: f32 = 1.12;

const STEP: Step = Step {
    name: "water-bed",
    technique: "Exact refraction",
    shows: Buffer::WaterBed,
    caption: "What lies under the water is drawn by itself, flattened towards the surface. The water will bend each \
              ray by Snell's law, and follow it through this picture's depth to what it meets.",
};

pub fn draw_bed(frame: &FrameContext, draw_world: DrawView) -> Drawn<Option<Rc<Target>>> {
    let is_wanted = |water: &&Water| water.refraction == Refraction::Exact && frame.world.camera.eye.y > water.level;
    let Some(water) = frame.world.water.filter(is_wanted) else { return Ok(None) };
    frame.flat_step(&STEP, || {
        let view: View = view(frame, water);
        let layout: Layout = frame.view_layout(view.size);
        let (map, samples) = (frame.buffer(Buffer::WaterBed, layout)?, frame.samples());
        let drawn: Rc<Target> =
            if samples > 1 { frame.target(BED_SAMPLES, Layout { samples, ..layout })? } else { map.clone() };
        let view: View = view.on(&drawn);
        frame.enter(&view);
        frame.clear(water.color.linear().push(1.0).into());
        draw_world(&view)?;
        if samples > 1 {
            reset(frame.gl);
            map.bind();
            drawn.blit(ALL_BUFFERS);
        }
        Ok(Some(map))
    })
}

pub fn bind(frame: &FrameContext, water: &Water, map: &Target, program: &Program) {
    program.texture("bed_colors", map.color()).texture("bed_depths", map.depth());
    program.set("to_bed", view(frame, water).view_projection);
}

fn view(FrameContext { world, size, gl, .. }: &FrameContext, water: &Water) -> View {
    // The angle below the horizon of the middle of the water in the picture.
    let (pitch, half_view) = (world.to_eye.m32.clamp(-1.0, 1.0).asin(), world.fov.to_radians() / 2.0);
    let dip: f32 = ((pitch - half_view).max(0.0) + pitch + half_view) / 2.0;
    let (sine, cosine) = dip.clamp(0.3, 1.5).sin_cos();
    let flattening: f32 = sine / (WATER_INDEX.powi(2) - cosine.powi(2)).sqrt();

    // Flattening the world about the surface is the same as raising the eye above it.
    let (eye, level) = (world.camera.eye, Vec3::y() * water.level);
    let flatten: Mat4 =
        glm::translation(&level) * glm::scaling(&vec3(1.0, flattening, 1.0)) * glm::translation(&-level);
    let look: Mat4 = glm::mat3_to_mat4(&world.to_eye) * glm::translation(&-eye) * flatten;
    let raised: Vec3 = vec3(eye.x, water.level + (eye.y - water.level) / flattening, eye.z);
    let projection: Mat4 = glm::scaling(&vec3(1.0 / MARGIN, 1.0 / MARGIN, 1.0)) * world.projection;
    let size: [u32; 2] = size.map(|side| ((side as f32 * MARGIN) as u32).min(gl.driver().max_texture_size));
    let mut view: View = View::new(Kind::WaterBed, raised, &look, &projection, size);
    view.needs_sky = false;
    view.clipped(vec4(0.0, -1.0, 0.0, water.level + water.wave_height))
}
