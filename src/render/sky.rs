//! The surroundings: a colour, a studio, a nebula or panorama in a cube map, or a day-night sky.

use bytemuck::{Pod, Zeroable};
use glow::HasContext;
use nalgebra_glm::{Vec3, Vec4};

use super::buffers::Buffer;
use super::daylight::Daylight;
use super::painter::Painter;
use super::shaders::{Features, Shader};
use super::state::reset;
use super::step::{Drawn, Step};
use super::store::{Recipe, Slot};
use super::upload::{Alpha, upload_picture};
use super::view::{Kind, View};
use crate::assets::generate;
use crate::error::Result;
use crate::gl::{Format, Layout, Program, Target};
use crate::scene::SkyKind;

static SKY: Shader = Shader("sky.vert", "sky.frag");
static NEBULA_GAS: Shader = Shader("sky.vert", "nebula_gas.frag");
static NEBULA: Shader = Shader("sky.vert", "nebula.frag");
static HALVE: Shader = Shader("sky.vert", "halve_cube.frag");
static PANORAMA: Shader = Shader("sky.vert", "panorama.frag");

const GAS_SIDE: u32 = 384;
const NEBULA_SIDE: u32 = 1024;
const LARGEST_PANORAMA_SIDE: u32 = 2048;
/// The side of the mip level that stands for haze.
const HAZE_SIDE: f32 = 8.0;
/// The least height of the imaginary sky plane, and repeats of its clouds that drift past a second.
const CLOUD_HEIGHT: f32 = 250.0;
const WIND: f32 = 0.0016;

const STEP: Step = Step {
    name: "sky",
    shows: Buffer::Color,
    caption: "One triangle at the far plane fills what is still empty with the sky. Drawn this late, it is shaded \
              only where it shows.",
};

/// The `Daylight` block of `day_night.glsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct DaylightBlock {
    sun_and_night: Vec4,
    zenith_and_cloud_cover: Vec4,
    horizon_and_cloud_height: Vec4,
    rest: [Vec4; 6],
}

/// Gives the shaders what [`features`] makes them read.
pub fn prepare(painter: &Painter) -> Result<()> {
    let Painter { scene, assets, .. } = painter;
    let mut block = DaylightBlock::zeroed();
    if let Some(day) = &painter.world.daylight {
        let cloud_height = scene.terrain.on().map_or(CLOUD_HEIGHT, |terrain| CLOUD_HEIGHT.max(3.0 * terrain.high));
        let drift = Vec3::from(painter.drift(WIND));
        block = DaylightBlock {
            sun_and_night: day.sun.push(day.night),
            zenith_and_cloud_cover: day.zenith.push(scene.sky.clouds),
            horizon_and_cloud_height: day.horizon.push(cloud_height),
            rest: [day.glow, day.sun_color, day.cloud_light, day.cloud_shade, drift, Daylight::pole()]
                .map(|each| each.push(0.0)),
        };
    }
    painter.resources.daylight_block.upload(&block);

    let photo = assets.photo(scene);
    match photo.or_else(|| assets.panorama(scene).filter(|_| scene.sky.kind == SkyKind::Image)) {
        Some(picture) => {
            let (exposure, largest) =
                if photo.is_some() { (1.0, 512) } else { (scene.sky.exposure.exp2(), LARGEST_PANORAMA_SIDE) };
            let side = (picture.width() / 3).clamp(256, largest.min(painter.gl.driver().max_cube_size));
            bake_cube(
                painter,
                side,
                Recipe::new(photo.is_some()).with_numbers(&[exposure]).with_asset(picture),
                |cube| {
                    let texture = upload_picture(painter.gl, picture, Alpha::Premultiplied)?.wrapped(glow::REPEAT);
                    let program = painter.program(&PANORAMA, Features::empty())?;
                    program
                        .texture("panorama", &texture)
                        .set("exposure", exposure)
                        .set("is_photo", f32::from(photo.is_some()));
                    fill_faces(painter, cube, 0);
                    Ok(())
                },
            )
        }
        None if scene.sky.kind == SkyKind::Nebula => bake_cube(painter, NEBULA_SIDE, Recipe::new("nebula"), |cube| {
            let gas = Target::new(painter.gl, Layout::cube(Format::Rgba8, GAS_SIDE))?;
            painter.program(&NEBULA_GAS, Features::empty())?;
            fill_faces(painter, &gas, 0);
            painter.program(&NEBULA, Features::empty())?.texture("gas", gas.color());
            fill_faces(painter, cube, 0);
            Ok(())
        }),
        None => Ok(()),
    }
}

/// Clears the bound target. That is all it takes to draw a sky of one colour.
pub fn clear(painter: &Painter, view: &mut View) {
    let is_left_out = is_left_out(painter, view);
    let is_plain = features(painter, view).is_empty() && !painter.world.is_underwater;
    view.needs_sky = !is_left_out && !is_plain;
    painter.clear(if is_left_out { [0.0; 4] } else { painter.scene.sky.color.linear().push(1.0).into() });
}

