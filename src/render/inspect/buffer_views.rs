//! Reads each buffer back from GL, or has a pass draw the values that it keeps to itself.

use std::rc::Rc;

use image::RgbaImage;
use image::imageops::flip_vertical;

use super::snapshot::{Grid, Snapshot, grey, letterboxed, nearness, numbers};
use super::{clip_plane, cube_cross, magnified, outside};
use crate::error::Result;
use crate::gl::{Format, Layout, Target, Texture};
use crate::render::buffers::Buffer;
use crate::render::context::{FrameContext, INSPECT};
use crate::render::core::{Slot, read_picture, reset};
use crate::render::draw_world::Inputs;
use crate::render::frame::prepare;
use crate::render::photo::{backdrop, photo_water};
use crate::render::rain::{self, Part};
use crate::render::shadow::hill_shadow;
use crate::render::step::{Drawn, Exposed, Stop};
use crate::render::water::surface;
use crate::render::world::Frame;

const VALUES: Slot = Slot::new("inspected values");
const DEPTH_COPY: Slot = Slot::new("inspected depth");
const MARK_COLORS: [[u8; 3]; 4] = [[255, 255, 255], [255, 224, 160], [170, 224, 255], [255, 190, 230]];

/// What drawing a frame has left.
pub struct Finished<'a> {
    pub exposed: &'a Exposed,
    pub until: Option<&'a str>,
    /// Whether the picture is the whole frame's, though it stops at a step.
    pub is_ahead: bool,
    pub picture: &'a dyn Fn() -> RgbaImage,
}

impl Finished<'_> {
    /// What to call its picture.
    pub fn name(&self) -> &'static str {
        let is_whole: bool = self.until.is_none() || self.is_ahead;
        if is_whole { "the finished picture" } else { "the picture so far" }
    }
}

pub fn snapshot(of: Frame, frame: &FrameContext, drawn: &Finished, buffer: Buffer) -> Result<Snapshot> {
    take(of, frame, drawn, buffer).map_err(|stop| match stop {
        Stop::Failed(error) => error,
        Stop::Reached => unreachable!("this inspector stops at no step"),
    })
}

fn take(
    of: Frame,
    frame: &FrameContext,
    drawn @ &Finished { exposed, until, picture, .. }: &Finished,
    buffer: Buffer,
) -> Drawn<Snapshot> {
    let FrameContext { scene, size, .. } = frame;
    reset(frame.gl);
    let all = |wanted: Buffer| exposed.iter().filter(move |(buffer, _)| *buffer == wanted).map(|(_, target)| &**target);
    let last = |wanted: Buffer| all(wanted).next_back();
    let colors = |picture: Option<RgbaImage>| Snapshot::of_colors(letterboxed(picture, *size));
    let shares = |label: &'static str, grid: Option<Grid>| numbers(label, grid, *size, grey);
    let photo_water = scene.photo_water();
    Ok(match buffer {
        Buffer::Color | Buffer::Pixel => Snapshot::of_colors(picture()),
        Buffer::Magnified => {
            let depths = depth_and_stencil(frame, last(Buffer::Depth), |word| (0xff_ffff - (word >> 8)) as f32)?;
            Snapshot::of_colors(magnified::picture(&picture(), depths.map(Grid::flipped)))
        }
        Buffer::Outside => outside::snapshot(of, frame, drawn)?,
        Buffer::SphereMap | Buffer::WaterReflection | Buffer::WaterBed | Buffer::WaterRefraction => {
            colors(last(buffer).map(|target| read_picture(target, false)))
        }
        Buffer::Reflections | Buffer::SkyLight | Buffer::ThroughGlass => {
            colors(last(buffer).map(|target| read_picture(target, false)))
        }
        Buffer::Surroundings => colors(Some(cube_cross::cross(&all(buffer).collect::<Vec<&Target>>()))),
        Buffer::DepthLayers => colors(last(buffer).map(layer_colors)),
        Buffer::TreeShadow => {
            let map = last(buffer).map(|map| {
                let mut bytes = vec![0; map.layout.size.iter().product::<u32>() as usize];
                map.color().read_into(0, &mut bytes);
                Grid { size: map.layout.size, values: bytes.iter().map(|byte| f32::from(*byte) / 255.0).collect() }
            });
            shares("shade", map.map(Grid::flipped))
        }
        Buffer::ClipPlane => colors(clip_plane::picture(frame)?),
        Buffer::CubeMap => colors(cube_cross::picture(frame, &all(buffer).collect::<Vec<&Target>>())),
        Buffer::PhotoNoise => {
            colors(photo_water.and_then(|water| frame.assets.noise(water)).map(|noise| (**noise).clone()))
        }
        Buffer::PhotoFlow => colors(frame.assets.flow_picture(scene)),
        Buffer::PhotoPadding => colors(last(buffer).map(|water| flip_vertical(&read_picture(water, false)))),
        Buffer::Depth => {
            let [near, far] = frame.world.depth_range;
            let distance = |stored: f32| near / ((1.0 - stored) + stored * near / far);
            nearness(
                "distance",
                depth_and_stencil(frame, last(Buffer::Depth), |word| distance(stored_depth(word >> 8 << 8)))?,
                *size,
            )
        }
        Buffer::Stencil => numbers(
            "stencil",
            depth_and_stencil(frame, last(Buffer::Depth), |word| (word & 0xff) as f32)?,
            *size,
            |mark| {
                if mark == 0.0 { [0; 3] } else { MARK_COLORS[(mark as usize - 1) % MARK_COLORS.len()] }
            },
        ),
        Buffer::ShadowMap | Buffer::SkyShadow => {
            nearness("depth", last(buffer).map(|map| grid(map.depth(), 1, 0, stored_depth)), *size)
        }
        Buffer::HillShadow => {
            let map = hill_shadow::draw(frame)?.map(|map| Grid {
                size: map.tops.size,
                values: map.depths.iter().map(|depth| depth.max(0.0)).collect(),
            });
            let scale = scene.terrain.on().map_or(1.0, |terrain| 0.01 * terrain.size);
            numbers("depth in shadow", map.map(Grid::flipped), *size, |depth| grey(scale / (scale + depth)))
        }
        Buffer::WaterThickness => {
            let scale = scene.water.on().map_or(1.0, |water| water.clarity.max(water.shore).max(0.1));
            numbers("thickness", water_values(frame, last(Buffer::WaterRefraction), 0)?, *size, |thickness| {
                grey(thickness / (thickness + scale))
            })
        }
        Buffer::WaterFresnel | Buffer::WaterShore => {
            let (label, channel) =
                if buffer == Buffer::WaterShore { ("share of water", 2) } else { ("Fresnel term", 1) };
            let term: Snapshot = shares(label, water_values(frame, last(Buffer::WaterRefraction), channel)?);
            // At the step of the same name, the term is shown with what it does.
            if until == Some(buffer.name()) { term.with_inset(&picture(), drawn.name(), Vec::new()) } else { term }
        }
        Buffer::PhotoMask => {
            let water = backdrop::fit(frame)?.zip(photo_water);
            let draw = |target: &Rc<Target>| {
                water.map_or(Ok(()), |(photo, water)| {
                    photo_water::draw_into(frame, &photo, target, water, INSPECT.into())
                })
            };
            shares("water", Some(grid(values(frame, draw)?.color(), 4, 0, f32::from_bits)))
        }
        Buffer::RainTrails => {
            shares("wiped", Some(grid(rain_values(frame, &[Part::Trails])?.color(), 4, 0, f32::from_bits)))
        }
        Buffer::RainDrops => {
            let bytes = Target::new(frame.gl, Layout::flat(Format::Rgba8, *size))?;
            let drops: Rc<Target> = rain_values(frame, &[Part::Beads, Part::Drops])?;
            bytes.bind();
            drops.blit(glow::COLOR_BUFFER_BIT);
            Snapshot::of_colors(read_picture(&bytes, false))
        }
    })
}

