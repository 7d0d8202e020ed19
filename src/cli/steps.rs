//! `mirrorpool steps`: what the inspector shows, as text.

use super::args::Steps;
use super::console;
use super::headless::HeadlessScene;
use crate::error::Result;
use crate::terminal::printable;

pub fn run(Steps { details, drawing }: &Steps) -> Result<()> {
    let headless = HeadlessScene::new(drawing.inputs.resolve(None)?, &drawing.inputs, drawing.inputs.size.into())?;
    let steps = headless.warm_pipeline(drawing.shaders.as_deref())?.survey(headless.frame(0.0))?;
    let width = steps.iter().map(|step| step.name.len()).max().unwrap_or(0);
    let mut text = String::new();
    for step in &steps {
        text += &(printable(&format!("{:width$}  {}. {}", step.name, step.title, step.caption)) + "\n");
        if *details {
            let cost = format!("{:.2} ms, draws {}, triangles {}", step.milliseconds, step.draws, step.triangles);
            for (name, value) in [("cost", cost), ("buffer", step.shows.name().to_owned())].iter().chain(&step.state) {
                text += &format!("{:width$}    {name}: {value}\n", "");
            }
        }
    }
    console::print(text)
}
