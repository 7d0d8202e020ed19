//! `mirrorpool bench`: how long finished frames take.

use std::time::Instant;

use serde_json::json;

use super::args::Bench;
use super::console;
use super::headless::HeadlessScene;
use crate::error::{Error, Result};
use crate::render::Pipeline;

const MAX_FRAMES: usize = 100_000;
const WARM_UP_FRAMES: usize = 10;
const MAX_SURVEYS: usize = 15;

pub fn run(Bench { frames, json, drawing }: &Bench) -> Result<()> {
    let frames = (usize::try_from(*frames).ok().filter(|frames| (1..=MAX_FRAMES).contains(frames)))
        .ok_or_else(|| Error::new(format!("frames: expected a number from 1 to {MAX_FRAMES}, found {frames}")))?;
    let headless = HeadlessScene::new(drawing.inputs.resolve(None)?, &drawing.inputs, drawing.inputs.size.into())?;
    let mut pipeline = headless.warm_pipeline(drawing.shaders.as_deref())?;
    let gl = headless.context.gl();
    let mut times = Vec::new();
    for index in 0..WARM_UP_FRAMES + frames {
        let start = Instant::now();
        pipeline.draw(headless.frame(moment(index)), None)?;
        gl.finish();
        times.push(start.elapsed().as_secs_f64() * 1000.0);
    }
    pipeline.take_shader_error().map_or(Ok(()), Err)?;
    gl.check()?;

    let [min, median, p95] = summary(times.split_off(WARM_UP_FRAMES)).map(|time| (time * 1000.0).round() / 1000.0);
    let ([width, height], renderer) = (headless.size, &gl.driver().renderer);
    if *json {
        let triangles: u64 = pipeline.survey(headless.frame(0.0))?.iter().map(|step| step.triangles).sum();
        let line = json!({
            "median_ms": median, "min_ms": min, "p95_ms": p95,
            "frames": frames, "width": width, "height": height, "renderer": renderer, "triangles": triangles,
        });
        return console::print(format!("{line}\n"));
    }
    let name = drawing.inputs.name();
    console::print(format!("{name} at {width}x{height} on {renderer}, {frames} frames\n"))?;
    console::print(format!("median {median:.2} ms, min {min:.2} ms, p95 {p95:.2} ms\n\n"))?;
    console::print(table_of_steps(&headless, &mut pipeline, frames.min(MAX_SURVEYS))?)
}

/// The scene moves as it would at 60 frames a second, however long a frame takes.
fn moment(index: usize) -> f64 {
    index as f64 / 60.0
}

fn table_of_steps(headless: &HeadlessScene, pipeline: &mut Pipeline, surveys: usize) -> Result<String> {
    let surveys =
        (0..surveys).map(|index| pipeline.survey(headless.frame(moment(index)))).collect::<Result<Vec<_>>>()?;
    let width = surveys[0].iter().map(|step| step.name.len()).fold("step".len(), usize::max);
    let mut table = format!("{:width$}  {:>9}  {:>6}  {:>10}\n", "step", "median ms", "draws", "triangles");
    for step in &surveys[0] {
        let namesakes = surveys.iter().flatten().filter(|other| other.name == step.name);
        let [_, median, _] = summary(namesakes.map(|other| other.milliseconds).collect());
        table += &format!("{:width$}  {median:9.2}  {:6}  {:10}\n", step.name, step.draws, step.triangles);
    }
    Ok(table)
}

/// The least, the median and the 95th percentile.
fn summary(mut times: Vec<f64>) -> [f64; 3] {
    times.sort_by(f64::total_cmp);
    let count = times.len();
    [times[0], times[(count - 1) / 2].midpoint(times[count / 2]), times[(count * 95).div_ceil(100) - 1]]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_by_rank() {
        assert_eq!(summary(vec![4.0]), [4.0; 3]);
        assert_eq!(summary((1..=60).rev().map(f64::from).collect()), [1.0, 30.5, 57.0]);
    }
}