/// The colours that `surface.glsl` has packed, with a row for each axis.
fn layer_colors(atlas: &Target) -> RgbaImage {
    let ([width, height], texels) = (atlas.layout.size, atlas.color().read(0));
    let side: u32 = width / 3;
    RgbaImage::from_fn(height, width, |x, y| {
        let (column, row) = (y / side * side + x % side, x / side * side + side - 1 - y % side);
        let [red, green, blue, _] =
            (f32::from_bits(texels[4 * (row * width + column) as usize + 2]) as u32).to_le_bytes();
        image::Rgba([red, green, blue, 255])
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

fn depth_and_stencil(frame: &FrameContext, view: Option<&Target>, value: impl Fn(u32) -> f32) -> Result<Option<Grid>> {
    let Some(view) = view else { return Ok(None) };
    let copy: Rc<Target> = frame.target(DEPTH_COPY, view.layout.plain())?;
    copy.bind();
    view.blit(glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
    Ok(Some(grid(copy.depth(), 1, 0, value)))
}

/// Has a pass draw one of its inner values, and not its colours.
fn values(frame: &FrameContext, draw: impl FnOnce(&Rc<Target>) -> Result<()>) -> Result<Rc<Target>> {
    let target: Rc<Target> = frame.target(VALUES, Layout::flat(Format::Rgba32F, frame.size).with_depth())?;
    reset(frame.gl);
    target.bind();
    frame.clear([0.0; 4]);
    draw(&target)?;
    reset(frame.gl);
    Ok(target)
}

fn rain_values(frame: &FrameContext, parts: &[Part]) -> Result<Rc<Target>> {
    let Some(rain) = frame.scene.rain.on() else { return values(frame, |_| Ok(())) };
    values(frame, |_| parts.iter().try_for_each(|part| rain::draw_part(frame, rain, *part, None)))
}

fn water_values(frame: &FrameContext, copy: Option<&Target>, channel: usize) -> Drawn<Option<Grid>> {
    let Some((water, copy)) = frame.scene.water.on().zip(copy) else { return Ok(None) };
    let inputs: Inputs = prepare(frame)?;
    let drawn: Rc<Target> = values(frame, |target| {
        copy.blit(glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
        let view = frame.world.camera.clone().on(target);
        frame.enter(&view);
        surface::draw(frame, &inputs.lighting, &view, water, copy, &inputs.water, INSPECT.into())
    })?;
    let pixels: Vec<u32> = drawn.color().read(0);
    let value = |pixel: &[u32]| if pixel[3] == 0 { f32::NAN } else { f32::from_bits(pixel[channel]) };
    Ok(Some(Grid { size: frame.size, values: pixels.chunks_exact(4).map(value).collect() }))
}
