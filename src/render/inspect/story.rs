//! One pixel's story: what each step left there, and why. All of it is read from the frame as that is drawn.

use std::cell::RefCell;
use std::rc::Rc;

use crate::error::Result;
use crate::gl::{Format, Layout, SavedState, Target};
use crate::render::buffers::Buffer;
use crate::render::context::FrameContext;
use crate::render::core::{Blend, Fate, PixelWatch, Slot, Test, reset};
use crate::render::post::resolve;
use crate::render::step::Drawn;
use crate::scene::srgb_to_linear;

const COPIES: Slot = Slot::new("followed pixel");

pub struct Story {
    /// From the top left.
    pub pixel: [u32; 2],
    pub events: Vec<Event>,
}

/// The pixel after one step.
#[derive(Debug, Clone)]
pub struct Event {
    pub step: String,
    /// sRGB levels, as a frame that stopped here would have them.
    pub color: [u8; 3],
    /// From 0 at the near plane to 1 at the far one. A flat photo has neither this nor a stencil.
    pub depth: Option<f64>,
    pub stencil: Option<u8>,
    pub why: String,
}

impl Event {
    /// Its colour, depth and stencil, in words.
    pub fn values(&self) -> String {
        let [red, green, blue] = self.color;
        let rest =
            self.depth.zip(self.stencil).map(|(depth, stencil)| format!(", depth {depth:.6}, stencil {stencil}"));
        format!("colour {red} {green} {blue}{}", rest.unwrap_or_default())
    }
}

pub struct Follower {
    pixel: [u32; 2],
    pub events: RefCell<Vec<Event>>,
}

impl Follower {
    pub fn new(pixel: [u32; 2]) -> Self {
        Self { pixel, events: RefCell::default() }
    }

    /// Runs a step, and leaves GL as the step did.
    pub fn watch<T>(&self, frame: &FrameContext, step: &str, body: impl FnOnce() -> Drawn<T>) -> Drawn<T> {
        let pixel: [i32; 2] = [self.pixel[0] as i32, (frame.size[1] - 1 - self.pixel[1]) as i32];
        let main_view: Option<Rc<Target>> = frame.inspector.latest(Buffer::Depth);
        if main_view.is_none() && !frame.scene.is_flat() {
            return body();
        }
        frame.pixel_watch.replace(main_view.clone().map(|target| new_watch(frame, pixel, target)).transpose()?);
        let (result, watch) = (body(), frame.pixel_watch.take());
        let result: T = result?;
        let Some(picture) = frame.inspector.latest(Buffer::Color) else { return Ok(result) };
        let is_flat: bool = main_view.is_none_or(|view| !Rc::ptr_eq(&view, &picture));

        let saved: SavedState = SavedState::of(frame.gl);
        reset(frame.gl);
        let [red, green, blue, alpha] = resolve::flatten(frame, picture, COPIES.numbered(2))?.color_at(pixel);
        let alpha: f32 = if frame.scene.render.transparent { alpha.max(1e-6) } else { 1.0 };
        let read = |watch: &PixelWatch| {
            watch.target.copy_pixel(pixel, &watch.resolved, glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
            watch.resolved.depth_and_stencil_at(pixel)
        };
        let (depth, stencil) = watch.as_ref().map(read).unzip();
        saved.restore(frame.gl);

        let color: [u8; 3] = [red, green, blue].map(|channel| (255.0 * channel / alpha).round() as u8);
        let mut event: Event = Event { step: step.into(), color, depth, stencil, why: String::new() };
        let mut events = self.events.borrow_mut();
        event.why = match (events.last(), watch.filter(|_| !is_flat && step != "resolve")) {
            (None, None) => "The picture begins with this colour.".into(),
            (None, Some(_)) if event.stencil > Some(0) => "Cleared, but an old mark has stayed in the stencil.".into(),
            (None, Some(_)) => "Cleared: the background colour, the farthest depth, and no mark.".into(),
            (Some(_), None) if step == "resolve" => "Its samples are averaged into the colour that is shown.".into(),
            (Some(last), None) if last.color == color => "This step works on the flat picture, and leaves it.".into(),
            (Some(_), None) => "This step works on the flat picture, and changes its colour.".into(),
            (Some(last), Some(watch)) => explain(&watch, last, &event),
        };
        events.push(event);
        Ok(result)
    }
}

fn new_watch(frame: &FrameContext, pixel: [i32; 2], target: Rc<Target>) -> Result<PixelWatch> {
    let plain: Layout = target.layout.plain();
    let resolved: Rc<Target> = frame.target(COPIES, plain)?;
    let scratch: Rc<Target> = frame.target(COPIES.numbered(1), Layout { color: Some(Format::Rgba16F), ..plain })?;
    Ok(PixelWatch { pixel, target, resolved, scratch, set_clipping: frame.clipping(), draws: 0, fates: Vec::new() })
}

fn explain(PixelWatch { draws, fates, .. }: &PixelWatch, before: &Event, after: &Event) -> String {
    let passed = || fates.iter().filter(|fate| fate.stopped_by.is_none());
    if passed().next().is_none() {
        // The test that the luckiest draw came to says the most.
        let luckiest =
            fates.iter().filter_map(|fate| Some((fate.stopped_by?, fate))).max_by_key(|(test, _)| *test as u8);
        return match luckiest {
            Some((test, fate)) => stopped(test, fate, before),
            None if *draws == 0 => "Nothing is drawn into the picture.".into(),
            None => "Nothing that it draws covers this pixel.".into(),
        };
    }
    let blends = passed().filter_map(|fate| Some((fate, fate.blend.as_ref()?)));
    let mut why: String = match blends.max_by_key(|(_, blend)| blend.before != blend.after) {
        Some((fate, blend)) => arithmetic(fate, blend),
        None if passed().any(|fate| fate.writes_color) => "Drawn here: it passed every test.".into(),
        None => "Drawn here unseen, with colour writes off.".into(),
    };
    if let Some((old, new)) = before.stencil.zip(after.stencil).filter(|(old, new)| old != new) {
        why += &format!(" The stencil goes from {old} to {new}.");
    }
    if before.depth != after.depth && !passed().any(|fate| fate.writes_color) {
        why += " It writes its depth.";
    }
    why
}

fn setting<'a>(fate: &'a Fate, name: &str) -> &'a str {
    fate.state.iter().find(|(known, _)| *known == name).map_or("", |(_, value)| value)
}

