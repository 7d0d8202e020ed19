//! Which cube maps a frame draws.
//!
//! One chrome object seen in another needs its own cube map already, and the last frame's is never read.
//! So all but the first get a small draft, before any gets its finished map.

use crate::render::buffers::Buffer;
use crate::render::context::FrameContext;
use crate::render::step::Step;
use crate::render::world::Placed;
use crate::scene::Shading;

/// All the finished cube maps of a frame together hold no more texels a face than this.
const MAX_TEXELS: u32 = 2048 * 2048;

pub const DRAFTS: Step = Step {
    name: "cube-drafts",
    technique: "Chrome within chrome",
    shows: Buffer::CubeMap,
    caption: "Chrome that is seen in other chrome needs a cube map of its own first. So small drafts are drawn, and \
              the finished maps show each other through those.",
};

/// A cube map that is to be drawn.
pub struct Probe<'a> {
    pub owner: &'a Placed<'a>,
    /// The number of its slots.
    pub number: usize,
    pub side: u32,
    /// The near and the far plane of a face.
    pub depth_range: [f32; 2],
}

/// The objects that need a cube map.
pub fn owners<'a>(frame: &'a FrameContext) -> impl Iterator<Item = &'a Placed<'a>> {
    frame.world.objects.iter().filter(|placed| placed.object.shading == Shading::CubeMap && placed.object.alpha > 0.0)
}

/// The side of each is `render.cube_size`, or less in a scene of very many chrome objects.
pub fn finished<'a>(frame: &'a FrameContext) -> impl Iterator<Item = Probe<'a>> {
    let (count, far) = (owners(frame).count().max(1) as u32, frame.world.depth_range[1]);
    let side: u32 = frame.scene.render.cube_size.min((MAX_TEXELS / count).isqrt()).min(frame.gl.driver().max_cube_size);
    owners(frame).map(move |owner| {
        let near: f32 = (0.02 * owner.radius).clamp(1e-6, far / 100.0);
        Probe { owner, number: owner.index, side, depth_range: [near, far] }
    })
}

pub fn drafts<'a>(frame: &'a FrameContext) -> impl Iterator<Item = Probe<'a>> {
    let draft = |probe: Probe<'a>| Probe {
        number: frame.world.objects.len() + probe.number,
        side: probe.side.div_ceil(2),
        ..probe
    };
    finished(frame).skip(1).map(draft)
}
