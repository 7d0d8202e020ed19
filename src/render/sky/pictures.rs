//! Pictures of a sky that never changes, as the camera sees it directly and in the first mirrors.
//!
//! A software renderer copies one several times faster than it shades the sky, and while the camera stands still
//! they are not drawn again.

use std::iter::once;
use std::rc::Rc;

use glow::HasContext;

use super::baked::SKY;
use crate::error::Result;
use crate::gl::{Format, Layout, Target};
use crate::render::core::{PICTURE, Painter, Recipe, Shader, Slot, reset};
use crate::render::view::{Kind, View, height_above};
use crate::scene::SkyKind;

static COPY: Shader = Shader("sky.vert", "sky_picture.frag");

const SKY_PICTURE: Slot = Slot::new("sky picture");
const SEEN_THROUGH: Slot<View> = Slot::new("sky picture's view");

const MAX_PICTURES: usize = 3;
/// Larger ones would take too much memory.
const MAX_PIXELS: u32 = 2560 * 1440;

/// `draw_sky` fills a view with display values.
pub fn prepare(painter: &Painter, draw_sky: fn(&Painter, &View) -> Result<()>) -> Result<()> {
    let Painter { scene, world, size, cache, .. } = painter;
    let studio = || {
        (scene.sky.kind == SkyKind::Studio).then(|| Recipe::new(()).with_numbers(scene.sky.color.linear().as_slice()))
    };
    let is_shown: bool = !scene.render.transparent && !world.is_underwater && cache.current(PICTURE).is_none();
    let is_worth_it: bool = painter.gl.driver().software && size[0] * size[1] <= MAX_PIXELS;
    let Some(sky) = cache.recipe(SKY).or_else(studio).filter(|_| is_shown && is_worth_it) else { return Ok(()) };
    let mirrored = world.panes.iter().filter_map(|pane| {
        let outline =
            world.camera.outline(&pane.corners()).filter(|_| height_above(&pane.plane, &world.camera.eye) > 0.0)?;
        Some(world.camera.reflected(pane.plane).around(&outline, 0))
    });
    for (number, view) in once(world.camera.clone()).chain(mirrored).take(MAX_PICTURES).enumerate() {
        let recipe: Recipe = sky.clone().with_numbers(view.view_projection.as_slice()).with(view.scissor);
        let picture: Rc<Target> = painter.target(SKY_PICTURE.numbered(number), Layout::flat(Format::Rgba8, *size))?;
        // The target is kept apart from what it shows, so that a moving camera does not make a new one each frame.
        cache.keep(SEEN_THROUGH.numbered(number), recipe.with(size), || {
            reset(painter.gl);
            picture.bind();
            painter.look_through(&view);
            draw_sky(painter, &view).map(|()| view.clone())
        })?;
    }
    Ok(())
}

/// The picture of a view's sky, if it has one.
pub fn of(painter: &Painter, view: &View) -> Option<Rc<Target>> {
    let is_of_view = |number: &usize| {
        painter.cache.current(SEEN_THROUGH.numbered(*number)).is_some_and(|drawn| {
            drawn.view_projection == view.view_projection && view.clone().within(drawn.scissor).scissor == view.scissor
        })
    };
    let number: Option<usize> = (0..MAX_PICTURES).find(is_of_view).filter(|_| view.kind == Kind::Main);
    painter.cache.current(SKY_PICTURE.numbered(number?))
}

/// Fills what is still empty.
pub fn draw(painter: &Painter, view: &View, picture: &Target) -> Result<()> {
    unsafe { painter.gl.disable(glow::FRAMEBUFFER_SRGB) };
    painter.program(&COPY, super::decoding(painter, view))?.texture("picture", picture.color());
    painter.fill();
    Ok(())
}

/// Fills all of a target that has one sample a pixel. The software renderers copy the bytes as they are.
pub fn blit(painter: &Painter, picture: &Target) {
    unsafe { painter.gl.disable(glow::FRAMEBUFFER_SRGB) };
    picture.blit(glow::COLOR_BUFFER_BIT);
    unsafe { painter.gl.enable(glow::FRAMEBUFFER_SRGB) };
}
