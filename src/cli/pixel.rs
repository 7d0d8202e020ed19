//! `mirrorpool pixel`: one pixel's story, as text or as JSON.

use serde_json::{Value, json};

use super::args::Pixel;
use super::console;
use super::headless::HeadlessScene;
use super::render::check_time;
use crate::error::Result;
use crate::render::inspect::{Event, Story};

pub fn run(Pixel { pixel, time, json, drawing }: &Pixel) -> Result<()> {
    check_time(*time)?;
    let headless = HeadlessScene::new(drawing.inputs.resolve(None)?, &drawing.inputs, drawing.inputs.size.into())?;
    let Story { events, .. } =
        headless.warm_pipeline(drawing.shaders.as_deref())?.follow(headless.frame(*time), *pixel, None)?;
    if *json {
        let object = |Event { step, color, depth, stencil, why }: &Event| json!({ "step": step, "color": color, "stencil": stencil, "depth": depth, "why": why });
        return console::print(format!("{}\n", events.iter().map(object).collect::<Value>()));
    }
    let width: usize = events.iter().map(|event| event.step.len()).max().unwrap_or(0);
    let lines = |event: &Event| format!("{:width$}  {}\n{:width$}  {}\n", event.step, event.values(), "", event.why);
    console::print(events.iter().map(lines).collect::<String>())
}
