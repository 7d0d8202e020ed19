//! What `daylight.glsl` reads: the sun, the colours of the hour, and the clouds.

use bytemuck::{Pod, Zeroable};
use nalgebra_glm::{Vec3, Vec4, smoothstep, vec4};

use crate::render::context::FrameContext;
use crate::render::daylight::Daylight;

/// The least height of the imaginary sky plane, and repeats of its clouds that drift past a second.
const CLOUD_HEIGHT: f32 = 250.0;
const WIND: f32 = 0.0016;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct DaylightBlock {
    sun_and_night: Vec4,
    zenith_and_cloud_cover: Vec4,
    horizon_and_cloud_height: Vec4,
    glow: Vec4,
    sun_color: Vec4,
    cloud_light: Vec4,
    cloud_shade: Vec4,
    cloud_drift: Vec4,
    pole: Vec4,
    clouds_below: Vec4,
}

pub fn upload(frame @ FrameContext { scene, world, .. }: &FrameContext) {
    let cloud_height: f32 = scene.terrain.on().map_or(CLOUD_HEIGHT, |terrain| CLOUD_HEIGHT.max(3.0 * terrain.high));
    let ground: f32 = ground_extent(frame).map_or(world.camera.eye.y, |[height, _]| height);
    let block = |day: &Daylight| DaylightBlock {
        sun_and_night: day.sun.push(day.night),
        zenith_and_cloud_cover: day.zenith.push(scene.sky.clouds),
        horizon_and_cloud_height: day.horizon.push(cloud_height),
        glow: day.glow.push(0.0),
        sun_color: day.sun_color.push(0.0),
        cloud_light: day.cloud_light.push(0.0),
        cloud_shade: day.cloud_shade.push(0.0),
        cloud_drift: Vec3::from(frame.drift(WIND)).push(0.0),
        pole: day.pole.push(0.0),
        clouds_below: vec4(ground - 0.3 * CLOUD_HEIGHT, edge_visibility(frame), 0.0, 0.0),
    };
    frame.upload_block("Daylight", &world.daylight.as_ref().map_or(DaylightBlock::zeroed(), block));
}

/// How plainly the eye sees past the edge of the land and the water: 0 from within them, and 1 from high up or far out.
pub fn edge_visibility(frame: &FrameContext) -> f32 {
    let eye: Vec3 = frame.world.camera.eye;
    ground_extent(frame).map_or(1.0, |[height, radius]| {
        smoothstep(0.12, 0.4, ((eye.y - height) / radius).max(eye.xz().norm() / radius - 0.55))
    })
}

/// The height and the radius of the land and the water, if the scene has either.
fn ground_extent(FrameContext { scene, world, .. }: &FrameContext) -> Option<[f32; 2]> {
    let terrain = scene.terrain.on();
    let height: f32 = world.water.map(|water| water.level).or(terrain.map(|terrain| terrain.low))?;
    let size: f32 = terrain.map_or(0.0, |terrain| terrain.size).max(world.water.map_or(0.0, |water| water.size));
    Some([height, 0.63 * size])
}
