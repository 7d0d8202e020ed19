//! For each pixel of a view: what its surface reflects, and how much light falls on it.
//!
//! These are passes of their own, since a mesh's small triangles would each follow the same rays again.

use std::rc::Rc;

use super::{
    Content, DrawRecord, Record, Surroundings, Traced, begin_over, light_layout, own_target, ray_view, record, scaled,
    surface_layout,
};
use crate::error::Result;
use crate::gl::Target;
use crate::render::buffers::Buffer;
use crate::render::context::FrameContext;
use crate::render::core::{Shader, Slot, Switches};
use crate::render::shadow::Shadows;
use crate::render::step::{Drawn, Step};
use crate::render::view::View;

static REFLECT: Shader = Shader("sky.vert", "reflect.frag");
static GATHER: Shader = Shader("sky.vert", "gather.frag");
static BOUNCE: Shader = Shader("sky.vert", "bounce.frag");
static SUM_LIGHT: Shader = Shader("sky.vert", "irradiance.frag");

/// The glass uses this again.
pub(super) const SURFACES: Slot = Slot::new("seen surfaces");
/// Until it is drawn, it holds the reflection in blocks.
const IRRADIANCE: Slot = Slot::new("irradiance");
const GLASS_REFLECTION: Slot = Slot::new("glass reflection");
const SHED: Slot = Slot::new("shed light");
const SHED_RAYS: Slot = Slot::new("rays to the neighbours");
const GLASS_BLOCKS: Slot = Slot::new("glass reflection in blocks");
const REFLECTION: Slot = Slot::new("reflection");

/// In a mirror this weak, such as a studio's floor, nobody could tell what a surface reflects.
const FAINT: f32 = 1.0 / 3.0;

/// What a pixel with no surface holds, for the samples beside it that do have one.
const UNKNOWN_LIGHT: f32 = 0.8;
const UNKNOWN_SHED: [f32; 4] = [0.0, 0.0, 0.0, UNKNOWN_LIGHT];

const REFLECTIONS: Step = Step {
    name: "reflections",
    technique: "Reflections",
    shows: Buffer::Reflections,
    caption: "Each pixel's reflected ray is followed through the layers, off up to three things. On a rough surface \
              the pixels of each 4 x 4 block take 16 directions, and are averaged. Where this is empty, the sky shows.",
};
const LIGHT: Step = Step {
    name: "sky-light",
    technique: "Reflections",
    shows: Buffer::SkyLight,
    caption: "Each pixel sums the sky's shadow maps, by how much light each stands for. A ray through the layers adds \
              what its neighbours shed on it. White is the light under an open sky.",
};

/// Leaves GL set up for `view`.
pub fn trace(
    frame: &FrameContext,
    surroundings: &Surroundings,
    shadows: &Shadows,
    view: &View,
    draw_record: DrawRecord,
) -> Drawn<Traced> {
    let objects = || frame.world.objects.iter().filter(|placed| placed.object.is_pbr() && view.shows(placed.index));
    let Some(rays) = ray_view(view, objects()).filter(|_| view.strength > FAINT) else { return Ok(Traced::default()) };
    let surfaces: Rc<Target> = own_target(frame, SURFACES, &rays, surface_layout(rays.size))?;
    let reflection: Rc<Target> = frame.flat_step(&REFLECTIONS, || {
        let seen: Record = Record { content: Content::Seen, depth_plane: rays.depth_plane(), peeled: None };
        record(frame, &rays.clone().on(&surfaces), objects(), &seen, draw_record)?;
        let reflection: Rc<Target> = reflect(frame, surroundings, shadows, &rays, &surfaces, false)?;
        frame.expose_if_direct(view, Buffer::Reflections, &reflection);
        Ok(reflection)
    })?;
    let irradiance: Rc<Target> = frame.flat_step(&LIGHT, || {
        // What neighbours shed changes slowly, so half the size will do.
        let half: View = scaled(&rays, 0.5);
        let [followed, shed] =
            [SHED_RAYS, SHED].map(|slot| own_target(frame, slot, &rays, light_layout(&half).with_depth()));
        let (followed, shed) = (followed?, shed?);
        begin_over(frame, &half.clone().on(&followed), &surfaces, UNKNOWN_SHED)?;
        surroundings.program(frame, shadows, &BOUNCE, &surfaces)?;
        frame.fill();
        gather(frame, &half.on(&shed), &surfaces, &followed, Gather::Shed)?;
        let irradiance: Rc<Target> = own_target(frame, IRRADIANCE, &rays, light_layout(&rays))?;
        begin_over(frame, &rays.clone().on(&irradiance), &surfaces, [UNKNOWN_LIGHT; 4])?;
        let program = frame.program(&SUM_LIGHT, shadows.sky_switches())?;
        program.texture("surfaces", surfaces.color()).texture("followed", shed.color());
        surroundings.environment.bind(&program);
        shadows.bind_sky(&program);
        frame.fill();
        frame.expose_if_direct(view, Buffer::SkyLight, &irradiance);
        Ok(irradiance)
    })?;
    frame.enter(view);
    Ok(Traced { reflection: Some(reflection), irradiance: Some(irradiance), transmitted: None })
}

pub(super) fn reflect(
    frame: &FrameContext,
    surroundings: &Surroundings,
    shadows: &Shadows,
    rays: &View,
    surfaces: &Target,
    is_glass: bool,
) -> Result<Rc<Target>> {
    let slots: [Slot; 2] = if is_glass { [GLASS_REFLECTION, GLASS_BLOCKS] } else { [REFLECTION, IRRADIANCE] };
    let [reflection, blocks] = slots.map(|slot| own_target(frame, slot, rays, light_layout(rays)));
    let (reflection, blocks): (Rc<Target>, Rc<Target>) = (reflection?, blocks?);
    begin_over(frame, &rays.clone().on(&reflection), surfaces, [0.0; 4])?;
    let program = surroundings.program(frame, shadows, &REFLECT, surfaces)?;
    program.set("is_glass", i32::from(is_glass));
    frame.fill();
    gather(frame, &rays.clone().on(&blocks), surfaces, &reflection, Gather::Blocks)?;
    gather(frame, &rays.clone().on(&reflection), surfaces, &blocks, Gather::Melted)?;
    Ok(reflection)
}

/// What `gather.frag` makes of the rays.
#[derive(Clone, Copy, PartialEq)]
enum Gather {
    /// The mean of each block's light from the neighbours.
    Shed,
    /// The same of its reflected rays,
    Blocks,
    /// and that blurred again.
    Melted,
}

fn gather(frame: &FrameContext, view: &View, surfaces: &Target, followed: &Target, wanted: Gather) -> Result<()> {
    begin_over(frame, view, surfaces, if wanted == Gather::Shed { UNKNOWN_SHED } else { [0.0; 4] })?;
    let program = frame.program(&GATHER, Switches::none())?;
    program.texture("surfaces", surfaces.color()).texture("followed", followed.color());
    program.set("is_matt", i32::from(wanted == Gather::Shed)).set("is_second", i32::from(wanted == Gather::Melted));
    frame.fill();
    Ok(())
}
