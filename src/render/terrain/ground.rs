//! Land from a heightmap, textured by height and slope.

use std::rc::Rc;
use std::sync::Arc;

use image::RgbaImage;
use nalgebra_glm::{Vec2, lerp_scalar as mix, vec4};

use crate::assets::{APRON, Land, generate};
use crate::error::Result;
use crate::gl::{Format, Layout, Program, Target, Texture};
use crate::render::buffers::Buffer;
use crate::render::context::FrameContext;
use crate::render::core::{Alpha, Recipe, Shader, Slot, Switches, set_enabled, switches};
use crate::render::lighting::Lighting;
use crate::render::lod_grid::{LodGrid, Patch};
use crate::render::mistakes;
use crate::render::shadow::Shadows;
use crate::render::sky;
use crate::render::step::{Drawn, Step};
use crate::render::view::{Kind, View};
use crate::scene::{Bump, Refraction, Settings, Terrain, Water};

static TERRAIN: Shader = Shader("terrain.vert", "terrain.frag");
static DEEP_BED: Shader = Shader("terrain.vert", "deep_bed.frag");
static SURVEY: Shader = Shader("screen.vert", "land_map.frag");
static COPY: Shader = Shader("screen.vert", "copy.frag");

switches!(DETAIL, TEXTURE, NORMAL_MAP, RELIEF);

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

/// The heights of the shore and of the snow line.
pub fn lines(scene: &Settings, terrain: &Terrain) -> [f32; 2] {
    let shore = scene.water.on().map_or(mix(terrain.low, terrain.high, 0.04), |water| water.level);
    [shore, if terrain.snow < 1.0 { mix(terrain.low, terrain.high, terrain.snow) } else { 1e9 }]
}

/// The map of normals. It is drawn when the land has changed.
pub fn prepare(frame: &FrameContext) -> Result<Option<Rc<Target>>> {
    let Some((terrain, land)) = frame.world.land else { return Ok(None) };
    let side = if land.side > 257 { 1024 } else { 512 };
    let recipe = Recipe::new(()).with_numbers(&[terrain.size, terrain.low, terrain.high]).with_asset(land);
    let draw_map = |map: &Rc<Target>| {
        let program = frame.program(&SURVEY, Switches::none())?;
        bind_land(frame, terrain, land, &program)?;
        program.texture("ground", &*frame.tiling(&generate::GROUND, Alpha::AsItIs)?);
        program.set("texel", terrain.size * (1.0 + 2.0 * APRON) / side as f32);
        frame.fill();
        // Not `glGenerateMipmap`: Mesa compiles its shader for that anew at every launch.
        frame.program(&COPY, Switches::none())?.texture("picture", map.color());
        for level in 1..map.layout.levels {
            map.bind_image(0, level);
            map.color().with_only_level(level - 1, || frame.fill());
        }
        Ok(())
    };
    frame.baked(LAND_MAP, Layout::flat(Format::Rgba8, [side; 2]).with_mipmaps(), recipe, draw_map).map(Some)
}

pub fn draw(frame: &FrameContext, lighting: &Lighting, land_map: &Target, view: &View) -> Drawn {
    let Some((terrain, land)) = frame.world.land else { return Ok(()) };
    frame.pass(&STEP, || {
        let Some(water) =
            sea(frame, terrain).filter(|water| view.is_direct() && water.alpha >= 1.0 && view.eye.y > water.level)
        else {
            return Ok(draw_band(frame, lighting, land_map, view, (terrain, land), Band::Dry)?);
        };
        let troughs: f32 = water.level - water.wave_height;
        let shallows: f32 = troughs - OVERLAP * terrain.size;
        let seen: f32 = if water.refraction == Refraction::Exact { 0.0 } else { water.clarity };
        let deeps: f32 = (troughs - water.shore - seen).min(shallows);
        // Before the water covers it, the deep bed can be seen after all.
        let is_bare: bool = frame.inspector.looks_at(&["terrain", "trees", "sky", "water-copy"]);
        // Each band reaches up into the one above, whose grid is finer.
        for (band, plane) in [
            (Band::Dry, vec4(0.0, 1.0, 0.0, -shallows)),
            (Band::Bed { deeps }, vec4(0.0, -1.0, 0.0, troughs)),
            (
                if is_bare { Band::Bed { deeps: f32::MIN } } else { Band::Deep },
                vec4(0.0, -1.0, 0.0, deeps + OVERLAP * terrain.size),
            ),
        ] {
            let part: View = view.clone().clipped(plane);
            frame.enter(&part);
            draw_band(frame, lighting, land_map, &part, (terrain, land), band)?;
        }
        frame.enter(view);
        Ok(())
    })
}

/// Water that covers the whole terrain.
fn sea<'a>(frame: &FrameContext<'a>, terrain: &Terrain) -> Option<&'a Water> {
    frame.world.water.filter(|water| water.size >= terrain.size)
}

/// In chrome, ground that lies deeper than one sees into the water is left out.
fn deepest_in_chrome(frame: &FrameContext, view: &View, terrain: &Terrain) -> Option<f32> {
    let water: &Water = sea(frame, terrain).filter(|water| water.alpha >= 1.0)?;
    let is_in_chrome: bool = matches!(view.kind, Kind::CubeFace(_)) && view.bounce == 0;
    (is_in_chrome && view.eye.y > water.level).then_some(water.level - water.wave_height - water.shore - water.clarity)
}

