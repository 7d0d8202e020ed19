//! The classic mistakes, made on purpose. Each really is made in GL, and none is painted on afterwards.
//!
//! Passes set GL up from their `View`, so most of these are a view that is wrong.

use glow::HasContext;
use nalgebra_glm::{self as glm, Mat4, Vec2, Vec3};

use super::context::{DrawView, FrameContext};
use super::sky;
use super::step::Drawn;
use super::view::{Kind, View, look_along, reflection_in};
use crate::scene::Mistake;

const WRONG_FOV: f32 = 50.0;
/// Where the camera has been: degrees about the vertical, and shares of its distance.
const EARLIER_CAMERAS: [(f32, f32); 4] = [(-6.0, 0.96), (-12.0, 0.92), (-18.0, 0.88), (-24.0, 0.84)];

/// Whether a mirror will fail to cover its own pixels, or will cover others, so that the sky must be there first.
pub fn needs_sky_first(frame: &FrameContext) -> bool {
    matches!(frame.scene.render.mistake, Mistake::PaneDepth | Mistake::StencilUncleared)
}

/// `pane-depth`: the mark that is about to be drawn writes its depth.
pub fn before_marking(frame: &FrameContext) {
    if frame.scene.render.mistake == Mistake::PaneDepth {
        unsafe {
            frame.gl.enable(glow::DEPTH_TEST);
            frame.gl.depth_mask(true);
        }
    }
}

/// `stencil-uncleared`: the views whose marks have stayed. They are made up, so that no frame depends on the last.
pub fn earlier_views(frame: &FrameContext, view: &View) -> Vec<View> {
    if frame.scene.render.mistake != Mistake::StencilUncleared {
        return Vec::new();
    }
    let ahead: Vec3 = view.ray(Vec2::zeros());
    let nearest = frame.world.panes.iter().map(|pane| glm::distance(&pane.mirror.position.into(), &view.eye));
    let distance: f32 = nearest.reduce(f32::min).unwrap_or(0.0);
    let earlier = |(degrees, share): (f32, f32)| {
        let then: Vec3 = glm::rotate_y_vec3(&ahead, degrees.to_radians());
        let eye: Vec3 = view.eye + distance * (ahead - share * then);
        View::new(view.kind, eye, &look_along(eye, then, Vec3::y()), &frame.world.projection, view.size)
    };
    EARLIER_CAMERAS.map(earlier).into()
}

/// `light-unmirrored`. Shading is in true world space, where a light that was left behind is at its mirror image.
pub fn draw_mirrored(frame: &FrameContext, view: &View, draw: DrawView) -> Drawn {
    let Some(plane) = view.mirror_plane.filter(|_| is_lit_wrongly(frame, view)) else { return draw(view) };
    sky::move_lights(frame, &reflection_in(&plane));
    let drawn: Drawn = draw(view);
    sky::move_lights(frame, &Mat4::identity());
    drawn
}

/// The shadow map is the true light's, so such a view does without.
pub fn is_lit_wrongly(frame: &FrameContext, view: &View) -> bool {
    frame.scene.render.mistake == Mistake::LightUnmirrored && view.bounce > 0 && view.is_mirrored
}

/// `cube-faces` and `cube-fov`.
pub fn cube_face(frame: &FrameContext, view: View) -> View {
    let (upright, degrees): (f32, f32) = match frame.scene.render.mistake {
        Mistake::CubeFaces => (-1.0, 90.0),
        Mistake::CubeFov => (1.0, WRONG_FOV),
        _ => return view,
    };
    let (ahead, [near, far]) = (view.ray(Vec2::zeros()), view.depth_range);
    let look: Mat4 = look_along(view.eye, ahead, upright * (view.ray(Vec2::y()) - ahead));
    let projection: Mat4 = glm::perspective(1.0, degrees.to_radians(), near, far.min(frame.world.depth_range[1]));
    let mut wrong: View = View::new(view.kind, view.eye, &look, &projection, view.size);
    wrong.target = view.target;
    wrong
}

/// `water-unclipped`.
pub fn draw_in_water(frame: &FrameContext, view: &View, draw: DrawView) -> Drawn {
    if frame.scene.render.mistake != Mistake::WaterUnclipped {
        return draw(view);
    }
    let unclipped: View = view.clone().unclipped();
    frame.enter(&unclipped);
    draw(&unclipped)
}

/// Culling would drop the underside of the bed, and so hide most of that mistake.
pub fn sees_bed_from_below(frame: &FrameContext, view: &View) -> bool {
    frame.scene.render.mistake == Mistake::WaterUnclipped && view.kind == Kind::WaterReflection
}
