//! Land from a heightmap, textured by height and slope.

use std::rc::Rc;
use std::sync::Arc;

use glow::HasContext;
use image::RgbaImage;
use nalgebra_glm::{Vec2, lerp_scalar as mix, vec4};

use super::share::Share;
use crate::assets::{APRON, Land, generate};
use crate::error::Result;
use crate::gl::{Format, Layout, Program, Target, Texture};
use crate::render::buffers::Buffer;
use crate::render::core::{
    Alpha, Drawn, LodGrid, Painter, Patch, Recipe, Shader, Slot, Step, Switches, set_enabled, switches,
};
use crate::render::shadow::shadow_map;
use crate::render::view::{Kind, View};
use crate::render::{shadow, sky};
use crate::scene::{Bump, Refraction, Settings, Terrain, Water};

static TERRAIN: Shader = Shader("terrain.vert", "terrain.frag");
static DEEP_BED: Shader = Shader("terrain.vert", "deep_bed.frag");
static SURVEY: Shader = Shader("screen.vert", "land_map.frag");
static COPY: Shader = Shader("screen.vert", "copy.frag");

switches!(DISSOLVE, DETAIL, TEXTURE, NORMAL_MAP, RELIEF);

const LAND_MAP: Slot = Slot::new("land map");
/// How far bands overlap in height, as a share of the terrain's size. Their grids differ, and gaps would open.
const OVERLAP: f32 = 0.0008;
/// Ground within this share of the terrain's size counts as near the eye.
const NEAR: f32 = 0.04;

const STEP: Step = Step {
    name: "terrain",
    technique: "Landscape",
    shows: Buffer::Color,
    caption: "Flat grids, finer near the eye, are lifted to the heightmap in the vertex shader. Height and slope \
              choose sand, grass, rock or snow, and a normal map or relief mapping roughens the lighting.",
};

/// Seen from above the water, the ground is drawn in bands of height, each as finely as it can be seen.
#[derive(Clone, Copy, PartialEq)]
enum Band {
    Dry,
    /// Under the water, down to a height.
    Bed {
        deeps: f32,
    },
    /// Too deep to be seen, and not worth shading.
    Deep,
}

pub fn of<'a>(painter: &Painter<'a>) -> Option<(&'a Terrain, &'a Arc<Land>)> {
    let terrain = painter.scene.terrain.on()?;
    Some((terrain, painter.assets.land(terrain)?))
}

/// The heights of the shore and of the snow line.
pub fn lines(scene: &Settings, terrain: &Terrain) -> [f32; 2] {
    let shore = scene.water.on().map_or(mix(terrain.low, terrain.high, 0.04), |water| water.level);
    [shore, if terrain.snow < 1.0 { mix(terrain.low, terrain.high, terrain.snow) } else { 1e9 }]
}

/// Draws the map of normals, if the land has changed.
pub fn prepare(painter: &Painter) -> Result<()> {
    let Some((terrain, land)) = of(painter) else { return Ok(()) };
    let side = if land.side > 257 { 1024 } else { 512 };
    let recipe = Recipe::new(()).with_numbers(&[terrain.size, terrain.low, terrain.high]).with_asset(land);
    let draw_map = |map: &Target| {
        let program = painter.program(&SURVEY, Switches::none())?;
        bind_land(painter, terrain, land, &program)?;
        program.texture("ground", &*painter.tiling(&generate::GROUND, Alpha::AsItIs)?);
        program.set("texel", terrain.size * (1.0 + 2.0 * APRON) / side as f32);
        painter.fill();
        // Not `glGenerateMipmap`: Mesa compiles its shader for that anew at every launch.
        painter.program(&COPY, Switches::none())?.texture("picture", map.color());
        for level in 1..map.layout.levels {
            map.bind_image(0, level);
            map.color().with_only_level(level - 1, || painter.fill());
        }
        Ok(())
    };
    painter.baked(LAND_MAP, Layout::flat(Format::Rgba8, [side; 2]).with_mipmaps(), recipe, draw_map).map(drop)
}

