//! Sparing the rain the work that comes out the same in every frame.

use std::rc::Rc;

use crate::error::Result;
use crate::gl::{Layout, Target};
use crate::render::context::FrameContext;
use crate::render::core::{Recipe, Slot};
use crate::scene::Settings;

/// A target that depends only on the settings and on the picture behind the glass. It is drawn in each frame,
/// unless that picture is a photo in which nothing moves.
pub fn redrawn(
    frame: &FrameContext,
    slot: Slot,
    layout: Layout,
    draw: impl FnOnce(&Target) -> Result<()>,
) -> Result<Rc<Target>> {
    if let Some(recipe) = recipe(frame) {
        return frame.baked(slot, layout, recipe, |target| draw(target));
    }
    let target: Rc<Target> = frame.target(slot, layout)?;
    target.bind();
    draw(&target).map(|()| target)
}

/// All that such a target is made from, if the picture is still.
pub fn recipe(frame: &FrameContext) -> Option<Recipe> {
    let photo: Recipe = Recipe::new(()).with_asset(frame.assets.photo(frame.scene).filter(|_| frame.scene.is_flat())?);
    let mut behind: Settings = frame.scene.clone();
    behind.rain.switch_off();
    (!behind.moves()).then(|| photo.with((format!("{behind:?}"), frame.size)))
}
