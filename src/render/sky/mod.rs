//! The surroundings: a colour, a studio, a nebula or panorama in a cube map, or a day-night sky.

mod baked;
mod day_night;
mod environment;
mod light;
mod lights;
mod stars;

use std::rc::Rc;

use glow::HasContext;
use nalgebra_glm::Mat4;

pub use self::day_night::edge_visibility;
pub use self::environment::{Environment, SKY_LIGHTS};
pub use self::light::upload as move_lights;
pub use self::lights::SkyLight;
use crate::assets::generate;
use crate::error::Result;
use crate::gl::{Program, Target};
use crate::render::buffers::Buffer;
use crate::render::context::FrameContext;
use crate::render::core::{Alpha, Shader, Switches, switches};
use crate::render::step::{Drawn, Step};
use crate::render::view::{Kind, View};
use crate::scene::{SkyKind, ToneMap};

static BACKGROUND: Shader = Shader("sky.vert", "sky.frag");

switches!(SKY_CUBE, SKY_DAY, SKY_STUDIO, STARS, CLOUDS_BELOW, SOFTBOXES, BACKDROP, FOG, UNDERWATER, NEUTRAL);

/// The side of the mip level that stands for haze.
const HAZE_SIDE: f32 = 8.0;

const STEP: Step = Step {
    name: "sky",
    technique: "Sky",
    shows: Buffer::Color,
    caption: "The sky is drawn at the far plane, so the depth test lets it fill only what is still empty. A sky \
              that has stars adds them in further draws, a patch at a time.",
};
const UNDER: Step = Step {
    name: "sky",
    technique: "Sky",
    shows: Buffer::Color,
    caption: "The floor has reflected the objects, but not the sky. The panorama is now blended in under all that is \
              there, so that the reflections lie on its own ground.",
};
const DAY_NIGHT: Step = Step {
    name: "sky",
    technique: "Landscape",
    shows: Buffer::Color,
    caption: "The sky fills what is still empty. The sun is no mesh: it is wherever the dot product of the view ray \
              and the sun's direction is close to 1. As it sets, the stars fade in.",
};

/// A sky that shaders can read.
#[derive(Clone)]
pub struct Sky {
    /// The nebula or the panorama, in display values.
    cube: Option<Rc<Target>>,
    /// Its light, if anything is shaded by that.
    pub environment: Option<Environment>,
}

pub fn prepare(frame: &FrameContext) -> Result<Sky> {
    day_night::upload(frame);
    light::upload(frame, &Mat4::identity());
    let (cube, recipe) = baked::bake(frame)?.unzip();
    let mut sky: Sky = Sky { cube, environment: None };
    sky.environment = environment::prepare(frame, &sky, recipe)?;
    Ok(sky)
}

impl Sky {
    /// Whether there is more to a view's sky than the colour that [`Self::clear`] leaves.
    pub fn needs_drawing(&self, frame: &FrameContext, view: &View) -> bool {
        let is_plain: bool = self.switches(frame, view) | true_colors(frame) == Switches::none();
        !is_left_out(frame, view) && (!is_plain || frame.world.is_underwater)
    }

    /// Clears the bound target. That is all it takes to draw a sky of one colour.
    pub fn clear(&self, frame: &FrameContext, view: &View) {
        if comes_under(frame, view) {
            return frame.clear([0.0; 4]);
        }
        // Even where the sky will cover it all: glass in a mirror reads the picture before that.
        frame.clear(if is_left_out(frame, view) { [0.0; 4] } else { frame.scene.sky.color.linear().push(1.0).into() });
    }

    /// A `backdrop` stands in for the camera's own sky.
    pub fn draw(&self, frame: &FrameContext, view: &View, backdrop: Option<&Target>) -> Drawn {
        if !view.needs_sky {
            return Ok(());
        }
        frame.pass(if frame.world.daylight.is_some() { &DAY_NIGHT } else { &STEP }, || {
            unsafe { frame.gl.depth_mask(false) };
            frame.look_through(view);
            Ok(self.fill(frame, view, backdrop.filter(|_| view.is_direct()))?)
        })
    }

    /// Blends it in under all that the view has so far.
    pub fn draw_under(&self, frame: &FrameContext, view: &View, backdrop: Option<&Target>) -> Drawn {
        frame.enter(view);
        frame.pass(&UNDER, || unsafe {
            frame.gl.depth_mask(false);
            frame.gl.depth_func(glow::ALWAYS);
            frame.gl.enable(glow::BLEND);
            frame.gl.blend_func(glow::ONE_MINUS_DST_ALPHA, glow::ONE);
            Ok(self.shade(frame, view, backdrop)?)
        })
    }

