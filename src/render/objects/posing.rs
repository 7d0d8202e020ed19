//! An animated mesh is posed on the GPU once a frame, by transform feedback. No other pass needs to know that it moves.

use std::rc::Rc;

use crate::assets::model::rig::{Pose, Rig};
use crate::error::Result;
use crate::gl::{Attribute, Format, Geometry, Gl, Texture};
use crate::render::context::FrameContext;
use crate::render::core::{Recipe, Shader, Slot, Switches};
use crate::render::world::Placed;

static POSE: Shader = Shader("pose.vert", "blank.frag");

const POSED: Slot<Geometry> = Slot::new("posed mesh");
const IS_POSED: Slot<()> = Slot::new("posed mesh");

/// As `item` in `pose.vert` reads a list.
const LIST_WIDTH: usize = 4096;
/// For each output of `pose.vert`, the input of `object.vert` that it replaces, and its number of floats.
const CAPTURED: [(u32, i32); 3] = [(0, 3), (1, 3), (5, 4)];

/// `upload` makes the geometry at rest.
pub fn posed(
    frame: &FrameContext,
    placed: &Placed,
    rig: &Rig,
    upload: impl FnOnce() -> Result<Geometry>,
) -> Result<Rc<Geometry>> {
    let (gl, cache, body) = (frame.gl, &frame.cache, placed.body);
    let make = || upload()?.with_captured(rig.vertices.len(), &CAPTURED);
    let geometry: Rc<Geometry> = cache.keep(POSED.numbered(placed.index), Recipe::new(()).with_asset(body), make)?;
    let recipe: Recipe = Recipe::new(placed.moment.to_bits()).with_object(&geometry);
    cache.keep(IS_POSED.numbered(placed.index), recipe, || -> Result<()> {
        let attributes: [Attribute; 4] = [3, 3, 4, 3].map(Attribute::Floats);
        let rest =
            cache.upload(body, "rig", || Geometry::new(gl, &rig.completed_vertices(&body.mesh), &attributes, &[]))?;
        let table: Rc<Texture> = cache.upload(body, "rig", || list(gl, rig.table.clone()))?;
        let Pose { joints, weights } = rig.pose(placed.moment);
        let pose: Texture =
            list(gl, joints.iter().flatten().copied().chain(weights.iter().map(|weight| [*weight; 4])).collect())?;
        let program = frame.program(&POSE, Switches::none())?;
        program.texture("table", &table).texture("pose", &pose).set("first_weight", 3 * joints.len() as i32);
        geometry.capture(&rest, rig.vertices.len());
        Ok(())
    })?;
    Ok(geometry)
}

fn list(gl: &Gl, mut items: Vec<[f32; 4]>) -> Result<Texture> {
    let size: [usize; 2] = [items.len().min(LIST_WIDTH), items.len().div_ceil(LIST_WIDTH)];
    items.resize(size[0] * size[1], [0.0; 4]);
    let texture =
        Texture::from_pixels(gl, Format::Rgba32F, size.map(|side| side as u32), bytemuck::cast_slice(&items))?;
    Ok(texture.filtered(glow::NEAREST))
}