pub fn draw(painter: &Painter, view: &View) -> Drawn {
    let Some((terrain, land)) = of(painter) else { return Ok(()) };
    painter.pass(&STEP, || {
        let share: Share = Share::new(painter, view);
        let Some(water) =
            sea(painter, terrain).filter(|water| view.is_direct() && water.alpha >= 1.0 && view.eye.y > water.level)
        else {
            return Ok(draw_band(painter, view, (terrain, land), Band::Dry, &share)?);
        };
        let troughs: f32 = water.level - water.wave_height;
        let shallows: f32 = troughs - OVERLAP * terrain.size;
        let seen: f32 = if water.refraction == Refraction::Exact { 0.0 } else { water.clarity };
        let deeps: f32 = (troughs - water.shore - seen).min(shallows);
        // Each band reaches up into the one above, whose grid is finer.
        for (band, plane) in [
            (Band::Dry, vec4(0.0, 1.0, 0.0, -shallows)),
            (Band::Bed { deeps }, vec4(0.0, -1.0, 0.0, troughs)),
            (Band::Deep, vec4(0.0, -1.0, 0.0, deeps + OVERLAP * terrain.size)),
        ] {
            let part: View = view.clone().clipped(plane);
            painter.enter(&part);
            draw_band(painter, &part, (terrain, land), band, &share)?;
        }
        painter.enter(view);
        Ok(())
    })
}

/// Water that covers the whole terrain.
fn sea<'a>(painter: &Painter<'a>, terrain: &Terrain) -> Option<&'a Water> {
    painter.world.water.filter(|water| water.size >= terrain.size)
}

/// In chrome, water is opaque unless its refraction is exact.
fn opaque_sea_level(painter: &Painter, view: &View, terrain: &Terrain) -> Option<f32> {
    let water: &Water =
        sea(painter, terrain).filter(|water| water.alpha >= 1.0 && water.refraction == Refraction::Offset)?;
    let is_in_chrome: bool = matches!(view.kind, Kind::CubeFace(_)) && view.bounce == 0;
    (is_in_chrome && view.eye.y > water.level).then_some(water.level - water.wave_height)
}

fn draw_band(
    painter: &Painter,
    view: &View,
    (terrain, land): (&Terrain, &Arc<Land>),
    band: Band,
    share: &Share,
) -> Result<()> {
    let Some(map) = painter.cache.current(LAND_MAP) else { return Ok(()) };
    let floor: f32 = if let Band::Bed { deeps } = band { deeps } else { f32::MIN };
    let hidden_below: f32 = opaque_sea_level(painter, view, terrain).unwrap_or(floor);
    let under_eye: [f32; 2] = [view.eye.x, view.eye.z].map(|along| along / terrain.size + 0.5);
    let grid = LodGrid {
        side: 2.0 * terrain.size,
        cell_pixels: match (band, painter.is_detailed(), view.is_direct()) {
            (Band::Deep, ..) => 200.0,
            (Band::Bed { .. }, true, _) => 50.0,
            (Band::Bed { .. }, false, _) => 120.0,
            (Band::Dry, true, true) => 18.0,
            (Band::Dry, true, false) => 26.0,
            (Band::Dry, false, _) => 38.0,
        },
        // A small view would spend more on its many little patches than on its pixels.
        finest_cell: terrain.size / ((land.side - 1) as f32).min(1024.0).min(2.0 * view.focal),
        eye_height: view.eye.y - mix(terrain.low, terrain.high, land.sample(under_eye)),
        sway: 0.0,
        heights: &|from: Vec2, to: Vec2| {
            heights(terrain, land, from / terrain.size, to / terrain.size).filter(|[_, high]| *high > hidden_below)
        },
    };
    let is_near = |patch: &Patch| view.distance_to_box(&patch.least, &patch.most) < NEAR * terrain.size;
    let caustics: Switches = caustic_switches(painter, view, band);
    let bounds = |&Patch { least, most, .. }: &Patch| {
        (least, most, caustics != Switches::none() || shadow_map::reaches(painter, &least, &most))
    };
    let (near, far): (Vec<Patch>, Vec<Patch>) = grid.patches(view).into_iter().partition(is_near);
    let dissolves: bool = dissolves(painter, view);
    let haze: Switches = sky::haze_switches(painter) | sky::fog_switches(painter) | DISSOLVE.when(dissolves);
    let surface: Switches = surface_switches(painter, view, terrain, band) | caustics.clone() | haze.clone();
    let groups = |patches: Vec<Patch>, is_near: bool| {
        share.groups(patches, bounds).into_iter().flat_map(move |(patches, depth_test)| {
            shadow::by_reach(painter, patches).map(move |group| (group, depth_test, is_near))
        })
    };
    for ((patches, shadows), depth_test, is_near) in groups(near, true).chain(groups(far, false)) {
        unsafe { painter.gl.depth_func(depth_test) };
        set_enabled(painter.gl, glow::CULL_FACE, true);
        painter.allow_wireframe();
        set_enabled(painter.gl, glow::BLEND, dissolves);
        let encoding: Switches = painter.encode_in_shader(view);
        let program: Rc<Program> = match band {
            Band::Deep => painter.program(&DEEP_BED, encoding | haze.clone())?,
            _ => painter.program(&TERRAIN, encoding | shadows | surface.clone())?,
        };
        sky::bind(painter, view, &program)?;
        bind_land(painter, terrain, land, &program)?;
        if band != Band::Deep {
            program.set("cover_size", land.extent.map(|share| share * terrain.size));
            bind_surface(painter, terrain, program.texture("land_map", map.color()), is_near)?;
        }
        program.set("sea", sea(painter, terrain).map_or([-1e9, 1.0], |water| [water.level, water.size / 2.0]));
        program.set("rounding", rounding(painter, terrain)).set("floor_height", floor.max(-1e9));
        // The reflection is filtered and rippled. If the shore ended exactly, the sky would show under it.
        program.set("overlap", if view.kind == Kind::WaterReflection { 2.0 + 0.003 * view.focal } else { 0.0 });
        grid.draw(painter, view, &program, &patches)?;
    }
    Ok(())
}

