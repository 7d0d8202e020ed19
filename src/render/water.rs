//! Water: waves in the vertex shader, a planar or a sky reflection, refraction, and a soft shore.

use std::f32::consts::TAU;

use nalgebra_glm::{vec3, vec4};

use super::buffers::Buffer;
use super::painter::{ALL_BUFFERS, DrawView, Painter};
use super::patches::Patches;
use super::shaders::{Features, Shader};
use super::step::{Drawn, Step};
use super::store::Slot;
use super::upload::Alpha;
use super::view::{Kind, View};
use super::{objects, shadow, sky};
use crate::assets::generate;
use crate::error::Result;
use crate::gl::{Format, Layout, Target};
use crate::scene::{Fresnel, Reflection, Water};

static WATER: Shader = Shader("water.vert", "water.frag");

/// Cycles of the waves, and repeats of the ripples, that pass each second at a speed of 1.
const WAVE_RATE: f32 = 0.2;
const RIPPLE_RATE: f32 = 0.035;

const REFLECTION: Step = Step {
    name: "water-reflection",
    shows: Buffer::WaterReflection,
    caption: "The world is drawn mirrored in the water's plane, into a texture, so that ripples can bend it. A \
              clip plane keeps out all that lies under water.",
};
const BEYOND: Step = Step {
    name: "translucent-beyond",
    shows: Buffer::Color,
    caption: "What is translucent beyond the water's surface is blended in now, so that it is seen through the water.",
};
const COPY: Step = Step {
    name: "water-copy",
    shows: Buffer::WaterRefraction,
    caption: "A shader cannot read the target that it draws into, so the scene's colour and depth are copied. The \
              colour is the refraction, and the depth tells how thick the water is.",
};
const SURFACE: Step = Step {
    name: "water",
    shows: Buffer::Color,
    caption: "Sines lift the grid into waves, and two flowing maps ripple it. The Fresnel term mixes reflection \
              and refraction by the angle of view, and the water fades out where it is thin: the soft shore.",
};

/// The scene's water, if it can be seen.
fn of<'a>(painter: &Painter<'a>) -> Option<&'a Water> {
    painter.scene.water.on().filter(|water| water.alpha > 0.0)
}

pub fn draw_reflection(painter: &Painter, draw_world: DrawView) -> Drawn {
    let camera = &painter.world.camera;
    let is_reflecting = |water: &&Water| water.reflection == Reflection::Planar && camera.eye.y > water.level;
    let Some(water) = of(painter).filter(is_reflecting) else { return Ok(()) };
    let size = painter.size.map(|side| ((side as f32 * water.resolution).round() as u32).max(1));
    let small = camera.resized(size);
    let half = water.size / 2.0;
    let corners = [[-half, -half], [-half, half], [half, half], [half, -half]].map(|[x, z]| vec3(x, water.level, z));

    let mut view = small.reflected(vec4(0.0, 1.0, 0.0, -water.level));
    view.kind = Kind::WaterReflection;
    // Lowered by the waves' height, or gaps would open at the shore in their troughs.
    let view = view.clipped(vec4(0.0, 1.0, 0.0, water.wave_height - water.level));
    painter.step(&REFLECTION, &view, || {
        let target = painter.target(Slot::Reflection, Layout::flat(Format::Srgba8, size).with_depth())?;
        target.bind();
        let mut view = view.clone();
        sky::clear(painter, &mut view);
        // Ripples look a little beyond the water's outline, and high waves stand well above it.
        if let Some(outline) =
            small.outline(&corners).filter(|_| water.wave_height < 0.1 * (camera.eye.y - water.level))
        {
            let roughness = (water.ripple + 10.0 * water.wave_height / water.wave_length).max(0.3);
            view = view.around(&outline, (0.06 * roughness * small.focal) as i32 + 2);
        }
        draw_world(painter, &view)
    })
}

/// Draws the water, with the translucent objects beyond it before and the nearer ones after.
pub fn draw_among_translucents(painter: &Painter, view: &View) -> Drawn {
    let Some(water) = of(painter).filter(|_| view.kind != Kind::WaterReflection) else {
        return objects::draw_translucent(painter, view, &objects::TRANSLUCENT);
    };
    let mut near_side = view.clone();
    if view.is_direct() {
        let surface = vec4(0.0, 1.0, 0.0, -water.level) * (view.eye.y - water.level).signum();
        objects::draw_translucent(painter, &view.clone().clipped(-surface), &BEYOND)?;
        near_side = near_side.clipped(surface);
        painter.flat_step(&COPY, || Ok(painter.copy_scene(Slot::SceneCopy, ALL_BUFFERS)?))?;
    }
    painter.step(&SURFACE, view, || {
        painter.blend_over();
        painter.allow_wireframe();
        Ok(draw_surface(painter, view, water, shadow::features(painter, view) - Features::SOFT_SHADOW)?)
    })?;
    objects::draw_translucent(painter, &near_side, &objects::TRANSLUCENT)
}

pub fn draw_surface(painter: &Painter, view: &View, water: &Water, extra: Features) -> Result<()> {
    // Only the camera's own view has a copy of the scene, and a reflection that lines up with it.
    let direct = |slot: Slot| painter.store.current::<Target>(slot).filter(|_| view.is_direct());
    let (scene, reflection) = (direct(Slot::SceneCopy), direct(Slot::Reflection));
    let sky = if reflection.is_some() { Features::PLANAR } else { sky::features(painter, view) };
    let features = Features::DETAIL.when(scene.is_some())
        | Features::EXACT.when(water.fresnel == Fresnel::Exact)
        | Features::WAVES.when(water.wave_height > 0.0)
        | (Features::RIPPLES | painter.looping()).when(water.ripple > 0.0)
        | sky::fog_features(painter, view);
    let program = painter.program(&WATER, features | sky | extra)?;
    sky::bind(painter, view, &program)?;
    shadow::bind(painter, &program);
    if let Some(scene) = scene {
        program.texture("scene_colors", scene.color()).texture("scene_depths", scene.depth());
    }
    if let Some(reflection) = reflection {
        program.texture("reflection_map", reflection.color());
    }
    let time = TAU * painter.world.clock.phase(f64::from(WAVE_RATE * water.speed));
    program.set("level", water.level).set("wave", [water.wave_height, TAU / water.wave_length, time]);
    program.texture("ripples", &*painter.tiling(&generate::RIPPLES, Alpha::AsItIs)?);
    program
        .set("ripple", [water.ripple, 1.0 / water.ripple_size])
        .set("ripple_drift", painter.drift(RIPPLE_RATE * water.speed));
    program.set("approximation", [water.fresnel_offset, water.reflection_strength]).set("alpha", water.alpha);
    program.set("clarity", water.clarity).set("shore", water.shore).set("half_size", water.size / 2.0);
    program.set("depth_range", painter.world.depth_range);

    // Waves need a fine grid only as far out as they stand more than a pixel or two high.
    let steepness = water.wave_height / water.wave_length;
    let patches = Patches {
        side: water.size,
        cell_pixels: if view.is_direct() { (0.4 / steepness).clamp(8.0, 64.0) } else { 64.0 },
        finest_cell: if water.wave_height > 0.0 { water.wave_length / 12.0 } else { water.size / 128.0 },
        eye_height: view.eye.y - water.level,
        heights: &|_, _| Some([water.level - water.wave_height, water.level + water.wave_height]),
    };
    patches.draw(painter, view, &program)
}
