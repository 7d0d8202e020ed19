//! Rain on a window. The technique is all in `rain.glsl`; this makes its mip levels and draws its layers.

mod bokeh;
mod still;

use std::rc::Rc;

use self::still::redrawn;
use super::post::blur::STANDARD_HEIGHT;
use super::post::picture;
use crate::error::Result;
use crate::gl::{Format, Layout, Target};
use crate::render::buffers::Buffer;
use crate::render::context::{FrameContext, INSPECT};
use crate::render::core::{Shader, Slot, Switches, switches};
use crate::render::photo::backdrop::keep_to_the_photo;
use crate::render::rain_clock;
use crate::render::step::{Drawn, Step};
use crate::scene::Rain;

static HALVE: Shader = Shader("screen.vert", "halve.frag");
static FOG: Shader = Shader("screen.vert", "fogged_glass.frag");
static RAIN: Shader = Shader("rain.glsl", "rain.glsl");

switches!(TRAIL, THIN_FOG);

const RAIN_MIPS: Slot = Slot::new("rain mips");
const RAIN_FOG: Slot = Slot::new("rain fog");
const ENLARGED_FOG: Slot = Slot::new("enlarged rain fog");

/// The width and height of a cell, in picture heights: of the three layers, and of the still beads.
const LAYERS: [[f32; 2]; 3] = [[0.05, 0.34], [0.078, 0.52], [0.12, 0.8]];
const BEADS: [f32; 2] = [0.026, 0.026];
/// Seconds that a drop lasts at a speed of 1, and that its slide takes.
const LIFE: f64 = 6.0;
const SLIDE: f64 = 1.5;
/// The mip level of fully fogged glass, in a picture of the standard height.
const THICKEST_FOG: f32 = 5.5;
/// A very wide picture gets larger cells, and not more of them than this.
const MAX_CELLS: f32 = 200_000.0;

const MIPS: Step = Step {
    name: "rain-mips",
    technique: "Rain",
    shows: Buffer::Color,
    caption: "The picture is halved again and again, through a soft filter. Each level is twice as blurred as the \
              last, so any amount of blur now costs one lookup.",
};
const MIST: Step = Step {
    name: "rain-fog",
    technique: "Rain",
    shows: Buffer::Color,
    caption: "Fogged glass is the picture at a high mip level, enlarged with a cubic filter so that no texel shows.",
};
const STILL: Step = Step {
    name: "rain-beads",
    technique: "Rain",
    shows: Buffer::Color,
    caption: "Beads too small to slide gather on the glass and dry again, one to each cell of a fine grid.",
};
const TRAILS: Step = Step {
    name: "rain-trails",
    technique: "Rain",
    shows: Buffer::Color,
    caption: "Where a drop has slid, it has wiped the glass: the mip level is blur x (1 - trail), down to the sharp picture.",
};
const DROPS: Step = Step {
    name: "rain-drops",
    technique: "Rain",
    shows: Buffer::Color,
    caption: "In three grids, each cell's drop swells, then slides, and leaves eight droplets. A drop is a lens: it \
              reads the picture from the other side of its centre, so the view in it is upside down.",
};

/// What is drawn for each cell of a grid.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Beads,
    Trails,
    Drops,
}

/// Draws over the picture.
pub fn draw(frame: &FrameContext, picture: Rc<Target>) -> Drawn<Rc<Target>> {
    let Some(rain) = frame.scene.rain.on() else { return Ok(picture) };
    let picture: Rc<Target> = picture::as_display_values(frame, picture)?;
    frame.inspector.expose(Buffer::Color, &picture);
    let mips = frame.flat_step(&MIPS, || {
        let layout = Layout::flat(Format::Rgba8, frame.size).with_mipmaps();
        Ok(redrawn(frame, RAIN_MIPS, layout, |mips| draw_mips(frame, &picture, mips))?)
    })?;
    frame.flat_step(&MIST, || Ok(draw_fog(frame, fog_level(frame, rain), &mips, &picture)?))?;
    bokeh::draw(frame, rain, &mips, &picture)?;

    mips.color().set_filter(glow::LINEAR_MIPMAP_LINEAR);
    picture.bind();
    for (step, part) in [(&STILL, Part::Beads), (&TRAILS, Part::Trails), (&DROPS, Part::Drops)] {
        frame.flat_step(step, || Ok(draw_part(frame, rain, part, Some(&mips))?))?;
    }
    Ok(picture)
}

