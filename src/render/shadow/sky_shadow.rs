//! The sky's shadows: a shadow map for each of the lights that stand for the sky, side by side in one atlas.

use std::rc::Rc;

use glow::HasContext;
use nalgebra_glm::{self as glm, Mat3, Mat4, Vec3, Vec4, vec3};

use super::shadow_map::DrawDepth;
use crate::assets::model::mesh::GLASS_OPACITY;
use crate::gl::{Format, Layout, Program, Target};
use crate::render::buffers::Buffer;
use crate::render::context::FrameContext;
use crate::render::core::{Recipe, Slot};
use crate::render::sky::{SKY_LIGHTS, Sky, SkyLight};
use crate::render::step::{Drawn, Step};
use crate::render::view::{Kind, View};
use crate::render::world::bounding_sphere;

const ATLAS: Slot = Slot::new("sky shadow maps");

/// The strongest lights get large maps, since a sun's shadow is sharp. The blur of the small ones hides their edges.
const LARGE_MAPS: u32 = 2;
const LARGE_SIDE: u32 = 1024;
const SMALL_SIDE: u32 = 256;
/// As in `sky_shadow.glsl`.
const STRONG_LIGHTS: usize = 4;
const COLUMNS: u32 = LARGE_MAPS * LARGE_SIDE / SMALL_SIDE;

const STEP: Step = Step {
    name: "sky-shadow",
    technique: "Shadows",
    shows: Buffer::SkyShadow,
    caption: "The sky is cut into 48 pieces, the smaller the brighter, and each casts a shadow map as if it were a \
              sun. Summed, they give soft shadows under an even sky and a sharp one under a sun.",
};

#[derive(Clone)]
pub struct SkyShadow {
    atlas: Rc<Target>,
    /// As `sky_shadow.glsl` takes them.
    lights: Vec<Vec4>,
    weak_light: [Vec4; 3],
    sphere: Vec4,
}

/// The maps hold the physically based objects, which alone are lit by the sky. Any object casts into them.
pub fn draw(frame: &FrameContext, sky: &Sky, draw_depth: DrawDepth) -> Drawn<Option<SkyShadow>> {
    let Some(environment) = sky.environment.as_ref().filter(|_| Buffer::SkyShadow.is_in(frame.scene)) else {
        return Ok(None);
    };
    let lights: &[SkyLight] = &environment.lights;
    let (gl, objects) = (frame.gl, &frame.world.objects);
    let (middle, radius) = bounding_sphere(objects.iter().filter(|placed| placed.object.is_pbr()));
    let radius: f32 = 1.03 * radius.max(1e-6);
    let describe = |(number, light): (u32, &SkyLight)| {
        let [left, bottom, side] = tile(number).map(|texels| texels as f32);
        [light.direction.push(side), light.color.push(left + 4096.0 * bottom)]
    };
    // A sky that is nearly black has fewer lights than the shader reads.
    let dark: SkyLight = SkyLight { direction: Vec3::y(), color: Vec3::zeros() };
    let described: Vec<Vec4> =
        (0..).zip(lights.iter().chain(std::iter::repeat(&dark))).take(SKY_LIGHTS).flat_map(describe).collect();
    // The cosine lobe's first two bands of spherical harmonics.
    let weak = |channel: usize| {
        lights.iter().skip(STRONG_LIGHTS).map(move |light| (0.5 * light.direction).push(0.25) * light.color[channel])
    };
    let weak_light: [Vec4; 3] = std::array::from_fn(|channel| weak(channel).sum());
    let recipe: Recipe = Recipe::new(()).with_numbers(bytemuck::cast_slice(&described));
    let recipe: Recipe = objects.iter().fold(recipe, |recipe, placed| placed.added_to(recipe, frame.assets));
    let draw_maps = |atlas: &Rc<Target>| {
        atlas.depth().compare_depths();
        frame.clear([0.0; 4]);
        for (number, light) in (0..).zip(lights) {
            let [left, bottom, side] = tile(number);
            let projection: Mat4 = glm::scaling(&Vec3::repeat(1.0 / radius));
            let eye: Vec3 = middle + 100.0 * radius * light.direction;
            let view: View = View::new(Kind::Light, eye, &look(light, middle), &projection, [side; 2]);
            frame.enter(&view);
            unsafe {
                gl.disable(glow::SCISSOR_TEST);
                gl.viewport(left as i32, bottom as i32, side as i32, side as i32);
                // What lies nearer the light than the sphere casts a shadow too.
                gl.enable(glow::DEPTH_CLAMP);
                gl.enable(glow::POLYGON_OFFSET_FILL);
                gl.polygon_offset(1.0, 4.0);
            }
            // A map holds no opacity, so what is translucent stops every third of the weak lights.
            let stops_light: fn(f32) -> bool = match number as usize {
                weak @ STRONG_LIGHTS.. if weak % 3 == 2 => |opacity| opacity >= GLASS_OPACITY,
                _ => |opacity| opacity >= 1.0,
            };
            objects.iter().try_for_each(|placed| draw_depth(frame, &view, placed, stops_light))?;
        }
        unsafe { gl.disable(glow::DEPTH_CLAMP) };
        Ok(())
    };
    frame.flat_step(&STEP, || {
        let [_, top, side] = tile(SKY_LIGHTS as u32 - 1);
        let layout: Layout = Layout::depth_only([COLUMNS * SMALL_SIDE, top + side]);
        let atlas: Rc<Target> =
            frame.baked(ATLAS, Layout { depth: Some(Format::ShortDepth), ..layout }, recipe, draw_maps)?;
        frame.inspector.expose(Buffer::SkyShadow, &atlas);
        Ok(Some(SkyShadow { atlas, lights: described.clone(), weak_light, sphere: middle.push(radius) }))
    })
}

impl SkyShadow {
    pub fn bind(&self, program: &Program) {
        program.texture("sky_shadow_maps", self.atlas.depth()).set("shadowed_sphere", self.sphere);
        program.set("sky_lights", &self.lights[..]).set("weak_light", &self.weak_light[..]);
    }
}

/// The left, the bottom and the side of a light's map.
fn tile(number: u32) -> [u32; 3] {
    match number.checked_sub(LARGE_MAPS) {
        None => [number * LARGE_SIDE, 0, LARGE_SIDE],
        Some(small) => [small % COLUMNS * SMALL_SIDE, LARGE_SIDE + small / COLUMNS * SMALL_SIDE, SMALL_SIDE],
    }
}

/// The same axes as in `sky_shadow.glsl`. Depth grows away from the light.
fn look(SkyLight { direction, .. }: &SkyLight, middle: Vec3) -> Mat4 {
    let across: Vec3 = vec3(direction.z + 1e-6, 0.0, -direction.x).normalize();
    let axes: Mat3 = Mat3::from_columns(&[across, direction.cross(&across), -direction]);
    glm::mat3_to_mat4(&axes.transpose()) * glm::translation(&-middle)
}
