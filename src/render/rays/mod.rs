//! What physically based surfaces see around them. The objects are drawn into depth layers, and a pass over a view's
//! pixels follows rays through those: `reflections.rs` for opaque surfaces, and `glass.rs` for glass.

pub mod depth_layers;
pub mod glass;
pub mod reflections;

use std::rc::Rc;

use glow::HasContext;
use nalgebra_glm::{Mat4, Vec3, Vec4};

pub use self::depth_layers::DepthLayers;
use super::buffers::Buffer;
use super::context::{DrawView, FrameContext};
use super::core::{Shader, Slot, reset};
use super::shadow::Shadows;
use super::sky::Environment;
use super::step::{Drawn, Step};
use super::view::{Kind, View, height_above};
use super::world::{Pane, Placed};
use crate::error::Result;
use crate::gl::{Format, Layout, Program, Target};

/// The depth of a texel that holds no surface, as in `surface.glsl`.
const EMPTY: f32 = 1e8;
/// As in `panes.glsl`.
const MAX_PANES: usize = 8;
/// Rays are followed for no more pixels than this, whatever the picture's size.
const MAX_PIXELS: f32 = 2560.0 * 1440.0;
/// Deeper within mirrors, surfaces reflect only the sky.
const MAX_BOUNCE: u32 = 2;

const PANE_MAP: Slot = Slot::new("panes around");
const FAR_MAP: Slot = Slot::new("far around");
const CUBE_SIDE: u32 = 256;

const AROUND: Step = Step {
    name: "surroundings",
    technique: "Reflections",
    shows: Buffer::Surroundings,
    caption: "What lies outside the layers goes into cube maps, as for chrome: the mirrors' own surfaces into one, and \
              land, water and distant objects into another.",
};

/// Draws the surfaces that a [`Record`] asks for, with `object.frag`.
pub type DrawRecord<'a> = &'a dyn Fn(&View, &Placed, &Record) -> Result<()>;

/// Asks for what `surface.glsl` packs, in place of a surface's shaded colour.
pub struct Record<'a> {
    pub content: Content,
    /// Gives a point's depth.
    pub depth_plane: Vec4,
    /// Only what lies behind this layer is drawn.
    pub peeled: Option<Peeled<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Content {
    /// The opaque surfaces that a view sees.
    Seen,
    /// The same, from both sides and with their colours, for the depth layers.
    Layer,
    /// Glass, with the length that its absorption counts in.
    Glass { size: f32 },
}

pub struct Peeled<'a> {
    pub layer: &'a Target,
    /// Where in it the layer begins.
    pub corner: [f32; 2],
    /// The least step in depth to a new surface. It is negative if depth falls away from the eye.
    pub gap: f32,
}

/// All that a ray can meet.
#[derive(Clone)]
pub struct Surroundings {
    layers: DepthLayers,
    panes: Rc<Target>,
    far: Rc<Target>,
    environment: Environment,
}

/// What was found for each pixel of one view.
#[derive(Clone, Default)]
pub struct Traced {
    pub reflection: Option<Rc<Target>>,
    pub irradiance: Option<Rc<Target>>,
    /// What is seen through glass.
    pub transmitted: Option<Rc<Target>>,
}

impl Surroundings {
    /// `draw_far` draws the world without its sky and its mirrors.
    pub fn draw(
        frame: &FrameContext,
        layers: DepthLayers,
        environment: Environment,
        draw_panes: DrawView,
        draw_far: DrawView,
    ) -> Drawn<Self> {
        let world = &frame.world;
        let has_panes: bool = world.panes.iter().any(is_seen_by_rays);
        let has_far: bool = world.land.is_some() || world.water.is_some() || layers.held.len() < world.objects.len();
        let draw_cube = |slot: Slot, is_needed: bool, draw: DrawView| -> Drawn<Rc<Target>> {
            let side: u32 = if is_needed { CUBE_SIDE.min(frame.scene.render.cube_size) } else { 1 };
            let cube: Rc<Target> = frame.target(slot, Layout { cube: true, ..frame.view_layout([side; 2]) })?;
            for face in 0..6 {
                let range: [f32; 2] = [0.02 * layers.radius, world.depth_range[1].max(layers.radius)];
                let mut view: View = View::cube_face(Kind::Surroundings, layers.middle, face, side, range).on(&cube);
                (view.needs_sky, view.left_out) = (false, layers.held.as_slice().into());
                cube.bind_image(face, 0);
                frame.enter(&view);
                frame.clear([0.0; 4]);
                if is_needed {
                    draw(&view)?;
                }
            }
            frame.inspector.expose(Buffer::Surroundings, &cube);
            Ok(cube)
        };
        let draw_both = || Ok([draw_cube(FAR_MAP, has_far, draw_far)?, draw_cube(PANE_MAP, has_panes, draw_panes)?]);
        let [far, panes] = if has_panes || has_far { frame.flat_step(&AROUND, draw_both)? } else { draw_both()? };
        Ok(Self { layers, panes, far, environment })
    }

