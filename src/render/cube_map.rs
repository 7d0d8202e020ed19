//! Dynamic cube mapping: six 90-degree views from the middle of each chrome object, on every frame.

use std::rc::Rc;

use super::buffers::Buffer;
use super::painter::{DrawView, Painter};
use super::step::{Drawn, Step};
use super::store::Slot;
use super::view::{Kind, View};
use super::world::Placed;
use super::{sky, sky_cube};
use crate::gl::{Format, Layout, Target};
use crate::scene::Shading;

/// All the cube maps of a frame together hold no more texels a face than this.
const MAX_TEXELS: u32 = 2048 * 2048;

const STEP: Step = Step {
    name: "cube-map",
    shows: Buffer::CubeMap,
    caption: "A camera at the middle of the chrome takes six pictures, one down each axis and 90 degrees wide, \
              mirrors and all. The chrome looks each reflected ray up in them, so it shows the scene as it moves.",
};

pub fn owners<'a>(painter: &'a Painter) -> impl Iterator<Item = &'a Placed<'a>> {
    painter.world.objects.iter().filter(|placed| placed.object.shading == Shading::CubeMap && placed.object.alpha > 0.0)
}

/// The plain technique: all that `draw_world` draws.
pub fn draw(painter: &Painter, owner: &Placed, draw_world: DrawView) -> Drawn {
    painter.flat_step(&STEP, || {
        // Where chrome is curved, one pixel covers many texels. Mipmaps are its anti-aliasing.
        let is_filtered = painter.is_smooth();
        let layout = Layout::cube(Format::Srgba8, side(painter)).with_depth();
        let layout = if is_filtered { layout.with_mipmaps() } else { layout };
        let cube = draw_surroundings(painter, owner, layout, Kind::CubeFace(owner.index), draw_world)?;
        if is_filtered {
            cube.color().make_mipmaps(glow::LINEAR_MIPMAP_LINEAR);
        }
        Ok(())
    })
}

/// Fills an object's cube map with the sky, and with all that `draw` draws.
pub fn draw_surroundings(
    painter: &Painter,
    owner: &Placed,
    layout: Layout,
    kind: Kind,
    draw: DrawView,
) -> Drawn<Rc<Target>> {
    let slot = Slot::CubeMap(owner.index);
    let has_sky = sky_cube::copy_into(painter, &*painter.target(slot, layout)?, sky::draw)?;
    draw_faces(painter, owner, slot, layout, kind, |view| {
        if has_sky {
            view.needs_sky = false;
            painter.clear_depth_and_stencil();
        } else {
            sky::clear(painter, view);
        }
        draw(painter, view)
    })
}

pub fn draw_faces(
    painter: &Painter,
    owner: &Placed,
    slot: Slot,
    layout: Layout,
    kind: Kind,
    draw_face: impl Fn(&mut View) -> Drawn,
) -> Drawn<Rc<Target>> {
    let cube = painter.target(slot, layout)?;
    let far = painter.world.depth_range[1];
    let near = (0.02 * owner.radius).clamp(1e-6, far / 100.0);
    for face in 0..6 {
        let mut view = View::cube_face(kind, owner.middle, face, layout.size[0], [near, far]);
        cube.bind_image(face, 0);
        painter.enter(&view);
        draw_face(&mut view)?;
    }
    Ok(cube)
}

/// The side of a face: `render.cube_size`, or less in a scene of very many chrome objects.
pub fn side(painter: &Painter) -> u32 {
    let count = owners(painter).count().max(1) as u32;
    painter.scene.render.cube_size.min((MAX_TEXELS / count).isqrt()).min(painter.gl.driver().max_cube_size)
}
