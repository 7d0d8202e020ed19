//! Rain on a window. The technique is all in `rain.glsl`; this makes its mip levels and draws its layers.
//!
//! The drops' grid lives in the vertex shader, which gives each drop a rectangle. So only the pixels
//! near a drop pay for it, where a full-screen shader would search three grids at every pixel.

use super::blur::STANDARD_HEIGHT;
use super::bokeh;
use super::still::{self, redrawn};
use crate::error::Result;
use crate::gl::{Format, Layout, Target};
use crate::render::buffers::Buffer;
use crate::render::core::{Drawn, Painter, Shader, Slot, Step, Switches, switches};
use crate::render::photo::backdrop::keep_to_the_photo;
use crate::render::rain_clock;
use crate::scene::Rain;

static HALVE: Shader = Shader("screen.vert", "halve.frag");
static FOG: Shader = Shader("screen.vert", "fogged_glass.frag");
static RAIN: Shader = Shader("rain.vert", "rain.frag");

switches!(BEAD, TRAIL, THIN_FOG);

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

pub fn draw(painter: &Painter) -> Drawn {
    let Some(rain) = painter.scene.rain.on() else { return Ok(()) };
    let picture = painter.ldr_picture()?;
    let mips = painter.flat_step(&MIPS, || {
        let layout = Layout::flat(Format::Rgba8, painter.size).with_mipmaps();
        Ok(redrawn(painter, RAIN_MIPS, layout, |mips| draw_mips(painter, &picture, mips))?)
    })?;
    painter.flat_step(&MIST, || Ok(draw_fog(painter, fog_level(painter, rain), &mips, &picture)?))?;
    bokeh::draw(painter, rain, &mips, &picture)?;

    mips.color().set_filter(glow::LINEAR_MIPMAP_LINEAR);
    picture.bind();
    for (step, part) in [(&STILL, Part::Beads), (&TRAILS, Part::Trails), (&DROPS, Part::Drops)] {
        painter.flat_step(step, || Ok(draw_part(painter, rain, part, Switches::none())?))?;
    }
    Ok(())
}

fn draw_mips(painter: &Painter, picture: &Target, mips: &Target) -> Result<()> {
    picture.blit(glow::COLOR_BUFFER_BIT);
    let program = painter.program(&HALVE, Switches::none())?;
    // Without a mipmap filter only the first level is read, so the next may be drawn into.
    mips.color().set_filter(glow::LINEAR);
    for level in 1..mips.layout.levels {
        mips.color().limit_levels(level - 1, level);
        mips.bind_image(0, level);
        let pace = painter.size.map(|side| 1.0 / (side >> (level - 1)).max(1) as f32);
        program.texture("picture", mips.color()).set("pace", pace);
        painter.fill();
    }
    mips.color().limit_levels(0, mips.layout.levels - 1);
    Ok(())
}

fn draw_fog(painter: &Painter, level: f32, mips: &Target, picture: &Target) -> Result<()> {
    if level == 0.0 {
        return Ok(());
    }
    // The cubic filter runs on a picture just fine enough to hold its result.
    let size = painter.size.map(|side| side.div_ceil(1 << (level - 0.5).max(0.0) as u32));
    let mut fog = redrawn(painter, RAIN_FOG, Layout::flat(Format::Rgba8, size), |_| {
        let is_thin: bool = size == painter.size;
        mips.color().set_filter(if is_thin { glow::LINEAR_MIPMAP_LINEAR } else { glow::LINEAR_MIPMAP_NEAREST });
        painter.program(&FOG, THIN_FOG.when(is_thin))?.texture("mips", mips.color()).set("fog_level", level);
        painter.fill();
        Ok(())
    })?;
    if let Some(recipe) = still::recipe(painter) {
        // Enlarged once, it needs only a plain copy in each frame.
        fog = painter.baked(ENLARGED_FOG, picture.layout, recipe, |_| {
            fog.stretch(painter.size, glow::COLOR_BUFFER_BIT);
            Ok(())
        })?;
    }
    picture.bind();
    keep_to_the_photo(painter);
    fog.stretch(painter.size, glow::COLOR_BUFFER_BIT);
    Ok(())
}

pub fn draw_part(painter: &Painter, rain: &Rain, part: Part, extra: Switches) -> Result<()> {
    let Some(mips) = painter.cache.current(RAIN_MIPS) else { return Ok(()) };
    let (switches, grids, rectangles) = match part {
        Part::Beads => (BEAD.into(), &[BEADS][..], 1),
        Part::Trails => (TRAIL.into(), &LAYERS[..], 1),
        Part::Drops => (Switches::none(), &LAYERS[..], 9),
    };
    painter.blend_over();
    keep_to_the_photo(painter);
    let program = painter.program(&RAIN, extra | switches)?;
    let [width, height] = painter.size.map(|side| side as f32);
    program.texture("mips", mips.color()).set("picture_size", [width, height]).set("amount", rain.amount);
    program.set("fog_level", fog_level(painter, rain)).set("distortion", rain.distortion);
    let slant: f32 = rain.wind.to_radians().tan();
    program.set("slant", slant).set("trails", rain.trails);

    // A loop holds a whole number of lives. If that makes them short, fewer drops slide, and no faster.
    let (clock, rate) = (painter.world.clock, f64::from(rain.speed) / LIFE);
    let lives @ [.., repeat]: [f32; 3] = rain_clock::at_rate(clock, rate);
    let life = clock.period().filter(|_| rate > 0.0).map_or(LIFE, |period| LIFE * rate * period / f64::from(repeat));
    program.set("rain_clock", lives);
    program.set("sliding", [(SLIDE / life).min(0.5) as f32, (life / LIFE).min(1.0) as f32]);

    let scale = (rain.size * height).max((width * height / (BEADS[0] * BEADS[1] * MAX_CELLS)).sqrt());
    for (layer, cell) in (if part == Part::Beads { 3 } else { 0 }..).zip(grids) {
        let cell = cell.map(|side| side * scale);
        let [columns, rows] = [((width + slant.abs() * height) / cell[0]) as u32 + 3, (height / cell[1]) as u32 + 2];
        program.set("layer", layer).set("cell_size", cell).set("columns", columns as i32);
        painter.draw_rectangles(rectangles * columns * rows)?;
    }
    Ok(())
}

/// The blur's width grows with the picture's height, and is none at a `blur` of 0.
fn fog_level(painter: &Painter, rain: &Rain) -> f32 {
    (1.0 + ((THICKEST_FOG * rain.blur).exp2() - 1.0) * painter.size[1] as f32 / STANDARD_HEIGHT).log2()
}
