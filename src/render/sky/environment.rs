//! The sky as it lights physically based objects: a cube map whose mip levels are blurred for ever rougher surfaces.
//!
//! Blur `n` is for a roughness of `(n / 5)²`. The last is also the light on a matt surface, since at a roughness of 1
//! the GGX lobe is the cosine lobe. A sky with little detail starts at a later blur, and so has a smaller map.

use std::ops::Range;
use std::rc::Rc;

use nalgebra_glm::{Mat3, Vec3, Vec4};

use super::Sky;
use super::baked::{fill_faces, fill_turned_faces};
use super::lights::{SkyLight, cut};
use crate::error::Result;
use crate::gl::{Format, Layout, Program, Target, Texture};
use crate::render::context::FrameContext;
use crate::render::core::{Recipe, Shader, Slot, Switches, reset, switches};
use crate::render::view::{Kind, View};
use crate::scene::SkyKind;

static SHARP: Shader = Shader("sky.vert", "environment.frag");
static PREFILTER: Shader = Shader("sky.vert", "prefilter.frag");

switches!(RADIANCE);

const ENVIRONMENT: Slot = Slot::new("environment");
const BAKED: Slot<Environment> = Slot::new("environment");
const LIGHTS: Slot<Vec<SkyLight>> = Slot::new("sky lights");
const SHARP_ENVIRONMENT: Slot = Slot::new("sharp environment");

/// Of the first blur.
const SIDE: u32 = 256;
/// For each blur. The first two are narrower than a texel.
const TAPS: [i32; 6] = [1, 1, 32, 96, 256, 512];

/// The lights that stand for the sky in its shadows, as in `sky_shadow.glsl`.
pub const SKY_LIGHTS: usize = 48;
/// A few taps would hit or miss a sun, and leave freckles. So what is this many times as bright as the sky's mean is
/// taken out of the map, and blurred exactly, as so many lights as `prefilter.frag` takes.
const SUN_CONTRAST: f32 = 100.0;
const MAX_SUNS: usize = 32;

#[derive(Clone)]
pub struct Environment {
    map: Rc<Target>,
    pub lights: Rc<Vec<SkyLight>>,
}

impl Environment {
    pub fn bind(&self, program: &Program) {
        program.texture("environment", self.map.color()).set("first_blur", first_blur(&self.map) as f32);
    }
}

/// Draws the map, if an object needs it and the sky has changed. `baked` is the recipe of the sky's own cube map.
pub fn prepare(frame: &FrameContext, sky: &Sky, baked: Option<Recipe>) -> Result<Option<Environment>> {
    let FrameContext { scene, world, .. } = frame;
    if !world.objects.iter().any(|placed| placed.object.is_pbr()) {
        return Ok(None);
    }
    let layout =
        |first: u32| Layout { levels: TAPS.len() as u32 - first, ..Layout::cube(Format::Rgba16F, SIDE >> first) };
    if baked.is_none() && world.daylight.is_some() {
        // It changes with every frame, but is smooth: the sun itself is the light. Even lights keep its shadows still.
        let map: Rc<Target> = frame.target(ENVIRONMENT, layout(1))?;
        blur(frame, &*draw_sharp(frame, sky, &map)?, &map, 0..map.layout.levels, &[], 8)?;
        let even = || Result::Ok(cut(16, SKY_LIGHTS, |_, _| Some(Vec3::repeat(1.0))));
        return Ok(Some(Environment { map, lights: frame.cache.keep(LIGHTS, Recipe::new("even"), even)? }));
    }
    let first: u32 = if baked.is_some() || scene.sky.kind == SkyKind::Studio { 0 } else { 5 };
    let recipe: Recipe = baked.unwrap_or_else(|| Recipe::new((scene.sky.color.0, first, scene.sky.rotation.to_bits())));
    let make = || {
        let map: Rc<Target> = Rc::new(Target::new(frame.gl, layout(first))?);
        draw(frame, sky, &map).map(|lights| Environment { map, lights: Rc::new(lights) })
    };
    Ok(Some(Environment::clone(&*frame.cache.keep(BAKED, recipe, make)?)))
}

fn first_blur(map: &Target) -> u32 {
    TAPS.len() as u32 - map.layout.levels
}

