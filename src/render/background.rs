//! The part of a view that stands still: the land, and a sky that never changes, seen directly and in a lone mirror.
//!
//! A software renderer draws that part first and keeps it. For as long as the view and the light stay as they are,
//! a copy then takes the place of the clear. The inspector and a graphics card draw everything in its own step.

use std::cell::OnceCell;
use std::rc::Rc;

use glow::HasContext;

use super::core::{ALL_BUFFERS, Drawn, Painter, Recipe, Slot, reset};
use super::shadow::shadow_map;
use super::terrain::{ground, trees};
use super::view::{Kind, LandShare, View};
use super::{mirror, sky};
use crate::error::Result;
use crate::gl::{Format, Layout, Target};

/// One for each view, in the order that the frame draws them. It is filled when a view comes up a second time.
const KEPT: Slot<OnceCell<Target>> = Slot::new("background");

/// More would take too much memory.
const MAX_VIEWS: usize = 20;
const MAX_SAMPLES_A_VIEW: u32 = 4 * 1920 * 1200;

#[derive(Clone, Copy, Hash)]
struct Contents {
    sky: bool,
    land: bool,
    mirrors: bool,
}

struct Kept {
    picture: Rc<OnceCell<Target>>,
    /// The last frame had no such view.
    is_new: bool,
}

/// Clears the bound target, and gives the view with what is left to draw in it. GL must be set up for the view.
pub fn begin(painter: &Painter, view: &View, has_mirrors: bool) -> Drawn<View> {
    let mut view: View = view.clone();
    view.needs_sky = sky::needs_drawing(painter, &view) && !(has_mirrors && mirror::fills(painter, &view));
    let has_solid_land: bool = ground::of(painter).is_some() && !ground::dissolves(painter, &view);
    let contents: Contents = Contents {
        sky: sky::stands_still(painter, &view),
        land: has_solid_land && mirror::can_follow_land(painter, &view),
        mirrors: has_mirrors,
    };
    // A clear or a copy is slower when it is cut to a rectangle.
    unsafe { painter.gl.disable(glow::SCISSOR_TEST) };
    // A sky is quicker to draw last. The land always comes first, so that a tie in depth ends the same in each frame.
    let Some(kept) = find(painter, &view, contents)?.filter(|kept| contents.land || !kept.is_new) else {
        sky::clear(painter, &view);
        painter.look_through(&view);
        return Ok(view);
    };

    let buffers: u32 = if contents.land { ALL_BUFFERS } else { glow::COLOR_BUFFER_BIT };
    if let Some(picture) = kept.picture.get() {
        picture.blit(buffers);
        unsafe { painter.gl.clear(ALL_BUFFERS & !buffers) };
    } else {
        draw(painter, &view, contents)?;
        // A camera that moves would pay for a copy that is never used.
        if !kept.is_new {
            reset(painter.gl);
            let picture: Target = Target::new(painter.gl, layout(painter, &view, contents))?;
            kept.picture.get_or_init(|| picture).copy_bound(buffers);
        }
    }
    view.land = if contents.land { LandShare::Changing } else { LandShare::All };
    view.needs_sky &= !contents.sky;
    view.needs_mirrored_sky = !(contents.sky && painter.world.panes.len() == 1);
    painter.enter(&view);
    Ok(view)
}

/// The place of a view's background, if it is worth keeping.
fn find(painter: &Painter, view: &View, contents: Contents) -> Result<Option<Kept>> {
    let is_wanted: bool = painter.gl.driver().software
        && !painter.inspector.is_watching()
        && (contents.sky || contents.land)
        && view.size[0] * view.size[1] <= MAX_SAMPLES_A_VIEW / layout(painter, view, contents).samples;
    let mut slots = (0..MAX_VIEWS).map(|number| KEPT.numbered(number));
    let Some(slot) = slots.find(|slot| is_wanted && painter.cache.recipe(*slot).is_none()) else { return Ok(None) };
    let mut is_new: bool = false;
    let picture: Rc<OnceCell<Target>> = painter.cache.keep(slot, recipe(painter, view).with(contents), || {
        is_new = true;
        Result::Ok(OnceCell::new())
    })?;
    Ok(Some(Kept { picture, is_new }))
}

fn draw(painter: &Painter, view: &View, contents: Contents) -> Drawn {
    let mut still: View = view.clone();
    still.land = if contents.land { LandShare::Still } else { LandShare::All };
    (still.needs_sky, still.needs_mirrored_sky) = (view.needs_sky && contents.sky, contents.sky);
    sky::clear(painter, view);
    painter.enter(&still);
    draw_scenery(painter, &still)?;
    if contents.mirrors { mirror::draw_background(painter, &still, draw_scenery) } else { Ok(()) }
}

fn draw_scenery(painter: &Painter, view: &View) -> Drawn {
    if view.land == LandShare::Still {
        ground::draw(painter, view)?;
        trees::draw(painter, view)?;
    }
    sky::draw(painter, view)
}

/// That of the bound target, so that the copy is a plain one.
fn layout(painter: &Painter, view: &View, contents: Contents) -> Layout {
    let colors: Layout = match view.kind {
        Kind::Main => Layout { samples: painter.samples(), depth: None, ..painter.scene_layout() },
        _ => Layout::flat(Format::Srgba8, view.size),
    };
    if contents.land { colors.with_depth() } else { colors }
}

/// All that the background depends on. Of the objects, that is only where their shadows may fall.
fn recipe(painter @ Painter { scene, world, assets, .. }: &Painter, view: &View) -> Recipe {
    let settings = (&scene.sky, &scene.light, &scene.fog, &scene.terrain, &scene.water, &scene.render);
    let mut recipe: Recipe = sky::recipe(painter)
        .with((format!("{settings:?}{:?}", view.kind), painter.samples(), view.scissor, world.is_underwater))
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
