//! The photo's own water, flowing along arrows. The technique is in `flow.frag`; this gives it its maps.

use std::rc::Rc;

use glow::HasContext;
use nalgebra_glm::Vec2;

use super::backdrop::Photo;
use super::ripple;
use super::water_plane::WaterPlane;
use crate::assets::generate::random;
use crate::assets::{Mask, photo::flow};
use crate::error::Result;
use crate::gl::{Format, Layout, Target, Texture};
use crate::render::buffers::Buffer;
use crate::render::context::FrameContext;
use crate::render::core::{Recipe, Shader, Slot, Switches, switches};
use crate::render::step::{Drawn, Step};
use crate::scene::{Arrow, PhotoWater};

static PADDING: Shader = Shader("screen.vert", "flow_padding.frag");
static FLOW: Shader = Shader("photo.vert", "flow.frag");

switches!(RIPPLES);

const PADDED_WATER: Slot = Slot::new("padded water");
const FLOW_MAP: Slot<FlowMap> = Slot::new("flow map");

/// Cells along the photo's longer side.
const PADDING_CELLS: u32 = 640;
/// In photo heights: how far the fastest water goes in a step, and the size of the details that keep their contrast.
const STEP_TRAVEL: f32 = 0.06;
const DETAIL_RADIUS: f32 = 0.015;
/// Shorter steps flicker, and in longer ones the fades are seen.
const STEP_SECONDS: [f32; 2] = [0.4, 1.5];
/// In cells of the flow map: the size of the patches that fade together.
const NOISE_CELLS: f32 = 9.0;
/// No ripple is seen on water that is faster than this, in photo heights a second. It is `FAST` in the shader.
const FAST: f32 = 0.035;

const MAP_STEP: Step = Step {
    name: "photo-flow-map",
    technique: "Photo",
    shows: Buffer::PhotoFlow,
    caption: "The arrows diffuse through the water, and never across land, into a velocity at every place. A flow \
              that grazes a bank is turned along it. Red is to the right, green is down, and grey is still.",
};
const PADDING_STEP: Step = Step {
    name: "photo-padding",
    technique: "Photo",
    shows: Buffer::PhotoPadding,
    caption: "All land is replaced by its mirror image in the nearest bank. So nothing but water can be carried \
              into the water, and a fall has some to draw on above its lip.",
};
const FLOW_STEP: Step = Step {
    name: "photo-flow",
    technique: "Photo",
    shows: Buffer::Color,
    caption: "Two copies of that water slide along the flow map, one step apart, and each fades out before it has \
              gone far. Noise staggers the fades and the blend keeps its contrast, so nothing pulses.",
};

struct FlowMap {
    texture: Texture,
    /// The least and the greatest speed on the water, in photo heights a second.
    speeds: [f32; 2],
}

/// Draws over the picture.
pub fn draw(frame: &FrameContext, photo: &Photo, target: &Target) -> Drawn {
    let FrameContext { scene, assets, .. } = frame;
    let (Some(water), Some(mask), Some(backdrop)) = (scene.flowing_water(), assets.mask(scene), assets.backdrop(scene))
    else {
        return Ok(());
    };
    let map: Rc<FlowMap> = frame.flat_step(&MAP_STEP, || Ok(flow_map(frame, &water.arrows, mask, backdrop.size())?))?;
    let padded: Rc<Target> = frame.flat_step(&PADDING_STEP, || Ok(padded_water(frame, photo, water, mask)?))?;
    frame.flat_step(&FLOW_STEP, || {
        let plane: WaterPlane = WaterPlane::new(frame, photo, water)?;
        let ([slowest, fastest], clock) = (map.speeds, frame.world.clock);
        let rate: f64 = (1.0 / (STEP_TRAVEL / fastest).clamp(STEP_SECONDS[0], STEP_SECONDS[1])).into();
        let has_ripples: bool = water.rain > 0.0 || water.ripples.strength > 0.0 && slowest < FAST;

        target.bind();
        unsafe {
            frame.gl.enable(glow::BLEND);
            frame.gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_ALPHA);
        }
        let program = frame.program(&FLOW, plane.switches() | RIPPLES.when(has_ripples))?;
        program.texture("water", padded.color()).texture("flow_map", &map.texture);
        program.set("phase", clock.phase(rate)).set("step_seconds", 1.0 / clock.true_rate(rate) as f32);
        ripple::set_waves(&program, &water.ripples, clock);
        plane.draw_masked(&program);
        Ok(())
    })
}

fn flow_map(frame: &FrameContext, arrows: &[Arrow], mask: &Mask, photo: [u32; 2]) -> Result<Rc<FlowMap>> {
    let size: [u32; 2] = flow::grid(photo, flow::CELLS);
    frame.cache.keep(FLOW_MAP, Recipe::new(size).with_asset(&mask.image).with_numbers(arrows.as_flattened()), || {
        let velocities = flow::velocities(arrows, mask, size);
        let texels = velocities.like(|x, y| [velocities[(x, y)].x, velocities[(x, y)].y, fade_noise(x, y), 0.0]);
        let speeds = velocities.values.iter().map(Vec2::norm);
        Ok(FlowMap {
            texture: Texture::from_pixels(frame.gl, Format::Rgba32F, size, bytemuck::cast_slice(&texels.values))?,
            speeds: [speeds.clone().fold(f32::MAX, f32::min), speeds.fold(1e-6, f32::max)],
        })
    })
}

/// Value noise, stretched and folded back into -0.5 to 0.5, so that each value is about as common as any other.
fn fade_noise(x: usize, y: usize) -> f32 {
    let place: Vec2 = Vec2::new(x as f32, y as f32) / NOISE_CELLS;
    let corner = |right: u32, down: u32| random(place.x as u32 + right, place.y as u32 + down, 11);
    let [across, down] = [place.x, place.y].map(|along| nalgebra_glm::smoothstep(0.0, 1.0, along.fract()));
    let [upper, lower] = [0, 1].map(|row| corner(0, row) + across * (corner(1, row) - corner(0, row)));
    (2.0 * (upper + down * (lower - upper) + 0.25).fract() - 1.0).abs() - 0.5
}

fn padded_water(frame: &FrameContext, photo: &Photo, water: &PhotoWater, mask: &Mask) -> Result<Rc<Target>> {
    let size @ [width, height]: [u32; 2] = photo.fitted.layout.size;
    let recipe: Recipe = photo.recipe.clone().with(water.color.0).with_asset(&mask.image);
    let padded: Rc<Target> = frame.baked(PADDED_WATER, Layout::flat(Format::Rgba8, size), recipe, |_| {
        // A cell is never smaller than a pixel, so that the margin to the land holds at any size.
        let cells: [u32; 2] = flow::grid(size, PADDING_CELLS.min(width.max(height)));
        let offsets: Vec<[f32; 4]> = flow::padding_offsets(mask, cells).values;
        let offsets: Texture = Texture::from_pixels(frame.gl, Format::Rgba32F, cells, bytemuck::cast_slice(&offsets))?;
        let program = frame.program(&PADDING, Switches::none())?;
        program.texture("picture", photo.fitted.color()).texture("offsets", &offsets);
        program.set("water_color", water.color.0.map(|channel| f32::from(channel) / 255.0));
        program.set("radius", [DETAIL_RADIUS * height as f32 / width as f32, DETAIL_RADIUS]);
        frame.fill();
        Ok(())
    })?;
    frame.inspector.expose(Buffer::PhotoPadding, &padded);
    Ok(padded)
}
