//! `mirrorpool render`: a still or a clip.

use std::sync::atomic::Ordering::Relaxed;

use indicatif::ProgressBar;

use super::args::Render;
use super::console;
use super::headless::{HeadlessScene, Sizing};
use super::inputs::ClipLength;
use crate::error::{Error, Result};
use crate::export::{self, Clip, Format, Job, Progress};
use crate::overlay::{Caption, Divider, Overlay};
use crate::render::{Buffer, Pipeline};
use crate::scene::declare::Choice;
use crate::scene::{Mistake, Settings, suggestion};
use crate::signals;

/// About thirty years, within which a second still divides finely.
const MAX_SECONDS: f64 = 1e9;
const LARGE_CLIP_PIXELS: u32 = 2560 * 1440;

pub fn run(arguments: Render) -> Result<()> {
    let (mut scene, mut clip) = plan(&arguments)?;
    let sizing = arguments.width.map_or(arguments.drawing.inputs.size.into(), Sizing::Width);
    // Only its models know how long such a clip is, so they are loaded before anything is checked.
    let mut loaded: Option<HeadlessScene> = None;
    if clip.is_none() && wants_clip(&arguments)? && may_have_running_time(&scene) {
        let headless = loaded.insert(HeadlessScene::new(scene, &arguments.drawing.inputs, sizing)?);
        let seconds: Option<f32> = headless.assets.running_time(&headless.scene);
        // A loop would hurry any other motion, and bring a path back to its start.
        if let Some(seconds) = seconds.filter(|_| !headless.scene.moves()) {
            headless.scene.r#loop = seconds;
        }
        (scene, clip) = (headless.scene.clone(), seconds.map(|seconds| clip_of(&arguments, seconds.into())));
    }
    if clip.is_none() && arguments.frames.is_some() {
        return Err(Error::new("--frames: say how long the whole clip is, with --duration S or --loop S"));
    }
    let Render { output, time, until, show, caption, split, drawing, .. } = arguments;
    let mistake: Mistake = scene.render.mistake;
    if caption && until.is_none() && show == Buffer::Color && mistake == Mistake::None {
        return Err(Error::new("--caption: say what it explains, with --until STEP, --show BUFFER or --mistake NAME"));
    }
    if split && mistake == Mistake::None {
        return Err(Error::new("--split: say what goes on the left, with --mistake NAME"));
    }
    check_buffer(show, &scene)?;
    let progress = Progress::default();
    let format = signals::cancellable(&progress.cancelled, || Format::check(&output, &scene, clip, &progress))?;
    if scene.render.transparent && scene.photo.on().is_some() {
        console::say("warning", "the photo stays as the backdrop; only a sky can be left out");
    }
    let headless = loaded.map_or_else(|| HeadlessScene::new(scene, &drawing.inputs, sizing), Ok)?;
    let words: Caption = match &until {
        Some(step) => caption_of_step(step, show, &headless, time)?,
        None => Caption::of_mistake(mistake).unwrap_or_else(|| Caption::of_buffer(show)),
    };
    let divider: Option<Divider> = split.then(|| Divider { at: 0.5, labels: [mistake.word().into(), "right".into()] });
    let overlay: Overlay = Overlay { caption: caption.then_some(words), divider };
    let HeadlessScene { context, scene, assets, mut size } = headless;
    let mut right_side = split.then(|| (scene.clone(), assets.clone()));
    right_side.iter_mut().for_each(|(scene, _)| scene.render.mistake = Mistake::None);
    if let Some(clip) = clip {
        size = size_to_play(format, clip, size, sizing);
        note_surprises(format, clip, size, sizing);
        if let Some(stale) = export::stale_frame(&output, clip.frames()).filter(|_| format.is_still()) {
            console::say(
                "warning",
                Error::file(&stale, "this and later frames of an earlier clip are left as they are"),
            );
        }
    }

    let job =
        Job { scene, assets, size, time, clip, output, shaders: drawing.shaders, until, show, overlay, right_side };
    let update = |bar: &ProgressBar| {
        if clip.is_some() {
            bar.set_length(progress.total.load(Relaxed));
            bar.set_position(progress.done.load(Relaxed));
        }
    };
    signals::cancellable(&progress.cancelled, || {
        console::with_bar("Frame {pos}/{len} {wide_bar} {eta} left", update, || {
            export::run(&job, context.gl(), &progress)
        })
    })
}

