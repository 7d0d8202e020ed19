//! Gaussian blur. It is separable: blurring across and then down equals blurring over the whole disc.

use std::rc::Rc;

use glow::HasContext;
use smallvec::SmallVec;

use super::picture;
use crate::error::Result;
use crate::gl::{Layout, Target};
use crate::render::buffers::Buffer;
use crate::render::context::FrameContext;
use crate::render::core::{Shader, Slot, Switches};
use crate::render::step::{Drawn, Step};

static BLUR: Shader = Shader("screen.vert", "blur.frag");

/// The height at which an effect's sizes are in pixels.
pub const STANDARD_HEIGHT: f32 = 720.0;
/// The widest blur that the shader's taps can hold. A wider one is done on a smaller picture.
const WIDEST_SIGMA: f32 = 4.5;
/// Halving sooner is several times quicker, and leaves a blur only nearly Gaussian.
const WIDEST_QUICK_SIGMA: f32 = 1.0;

const ACROSS: Step = Step {
    name: "blur-x",
    technique: "Blur",
    shows: Buffer::Color,
    caption: "Each pixel becomes the mean of its row, weighted by a bell curve. A wide blur halves the picture first.",
};
const DOWN: Step = Step {
    name: "blur-y",
    technique: "Blur",
    shows: Buffer::Color,
    caption: "The same down each column. A Gaussian is separable, so two thin passes equal one over the whole disc.",
};

/// One of the blurs of a frame.
#[derive(Clone, Copy)]
pub struct Job {
    /// Blurs that are in use together need different ones.
    pub number: u8,
    /// The left, bottom, right and top of the part to blur, as shares of the picture. All else comes out clear.
    pub region: Option<[f32; 4]>,
}

const WHOLE: Job = Job { number: 0, region: None };

pub fn draw(frame: &FrameContext, picture: Rc<Target>) -> Drawn<Rc<Target>> {
    let Some(blur) = frame.scene.blur.on().filter(|blur| blur.radius > 0.0) else { return Ok(picture) };
    let show = |blurred: &Target, target: &Target| {
        target.bind();
        blurred.stretch(frame.size, glow::COLOR_BUFFER_BIT);
    };
    let (across, sigma, target) = frame.flat_step(&ACROSS, || {
        let picture: Rc<Target> = picture::as_display_values(frame, picture)?;
        let target: Rc<Target> = picture::begin(frame, Some(&picture))?;
        let sigma = blur.radius / 2.0 * frame.size[1] as f32 / STANDARD_HEIGHT;
        let (small, sigma) = halved(frame, &picture, sigma, WIDEST_SIGMA, WHOLE)?;
        let across = along(frame, &small, 0, sigma, WHOLE)?;
        if frame.inspector.is_watching() {
            show(&across, &target);
        }
        Ok((across, sigma, target))
    })?;
    frame.flat_step(&DOWN, || Ok(along(frame, &across, 1, sigma, WHOLE).map(|down| show(&down, &target))?))?;
    Ok(target)
}

/// A blurred copy, which may be smaller.
pub fn gaussian(frame: &FrameContext, picture: &Rc<Target>, sigma: f32, job: Job) -> Result<Rc<Target>> {
    let (small, sigma) = halved(frame, picture, sigma, WIDEST_QUICK_SIGMA, job)?;
    along(frame, &*along(frame, &small, 0, sigma, job)?, 1, sigma, job)
}

/// The picture at a size where the blur is at most `widest`, and the blur that is left to do there.
fn halved(
    frame: &FrameContext,
    picture: &Rc<Target>,
    mut sigma: f32,
    widest: f32,
    job: Job,
) -> Result<(Rc<Target>, f32)> {
    let (mut picture, mut stage) = (picture.clone(), 2);
    while sigma > widest {
        let size = picture.layout.size.map(|side| side.div_ceil(2));
        let half = begin_stage(frame, job, stage, Layout { size, ..picture.layout })?;
        picture.stretch(size, glow::COLOR_BUFFER_BIT);
        // Halving and doubling again blur a little themselves.
        (picture, sigma, stage) = (half, (sigma * sigma - 0.75).sqrt() / 2.0, stage + 1);
    }
    Ok((picture, sigma))
}

fn along(frame: &FrameContext, picture: &Target, axis: usize, sigma: f32, job: Job) -> Result<Rc<Target>> {
    let size = picture.layout.size;
    let blurred = begin_stage(frame, job, axis as u8, picture.layout)?;
    let texel: [f32; 2] = std::array::from_fn(|each| f32::from(each == axis) / size[each] as f32);
    let taps = taps(sigma);
    let program = frame.program(&BLUR, Switches::none())?;
    program
        .texture("picture", picture.color())
        .set("texel", texel)
        .set("taps", &taps[..])
        .set("tap_count", taps.len() as i32);
    frame.fill();
    Ok(blurred)
}

/// Binds the target of one stage of a blur.
fn begin_stage(frame: &FrameContext, job: Job, stage: u8, layout: Layout) -> Result<Rc<Target>> {
    let slot: Slot = Slot::new("blur").numbered(usize::from(job.number) << 8 | usize::from(stage));
    let target: Rc<Target> = frame.target(slot, Layout { depth: None, ..layout })?;
    target.bind();
    if let Some(region) = job.region {
        let [left, bottom, right, top] =
            std::array::from_fn(|side| (region[side] * layout.size[side % 2] as f32) as i32);
        unsafe {
            frame.gl.disable(glow::SCISSOR_TEST);
            frame.clear([0.0; 4]);
            frame.gl.enable(glow::SCISSOR_TEST);
            frame.gl.scissor(left, bottom, right - left + 1, top - bottom + 1);
        }
    }
    Ok(target)
}

/// The distance and weight of each tap on one side. A tap lies between two pixels, so that the
/// bilinear filter weighs both at once. The two sides share the middle pixel.
fn taps(sigma: f32) -> SmallVec<[[f32; 2]; 8]> {
    let bell = |pixel: u32| if pixel == 0 { 0.5 } else { (-0.5 * (pixel as f32 / sigma).powi(2)).exp() };
    let pairs = ((3.0 * sigma).ceil() as u32 + 2) / 2;
    let total = 2.0 * (0..2 * pairs).map(bell).sum::<f32>();
    let tap = |pixel: u32| {
        let weight = bell(pixel) + bell(pixel + 1);
        [pixel as f32 + bell(pixel + 1) / weight, weight / total]
    };
    (0..2 * pairs).step_by(2).map(tap).collect()
}
