//! The order of the passes.

use super::buffers::Buffer;
use super::chrome::probes::{self, Probe};
use super::chrome::{cube_map, parallax, sphere_map};
use super::core::{DrawView, Drawn, Painter, SCENE, Step};
use super::photo::{backdrop, photo_water, ripple};
use super::post::{blur, edges, rain, resolve};
use super::shadow::{contact_shadow, hill_shadow, shadow_map};
use super::terrain::{ground, trees};
use super::view::View;
use super::water::{caustics, exact_refraction, occlusion, soft_edged, surface};
use super::{background, mirror, objects, sky};
use crate::error::Result;
use crate::gl::Layout;

const CLEAR: Step = Step {
    name: "clear",
    technique: "Main view",
    shows: Buffer::Color,
    caption: "The main view begins: colour, depth and stencil are cleared together.",
};

pub fn draw(painter: &Painter) -> Drawn {
    backdrop::draw(painter)?;
    photo_water::draw(painter)?;
    ripple::draw(painter)?;
    if has_world(painter) {
        prepare(painter)?;
        shadow_map::draw(painter, objects::draw_depth)?;
        contact_shadow::prepare(painter, objects::draw_depth)?;
        hill_shadow::draw(painter)?;
        trees::draw_shadows(painter)?;
        sphere_map::draw(painter)?;
        draw_cube_maps(painter)?;
        soft_edged::draw_reflection(painter, draw_view)?;
        exact_refraction::draw_bed(painter, draw_world)?;
        draw_main_view(painter)?;
    }
    blur::draw(painter)?;
    edges::draw(painter)?;
    rain::draw(painter)
}

/// Clears the bound target, and draws the world into it.
fn draw_view(painter: &Painter, view: &View) -> Drawn {
    draw_world(painter, &background::begin(painter, view, true)?)
}

/// The world in any view: the camera's, a cube face's, or the water's.
fn draw_world(painter: &Painter, view: &View) -> Drawn {
    let mut view: View = view.clone();
    if mirror::needs_sky_first(painter) || ground::dissolves(painter, &view) {
        sky::draw(painter, &view)?;
        view.needs_sky = false;
    }
    mirror::draw_with_objects(painter, &view, draw_contents)?;
    draw_scenery(painter, &view)
}

/// All of it but the mirrors, which call this for what they reflect.
fn draw_contents(painter: &Painter, view: &View) -> Drawn {
    objects::draw_opaque(painter, view)?;
    draw_scenery(painter, view)
}

/// What follows the opaque objects.
fn draw_scenery(painter: &Painter, view: &View) -> Drawn {
    ground::draw(painter, view)?;
    trees::draw(painter, view)?;
    sky::draw(painter, &occlusion::above_the_water(painter, view))?;
    painter.look_through(view);
    contact_shadow::draw(painter, view)?;
    let translucent: &Step = mirror::translucent_step(painter, view).unwrap_or(&objects::TRANSLUCENT);
    if let Some([beyond, near]) = surface::sides(painter, view) {
        painter.enter(&beyond);
        objects::draw_translucent(painter, &beyond, &objects::BEYOND_WATER)?;
        soft_edged::copy_scene(painter, view)?;
        soft_edged::draw_surface(painter, view)?;
        painter.enter(&near);
        objects::draw_translucent(painter, &near, translucent)?;
        painter.enter(view);
    } else {
        soft_edged::draw_surface(painter, view)?;
        objects::draw_translucent(painter, view, translucent)?;
    }
    mirror::draw_translucent_backs(painter, view)
}

fn draw_cube_maps(painter: &Painter) -> Drawn {
    let far: DrawView = |painter, view| draw_contents(painter, &background::begin(painter, view, false)?);
    let layers = parallax::Layers { far, object: objects::draw_whole, panes: mirror::draw_surfaces };
    let draw = |probe: Probe| match probe.owner.object.parallax {
        true => parallax::draw(painter, &probe, &layers),
        false => cube_map::draw(painter, &probe, draw_view),
    };
    if probes::drafts(painter).next().is_some() {
        painter.step(&probes::DRAFTS, || probes::drafts(painter).try_for_each(draw))?;
    }
    probes::finished(painter).try_for_each(draw)
}

fn draw_main_view(painter: &Painter) -> Drawn {
    painter.enter(&painter.world.camera);
    let view: View = painter.step(&CLEAR, || {
        painter.picture.take();
        painter.target(SCENE, Layout { samples: painter.samples(), ..painter.scene_layout() })?.bind();
        background::begin(painter, &painter.world.camera, true)
    })?;
    draw_world(painter, &view)?;
    resolve::draw(painter)
}

/// What shaders read, and no step draws.
pub fn prepare(painter: &Painter) -> Result<()> {
    sky::prepare(painter)?;
    caustics::prepare(painter)?;
    ground::prepare(painter)
}

/// A photo with nothing in front of it needs no 3D view.
fn has_world(Painter { scene, world, assets, .. }: &Painter) -> bool {
    let is_empty = world.objects.is_empty() && world.panes.is_empty();
    assets.photo(scene).is_none() || !is_empty || scene.terrain.on().is_some() || scene.water.on().is_some()
}