fn draw_band(
    frame: &FrameContext,
    Lighting { sky, shadows, .. }: &Lighting,
    land_map: &Target,
    view: &View,
    (terrain, land): (&Terrain, &Arc<Land>),
    band: Band,
) -> Result<()> {
    let floor: f32 = if let Band::Bed { deeps } = band { deeps } else { f32::MIN };
    let hidden_below: f32 = deepest_in_chrome(frame, view, terrain).unwrap_or(floor);
    let under_eye: [f32; 2] = [view.eye.x, view.eye.z].map(|along| along / terrain.size + 0.5);
    let grid = LodGrid {
        side: 2.0 * terrain.size,
        cell_pixels: match (band, frame.is_detailed(), view.is_direct()) {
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
    let (near, far): (Vec<Patch>, Vec<Patch>) = grid.patches(view).into_iter().partition(is_near);
    let dissolves: bool = dissolves(frame, view);
    let haze: Switches = sky.haze_switches(frame) | sky.fog_switches(frame);
    let surface: Switches = surface_switches(frame, shadows, view, terrain, band)
        | caustic_switches(frame, shadows, view, band)
        | haze.clone();
    let groups = |patches: Vec<Patch>, is_near: bool| shadows.group(patches).map(move |group| (group, is_near));
    set_enabled(frame.gl, glow::CULL_FACE, !mistakes::sees_bed_from_below(frame, view));
    set_enabled(frame.gl, glow::BLEND, dissolves);
    frame.allow_wireframe();
    for ((patches, shading), is_near) in groups(near, true).chain(groups(far, false)) {
        let program: Rc<Program> = match band {
            Band::Deep => frame.program(&DEEP_BED, haze.clone())?,
            _ => frame.program(&TERRAIN, shading | surface.clone())?,
        };
        sky.bind(frame, view, program.set("dissolves", f32::from(dissolves)))?;
        bind_land(frame, terrain, land, &program)?;
        if band != Band::Deep {
            program.set("cover_size", land.extent.map(|share| share * terrain.size));
            shadows.bind(program.texture("land_map", land_map.color()));
            bind_surface(frame, terrain, &program, is_near)?;
        }
        program.set("sea", sea(frame, terrain).map_or([-1e9, 1.0], |water| [water.level, water.size / 2.0]));
        program.set("rounding", rounding(frame, terrain)).set("floor_height", floor.max(-1e9));
        // The reflection is filtered and rippled. If the shore ended exactly, the sky would show under it.
        program.set("overlap", if view.kind == Kind::WaterReflection { 2.0 + 0.003 * view.focal } else { 0.0 });
        grid.draw(frame, view, &program, &patches)?;
    }
    Ok(())
}

/// Whether the land's edge is blended into the sky, which must then be there already. Plain haze would stand
/// out against the clouds that lie around it.
pub fn dissolves(frame: &FrameContext, view: &View) -> bool {
    view.is_direct()
        && frame.world.daylight.is_some()
        && frame.world.land.is_some()
        && sky::edge_visibility(frame) > 0.0
}

/// How far mist has rounded off the corners of the built-in valley, which it does as the eye draws away.
pub fn rounding(frame: &FrameContext, terrain: &Terrain) -> f32 {
    if terrain.heightmap.is_none() { sky::edge_visibility(frame) } else { 0.0 }
}

fn surface_switches(frame: &FrameContext, shadows: &Shadows, view: &View, terrain: &Terrain, band: Band) -> Switches {
    let bump: Switches = match terrain.bump {
        Bump::None => Switches::none(),
        Bump::NormalMap => NORMAL_MAP.into(),
        Bump::Relief => RELIEF.into(),
    };
    (DETAIL | bump).when(matches!(view.kind, Kind::Main | Kind::WaterBed))
        | TEXTURE.when(frame.assets.texture(&terrain.texture).is_some())
        | shadows.lamp_switches(frame)
        | shadows.hill_switches()
        | shadows.tree_switches().when(band == Band::Dry)
}

fn caustic_switches(frame: &FrameContext, shadows: &Shadows, view: &View, band: Band) -> Switches {
    let is_cut_at_the_water: bool = view.kind == Kind::WaterReflection || view.is_direct() && view.clip_plane.is_some();
    shadows.caustic_switches(frame).when(match band {
        Band::Dry => !is_cut_at_the_water,
        Band::Bed { .. } => true,
        Band::Deep => false,
    })
}

fn bind_surface(frame: &FrameContext, terrain: &Terrain, program: &Program, is_near: bool) -> Result<()> {
    // Blending two mip levels takes twice the taps. From afar, rough ground hides where they change.
    let bind = |name: &'static str, picture: &Arc<RgbaImage>, blends_levels: bool| -> Result<()> {
        let texture: Rc<Texture> = frame.tiling(picture, Alpha::AsItIs)?;
        if !blends_levels {
            texture.set_filter(glow::LINEAR_MIPMAP_NEAREST);
        }
        program.texture(name, &texture);
        Ok(())
    };
    bind("ground", &generate::GROUND, is_near)?;
    program.set("lines", lines(frame.scene, terrain)).set("bump_strength", terrain.bump_strength);
    if terrain.bump == Bump::NormalMap {
        bind("ground_normals", &generate::GROUND_NORMALS, false)?;
    }
    if let Some(cover) = frame.assets.texture(&terrain.texture) {
        program.texture("color_map", &*frame.tiling(cover, Alpha::AsItIs)?);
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

fn bind_land(frame: &FrameContext, terrain: &Terrain, land: &Arc<Land>, program: &Program) -> Result<()> {
    let heights = frame.cache.upload(land, "plain", || {
        Texture::from_pixels(frame.gl, Format::R32F, [land.side as u32; 2], bytemuck::cast_slice(&land.samples))
    })?;
    program.texture("heights", &heights).set("land", [terrain.size, terrain.low, terrain.high]);
    Ok(())
}
