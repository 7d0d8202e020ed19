//! The shadow map: the objects' depth as the light sees it, in a view fitted around them.

use std::rc::Rc;

use bytemuck::{Pod, Zeroable};
use glow::HasContext;
use nalgebra_glm::{self as glm, Mat4, Vec3, Vec4, vec4};

use crate::error::Result;
use crate::gl::{Layout, Target};
use crate::render::buffers::Buffer;
use crate::render::context::FrameContext;
use crate::render::core::Slot;
use crate::render::step::{Drawn, Step};
use crate::render::view::{Kind, View, look_along};
use crate::render::world::Placed;

const TRANSLUCENT_MAP: Slot = Slot::new("translucent shadow map");

/// `light.softness` counts the texels of a map this large. A very soft shadow gets a smaller one, and so does a small draft.
pub const SIDE: u32 = 1024;
/// A lamp among the objects cannot see them all. This is the tangent of half its widest view.
const WIDEST_VIEW: f32 = 3.0;

const STEP: Step = Step {
    name: "shadow-map",
    technique: "Shadows",
    shows: Buffer::ShadowMap,
    caption: "The objects are drawn from the light, keeping only their depth. A point is in shadow if this map \
              holds something nearer the light. Asking at several places around it makes the edge soft.",
};

/// The `Shadow` block of `shadow.glsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct ShadowBlock {
    to_map: Mat4,
    texel_plane: Vec4,
    radius: f32,
    taps: f32,
    glass_opacity: f32,
    land_size: f32,
}

#[derive(Clone)]
pub struct ShadowMap {
    pub opaque: Rc<Target>,
    pub translucent: Option<Rc<Target>>,
    /// The light's view. No shadow falls outside it.
    pub view: View,
}

/// Draws the depth of those parts of an object whose opacity the last argument wants.
pub type DrawDepth = fn(&FrameContext, &View, &Placed, fn(f32) -> bool) -> Result<()>;

pub fn draw(frame: &FrameContext, draw_depth: DrawDepth) -> Drawn<Option<ShadowMap>> {
    let FrameContext { scene, world, gl, .. } = frame;
    let mut block =
        ShadowBlock { land_size: scene.terrain.on().map_or(1.0, |terrain| terrain.size), ..Zeroable::zeroed() };
    let is_very_soft: bool = scene.light.is_very_soft();
    let taps: usize = if is_very_soft { 32 } else { 8 };
    frame.upload_block("Spiral", &spiral(taps));
    let casters: Vec<&Placed> = casters(frame);
    let is_dark: bool = world.light_color.max() == 0.0 && world.panes.iter().all(|pane| pane.mirror.shadow == 0.0);
    if !Buffer::ShadowMap.is_in(scene) || is_dark || casters.is_empty() {
        frame.upload_block("Shadow", &block);
        return Ok(None);
    }
    let is_small_draft: bool = !frame.is_detailed() && frame.size[1] < SIDE / 3;
    let side: u32 = if is_very_soft || is_small_draft { SIDE / 2 } else { SIDE };
    let view = light_view(world.light, &casters, side);
    let opacities = casters.iter().flat_map(|placed| {
        placed.body.mesh.parts.iter().map(|part| placed.opacity(&part.material) * part.material.least_alpha())
    });
    block.glass_opacity = opacities.filter(|opacity| *opacity < 1.0).fold(0.0, f32::max);
    block.to_map = to_map(&view);
    block.texel_plane = view.depth_plane() / view.focal;
    (block.radius, block.taps) = (scene.light.softness / 2.0 / SIDE as f32, taps as f32);
    frame.upload_block("Shadow", &block);

    frame.enter(&view);
    frame.pass(&STEP, || {
        let draw_map = |map: Rc<Target>, is_wanted: fn(f32) -> bool| {
            map.depth().compare_depths();
            map.bind();
            frame.clear([0.0; 4]);
            casters.iter().try_for_each(|placed| draw_depth(frame, &view, placed, is_wanted)).map(|()| map)
        };
        unsafe {
            gl.enable(glow::POLYGON_OFFSET_FILL);
            gl.polygon_offset(1.0, 4.0);
        }
        let layout: Layout = Layout::depth_only([side; 2]);
        let opaque: Rc<Target> = draw_map(frame.buffer(Buffer::ShadowMap, layout)?, |opacity| opacity >= 1.0)?;
        let draw_translucent =
            || draw_map(frame.target(TRANSLUCENT_MAP, layout)?, |opacity| 0.0 < opacity && opacity < 1.0);
        let translucent: Option<Rc<Target>> = (block.glass_opacity > 0.0).then(draw_translucent).transpose()?;
        Ok(Some(ShadowMap { opaque, translucent, view: view.clone() }))
    })
}

pub fn casters<'a>(frame: &'a FrameContext) -> Vec<&'a Placed<'a>> {
    frame.world.objects.iter().filter(|placed| placed.object.alpha > 0.0 && placed.radius > 0.0).collect()
}

/// From the world to a place in the map of a light's view, and the depth there.
pub fn to_map(view: &View) -> Mat4 {
    glm::translation(&Vec3::repeat(0.5)) * glm::scaling(&Vec3::repeat(0.5)) * view.view_projection
}

/// The narrowest view from the light that holds every caster, with a margin for the soft edge.
pub fn light_view(light: Vec4, casters: &[&Placed], side: u32) -> View {
    const MARGIN: f32 = 1.06;
    let corner = |sign: f32| casters.iter().map(move |placed| placed.middle.add_scalar(sign * placed.radius));
    let least = corner(-1.0).fold(Vec3::repeat(f32::MAX), |least, corner| least.inf(&corner));
    let middle = (least + corner(1.0).fold(least, |most, corner| most.sup(&corner))) / 2.0;
    let (eye, ahead) = if light.w == 0.0 { (middle, -light.xyz()) } else { (light.xyz(), middle - light.xyz()) };
    let look = look_along(eye, ahead, Vec3::y());

    let (mut half_size, mut near, mut far) = (0.0_f32, f32::MAX, f32::MIN);
    for placed in casters {
        let seen = look * placed.middle.push(1.0);
        let (aside, depth, radius) = (seen.xy().amax(), -seen.z, placed.radius);
        let angle = aside.atan2(depth) + (radius / aside.hypot(depth)).min(1.0).asin();
        half_size = half_size.max(if light.w == 0.0 { aside + radius } else { angle.min(WIDEST_VIEW.atan()).tan() });
        (near, far) = (near.min(depth - radius), far.max(depth + radius));
    }
    let half_size = MARGIN * half_size.max(1e-5);
    let projection: Mat4 = if light.w == 0.0 {
        glm::ortho(-half_size, half_size, -half_size, half_size, near, far + 0.1 * half_size)
    } else {
        let far = 1.1 * far.max(0.01);
        glm::perspective(1.0, 2.0 * half_size.atan(), near.max(0.01 * far), far)
    };
    View::new(Kind::Light, eye, &look, &projection, [side; 2])
}

/// Points spread evenly over the unit disc, four at a time at right angles, from the rim inwards.
fn spiral(taps: usize) -> [Vec4; 32] {
    const GOLDEN_SHARE: f32 = 0.618_034;
    std::array::from_fn(|tap| {
        let (ring, rings) = ((tap / 4) as f32, (taps / 4) as f32);
        let radius = (1.0 - (ring + 0.3) / rings).max(0.0).powf(0.6);
        let angle = std::f32::consts::FRAC_PI_2 * ((tap % 4) as f32 + GOLDEN_SHARE * ring + 0.3);
        vec4(radius * angle.cos(), radius * angle.sin(), 0.0, 0.0)
    })
}