    fn fill(&self, frame: &FrameContext, view: &View, backdrop: Option<&Target>) -> Result<()> {
        let is_replaced: bool = backdrop.is_some() || frame.world.is_underwater || is_left_out(frame, view);
        if let Some(cube) = self.cube.as_ref().filter(|_| !is_replaced) {
            baked::draw(frame, view, cube, true_colors(frame))?;
            return stars::draw(frame, view, cube);
        }
        self.shade(frame, view, backdrop)
    }

    fn shade(&self, frame: &FrameContext, view: &View, backdrop: Option<&Target>) -> Result<()> {
        let stand_in: Switches = BACKDROP.when(backdrop.is_some()) | UNDERWATER.when(frame.world.is_underwater);
        let program = frame.program(&BACKGROUND, self.switches(frame, view) | stand_in | true_colors(frame))?;
        self.bind(frame, view, &program)?;
        program.set("opacity", f32::from(!is_left_out(frame, view)));
        if let Some(backdrop) = backdrop {
            program.texture("backdrop", backdrop.color());
        }
        frame.fill();
        Ok(())
    }

    /// What makes `sky.glsl` show this sky.
    pub fn switches(&self, frame: &FrameContext, view: &View) -> Switches {
        match (frame.scene.sky.kind, &frame.world.daylight) {
            _ if self.cube.is_some() => SKY_CUBE.into(),
            (_, Some(day)) => {
                SKY_DAY
                    | STARS.when(day.night > 0.0)
                    | CLOUDS_BELOW.when(edge_visibility(frame) > 0.0)
                    | frame.looping()
            }
            (SkyKind::Studio, _) => SKY_STUDIO | SOFTBOXES.when(matches!(view.kind, Kind::CubeFace(_))),
            _ => Switches::none(),
        }
    }

    /// What makes `fog.glsl` fog this scene.
    pub fn fog_switches(&self, frame: &FrameContext) -> Switches {
        match frame.scene.fog.on() {
            _ if frame.world.is_underwater => UNDERWATER.into(),
            Some(_) => FOG | self.haze_switches(frame),
            None => Switches::none(),
        }
    }

    /// Enough for `sky_haze`.
    pub fn haze_switches(&self, frame: &FrameContext) -> Switches {
        match frame.scene.sky.kind {
            _ if self.cube.is_some() => SKY_CUBE.into(),
            kind => SKY_DAY.when(kind == SkyKind::DayNight) | SKY_STUDIO.when(kind == SkyKind::Studio),
        }
    }

    pub fn bind(&self, frame: &FrameContext, view: &View, program: &Program) -> Result<()> {
        if let Some(cube) = &self.cube {
            let levels = [baked::mip_level(cube, view), (cube.layout.size[0] as f32 / HAZE_SIDE).log2()];
            program.texture("sky_map", cube.color()).set("sky_levels", levels);
        } else if frame.world.daylight.is_some() {
            program.texture("clouds", &*frame.tiling(&generate::CLOUDS, Alpha::AsItIs)?);
        } else {
            program.set("sky_tint", frame.scene.sky.color.linear()).set("sky_turn", frame.scene.sky_turn());
        }
        Ok(())
    }
}

/// Whether a mirror is the ground of a panorama or a photo, which then goes under what the camera sees in that mirror.
pub fn comes_under(frame @ FrameContext { scene, world, .. }: &FrameContext, view: &View) -> bool {
    let is_picture: bool = scene.sky.kind == SkyKind::Image || frame.assets.photo(scene).is_some();
    is_picture && view.is_direct() && !is_left_out(frame, view) && world.panes.iter().any(|pane| pane.mirror.ground)
}

/// Whether a view is the camera's into such a mirror.
pub fn is_in_ground(frame: &FrameContext, view: &View) -> bool {
    view.bounce == 1 && frame.world.panes.iter().any(|pane| pane.mirror.ground && view.mirror_plane == Some(pane.plane))
}

/// The neutral curve darkens dark colours. A sky is lifted by as much, unless it is a panorama, which is light itself.
fn true_colors(frame: &FrameContext) -> Switches {
    let is_panorama: bool = frame.scene.sky.kind == SkyKind::Image && frame.scene.photo.on().is_none();
    NEUTRAL.when(frame.scene.tone_map() == ToneMap::Neutral && !is_panorama)
}

/// Chrome and water reflect the sky even when the background is transparent, or a backdrop.
fn is_left_out(frame: &FrameContext, view: &View) -> bool {
    frame.leaves_sky_out() && view.kind == Kind::Main
}
