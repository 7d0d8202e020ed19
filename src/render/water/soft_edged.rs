//! Soft-edged water, after X-Tatic, "Realistic Soft Edged Water In XNA" (Sgt. Conker, 2009).
//!
//! Three passes: the reflection, a copy of the scene's colour and depth, and the surface. The ripples'
//! offset, the Fresnel term and the soft shore are then all in `water.frag`.

use std::rc::Rc;

use glow::HasContext;
use nalgebra_glm::{Vec4, vec4};

use super::{WaterMaps, surface};
use crate::gl::Target;
use crate::render::buffers::Buffer;
use crate::render::context::{DrawView, FrameContext};
use crate::render::core::{ALL_BUFFERS, Switches};
use crate::render::lighting::Lighting;
use crate::render::step::{Drawn, Step};
use crate::render::view::{Kind, View};
use crate::scene::{Reflection, Water};

/// 1. Draw the world mirrored in the water's plane, into a texture.
pub fn draw_reflection(frame: &FrameContext, clear_and_draw_world: DrawView) -> Drawn<Option<Rc<Target>>> {
    let (gl, camera) = (frame.gl, &frame.world.camera);
    let is_reflecting = |water: &&Water| water.reflection == Reflection::Planar && camera.eye.y > water.level;
    let Some(water) = frame.world.water.filter(is_reflecting) else { return Ok(None) };
    let size: [u32; 2] = frame.size.map(|side| ((side as f32 * water.resolution).round() as u32).max(1));
    let map: Rc<Target> = frame.buffer(Buffer::WaterReflection, frame.view_layout(size))?;
    // The clip plane is lowered by the waves' height, or gaps would open at the shore in their troughs.
    let clip_plane: Vec4 = vec4(0.0, 1.0, 0.0, water.wave_height - water.level);
    let mut view: View = camera.resized(size).reflected(vec4(0.0, 1.0, 0.0, -water.level)).clipped(clip_plane).on(&map);
    view.kind = Kind::WaterReflection;
    frame.flat_step(&REFLECTION, || unsafe {
        map.bind();
        gl.enable(glow::DEPTH_TEST);
        gl.enable(glow::CLIP_DISTANCE0);
        gl.front_face(glow::CW);
        clear_and_draw_world(&surface::narrowed_to_water(water, &camera.resized(size), view))
    })?;
    Ok(Some(map))
}

/// 2. Copy the scene: its colour is the refraction, and its depth gives the water's thickness.
pub fn copy_scene(frame: &FrameContext, water: &Water, view: &View) -> Drawn<Rc<Target>> {
    let (gl, scene, [width, height]) = (frame.gl, view.target()?, view.size.map(|side| side as i32));
    frame.flat_step(&COPY, || unsafe {
        let copy: Rc<Target> = surface::begin_copy(frame, water, view)?;
        gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(scene.raw));
        gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, Some(copy.raw));
        gl.blit_framebuffer(0, 0, width, height, 0, 0, width, height, ALL_BUFFERS, glow::NEAREST);
        frame.enter(view);
        Ok(copy)
    })
}

/// 3. Draw the surface over the scene, reading both.
pub fn draw_surface(
    frame: &FrameContext,
    lighting: &Lighting,
    view: &View,
    water: &Water,
    copy: &Target,
    maps: &WaterMaps,
) -> Drawn {
    frame.pass(&SURFACE, || {
        unsafe { frame.gl.enable(glow::BLEND) };
        frame.allow_wireframe();
        Ok(surface::draw(frame, lighting, view, water, copy, maps, Switches::none())?)
    })
}

const REFLECTION: Step = Step {
    name: "water-reflection",
    technique: "Water",
    shows: Buffer::WaterReflection,
    caption: "The world is drawn mirrored in the water's plane, into a texture, so that ripples can bend it. A \
              clip plane keeps out all that lies under water. Only the rows that the water will read are drawn.",
};
const COPY: Step = Step {
    name: "water-copy",
    technique: "Water",
    shows: Buffer::WaterThickness,
    caption: "A shader cannot read the target that it draws into, so the scene's colour and depth are copied. The \
              colour is the refraction, and the depth tells how thick the water is.",
};
const SURFACE: Step = Step {
    name: "water",
    technique: "Water",
    shows: Buffer::Color,
    caption: "The whole surface, in one draw: reflection, refraction, Fresnel term and soft shore. On top come the \
              light's glitter, and any foam and fog that the scene has.",
};