    /// Binds a program that includes `follow.glsl`, to fill a target from the surfaces that a view sees.
    fn program(
        &self,
        frame: &FrameContext,
        shadows: &Shadows,
        shader: &'static Shader,
        surfaces: &Target,
    ) -> Result<Rc<Program>> {
        let program: Rc<Program> =
            frame.program(shader, shadows.object_switches() | shadows.lamp_switches(frame) | shadows.sky_switches())?;
        self.layers.bind(program.texture("surfaces", surfaces.color()));
        self.environment.bind(&program);
        shadows.bind(&program);
        shadows.bind_sky(&program);
        let panes = frame.world.panes.iter().filter(|pane| is_seen_by_rays(pane));
        let facing = panes.filter(|pane| height_above(&pane.plane, &self.layers.middle) > 0.0);
        let panes: Vec<Mat4> = facing.filter_map(|pane| pane.matrix.try_inverse()).take(MAX_PANES).collect();
        program.set("to_pane", &panes[..]).set("pane_count", panes.len() as i32).set("map_centre", self.layers.middle);
        program.texture("pane_map", self.panes.color()).texture("far_map", self.far.color());
        Ok(program)
    }
}

/// An invisible pane whose reflection is weakened is a studio's trick, and no mirror.
fn is_seen_by_rays(Pane { mirror, .. }: &Pane) -> bool {
    mirror.alpha > 0.0 || mirror.strength >= 1.0 && mirror.fade == 0.0
}

/// The view in which rays are followed for some objects, if any of them shows. A reflection's is half as large.
fn ray_view<'a>(view: &View, objects: impl Iterator<Item = &'a Placed<'a>>) -> Option<View> {
    let pixels: f32 = view.size[0] as f32 * view.size[1] as f32;
    let scale: f32 = (MAX_PIXELS / pixels).sqrt().min(1.0) * if view.is_close_up() { 1.0 } else { 0.5 };
    let spheres = objects.map(|placed| (placed.middle, placed.radius));
    let seen: Vec<(Vec3, f32)> = spheres.filter(|(middle, radius)| view.sees_sphere(middle, *radius)).collect();
    (!seen.is_empty() && view.bounce <= MAX_BOUNCE).then(|| scaled(view, scale).around_spheres(seen.into_iter(), 2.0))
}

/// The same rectangle of the same view, on a target of another size, which has no stencil marks.
fn scaled(view: &View, scale: f32) -> View {
    let scissor: [i32; 4] = std::array::from_fn(|side| (view.scissor[side] as f32 * scale) as i32 + [-2, 3][side / 2]);
    let mut scaled: View = view.resized(view.size.map(|side| (side as f32 * scale).ceil() as u32)).within(scissor);
    scaled.stencil = None;
    scaled
}

/// A target of a view's own. A view within it has others, and so has a view of another kind or size. The camera's
/// views are not told apart by size, or resizing the window would leave a set behind at every step.
fn own_target(frame: &FrameContext, slot: Slot, view: &View, layout: Layout) -> Result<Rc<Target>> {
    let kind: usize = match view.kind {
        Kind::Main => 0,
        Kind::WaterReflection => 1,
        Kind::WaterBed => 2,
        _ => 3 + layout.size[0] as usize,
    };
    frame.target(slot.numbered(kind << 6 | view.bounce as usize), layout)
}

fn light_layout(view: &View) -> Layout {
    Layout::flat(Format::Rgba16F, view.size)
}

fn surface_layout(size: [u32; 2]) -> Layout {
    Layout::flat(Format::Rgba32F, size).with_depth()
}

/// Clears all of a view's colours, and keeps what follows to the view's rectangle.
fn begin(frame: &FrameContext, view: &View, color: [f32; 4]) -> Result<()> {
    reset(frame.gl);
    view.target()?.bind();
    // Unlike the clear colour, this is never clamped.
    unsafe { frame.gl.clear_buffer_f32_slice(glow::COLOR, 0, &color) };
    frame.look_through(view);
    Ok(())
}

/// The same for a pass over some surfaces. Their depth keeps it from the pixels that hold none. A target of
/// their size borrows that, and a smaller one needs room for a copy.
fn begin_over(frame: &FrameContext, view: &View, surfaces: &Target, color: [f32; 4]) -> Result<()> {
    begin(frame, view, color)?;
    match view.target()?.layout.depth {
        Some(_) => surfaces.stretch(view.size, glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT),
        None => surfaces.lend_depth(),
    }
    unsafe {
        frame.gl.enable(glow::DEPTH_TEST);
        frame.gl.depth_func(glow::GREATER);
        frame.gl.depth_mask(false);
    }
    Ok(())
}

/// Fills a view's target with surfaces.
fn record<'a>(
    frame: &FrameContext,
    view: &View,
    objects: impl IntoIterator<Item = &'a Placed<'a>>,
    record: &Record,
    draw: DrawRecord,
) -> Result<()> {
    begin(frame, view, [EMPTY, 0.0, 0.0, 0.0])?;
    unsafe {
        frame.gl.disable(glow::SCISSOR_TEST);
        frame.gl.clear(glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
    }
    view.target()?.color().set_filter(glow::NEAREST);
    frame.enter(view);
    objects.into_iter().try_for_each(|placed| draw(view, placed, record))
}
