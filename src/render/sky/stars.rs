//! The stars of the nebula and of space. Each is a triangle of its own: baked into the sky, they would show its texels.

use glow::HasContext;
use nalgebra_glm::{Mat3, Vec3, vec3};

use super::baked::LINEAR;
use crate::error::Result;
use crate::gl::Target;
use crate::render::context::FrameContext;
use crate::render::core::Shader;
use crate::render::view::{CUBE_FACES, Kind, View};
use crate::scene::SkyKind;

static STAR: Shader = Shader("star.vert", "star.frag");

/// As in `stars.glsl`.
const STAR_CELLS: f32 = 40.5;
/// The cells are culled in squares of this side, eight to the side of a face.
const SQUARE: u32 = 10;
/// Where they look this small, they are too dim to be seen: directly, and in a mirror that chrome shows.
const LEAST_FOCAL: [f32; 2] = [100.0, 300.0];

/// Adds them to the gas that has just been drawn, in display values.
pub fn draw(frame: &FrameContext, view: &View, gas: &Target) -> Result<()> {
    if !matches!(frame.scene.sky.kind, SkyKind::Nebula | SkyKind::Space)
        || frame.assets.photo(frame.scene).is_some()
        || view.focal < LEAST_FOCAL[usize::from(view.kind != Kind::Main && view.bounce > 0)]
    {
        return Ok(());
    }
    frame.blend_over();
    unsafe { frame.gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_COLOR) };
    let program = frame.program(&STAR, LINEAR.when(frame.scene.is_tone_mapped()))?;
    let turn: Mat3 = frame.scene.sky_turn();
    program.texture("gas", gas.color()).set("turn", turn);
    for [out, up] in CUBE_FACES.map(|axes| axes.map(Vec3::from)) {
        let (face, side) = (Mat3::from_columns(&[out.cross(&up), up, out]), SQUARE as f32);
        for first in (0..64).map(|index| [index % 8, index / 8].map(|along| (along - 4) as f32 * side)) {
            let middle: Vec3 = turn * face * vec3(first[0] + side / 2.0, first[1] + side / 2.0, STAR_CELLS);
            if view.sees_far_sphere(&middle, 0.72 * side) {
                program.set("face", face).set("square", [first[0], first[1], side]);
                frame.draw_vertices(glow::TRIANGLES, 3 * SQUARE * SQUARE);
            }
        }
    }
    Ok(())
}
