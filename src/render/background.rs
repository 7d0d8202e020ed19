//! The part of a view that stands still: the land, and a sky that never changes, seen directly and in a lone mirror.
//!
//! A software renderer draws that part first and keeps it. For as long as the view and the light stay as they are,
//! a copy then takes the place of the clear. The inspector and a graphics card draw everything in its own step.

use std::cell::OnceCell;

use glow::HasContext;

use super::core::{ALL_BUFFERS, Drawn, Painter, Recipe, Slot, reset};
use super::shadow::shadow_map;
use super::terrain::{ground, trees};
use super::view::{Kind, LandShare, View};
use super::{mirror, sky};
use crate::gl::{Format, Layout, Target};

/// One for each view, in the order that the frame draws them. It is filled when a view comes up a second time.
const KEPT: Slot<OnceCell<Target>> = Slot::new("background");

/// More would take too much memory.
const MAX_VIEWS: usize = 20;
const MAX_SAMPLES_A_VIEW: u32 = 4 * 1920 * 1200;

/// Clears the bound target, and gives the view with what is left to draw in it. GL must be set up for the view.
pub fn begin(painter: &Painter, view: &View, has_mirrors: bool) -> Drawn<View> {
    let mut view: View = view.clone();
    view.needs_sky = sky::needs_drawing(painter, &view) && !(has_mirrors && mirror::fills(painter, &view));
    let has_sky: bool = sky::stands_still(painter, &view);
    let has_land: bool =
        ground::of(painter).is_some() && !ground::dissolves(painter, &view) && mirror::can_follow_land(painter, &view);
    let layout: Layout = layout(painter, &view, has_land);
    let is_worth_it: bool = painter.gl.driver().software
        && (has_sky || has_land)
        && view.size[0] * view.size[1] <= MAX_SAMPLES_A_VIEW / layout.samples;
    let free_slot =
        (0..MAX_VIEWS).map(|number| KEPT.numbered(number)).find(|slot| painter.cache.recipe(*slot).is_none());
    let mut is_new: bool = false;
    let keep = |slot: Slot<OnceCell<Target>>| {
        painter.cache.keep(slot, recipe(painter, &view).with((layout, has_mirrors)), || {
            is_new = true;
            Drawn::Ok(OnceCell::new())
        })
    };
    let kept = free_slot.filter(|_| is_worth_it && !painter.inspector.is_watching()).map(keep).transpose()?;
    // A clear or a copy is slower when it is cut to a rectangle.
    unsafe { painter.gl.disable(glow::SCISSOR_TEST) };
    // A sky is quicker to draw last. The land always comes first, so that a tie in depth ends the same in each frame.
    let Some(kept) = kept.filter(|_| has_land || !is_new) else {
        sky::clear(painter, &view);
        painter.look_through(&view);
        return Ok(view);
    };

    let buffers: u32 = if has_land { ALL_BUFFERS } else { glow::COLOR_BUFFER_BIT };
    if let Some(picture) = kept.get() {
        picture.blit(buffers);
        unsafe { painter.gl.clear(ALL_BUFFERS & !buffers) };
    } else {
        let mut still: View = view.clone();
        still.land = if has_land { LandShare::Still } else { LandShare::All };
        (still.needs_sky, still.needs_mirrored_sky) = (view.needs_sky && has_sky, has_sky);
        sky::clear(painter, &view);
        painter.enter(&still);
        draw(painter, &still)?;
        if has_mirrors {
            mirror::draw_background(painter, &still, draw)?;
        }
        // A camera that moves would pay for a copy that is never used.
        if !is_new {
            reset(painter.gl);
            let picture: Target = Target::new(painter.gl, layout)?;
            kept.get_or_init(|| picture).copy_bound(buffers);
        }
    }
    view.land = if has_land { LandShare::Changing } else { LandShare::All };
    view.needs_sky &= !has_sky;
    view.needs_mirrored_sky = !(has_sky && painter.world.panes.len() == 1);
    painter.enter(&view);
    Ok(view)
}

fn draw(painter: &Painter, view: &View) -> Drawn {
    if view.land == LandShare::Still {
        ground::draw(painter, view)?;
        trees::draw(painter, view)?;
    }
    sky::draw(painter, view)
}

/// That of the bound target, so that the copy is a plain one.
fn layout(painter: &Painter, view: &View, has_depth: bool) -> Layout {
    let colors: Layout = match view.kind {
        Kind::Main => Layout { samples: painter.samples(), depth: None, ..painter.scene_layout() },
        _ => Layout::flat(Format::Srgba8, view.size),
    };
    if has_depth { colors.with_depth() } else { colors }
}

/// All that the background depends on. Of the objects, that is only where their shadows may fall.
fn recipe(painter @ Painter { scene, world, assets, .. }: &Painter, view: &View) -> Recipe {
    let settings = (&scene.sky, &scene.light, &scene.fog, &scene.terrain, &scene.water, &scene.render);
    let mut recipe: Recipe = sky::recipe(painter)
        .with((format!("{settings:?}{:?}", view.kind), view.scissor, world.is_underwater))
        .with_numbers(bytemuck::cast_slice(&[view.block()]))
        .with_numbers(&[scene.hour(world.clock), sky::aloft(painter)]);
    for pane in &world.panes {
        let mirror = pane.mirror;
        recipe = recipe.with_numbers(pane.matrix.as_slice()).with((mirror.stencil, mirror.clip));
    }
    if let Some((terrain, land)) = ground::of(painter) {
        recipe = assets.texture(&terrain.texture).into_iter().fold(recipe.with_asset(land), Recipe::with_asset);
        recipe = recipe.with_numbers(shadow_map::reach(painter).unwrap_or_default().as_slice());
    }
    recipe
}
