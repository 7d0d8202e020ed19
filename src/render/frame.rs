//! The order of the passes.

use super::buffers::Buffer;
use super::painter::Painter;
use super::step::{Drawn, Step};
use super::store::Slot;
use super::view::View;
use super::{
    blur, cube_map, edges, hill_shadow, light, mirror, objects, parallax, photo, photo_water, rain, resolve,
    shadow_map, sky, sphere_map, terrain, trees, water,
};
use crate::error::Result;
use crate::gl::{Format, Layout};

const CLEAR: Step = Step {
    name: "clear",
    shows: Buffer::Color,
    caption: "The main view begins: colour, depth and stencil are cleared together.",
};

pub fn draw(painter: &Painter) -> Drawn {
    photo::draw(painter)?;
    photo_water::draw(painter)?;
    if has_world(painter) {
        prepare(painter)?;
        shadow_map::draw(painter)?;
        hill_shadow::draw(painter)?;
        sphere_map::draw(painter)?;
        for owner in cube_map::owners(painter) {
            match owner.object.parallax {
                true => parallax::draw(painter, owner, draw_contents)?,
                false => cube_map::draw(painter, owner, draw_world)?,
            }
        }
        water::draw_reflection(painter, draw_world)?;
        draw_main_view(painter)?;
    }
    blur::draw(painter)?;
    edges::draw(painter)?;
    rain::draw(painter)
}

/// The world in any view: the camera's, a cube face's, or the water's.
fn draw_world(painter: &Painter, view: &View) -> Drawn {
    let mut view = view.clone();
    if mirror::needs_sky_first(painter) {
        sky::draw(painter, &view)?;
        view.needs_sky = false;
    }
    mirror::draw(painter, &view, draw_contents)?;
    draw_contents(painter, &view)
}

/// All of it but the mirrors, which call this again for what they reflect.
fn draw_contents(painter: &Painter, view: &View) -> Drawn {
    objects::draw_opaque(painter, view)?;
    terrain::draw(painter, view)?;
    trees::draw(painter, view)?;
    sky::draw(painter, view)?;
    water::draw_among_translucents(painter, view)
}

fn draw_main_view(painter: &Painter) -> Drawn {
    let layout = Layout { samples: painter.samples(), ..Layout::flat(Format::Srgba8, painter.size).with_depth() };
    let mut view = painter.world.camera.clone();
    painter.step(&CLEAR, &painter.world.camera, || {
        painter.picture.take();
        painter.target(Slot::Scene, layout)?.bind();
        sky::clear(painter, &mut view);
        Ok(())
    })?;
    draw_world(painter, &view)?;
    resolve::draw(painter)
}

/// What shaders read, and no step draws.
pub fn prepare(painter: &Painter) -> Result<()> {
    light::upload(painter);
    sky::prepare(painter)?;
    terrain::prepare(painter)
}

/// A photo with nothing in front of it needs no 3D view.
fn has_world(Painter { scene, world, assets, .. }: &Painter) -> bool {
    let is_empty = world.objects.is_empty() && world.panes.is_empty();
    assets.photo(scene).is_none() || !is_empty || scene.terrain.on().is_some() || scene.water.on().is_some()
}
