//! Round bokeh behind the rain. Fog alone would smear each bright light into a faint blot.

use std::rc::Rc;

use glow::HasContext;

use super::still::redrawn;
use crate::gl::{Format, Layout, Target};
use crate::render::buffers::Buffer;
use crate::render::context::FrameContext;
use crate::render::core::{Shader, Slot, Switches};
use crate::render::photo::backdrop;
use crate::render::post::blur::STANDARD_HEIGHT;
use crate::render::step::{Drawn, Step};
use crate::scene::Rain;

static FIND: Shader = Shader("screen.vert", "bright_lights.frag");
static DISCS: Shader = Shader("bokeh.vert", "bokeh.frag");

const LIGHTS: Slot = Slot::new("bright lights");
/// The grid that is searched for lights has this many rows, and at most so many columns.
const ROWS: u32 = 32;
const MAX_COLUMNS: u32 = 512;
/// A disc's radius behind fully fogged glass, in picture heights.
const WIDEST: f32 = 0.055;

const STEP: Step = Step {
    name: "rain-bokeh",
    technique: "Rain",
    shows: Buffer::Color,
    caption: "Each cell of a grid looks for a light that is brighter than all around it. That light is drawn as a \
              disc, as a lens that is focused on the glass would see it.",
};

pub fn draw(frame: &FrameContext, rain: &Rain, mips: &Target, picture: &Target) -> Drawn {
    if rain.bokeh == 0.0 || rain.blur == 0.0 {
        return Ok(());
    }
    let [width, height] = frame.size.map(|side| side as f32);
    let cells: [u32; 2] = [((ROWS as f32 * width / height).round() as u32).clamp(1, MAX_COLUMNS), ROWS];
    // At this level a texel is about as wide as a step of the search.
    let level: u32 = ((4.0 * height / STANDARD_HEIGHT).log2().round() as u32).min(mips.layout.levels - 1);
    frame.flat_step(&STEP, || {
        let finder = frame.program(&FIND, Switches::none())?;
        let lights: Rc<Target> = redrawn(frame, LIGHTS, Layout::flat(Format::Rgba8, cells), |_| {
            finder.texture("picture", mips.color()).set("cells", cells.map(|count| count as f32));
            mips.color().with_only_level(level, || frame.fill());
            Ok(())
        })?;
        picture.bind();
        backdrop::keep_to_the_photo(frame);
        frame.blend_over();
        // Screening, so that discs which overlap do not burn out.
        unsafe { frame.gl.blend_func(glow::ONE, glow::ONE_MINUS_SRC_COLOR) };
        let program = frame.program(&DISCS, Switches::none())?;
        program.texture("lights", lights.color()).texture("picture", mips.color()).set("bokeh", rain.bokeh);
        program.set("radius", [height / width, 1.0].map(|share| share * WIDEST * rain.blur));
        mips.color().with_only_level(level, || frame.draw_rectangles(cells[0] * cells[1]))?;
        Ok(())
    })
}
