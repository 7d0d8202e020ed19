//! The order of the passes, and what flows between them.

use std::rc::Rc;

use super::buffers::Buffer;
use super::chrome::probes::{self, Probe};
use super::chrome::{CubeMap, Probes, cube_map, parallax, sphere_map};
use super::context::FrameContext;
use super::draw_world::Inputs;
use super::lighting::Lighting;
use super::photo::{backdrop, flow, photo_water, ripple};
use super::post::{blur, edges, resolve};
use super::rays::{Surroundings, Traced, depth_layers};
use super::shadow::{Shadows, contact_shadow, hill_shadow, lamp_shadow, shadow_map, sky_shadow};
use super::step::{Drawn, Step};
use super::terrain::{ground, trees};
use super::view::View;
use super::water::{WaterMaps, caustics, exact_refraction, soft_edged};
use super::{mirror, mistakes, objects, rain, sky};
use crate::gl::{Layout, Target};

const CLEAR: Step = Step {
    name: "clear",
    technique: "Main view",
    shows: Buffer::Outside,
    caption: "The main view begins: colour, depth and stencil are cleared together. The picture is empty, and the steps \
              that follow fill it with what this eye sees.",
};

/// Gives the finished picture.
pub fn draw(frame: &FrameContext) -> Drawn<Rc<Target>> {
    let picture: Rc<Target> = match draw_photo(frame)? {
        Some(photo) if frame.scene.is_flat() => photo,
        backdrop => {
            let inputs: Inputs = prepare(frame)?;
            let water: WaterMaps = WaterMaps {
                reflection: soft_edged::draw_reflection(frame, &|view| {
                    mistakes::draw_in_water(frame, view, &|view| inputs.clear_and_draw(frame, view))
                })?,
                bed: exact_refraction::draw_bed(frame, &|view| inputs.draw(frame, view))?,
            };
            let main_view: Rc<Target> = draw_main_view(frame, &Inputs { water, backdrop, ..inputs })?;
            resolve::draw(frame, main_view)?
        }
    };
    let picture: Rc<Target> = blur::draw(frame, picture)?;
    let picture: Rc<Target> = edges::draw(frame, picture)?;
    rain::draw(frame, picture)
}

fn draw_photo(frame: &FrameContext) -> Drawn<Option<Rc<Target>>> {
    let Some(photo) = backdrop::fit(frame)? else { return Ok(None) };
    let picture: Rc<Target> = backdrop::draw(frame, &photo)?;
    photo_water::draw(frame, &photo, &picture)?;
    ripple::draw(frame, &photo, &picture)?;
    flow::draw(frame, &photo, &picture)?;
    Ok(Some(picture))
}

/// What all views of the world share.
pub fn prepare(frame: &FrameContext) -> Drawn<Inputs> {
    let sky: sky::Sky = sky::prepare(frame)?;
    let shadows: Shadows = Shadows {
        objects: shadow_map::draw(frame, objects::draw_depth)?,
        lamps: lamp_shadow::draw(frame, objects::draw_depth)?,
        sky: sky_shadow::draw(frame, &sky, objects::draw_depth)?,
        contacts: contact_shadow::prepare(frame, objects::draw_depth)?,
        hills: hill_shadow::draw(frame)?,
        trees: trees::draw_shadows(frame)?,
        caustics: caustics::prepare(frame)?,
    };
    let probes: Probes = Probes { sphere_map: sphere_map::draw(frame, &sky)?, cube_maps: Vec::new() };
    let lighting: Lighting = Lighting { sky, shadows, probes, surroundings: None, traced: Traced::default() };
    let mut inputs: Inputs =
        Inputs { lighting, land_map: ground::prepare(frame)?, water: WaterMaps::default(), backdrop: None };

    inputs.lighting.surroundings = draw_surroundings(frame, &inputs)?;

    // Each cube map is drawn with those before it, so that chrome shows in chrome.
    let mut add_cube_map = |probe: Probe| -> Drawn {
        let cube_map: CubeMap = draw_cube_map(frame, &inputs, &probe)?;
        inputs.lighting.probes.cube_maps.push(cube_map);
        Ok(())
    };
    if probes::drafts(frame).next().is_some() {
        frame.step(&probes::DRAFTS, || probes::drafts(frame).try_for_each(&mut add_cube_map))?;
    }
    probes::finished(frame).try_for_each(add_cube_map)?;
    Ok(inputs)
}

fn draw_surroundings(frame: &FrameContext, inputs: &Inputs) -> Drawn<Option<Surroundings>> {
    let Some(environment) = inputs.lighting.sky.environment.clone().filter(|_| frame.is_detailed()) else {
        return Ok(None);
    };
    let layers = depth_layers::draw(frame, &objects::recorder(frame))?;
    let panes = |view: &View| mirror::draw_surfaces(frame, &inputs.lighting, view);
    Surroundings::draw(frame, layers, environment, &panes, &|view| inputs.draw_without_mirrors(frame, view)).map(Some)
}

fn draw_cube_map(frame: &FrameContext, inputs: &Inputs, probe: &Probe) -> Drawn<CubeMap> {
    if !probe.owner.object.parallax {
        let colors: Rc<Target> = cube_map::draw(frame, probe, &|view| inputs.clear_and_draw(frame, view))?;
        return Ok(CubeMap { owner: probe.owner.index, colors, parallax: None });
    }
    let layers: parallax::Layers = parallax::Layers {
        far: &|view| inputs.draw_without_mirrors(frame, &inputs.clear(frame, view, false)),
        object: &|view, placed| objects::draw_whole(frame, &inputs.lighting, view, placed),
        panes: &|view| mirror::draw_surfaces(frame, &inputs.lighting, view),
        record: &objects::recorder(frame),
    };
    parallax::draw(frame, probe, &layers)
}

fn draw_main_view(frame: &FrameContext, inputs: &Inputs) -> Drawn<Rc<Target>> {
    let target: Rc<Target> =
        frame.buffer(Buffer::Depth, Layout { samples: frame.samples(), ..frame.view_layout(frame.size) })?;
    frame.inspector.expose(Buffer::Color, &target);
    let view: View = frame.world.camera.clone().on(&target);
    frame.enter(&view);
    let view: View = frame.step(&CLEAR, || {
        let view: View = inputs.clear(frame, &view, true);
        mirror::leave_old_marks(frame, &view).map(|()| view)
    })?;
    inputs.draw(frame, &view).map(|()| target)
}
