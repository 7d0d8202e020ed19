//! The sky as it lights physically based objects: a cube map whose mip levels are blurred for ever rougher surfaces.
//!
//! Blur `n` is for a roughness of `(n / 5)²`. The last is also the light on a matt surface, since at a roughness of 1
//! the GGX lobe is the cosine lobe. A sky with little detail starts at a later blur, and so has a smaller map.

use std::rc::Rc;

use nalgebra_glm::Vec3;

use super::Sky;
use super::baked::fill_faces;
use crate::error::Result;
use crate::gl::{Format, Layout, Program, Target, Texture};
use crate::render::context::FrameContext;
use crate::render::core::{Recipe, Shader, Slot, Switches, reset, switches};
use crate::render::view::{Kind, View};
use crate::scene::{Shading, SkyKind};

static SHARP: Shader = Shader("sky.vert", "environment.frag");
static PREFILTER: Shader = Shader("sky.vert", "prefilter.frag");

switches!(RADIANCE);

const ENVIRONMENT: Slot = Slot::new("environment");
const SHARP_ENVIRONMENT: Slot = Slot::new("sharp environment");

/// Of the first blur.
const SIDE: u32 = 256;
/// For each blur. The first two are narrower than a texel.
const TAPS: [i32; 6] = [1, 1, 32, 96, 256, 512];

#[derive(Clone)]
pub struct Environment(Rc<Target>);

impl Environment {
    pub fn bind(&self, program: &Program) {
        program.texture("environment", self.0.color()).set("first_blur", first_blur(&self.0) as f32);
    }
}

/// Draws the map, if an object needs it and the sky has changed. `baked` is the recipe of the sky's own cube map.
pub fn prepare(frame: &FrameContext, sky: &Sky, baked: Option<Recipe>) -> Result<Option<Environment>> {
    let FrameContext { scene, world, .. } = frame;
    if world.objects.iter().all(|placed| placed.object.shading != Shading::Pbr) {
        return Ok(None);
    }
    let layout =
        |first: u32| Layout { levels: TAPS.len() as u32 - first, ..Layout::cube(Format::Rgba16F, SIDE >> first) };
    if baked.is_none() && world.daylight.is_some() {
        // It changes with every frame, but is smooth: the sun itself is the light.
        let map: Rc<Target> = frame.target(ENVIRONMENT, layout(1))?;
        return draw(frame, sky, &map, 8).map(|()| Some(Environment(map)));
    }
    let first: u32 = if baked.is_some() || scene.sky.kind == SkyKind::Studio { 0 } else { 5 };
    let recipe: Recipe = baked.unwrap_or_else(|| Recipe::new(scene.sky.color.0));
    Ok(Some(Environment(frame.baked(ENVIRONMENT, layout(first), recipe, |map| draw(frame, sky, map, 1))?)))
}

fn first_blur(map: &Target) -> u32 {
    TAPS.len() as u32 - map.layout.levels
}

/// `thrift` divides the number of taps.
fn draw(frame: &FrameContext, sky: &Sky, map: &Target, thrift: i32) -> Result<()> {
    reset(frame.gl);
    let sharp: Rc<Target> = draw_sharp(frame, sky, map.layout.with_mipmaps())?;
    let program = frame.program(&PREFILTER, Switches::none())?;
    program.texture("sharp", sharp.color());
    for (level, blur) in (0..map.layout.levels).zip(first_blur(map)..) {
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
    layout: Layout,
) -> Result<Rc<Target>> {
    let sharp: Rc<Target> = frame.target(SHARP_ENVIRONMENT, layout)?;
    match assets.radiance(scene).filter(|_| scene.sky.kind == SkyKind::Image && assets.photo(scene).is_none()) {
        Some(radiance) => {
            let (size, bytes) = (radiance.dimensions().into(), bytemuck::cast_slice(radiance));
            let texture: Texture = Texture::from_pixels(frame.gl, Format::Rgba32F, size, bytes)?.wrapped(glow::REPEAT);
            frame.program(&SHARP, RADIANCE)?.texture("radiance", &texture).set("exposure", scene.sky.exposure.exp2());
            fill_faces(frame, &sharp, 0);
        }
        None => {
            let view: View = View::cube_face(Kind::Main, Vec3::zeros(), 0, layout.size[0], [1.0, 2.0]);
            sky.bind(frame, &view, &*frame.program(&SHARP, sky.switches(frame, &view))?)?;
            fill_faces(frame, &sharp, 0);
        }
    }
    sharp.color().make_mipmaps(glow::LINEAR_MIPMAP_LINEAR);
    Ok(sharp)
}
