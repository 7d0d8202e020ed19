//! The order in which the world is drawn into any view: the camera's, a mirror's, a cube face's, or the water's.

use std::rc::Rc;

use glow::HasContext;

use super::context::FrameContext;
use super::lighting::Lighting;
use super::shadow::contact_shadow;
use super::step::{Drawn, Step};
use super::terrain::{ground, trees};
use super::view::View;
use super::water::{WaterMaps, occlusion, soft_edged, stages, surface};
use super::{mirror, mistakes, objects, sky};
use crate::gl::Target;

/// What the passes before a view have made for it.
pub struct Inputs {
    pub lighting: Lighting,
    pub land_map: Option<Rc<Target>>,
    pub water: WaterMaps,
    /// The photo that stands in for the camera's sky.
    pub backdrop: Option<Rc<Target>>,
}

impl Inputs {
    pub fn clear_and_draw(&self, frame: &FrameContext, view: &View) -> Drawn {
        self.draw(frame, &self.clear(frame, view, true))
    }

    /// Clears the view's target, and gives the view with what is left to draw in it.
    pub fn clear(&self, frame: &FrameContext, view: &View, has_mirrors: bool) -> View {
        let mut view: View = view.clone();
        let is_filled: bool = has_mirrors && mirror::fills(frame, &view) && !sky::comes_under(frame, &view);
        view.needs_sky = self.lighting.sky.needs_drawing(frame, &view) && !is_filled;
        // A clear is slower when it is cut to a rectangle.
        unsafe { frame.gl.disable(glow::SCISSOR_TEST) };
        self.lighting.sky.clear(frame, &view);
        frame.look_through(&view);
        view
    }

    pub fn draw(&self, frame: &FrameContext, view: &View) -> Drawn {
        let mut view: View = view.clone();
        let is_sky_under: bool = sky::comes_under(frame, &view);
        if !is_sky_under && (mirror::needs_sky_first(frame) || ground::dissolves(frame, &view)) {
            self.lighting.sky.draw(frame, &view, self.backdrop.as_deref())?;
            view.needs_sky = false;
        }
        let lighting: Lighting = objects::lighting_in(frame, &self.lighting, &view)?;
        mirror::draw_with_objects(frame, &lighting, &view, &|mirrored| {
            let mut mirrored: View = mirrored.clone();
            mirrored.needs_sky &= !(is_sky_under && sky::is_in_ground(frame, &mirrored));
            mistakes::draw_mirrored(frame, &mirrored, &|view| self.draw_without_mirrors(frame, view))
        })?;
        if is_sky_under {
            lighting.sky.draw_under(frame, &view, self.backdrop.as_deref())?;
            view.needs_sky = false;
        }
        self.draw_after_objects(frame, &lighting, &view)
    }

    /// The mirrors call this for what they reflect.
    pub fn draw_without_mirrors(&self, frame: &FrameContext, view: &View) -> Drawn {
        let lighting: Lighting = objects::lighting_in(frame, &self.lighting, view)?;
        objects::draw_opaque(frame, &lighting, view)?;
        self.draw_after_objects(frame, &lighting, view)
    }

    fn draw_after_objects(&self, frame: &FrameContext, lighting: &Lighting, view: &View) -> Drawn {
        if let Some(land_map) = &self.land_map {
            ground::draw(frame, lighting, land_map, view)?;
            trees::draw(frame, lighting, view)?;
        }
        lighting.sky.draw(frame, &occlusion::above_the_water(frame, view), self.backdrop.as_deref())?;
        frame.look_through(view);
        contact_shadow::draw(frame, &lighting.shadows.contacts, view)?;

        let translucent: &Step = mirror::translucent_step(frame, view).unwrap_or(&objects::TRANSLUCENT);
        if let Some([beyond, near]) = surface::sides(frame, view) {
            frame.enter(&beyond);
            objects::draw_translucent(frame, lighting, &beyond, &objects::BEYOND_WATER)?;
            self.draw_water(frame, view)?;
            frame.enter(&near);
            objects::draw_translucent(frame, lighting, &near, translucent)?;
            frame.enter(view);
        } else {
            self.draw_water(frame, view)?;
            objects::draw_translucent(frame, lighting, view, translucent)?;
        }
        mirror::draw_translucent_backs(frame, lighting, view)
    }

    fn draw_water(&self, frame: &FrameContext, view: &View) -> Drawn {
        let Some(water) = frame.world.water.filter(|water| surface::shows_in(water, view)) else { return Ok(()) };
        let copy: Rc<Target> = soft_edged::copy_scene(frame, water, view)?;
        stages::draw(frame, view, &|until| {
            surface::draw(frame, &self.lighting, view, water, &copy, &self.water, until.into())
        })?;
        soft_edged::draw_surface(frame, &self.lighting, view, water, &copy, &self.water)
    }
}