/// Whether the land's edge is blended into the sky, which must then be there already. Plain haze would stand
/// out against the clouds that lie around it.
pub fn dissolves(painter: &Painter, view: &View) -> bool {
    view.is_direct() && painter.world.daylight.is_some() && of(painter).is_some() && sky::aloft(painter) > 0.0
}

/// How far mist has rounded off the corners of the built-in valley, which it does as the eye draws away.
pub fn rounding(painter: &Painter, terrain: &Terrain) -> f32 {
    if terrain.heightmap.is_none() { sky::aloft(painter) } else { 0.0 }
}

fn surface_switches(painter: &Painter, view: &View, terrain: &Terrain, band: Band) -> Switches {
    let bump: Switches = match terrain.bump {
        Bump::None => Switches::none(),
        Bump::NormalMap => NORMAL_MAP.into(),
        Bump::Relief => RELIEF.into(),
    };
    (DETAIL | bump).when(matches!(view.kind, Kind::Main | Kind::WaterBed))
        | TEXTURE.when(painter.assets.texture(&terrain.texture).is_some())
        | shadow::hill_switches(painter)
        | shadow::tree_switches(painter).when(band == Band::Dry)
}

fn caustic_switches(painter: &Painter, view: &View, band: Band) -> Switches {
    let is_cut_at_the_water: bool = view.kind == Kind::WaterReflection || view.is_direct() && view.clip_plane.is_some();
    shadow::caustic_switches(painter).when(match band {
        Band::Dry => !is_cut_at_the_water,
        Band::Bed { .. } => true,
        Band::Deep => false,
    })
}

fn bind_surface(painter: &Painter, terrain: &Terrain, program: &Program, is_near: bool) -> Result<()> {
    shadow::bind(painter, program);
    // Blending two mip levels doubles a software renderer's work. From afar, rough ground hides where they change.
    let bind = |name: &'static str, picture: &Arc<RgbaImage>, blends_levels: bool| -> Result<()> {
        let texture: Rc<Texture> = painter.tiling(picture, Alpha::AsItIs)?;
        if painter.gl.driver().software && !blends_levels {
            texture.set_filter(glow::LINEAR_MIPMAP_NEAREST);
        }
        program.texture(name, &texture);
        Ok(())
    };
    bind("ground", &generate::GROUND, is_near)?;
    program.set("lines", lines(painter.scene, terrain)).set("bump_strength", terrain.bump_strength);
    if terrain.bump == Bump::NormalMap {
        bind("ground_normals", &generate::GROUND_NORMALS, false)?;
    }
    if let Some(cover) = painter.assets.texture(&terrain.texture) {
        program.texture("color_map", &*painter.tiling(cover, Alpha::AsItIs)?);
    }
    Ok(())
}

/// Corners count in sides, from the terrain's middle.
fn heights(terrain: &Terrain, land: &Land, from: Vec2, to: Vec2) -> Option<[f32; 2]> {
    if from.max() >= 0.5 + APRON || to.min() <= -0.5 - APRON {
        return None;
    }
    let is_inside = from.min() >= -0.5 && to.max() <= 0.5;
    let bounds =
        if is_inside { land.bounds(from.add_scalar(0.5).into(), to.add_scalar(0.5).into()) } else { [0.0, 1.0] };
    let [a, b] = bounds.map(|sample| mix(terrain.low, terrain.high, sample));
    Some([a.min(b), a.max(b)])
}

fn bind_land(painter: &Painter, terrain: &Terrain, land: &Arc<Land>, program: &Program) -> Result<()> {
    let heights = painter.cache.upload(land, "plain", || {
        Texture::from_pixels(painter.gl, Format::R32F, [land.side as u32; 2], bytemuck::cast_slice(&land.samples))
    })?;
    program.texture("heights", &heights).set("land", [terrain.size, terrain.low, terrain.high]);
    Ok(())
}
