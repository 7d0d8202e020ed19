//! Sparing the rain the work that comes out the same in every frame.

use std::rc::Rc;

use crate::error::Result;
use crate::gl::{Layout, Target};
use crate::render::core::{Painter, Recipe, Slot};
use crate::render::photo::backdrop::PHOTO;
use crate::scene::Settings;

/// A target that depends only on the settings and on the picture behind the glass. It is drawn in each frame,
/// unless that picture is a photo in which nothing moves.
pub fn redrawn(
    painter: &Painter,
    slot: Slot,
    layout: Layout,
    draw: impl FnOnce(&Target) -> Result<()>,
) -> Result<Rc<Target>> {
    if let Some(recipe) = recipe(painter) {
        return painter.baked(slot, layout, recipe, draw);
    }
    let target: Rc<Target> = painter.target(slot, layout)?;
    target.bind();
    draw(&target).map(|()| target)
}

/// All that such a target is made from, if the picture is still.
pub fn recipe(painter: &Painter) -> Option<Recipe> {
    let photo: Recipe = painter.cache.recipe(PHOTO).filter(|_| painter.scene.is_flat())?;
    let mut behind: Settings = painter.scene.clone();
    behind.rain.switch_off();
    (!behind.moves()).then(|| photo.with((format!("{behind:?}"), painter.size)))
}