fn stopped(test: Test, fate: &Fate, before: &Event) -> String {
    match test {
        Test::Culling => {
            format!("Culled: only back faces cover it, with {} as the front.", setting(fate, "front faces"))
        }
        Test::ClipPlane => "The clip plane cut off what would have covered it.".into(),
        Test::Stencil => format!(
            "The stencil test stopped it: that asks for {}, and the stencil holds {}.",
            setting(fate, "stencil test"),
            before.stencil.unwrap_or(0)
        ),
        Test::Depth => "The depth test stopped it: something nearer is there already.".into(),
        Test::Scissor => "It lies outside the scissor rectangle that the step is kept to.".into(),
    }
}

fn arithmetic(fate: &Fate, &Blend { source, before, after, is_encoded }: &Blend) -> String {
    let [before, after] = [before, after].map(|color| if is_encoded { color.map(srgb_to_linear) } else { color });
    let text = |[red, green, blue, _]: [f32; 4]| format!("({red:.3}, {green:.3}, {blue:.3})");
    let is_held = |color: [f32; 4]| (0..3).all(|channel| (color[channel] - after[channel]).abs() < 0.012);
    let (function, alpha): (&str, f32) = (setting(fate, "blend"), source[3]);
    if function != "FUNC_ADD, ONE, ONE_MINUS_SRC_ALPHA" {
        return format!("Blended by {function}: {} onto {} gives {}.", text(source), text(before), text(after));
    }
    if alpha >= 1.0 && is_held(source) {
        return "Drawn here, with an alpha of 1, so blending leaves nothing of what was there.".into();
    }
    // Shaders premultiply their alpha.
    let own: String = match alpha > 0.0 {
        true => format!("{alpha:.2} × {}", text(source.map(|channel| channel / alpha))),
        false => text(source),
    };
    let sum: [f32; 4] = std::array::from_fn(|channel| source[channel] + (1.0 - alpha) * before[channel]);
    let blended: String =
        format!("Blended in linear light: {own} + {:.2} × {} = {}.", 1.0 - alpha, text(before), text(sum));
    match is_held(sum) {
        true => blended,
        false => format!("{blended} Its samples or layers differ, so it holds {}.", text(after)),
    }
}
