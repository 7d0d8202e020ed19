//! The stars of the nebula and of space. Each is a triangle of its own: baked into the sky, they would show its texels.

use glow::HasContext;
use nalgebra_glm::{Mat3, Vec3, vec3};

use super::baked::LINEAR;
use crate::error::Result;
use crate::gl::Target;
use crate::render::context::FrameContext;
use crate::render::core::Shader;
use crate::render::view::{CUBE_FACES, View};
use crate::scene::SkyKind;

static STAR: Shader = Shader("star.vert", "star.frag");

/// Each quarter of each face of a cube around the eye has so many, the brightest first.
const STARS_A_QUARTER: f32 = 960.0;
/// With this many pixels to a radian, all stars show. With fewer they get dimmer, and only the brightest are drawn.
const FOCAL_FOR_ALL: f32 = 700.0;
const FOCAL_FOR_NONE: f32 = 150.0;

/// Adds them to the gas that has just been drawn, in display values.
pub fn draw(frame: &FrameContext, view: &View, gas: &Target) -> Result<()> {
    let share: f32 = ((view.focal - FOCAL_FOR_NONE) / (FOCAL_FOR_ALL - FOCAL_FOR_NONE)).clamp(0.0, 1.0).sqrt();
    let has_stars: bool = matches!(frame.scene.sky.kind, SkyKind::Nebula | SkyKind::Space);
    if !has_stars || frame.assets.photo(frame.scene).is_some() || share == 0.0 {
        return Ok(());
    }
    frame.blend_over();
    unsafe { frame.gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_COLOR) };
    let program = frame.program(&STAR, LINEAR.when(frame.scene.is_tone_mapped()))?;
    let turn: Mat3 = frame.scene.sky_turn();
    program.texture("gas", gas.color()).set("count", STARS_A_QUARTER);
    for number in 0..24 {
        let [out, up] = CUBE_FACES[number / 4].map(Vec3::from);
        let [right, upward] = [1, 2].map(|bit| if number & bit == 0 { 1.0 } else { -1.0 });
        let quarter: Mat3 = turn * Mat3::from_columns(&[right * out.cross(&up), upward * up, out]);
        let corners: [Vec3; 4] =
            [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]].map(|[x, y]| quarter * vec3(x, y, 1.0));
        if view.sees_directions(&corners) {
            program.set("quarter", quarter).set("seed", number as i32);
            frame.draw_vertices(glow::TRIANGLES, 3 * (share * STARS_A_QUARTER).ceil() as u32);
        }
    }
    Ok(())
}