/// A size that was asked for is kept, and a photo's own gives way.
fn size_to_play(format: Format, clip: Clip, size: [u32; 2], sizing: Sizing) -> [u32; 2] {
    let playable @ [width, height] = format.playable_size(size, clip.fps);
    if playable == size {
        return size;
    }
    let (remedy, size): (&str, [u32; 2]) =
        if sizing == Sizing::Natural { ("so that is used", playable) } else { ("so this may not play", size) };
    console::say("note", format!("most phones and browsers play this format only up to {width}x{height}, {remedy}"));
    size
}

fn note_surprises(format: Format, clip: Clip, size @ [width, height]: [u32; 2], sizing: Sizing) {
    if sizing == Sizing::Natural && width * height > LARGE_CLIP_PIXELS {
        console::say(
            "note",
            format!("the clip takes its size from the photo, {width}x{height}; --width 1280 is much quicker"),
        );
    }
    if format.playable(clip) != clip {
        let fps = format.playable(clip).fps;
        console::say("note", format!("this format plays at most {fps} frames a second, so that is used"));
    }
    if format.padded(size) != size {
        let [width, height] = format.padded(size);
        console::say("note", format!("this format needs even sides, so the edge is repeated to fill {width}x{height}"));
    }
}

/// The scene, and the clip of it that the flags ask for, if any.
fn plan(arguments: &Render) -> Result<(Settings, Option<Clip>)> {
    let &Render { time, duration, fps, ref drawing, .. } = arguments;
    check_time(time)?;
    Clip::check_fps(fps)?;
    duration.map(Clip::check_duration).transpose()?;
    let wants_clip = wants_clip(arguments)?;
    let length =
        duration.map_or(if wants_clip { ClipLength::Unstated } else { ClipLength::Still }, ClipLength::Seconds);
    let scene = drawing.inputs.resolve(Some(length))?;
    let duration = duration.or((wants_clip && scene.r#loop > 0.0).then_some(scene.r#loop.into()));
    Ok((scene, duration.map(|duration| clip_of(arguments, duration))))
}

fn wants_clip(Render { output, frames, drawing, .. }: &Render) -> Result<bool> {
    let is_asked: bool = export::is_numbered(output) || drawing.inputs.r#loop.is_some() || frames.is_some();
    Ok(!Format::of(output)?.is_still() || is_asked)
}

fn may_have_running_time(scene: &Settings) -> bool {
    !scene.camera.path.is_empty() || scene.objects.on().any(|(_, object)| object.model.is_some())
}

fn clip_of(arguments: &Render, duration: f64) -> Clip {
    Clip { start: arguments.time, duration, fps: arguments.fps, part: arguments.frames }
}

pub fn check_time(time: f64) -> Result<()> {
    if (-MAX_SECONDS..=MAX_SECONDS).contains(&time) {
        return Ok(());
    }
    Err(Error::new(format!("time: expected at most {MAX_SECONDS:e} seconds either way, found {time:?}")))
}

/// Fails if the frame has no such step.
fn caption_of_step(name: &str, show: Buffer, headless: &HeadlessScene, time: f64) -> Result<Caption> {
    let steps = Pipeline::new(headless.context.gl())?.survey(headless.frame(time))?;
    let Some((index, step)) = steps.iter().enumerate().find(|(_, step)| step.name == name) else {
        let names: Vec<&str> = steps.iter().map(|step| step.name.as_str()).collect();
        let (hint, names) = (suggestion(name, &names).unwrap_or(".".into()), names.join(", "));
        return Err(Error::new(format!("--until: no step is `{name}`{hint} They are {names}")));
    };
    let explains_the_picture: bool =
        matches!(step.shows, Buffer::Outside | Buffer::Magnified | Buffer::WaterFresnel | Buffer::WaterShore);
    if show == Buffer::Color && step.shows != show && !explains_the_picture {
        console::say(
            "note",
            format!("{name} leaves the picture as it was; --show {} shows its work", step.shows.name()),
        );
    }
    Ok(Caption::of_step(&steps, index, show))
}

fn check_buffer(buffer: Buffer, scene: &Settings) -> Result<()> {
    if buffer.is_in(scene) {
        return Ok(());
    }
    let present: Vec<&str> = Buffer::ALL.iter().filter(|other| other.is_in(scene)).map(|other| other.name()).collect();
    Err(Error::new(format!("--show: this scene has no {} buffer; it has {}", buffer.name(), present.join(", "))))
}
