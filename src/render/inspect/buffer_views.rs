//! Reads each buffer back from GL, or has a pass draw the values that it keeps to itself.

use std::rc::Rc;

use image::RgbaImage;

use super::snapshot::{Grid, Snapshot, grey, letterboxed, nearness, numbers};
use super::{clip_plane, cube_cross};
use crate::error::Result;
use crate::gl::{Format, Layout, Target, Texture};
use crate::render::buffers::Buffer;
use crate::render::chrome::probes;
use crate::render::chrome::sphere_map::SPHERE_MAP;
use crate::render::core::{FIELD, PICTURE, Painter, RESOLVED, SCENE, Slot, read_picture, reset};
use crate::render::frame;
use crate::render::photo::photo_water;
use crate::render::post::rain::{self, Part};
use crate::render::shadow::TREE_SHADOW_MAP;
use crate::render::shadow::hill_shadow::HILL_SHADOW_MAP;
use crate::render::shadow::shadow_map::SHADOW_MAP;
use crate::render::water::exact_refraction::BED_MAP;
use crate::render::water::soft_edged::{self, REFLECTION_MAP, SCENE_COPY};

const FIELD_MAP: Slot = Slot::new("field");
const MARK_COLORS: [[u8; 3]; 4] = [[255, 255, 255], [255, 224, 160], [170, 224, 255], [255, 190, 230]];

pub fn snapshot(painter: &Painter, buffer: Buffer) -> Result<Snapshot> {
    let Painter { scene, cache, size, .. } = painter;
    reset(painter.gl);
    let colors = |picture: Option<RgbaImage>| Snapshot::of_colors(letterboxed(picture, *size));
    let stored = |slot: Slot| colors(cache.current(slot).map(|target| read_picture(&target, false)));
    let shares = |label: &'static str, grid: Option<Grid>| numbers(label, grid, *size, grey);
    let photo_water = scene.photo_water();
    Ok(match buffer {
        Buffer::Color => stored(PICTURE),
        Buffer::SphereMap => stored(SPHERE_MAP),
        Buffer::WaterReflection => stored(REFLECTION_MAP),
        Buffer::WaterBed => stored(BED_MAP),
        Buffer::TreeShadow => {
            let map = cache.current(TREE_SHADOW_MAP).map(|map| {
                let mut bytes = vec![0; map.layout.size.iter().product::<u32>() as usize];
                map.color().read_into(0, &mut bytes);
                Grid { size: map.layout.size, values: bytes.iter().map(|byte| f32::from(*byte) / 255.0).collect() }
            });
            shares("shade", map.map(Grid::flipped))
        }
        Buffer::WaterRefraction => stored(SCENE_COPY),
        Buffer::ClipPlane => colors(clip_plane::picture(painter)?),
        Buffer::CubeMap => {
            let mut all = probes::finished(painter).chain(probes::drafts(painter));
            colors(all.find_map(|probe| cube_cross::cube(painter, probe.number)))
        }
        Buffer::PhotoNoise => {
            colors(photo_water.and_then(|water| painter.assets.noise(water)).map(|noise| (**noise).clone()))
        }
        Buffer::Depth => {
            let [near, far] = painter.world.depth_range;
            let distance = |stored: f32| near / ((1.0 - stored) + stored * near / far);
            nearness("distance", depth_and_stencil(painter, |word| distance(stored_depth(word >> 8 << 8)))?, *size)
        }
        Buffer::Stencil => {
            numbers("stencil", depth_and_stencil(painter, |word| (word & 0xff) as f32)?, *size, |mark| {
                if mark == 0.0 { [0; 3] } else { MARK_COLORS[(mark as usize - 1) % MARK_COLORS.len()] }
            })
        }
        Buffer::ShadowMap => {
            nearness("depth", cache.current(SHADOW_MAP).map(|map| grid(map.depth(), 1, 0, stored_depth)), *size)
        }
        Buffer::HillShadow => {
            let map = cache.current(HILL_SHADOW_MAP).map(|map| Grid {
                size: map.tops.size,
                values: map.depths.iter().map(|depth| depth.max(0.0)).collect(),
            });
            let scale = scene.terrain.on().map_or(1.0, |terrain| 0.01 * terrain.size);
            numbers("depth in shadow", map.map(Grid::flipped), *size, |depth| grey(scale / (scale + depth)))
        }
        Buffer::WaterThickness => {
            let scale = scene.water.on().map_or(1.0, |water| water.clarity.max(water.shore).max(0.1));
            numbers("thickness", water_field(painter, 0)?, *size, |thickness| grey(thickness / (thickness + scale)))
        }
        Buffer::WaterFresnel => shares("Fresnel term", water_field(painter, 1)?),
        Buffer::PhotoMask => {
            let draw = |field: &Target| {
                photo_water.map_or(Ok(()), |water| photo_water::draw_into(painter, field, water, FIELD.into()))
            };
            shares("water", Some(grid(field(painter, 0.0, draw)?.color(), 4, 0, f32::from_bits)))
        }
        Buffer::RainTrails => {
            shares("wiped", Some(grid(rain_field(painter, &[Part::Trails])?.color(), 4, 0, f32::from_bits)))
        }
        Buffer::RainDrops => {
            let bytes = Target::new(painter.gl, Layout::flat(Format::Rgba8, *size))?;
            let field = rain_field(painter, &[Part::Beads, Part::Drops])?;
            bytes.bind();
            field.blit(glow::COLOR_BUFFER_BIT);
            Snapshot::of_colors(read_picture(&bytes, false))
        }
    })
}