/// Fills the map, and gives the lights that stand for it.
fn draw(frame: &FrameContext, sky: &Sky, map: &Target) -> Result<Vec<SkyLight>> {
    let (sharp, side): (Rc<Target>, usize) = (draw_sharp(frame, sky, map)?, map.layout.size[0] as usize);
    let mut faces: Vec<Vec<[f32; 4]>> =
        (0..6).map(|face| bytemuck::pod_collect_to_vec(&sharp.color().read(face))).collect();
    let lights: Vec<SkyLight> = cut(side, SKY_LIGHTS, |face, texel| Some(Vec4::from(faces[face][texel]).xyz()));
    let limit: f32 =
        SUN_CONTRAST * lights.iter().map(|light| light.color.max()).sum::<f32>() / (4.0 * std::f32::consts::PI);
    let excess = |face: usize, texel: usize| {
        let [red, green, blue, _] = faces[face][texel];
        (red.max(green).max(blue) > limit).then(|| [red, green, blue].map(|light| (light - limit).max(0.0)).into())
    };
    let suns: Vec<SkyLight> = cut(side, MAX_SUNS, excess);

    let narrow: u32 = 2_u32.saturating_sub(first_blur(map));
    blur(frame, &sharp, map, 0..narrow, &[], 1)?;
    if !suns.is_empty() {
        for (face, texels) in (0..).zip(&mut faces) {
            texels.as_flattened_mut().iter_mut().for_each(|light| *light = light.min(limit));
            sharp.color().fill(face, 0, bytemuck::cast_slice(texels));
        }
        sharp.color().make_mipmaps(glow::LINEAR_MIPMAP_LINEAR);
    }
    blur(frame, &sharp, map, narrow..map.layout.levels, &suns, 1).map(|()| lights)
}

/// `thrift` divides the number of taps.
fn blur(
    frame: &FrameContext,
    sharp: &Target,
    map: &Target,
    levels: Range<u32>,
    suns: &[SkyLight],
    thrift: i32,
) -> Result<()> {
    let program = frame.program(&PREFILTER, Switches::none())?;
    let suns: Vec<Vec4> = suns.iter().flat_map(|sun| [sun.direction.push(0.0), sun.color.push(0.0)]).collect();
    program.texture("sharp", sharp.color()).set("suns", &suns[..]).set("sun_count", suns.len() as i32 / 2);
    for level in levels {
        let blur: u32 = first_blur(map) + level;
        program
            .set("roughness", (blur as f32 / 5.0).powi(2).max(0.03))
            .set("taps", (TAPS[blur as usize] / thrift).max(1));
        fill_faces(frame, map, level);
    }
    map.color().set_filter(glow::LINEAR_MIPMAP_LINEAR);
    Ok(())
}

fn draw_sharp(
    frame @ FrameContext { scene, assets, .. }: &FrameContext,
    sky: &Sky,
    map: &Target,
) -> Result<Rc<Target>> {
    reset(frame.gl);
    let layout: Layout = map.layout.with_mipmaps();
    let sharp: Rc<Target> = frame.target(SHARP_ENVIRONMENT, layout)?;
    match assets.radiance(scene).filter(|_| scene.sky.kind == SkyKind::Image && assets.photo(scene).is_none()) {
        Some(radiance) => {
            let (size, bytes) = (radiance.dimensions().into(), bytemuck::cast_slice(radiance));
            let texture: Texture = Texture::from_pixels(frame.gl, Format::Rgba32F, size, bytes)?.wrapped(glow::REPEAT);
            frame.program(&SHARP, RADIANCE)?.texture("radiance", &texture).set("exposure", scene.sky.exposure.exp2());
            fill_turned_faces(frame, &sharp, 0, &scene.sky_turn());
        }
        None => {
            let view: View = View::cube_face(Kind::Main, Vec3::zeros(), 0, layout.size[0], [1.0, 2.0]);
            sky.bind(frame, &view, &*frame.program(&SHARP, sky.switches(frame, &view))?)?;
            // A cube map and the sun are turned already.
            let is_turned: bool = sky.cube.is_some() || frame.world.daylight.is_some();
            fill_turned_faces(frame, &sharp, 0, &if is_turned { Mat3::identity() } else { scene.sky_turn() });
        }
    }
    sharp.color().make_mipmaps(glow::LINEAR_MIPMAP_LINEAR);
    Ok(sharp)
}
