//! Dynamic cube mapping, as the report behind `mirror/seven_steps.rs` describes it (author unknown): on
//! every frame, six 90-degree views from the middle of the chrome object, one down each axis.
//!
//! `chrome.glsl` then looks each reflected ray up in them.

use std::rc::Rc;

use glow::HasContext;
use nalgebra_glm::{self as glm, Mat4, Vec3};

use crate::gl::{Format, Layout, Target};
use crate::render::buffers::Buffer;
use crate::render::core::{DrawView, Drawn, Painter, Slot, Step};
use crate::render::sky::CubeBackground;
use crate::render::view::{CUBE_FACES, Kind, View, look_along};
use crate::render::world::Placed;
use crate::scene::Shading;

/// One for each chrome object.
pub const CUBE_MAP: Slot = Slot::new("cube map");
/// All the cube maps of a frame together hold no more texels a face than this.
const MAX_TEXELS: u32 = 2048 * 2048;

const STEP: Step = Step {
    name: "cube-map",
    technique: "Cube map",
    shows: Buffer::CubeMap,
    caption: "A camera at the middle of the chrome takes six pictures, one down each axis and 90 degrees wide, \
              mirrors and all. The chrome looks each reflected ray up in them, so it shows the scene as it moves.",
};

pub fn draw(painter: &Painter, owner: &Placed, draw_world: DrawView) -> Drawn {
    painter.flat_step(&STEP, || {
        let (gl, side, [near, far]) = (painter.gl, side(painter), depth_range(painter, owner));
        // Where chrome is curved, one pixel covers many texels. Mipmaps are its anti-aliasing.
        let layout: Layout = Layout::cube(Format::Srgba8, side).with_depth();
        let layout: Layout = if painter.is_detailed() { layout.with_mipmaps() } else { layout };
        let cube: Rc<Target> = painter.target(CUBE_MAP.numbered(owner.index), layout)?;
        let background: CubeBackground = CubeBackground::new(painter, side)?;
        cube.bind();

        for (face, [ahead, up]) in (0..6).zip(CUBE_FACES) {
            // Attach a face,
            let (image, texture) = (glow::TEXTURE_CUBE_MAP_POSITIVE_X + face, Some(cube.color().raw));
            unsafe { gl.framebuffer_texture_2d(glow::DRAW_FRAMEBUFFER, glow::COLOR_ATTACHMENT0, image, texture, 0) };
            // aim a 90-degree camera down its axis,
            let look: Mat4 = look_along(owner.middle, Vec3::from(ahead), Vec3::from(up));
            let projection: Mat4 = glm::perspective(1.0, 90_f32.to_radians(), near, far);
            let mut view: View = View::new(Kind::CubeFace(owner.index), owner.middle, &look, &projection, [side; 2]);
            painter.enter(&view);
            // and draw the world.
            background.clear(painter, face, &mut view);
            draw_world(painter, &view)?;
        }

        if layout.levels > 1 {
            cube.color().make_mipmaps(glow::LINEAR_MIPMAP_LINEAR);
        }
        Ok(())
    })
}

/// The objects that need a cube map.
pub fn owners<'a>(painter: &'a Painter) -> impl Iterator<Item = &'a Placed<'a>> {
    painter.world.objects.iter().filter(|placed| placed.object.shading == Shading::CubeMap && placed.object.alpha > 0.0)
}

/// The side of a face: `render.cube_size`, or less in a scene of very many chrome objects.
pub fn side(painter: &Painter) -> u32 {
    let count: u32 = owners(painter).count().max(1) as u32;
    painter.scene.render.cube_size.min((MAX_TEXELS / count).isqrt()).min(painter.gl.driver().max_cube_size)
}

/// The near and the far plane of a face.
pub fn depth_range(painter: &Painter, owner: &Placed) -> [f32; 2] {
    let far: f32 = painter.world.depth_range[1];
    [(0.02 * owner.radius).clamp(1e-6, far / 100.0), far]
}