/// Begins all faces of a cube map with the sky, if that never changes. A copy is quicker than a drawing.
pub fn copy_into(painter: &Painter, cube: &Target) -> Drawn<bool> {
    let Some(recipe) = painter.store.recipe(Slot::Sky).filter(|_| !painter.world.is_underwater) else {
        return Ok(false);
    };
    let layout = Layout::cube(Format::Srgba8, cube.layout.size[0]);
    let faces = painter.store.keep(Slot::SkyFaces, recipe.with(layout), || -> Drawn<Target> {
        let faces = Target::new(painter.gl, layout)?;
        for face in 0..6 {
            faces.bind_image(face, 0);
            draw(painter, &View::cube_face(Kind::CubeFace(0), Vec3::zeros(), face, layout.size[0], [1.0, 2.0]))?;
        }
        Ok(faces)
    })?;
    reset(painter.gl);
    for face in 0..6 {
        faces.bind_image(face, 0);
        cube.bind_image(face, 0);
        faces.blit(glow::COLOR_BUFFER_BIT);
    }
    Ok(true)
}

pub fn draw(painter: &Painter, view: &View) -> Drawn {
    if !view.needs_sky {
        return Ok(());
    }
    painter.step(&STEP, view, || {
        unsafe {
            painter.gl.depth_mask(false);
            painter.gl.disable(glow::CLIP_DISTANCE0);
        }
        let backdrop = painter.store.current::<Target>(Slot::Picture).filter(|_| view.is_direct());
        let stand_in =
            Features::BACKDROP.when(backdrop.is_some()) | Features::UNDERWATER.when(painter.world.is_underwater);
        let program = painter.program(&SKY, features(painter, view) | stand_in)?;
        bind(painter, view, &program)?;
        program.set("opacity", f32::from(!is_left_out(painter, view)));
        if let Some(backdrop) = backdrop {
            program.texture("backdrop", backdrop.color());
        }
        match painter.store.current::<Target>(Slot::Sky) {
            Some(cube) => cube.color().with_only_level(mip_level(&cube, view) as u32, || painter.fill()),
            None => painter.fill(),
        }
        Ok(())
    })
}

/// What makes `sky.glsl` show this scene's sky.
pub fn features(painter: &Painter, view: &View) -> Features {
    match (painter.scene.sky.kind, &painter.world.daylight) {
        _ if painter.store.current::<Target>(Slot::Sky).is_some() => Features::SKY_CUBE,
        (_, Some(day)) => Features::SKY_DAY | Features::STARS.when(day.night > 0.0) | painter.looping(),
        (SkyKind::Studio, _) => Features::SKY_STUDIO | Features::SOFTBOXES.when(is_for_chrome(view)),
        _ => Features::empty(),
    }
}

/// What makes `fog.glsl` fog this scene.
pub fn fog_features(painter: &Painter, view: &View) -> Features {
    match painter.scene.fog.on() {
        _ if painter.world.is_underwater => Features::UNDERWATER,
        Some(_) => Features::FOG | haze_features(painter, view),
        None => Features::empty(),
    }
}

/// Enough for `sky_haze`.
pub fn haze_features(painter: &Painter, view: &View) -> Features {
    features(painter, view) & (Features::SKY_CUBE | Features::SKY_DAY | Features::SKY_STUDIO)
}

pub fn bind(painter: &Painter, view: &View, program: &Program) -> Result<()> {
    if let Some(cube) = painter.store.current::<Target>(Slot::Sky) {
        let levels = [mip_level(&cube, view), (cube.layout.size[0] as f32 / HAZE_SIDE).log2()];
        program.texture("sky_map", cube.color()).set("sky_levels", levels);
    } else if painter.world.daylight.is_some() {
        program.texture("clouds", &*painter.tiling(&generate::CLOUDS, Alpha::AsItIs)?);
    } else {
        program.set("sky_tint", painter.scene.sky.color.linear());
    }
    Ok(())
}

/// The level whose texels are about as large as the view's pixels.
fn mip_level(cube: &Target, view: &View) -> f32 {
    (cube.layout.size[0] as f32 / 2.0 / view.focal).log2().round().clamp(0.0, (cube.layout.levels - 1) as f32)
}

fn is_for_chrome(view: &View) -> bool {
    matches!(view.kind, Kind::CubeFace(_) | Kind::FarCubeFace(_))
}

/// Chrome and water reflect the sky even when the background is transparent.
fn is_left_out(painter: &Painter, view: &View) -> bool {
    painter.scene.render.transparent && view.kind == Kind::Main
}

fn bake_cube(painter: &Painter, side: u32, recipe: Recipe, draw: impl FnOnce(&Target) -> Result<()>) -> Result<()> {
    let layout = Layout::cube(Format::Rgba8, side).with_mipmaps();
    // Not `glGenerateMipmap`: Mesa compiles its shader for that anew at every launch.
    let with_mipmaps = |cube: &Target| {
        draw(cube)?;
        painter.program(&HALVE, Features::empty())?.texture("larger", cube.color());
        for level in 1..layout.levels {
            cube.color().with_only_level(level - 1, || fill_faces(painter, cube, level));
        }
        Ok(())
    };
    painter.baked(Slot::Sky, layout, recipe, with_mipmaps).map(drop)
}

fn fill_faces(painter: &Painter, cube: &Target, level: u32) {
    for face in 0..6 {
        cube.bind_image(face, level);
        painter.look_through(&View::cube_face(Kind::Main, Vec3::zeros(), face, cube.layout.size[0], [1.0, 2.0]));
        painter.fill();
    }
}
