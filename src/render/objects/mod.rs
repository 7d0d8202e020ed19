//! Shapes and models: Phong-lit, physically based, unlit or chrome; opaque, blended or glass.

mod brdf_table;
mod maps;
mod material;
mod parts;
mod pbr;
mod posing;
mod translucent;

use nalgebra_glm as glm;

use self::parts::Look;
pub use self::translucent::{BEYOND_WATER, TRANSLUCENT, draw_translucent};
use crate::error::Result;
use crate::render::buffers::Buffer;
use crate::render::context::FrameContext;
use crate::render::lighting::Lighting;
use crate::render::rays::{Content, Record, reflections};
use crate::render::step::{Drawn, Step};
use crate::render::view::{Kind, View};
use crate::render::world::{List, Placed};

const OPAQUE: Step = Step {
    name: "objects",
    technique: "Objects",
    shows: Buffer::Color,
    caption: "The opaque objects are drawn, the nearest first, so that the depth test spares what they hide.",
};

/// The lighting, with what the opaque surfaces in this view reflect and take in.
pub fn lighting_in(frame: &FrameContext, lighting: &Lighting, view: &View) -> Drawn<Lighting> {
    let Some(surroundings) = &lighting.surroundings else { return Ok(lighting.clone()) };
    let traced = reflections::trace(frame, surroundings, &lighting.shadows, view, &recorder(frame))?;
    Ok(Lighting { traced, ..lighting.clone() })
}

pub fn draw_opaque(frame: &FrameContext, lighting: &Lighting, view: &View) -> Drawn {
    if view.fades() || frame.world.objects.is_empty() && frame.world.panes.is_empty() {
        return Ok(());
    }
    frame.pass(&OPAQUE, || {
        frame.allow_wireframe();
        let draw = |placed: &&Placed| draw_parts(frame, view, placed, Look::Shaded(lighting), is_opaque);
        Ok(nearest_first(frame, view).iter().try_for_each(draw)?)
    })
}

/// Draws all of one object, opaque or not.
pub fn draw_whole(frame: &FrameContext, lighting: &Lighting, view: &View, placed: &Placed) -> Drawn {
    let look: Look = if view.kind == Kind::Distance { Look::Distance } else { Look::Shaded(lighting) };
    Ok(draw_parts(frame, view, placed, look, |_| true)?)
}

/// Draws every object that can be seen, whole, for a diagram.
pub fn draw_all(frame: &FrameContext, lighting: &Lighting, view: &View) -> Drawn {
    let mut shown = frame.world.objects.iter().filter(|placed| placed.object.alpha > 0.0);
    shown.try_for_each(|placed| draw_whole(frame, lighting, view, placed))
}

/// Draws the depth of those parts of an object whose opacity `is_wanted`.
pub fn draw_depth(frame: &FrameContext, view: &View, placed: &Placed, is_wanted: fn(f32) -> bool) -> Result<()> {
    draw_parts(frame, view, placed, Look::Depth, is_wanted)
}

/// Draws an object's surfaces for rays to be followed from, or to.
pub fn recorder<'a>(frame: &'a FrameContext) -> impl Fn(&View, &Placed, &Record) -> Result<()> + 'a {
    |view, placed, record| {
        let look: Look = Look::Record(record);
        match record.content {
            Content::Seen => draw_parts(frame, view, placed, look, is_opaque),
            Content::Glass { .. } => translucent::draw_glass_parts(frame, view, placed, look),
            Content::Layer => {
                let others = parts::of(frame, view, placed).iter().filter(|part| !placed.is_glass(&part.material));
                parts::draw(frame, view, placed, others, look, |opacity| opacity > parts::STOPS_RAYS)?;
                // Only the outer layers take glass, so that the inner ones hold what stands within it.
                if record.peeled.is_none() { translucent::draw_glass_parts(frame, view, placed, look) } else { Ok(()) }
            }
        }
    }
}

fn draw_parts(
    frame: &FrameContext,
    view: &View,
    placed: &Placed,
    look: Look,
    is_wanted: fn(f32) -> bool,
) -> Result<()> {
    parts::draw(frame, view, placed, parts::of(frame, view, placed), look, is_wanted)
}

fn is_opaque(opacity: f32) -> bool {
    opacity >= 1.0
}

fn nearest_first<'a>(frame: &'a FrameContext, view: &View) -> List<'a> {
    let mut objects: List = frame.world.objects.iter().filter(|placed| view.shows(placed.index)).collect();
    objects.sort_by(|a, b| glm::distance2(&a.middle, &view.eye).total_cmp(&glm::distance2(&b.middle, &view.eye)));
    objects
}
