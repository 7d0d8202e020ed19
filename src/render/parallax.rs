//! Near things in their true place on chrome: the cube map in layers, with distances to march against.
//!
//! `parallax.glsl` follows each reflected ray to an object, or off a mirror, or else into the distance.

use glow::HasContext;
use nalgebra_glm as glm;

use super::buffers::Buffer;
use super::cube_map::{self, draw_faces, draw_surroundings};
use super::objects::{self, Look};
use super::painter::{DrawView, Painter};
use super::step::{Drawn, Step};
use super::store::Slot;
use super::view::{Kind, height_above};
use super::world::{Pane, Placed};
use super::{chrome, pane};
use crate::gl::{Format, Layout};

const FAR: Step = Step {
    name: "cube-map",
    shows: Buffer::CubeMap,
    caption: "Six views from the middle of the chrome take in what is far away. That looks the same from every \
              point of the chrome, so a reflected ray's direction is enough to find it.",
};
const NEAR: Step = Step {
    name: "cube-near",
    shows: Buffer::CubeMap,
    caption: "Near objects get a cube map of their own, and so do the mirrors' surfaces. Where these appear on \
              the chrome depends on where a ray starts, as well as on its direction.",
};
const DISTANCE: Step = Step {
    name: "cube-distance",
    shows: Buffer::CubeMap,
    caption: "Blending by MIN stores the distance to each near object's front and back. The chrome steps along \
              its reflected ray until it is between the two, and takes the colour that it finds there.",
};

pub fn draw(painter: &Painter, owner: &Placed, draw_contents: DrawView) -> Drawn {
    let (gl, index, side) = (painter.gl, owner.index, cube_map::side(painter));
    let colors = Layout::cube(Format::Srgba8, side).with_depth();
    painter.flat_step(&FAR, || draw_surroundings(painter, owner, colors, Kind::FarCubeFace(index), draw_contents))?;

    let neighbours = chrome::marched_neighbours(painter, owner);
    painter.flat_step(&NEAR, || {
        draw_faces(painter, owner, Slot::NearMap(index), colors, Kind::CubeFace(index), |view| {
            painter.clear([0.0; 4]);
            neighbours.iter().try_for_each(|placed| objects::draw_whole(painter, view, placed, Look::Shaded))
        })?;
        draw_faces(painter, owner, Slot::PaneMap(index), colors, Kind::CubeFace(index), |view| {
            painter.clear([0.0; 4]);
            for pane in painter.world.panes.iter().filter(|pane| height_above(&pane.plane, &view.eye) > 0.0) {
                // A little larger, so that a ray which meets its very edge finds no empty texel.
                let grown = pane.matrix * glm::scaling(&glm::vec3(1.03, 1.0, 1.03));
                pane::draw_surface(painter, view, &Pane { matrix: grown, ..*pane }, 0.0)?;
            }
            Ok(())
        })
    })?;

    painter.flat_step(&DISTANCE, || {
        let layout = Layout::cube(Format::Rg32F, side);
        let distances = draw_faces(painter, owner, Slot::DistanceMap(index), layout, Kind::CubeFace(index), |view| {
            unsafe {
                gl.clear_buffer_f32_slice(glow::COLOR, 0, &[1e9; 4]);
                gl.enable(glow::BLEND);
                gl.blend_equation(glow::MIN);
            }
            neighbours.iter().try_for_each(|placed| objects::draw_whole(painter, view, placed, Look::Distance))
        })?;
        // The mean of two objects' distances would be a surface that is not there.
        distances.color().set_filter(glow::NEAREST);
        Ok(())
    })
}