fn grid(texture: &Texture, channels: usize, channel: usize, value: impl Fn(u32) -> f32) -> Grid {
    Grid {
        size: texture.size,
        values: texture.read(0).into_iter().skip(channel).step_by(channels).map(value).collect(),
    }
}

/// A depth from 0 to 1, or none at the far plane.
fn stored_depth(word: u32) -> f32 {
    if word >> 8 == 0xff_ffff { f32::NAN } else { (word >> 8) as f32 / 0xff_ffff as f32 }
}

fn depth_and_stencil(painter: &Painter, value: impl Fn(u32) -> f32) -> Result<Option<Grid>> {
    if painter.cache.current(SCENE).is_none() {
        return Ok(None);
    }
    let copy = painter.copy_scene(RESOLVED, glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT)?;
    Ok(Some(grid(copy.depth(), 1, 0, value)))
}

/// Has a pass draw one of its inner values, and not its colours.
fn field(painter: &Painter, empty: f32, draw: impl FnOnce(&Target) -> Result<()>) -> Result<Rc<Target>> {
    let field = painter.target(FIELD_MAP, Layout::flat(Format::Rgba32F, painter.size).with_depth())?;
    field.bind();
    painter.clear([empty; 4]);
    draw(&field)?;
    reset(painter.gl);
    Ok(field)
}

fn rain_field(painter: &Painter, parts: &[Part]) -> Result<Rc<Target>> {
    let Some(rain) = painter.scene.rain.on() else { return field(painter, 0.0, |_| Ok(())) };
    field(painter, 0.0, |_| parts.iter().try_for_each(|part| rain::draw_part(painter, rain, *part, FIELD.into())))
}

fn water_field(painter: &Painter, channel: usize) -> Result<Option<Grid>> {
    let (Some(water), Some(behind)) = (painter.scene.water.on(), painter.cache.current(SCENE_COPY)) else {
        return Ok(None);
    };
    frame::prepare(painter)?;
    let field = field(painter, 0.0, |_| {
        behind.blit(glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
        painter.enter(&painter.world.camera);
        soft_edged::draw_with(painter, &painter.world.camera, water, FIELD.into())
    })?;
    let pixels = field.color().read(0);
    let value = |pixel: &[u32]| if pixel[3] == 0 { f32::NAN } else { f32::from_bits(pixel[channel]) };
    Ok(Some(Grid { size: painter.size, values: pixels.chunks_exact(4).map(value).collect() }))
}