fn draw_mips(frame: &FrameContext, picture: &Target, mips: &Target) -> Result<()> {
    picture.blit(glow::COLOR_BUFFER_BIT);
    let program = frame.program(&HALVE, Switches::none())?;
    // Without a mipmap filter only the first level is read, so the next may be drawn into.
    mips.color().set_filter(glow::LINEAR);
    for level in 1..mips.layout.levels {
        mips.color().limit_levels(level - 1, level);
        mips.bind_image(0, level);
        let texel = frame.size.map(|side| 1.0 / (side >> (level - 1)).max(1) as f32);
        program.texture("picture", mips.color()).set("texel", texel);
        frame.fill();
    }
    mips.color().limit_levels(0, mips.layout.levels - 1);
    Ok(())
}

fn draw_fog(frame: &FrameContext, level: f32, mips: &Target, picture: &Target) -> Result<()> {
    if level == 0.0 {
        return Ok(());
    }
    // The cubic filter runs on a picture just fine enough to hold its result.
    let size = frame.size.map(|side| side.div_ceil(1 << (level - 0.5).max(0.0) as u32));
    let mut fog = redrawn(frame, RAIN_FOG, Layout::flat(Format::Rgba8, size), |_| {
        let is_thin: bool = size == frame.size;
        mips.color().set_filter(if is_thin { glow::LINEAR_MIPMAP_LINEAR } else { glow::LINEAR_MIPMAP_NEAREST });
        frame.program(&FOG, THIN_FOG.when(is_thin))?.texture("mips", mips.color()).set("fog_level", level);
        frame.fill();
        Ok(())
    })?;
    if let Some(recipe) = still::recipe(frame) {
        // Enlarged once, it needs only a plain copy in each frame.
        fog = frame.baked(ENLARGED_FOG, picture.layout, recipe, |_| {
            fog.stretch(frame.size, glow::COLOR_BUFFER_BIT);
            Ok(())
        })?;
    }
    picture.bind();
    keep_to_the_photo(frame);
    fog.stretch(frame.size, glow::COLOR_BUFFER_BIT);
    Ok(())
}

/// Without the picture's mip levels, it draws what the inspector shows of that part.
pub fn draw_part(frame: &FrameContext, rain: &Rain, part: Part, mips: Option<&Target>) -> Result<()> {
    let (switches, grids, rectangles) = match part {
        Part::Beads => (Switches::none(), &[BEADS][..], 1),
        Part::Trails => (TRAIL.into(), &LAYERS[..], 1),
        Part::Drops => (Switches::none(), &LAYERS[..], 9),
    };
    frame.blend_over();
    keep_to_the_photo(frame);
    let program = frame.program(&RAIN, INSPECT.when(mips.is_none()) | switches)?;
    if let Some(mips) = mips {
        program.texture("mips", mips.color());
    }
    let [width, height] = frame.size.map(|side| side as f32);
    program.set("picture_size", [width, height]).set("amount", rain.amount);
    program.set("fog_level", fog_level(frame, rain)).set("distortion", rain.distortion);
    let slant: f32 = rain.wind.to_radians().tan();
    program.set("slant", slant).set("trails", rain.trails).set("blobs_a_cell", rectangles as i32);

    // A loop holds a whole number of lives. If that makes them short, fewer drops slide, and no faster.
    let (clock, rate) = (frame.world.clock, f64::from(rain.speed) / LIFE);
    let lives @ [.., repeat]: [f32; 3] = rain_clock::at_rate(clock, rate);
    let life = clock.period().filter(|_| rate > 0.0).map_or(LIFE, |period| LIFE * rate * period / f64::from(repeat));
    program.set("rain_clock", lives);
    program.set("sliding", [(SLIDE / life).min(0.5) as f32, (life / LIFE).min(1.0) as f32]);

    let scale = (rain.size * height).max((width * height / (BEADS[0] * BEADS[1] * MAX_CELLS)).sqrt());
    for (layer, cell) in (if part == Part::Beads { 3 } else { 0 }..).zip(grids) {
        let cell = cell.map(|side| side * scale);
        let [columns, rows] = [((width + slant.abs() * height) / cell[0]) as u32 + 3, (height / cell[1]) as u32 + 2];
        program.set("layer", layer).set("cell_size", cell).set("columns", columns as i32);
        frame.draw_rectangles(rectangles * columns * rows)?;
    }
    Ok(())
}

/// The blur's width grows with the picture's height, and is none at a `blur` of 0.
fn fog_level(frame: &FrameContext, rain: &Rain) -> f32 {
    (1.0 + ((THICKEST_FOG * rain.blur).exp2() - 1.0) * frame.size[1] as f32 / STANDARD_HEIGHT).log2()
}
