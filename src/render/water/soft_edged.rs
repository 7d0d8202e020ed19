//! Soft-edged water, after X-Tatic, "Realistic Soft Edged Water In XNA" (Sgt. Conker, 2009).
//!
//! Three passes: the reflection, a copy of the scene's colour and depth, and the surface. The ripples'
//! offset, the Fresnel term and the soft shore are then all in `water.frag`.

use std::rc::Rc;

use glow::HasContext;
use nalgebra_glm::{Vec4, vec4};

use super::surface;
use crate::error::Result;
use crate::gl::{Format, Layout, Program, Target};
use crate::render::buffers::Buffer;
use crate::render::core::{ALL_BUFFERS, DrawView, Drawn, Painter, SCENE, Slot, Step, Switches};
use crate::render::view::{Kind, View};
use crate::scene::{Reflection, Water};

pub const REFLECTION_MAP: Slot = Slot::new("water reflection");
pub const SCENE_COPY: Slot = Slot::new("scene copy");

/// 1. Draw the world mirrored in the water's plane, into a texture.
pub fn draw_reflection(painter: &Painter, clear_and_draw_world: DrawView) -> Drawn {
    let (gl, camera) = (painter.gl, &painter.world.camera);
    let is_reflecting = |water: &&Water| water.reflection == Reflection::Planar && camera.eye.y > water.level;
    let Some(water) = painter.world.water.filter(is_reflecting) else { return Ok(()) };
    let size: [u32; 2] = painter.size.map(|side| ((side as f32 * water.resolution).round() as u32).max(1));
    // The clip plane is lowered by the waves' height, or gaps would open at the shore in their troughs.
    let clip_plane: Vec4 = vec4(0.0, 1.0, 0.0, water.wave_height - water.level);
    let mut view: View = camera.resized(size).reflected(vec4(0.0, 1.0, 0.0, -water.level)).clipped(clip_plane);
    view.kind = Kind::WaterReflection;
    painter.flat_step(&REFLECTION, || unsafe {
        painter.target(REFLECTION_MAP, Layout::flat(Format::Srgba8, size).with_depth())?.bind();
        gl.enable(glow::DEPTH_TEST);
        gl.enable(glow::CLIP_DISTANCE0);
        gl.front_face(glow::CW);
        let view: View = surface::narrowed_to_water(painter, water, view);
        painter.look_through(&view);
        clear_and_draw_world(painter, &view)
    })
}

/// 2. Copy the scene: its colour is the refraction, and its depth gives the water's thickness.
pub fn copy_scene(painter: &Painter, view: &View) -> Drawn {
    let (gl, [width, height]) = (painter.gl, painter.size.map(|side| side as i32));
    let Some(scene) = painter.cache.current(SCENE) else { return Ok(()) };
    painter.flat_step(&COPY, || unsafe {
        let copy: Rc<Target> = painter.target(SCENE_COPY, painter.scene_layout())?;
        surface::narrow_copy(painter, view, &copy);
        gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(scene.raw));
        gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, Some(copy.raw));
        gl.blit_framebuffer(0, 0, width, height, 0, 0, width, height, ALL_BUFFERS, glow::NEAREST);
        gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, Some(scene.raw));
        painter.enter(view);
        Ok(())
    })
}

/// 3. Draw the surface over the scene, reading both.
pub fn draw_surface(painter: &Painter, view: &View) -> Drawn {
    let Some(water) = painter.world.water.filter(|_| surface::shows_in(view)) else { return Ok(()) };
    painter.pass(&SURFACE, || {
        unsafe { painter.gl.enable(glow::BLEND) };
        painter.allow_wireframe();
        Ok(draw_with(painter, view, water, Switches::none())?)
    })
}

pub fn draw_with(painter: &Painter, view: &View, water: &Water, switches: Switches) -> Result<()> {
    // Only the camera's own view has a copy of the scene, and a reflection that lines up with it.
    let [copy, reflection] =
        [SCENE_COPY, REFLECTION_MAP].map(|slot| painter.cache.current(slot).filter(|_| view.is_direct()));
    surface::draw(painter, view, water, [copy.is_some(), reflection.is_some()], switches, |program: &Program| {
        if let Some(copy) = &copy {
            program.texture("scene_colors", copy.color()).texture("scene_depths", copy.depth());
        }
        if let Some(reflection) = &reflection {
            program.texture("reflection_map", reflection.color());
        }
    })
}

const REFLECTION: Step = Step {
    name: "water-reflection",
    technique: "Water",
    shows: Buffer::WaterReflection,
    caption: "The world is drawn mirrored in the water's plane, into a texture, so that ripples can bend it. A \
              clip plane keeps out all that lies under water.",
};
const COPY: Step = Step {
    name: "water-copy",
    technique: "Water",
    shows: Buffer::WaterRefraction,
    caption: "A shader cannot read the target that it draws into, so the scene's colour and depth are copied. The \
              colour is the refraction, and the depth tells how thick the water is.",
};
const SURFACE: Step = Step {
    name: "water",
    technique: "Water",
    shows: Buffer::Color,
    caption: "Sines lift the grid into waves, and two flowing maps ripple it. The Fresnel term mixes reflection \
              and refraction by the angle of view, and the water fades out where it is thin: the soft shore.",
};
