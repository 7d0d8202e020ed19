//! What is seen through glass. Its surfaces are peeled off in four layers, and `glass.frag` bends each ray through them.

use std::rc::Rc;

use glow::HasContext;

use super::reflections::{SURFACES, reflect};
use super::{
    Content, DrawRecord, Peeled, Record, Surroundings, Traced, begin_over, light_layout, own_target, ray_view, record,
    surface_layout,
};
use crate::error::Result;
use crate::gl::{Layout, Target};
use crate::render::buffers::Buffer;
use crate::render::context::{DrawView, FrameContext};
use crate::render::core::{ALL_BUFFERS, Shader, Slot, Switches, reset};
use crate::render::shadow::Shadows;
use crate::render::step::{Drawn, Step};
use crate::render::view::{Kind, View};
use crate::render::world::{List, bounding_sphere};
use crate::scene::SkyKind;

static GLASS: Shader = Shader("sky.vert", "glass.frag");

static BESIDE_GLASS: Shader = Shader("screen.vert", "copy.frag");

const COPY: Slot = Slot::new("copy behind glass");
const TRANSMITTED: Slot = Slot::new("transmitted");
const LAYERS: [Slot; 4] =
    [SURFACES, Slot::new("glass layer 2"), Slot::new("glass layer 3"), Slot::new("glass layer 4")];

const STEP: Step = Step {
    name: "glass-refraction",
    technique: "Glass",
    shows: Buffer::ThroughGlass,
    caption: "The view is copied, and the glass's surfaces are peeled off in four layers. Each ray is bent at each by \
              Snell's law, loses what the glass absorbs, and is followed on to what it meets.",
};

/// `objects` have glass. Without `surroundings` it is a draft, which reads the copy as it is. `draw_blended` adds what
/// is translucent but no glass. Leaves GL set up for `view`.
pub fn trace(
    frame: &FrameContext,
    surroundings: Option<&Surroundings>,
    shadows: &Shadows,
    view: &View,
    objects: &List,
    draw_record: DrawRecord,
    draw_blended: DrawView,
) -> Drawn<Traced> {
    let is_frosted: bool = objects.iter().any(|placed| placed.has_frosted_glass());
    let traced: Traced = frame.flat_step(&STEP, || {
        let layout: Layout = view.target()?.layout.plain();
        let copy: Rc<Target> = own_target(frame, COPY, view, if is_frosted { layout.with_mipmaps() } else { layout })?;
        copy.bind();
        frame.clear([0.0; 4]);
        frame.look_through(view);
        view.target()?.blit(ALL_BUFFERS);
        frame.enter(&view.clone().on(&copy));
        draw_blended(&view.clone().on(&copy))?;
        reset(frame.gl);
        if is_frosted {
            copy.color().make_mipmaps(glow::LINEAR_MIPMAP_LINEAR);
        }
        let traced: Traced = match surroundings.zip(ray_view(view, objects.iter().copied())) {
            Some((surroundings, rays)) => refract(frame, surroundings, shadows, &rays, &copy, objects, draw_record)?,
            None => Traced { transmitted: Some(copy), ..Traced::default() },
        };
        traced.transmitted.iter().for_each(|target| frame.expose_if_direct(view, Buffer::ThroughGlass, target));
        Ok(traced)
    })?;
    frame.enter(view);
    Ok(traced)
}

fn refract(
    frame: &FrameContext,
    surroundings: &Surroundings,
    shadows: &Shadows,
    rays: &View,
    copy: &Target,
    objects: &List,
    draw_record: DrawRecord,
) -> Result<Traced> {
    let size: f32 = 2.0 * bounding_sphere(objects.iter().copied()).1;
    let mut layers: Vec<Rc<Target>> = Vec::new();
    for slot in LAYERS {
        let layer: Rc<Target> = own_target(frame, slot, rays, surface_layout(rays.size))?;
        let peeled = layers.last().map(|layer| Peeled { layer, corner: [0.0; 2], gap: 1e-4 * size });
        let glass: Record = Record { content: Content::Glass { size }, depth_plane: rays.depth_plane(), peeled };
        record(frame, &rays.clone().on(&layer), objects.iter().copied(), &glass, draw_record)?;
        layers.push(layer);
    }
    let transmitted: Rc<Target> = own_target(frame, TRANSMITTED, rays, light_layout(rays))?;
    begin_over(frame, &rays.clone().on(&transmitted), &layers[0], [0.0; 4])?;
    // Beside the glass lies the view itself, for the samples on its outline.
    frame.program(&BESIDE_GLASS, Switches::none())?.texture("picture", copy.color());
    unsafe { frame.gl.disable(glow::DEPTH_TEST) };
    frame.fill();
    unsafe { frame.gl.enable(glow::DEPTH_TEST) };
    let program = surroundings.program(frame, shadows, &GLASS, &layers[0])?;
    for (name, layer) in ["second_layer", "third_layer", "fourth_layer"].into_iter().zip(&layers[1..]) {
        program.texture(name, layer.color());
    }
    program.texture("scene_colors", copy.color()).texture("scene_depths", copy.depth()).set("glass_size", size);
    program.set("sky_opacity", f32::from(!(frame.scene.render.transparent && rays.kind == Kind::Main)));
    program.set("is_in_mirror", i32::from(rays.bounce > 0));
    program.set("shows_sky", i32::from(frame.scene.sky.kind == SkyKind::Image && !frame.scene.render.transparent));
    frame.fill();
    let reflection: Rc<Target> = reflect(frame, surroundings, shadows, rays, &layers[0], true)?;
    Ok(Traced { reflection: Some(reflection), irradiance: None, transmitted: Some(transmitted) })
}
