//! The command line: arguments and subcommands.

mod args;
mod bench;
mod completions;
mod console;
mod headless;
mod info;
mod inputs;
mod pixel;
mod render;
mod slides;
mod steps;
mod tips;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

use crate::app::{self, Launch};
use crate::error::{Error, Result};
use crate::files::behind_links;
use crate::scene::Scene;
use crate::{signals, terminal};
use args::{Arguments, Command, Drawing, Inputs};

/// Runs the `mirrorpool` command on the process's arguments.
pub fn main() -> ExitCode {
    let arguments = Arguments::try_parse().unwrap_or_else(|error| tips::add(error).exit());
    match run(arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::error(error);
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> Result<()> {
    match arguments.command {
        None => open_window(arguments.window),
        Some(Command::Render(arguments)) => render::run(arguments),
        Some(Command::Steps(arguments)) => steps::run(&arguments),
        Some(Command::Pixel(arguments)) => pixel::run(&arguments),
        Some(Command::Slides(arguments)) => slides::run(&arguments),
        Some(Command::Scene { output, force, inputs }) => write_scene(&inputs, output.as_deref(), force),
        Some(Command::Bench(arguments)) => bench::run(&arguments),
        Some(Command::Info(arguments)) => info::run(&arguments),
        Some(Command::Shaders { folder }) => {
            crate::render::copy_shaders(&folder)?;
            console::print(format!("The shaders are in {0}; use them with --shaders {0}\n", folder.display()))
        }
        Some(Command::Completions { shell }) => console::print(completions::script(shell)),
    }
}

fn open_window(Drawing { inputs, shaders }: Drawing) -> Result<()> {
    app::run(Launch {
        scene: inputs.resolve(None)?,
        name: inputs.name(),
        file: inputs.scene_file().map(Into::into),
        size: inputs.size,
        shaders,
        edits: Box::new(move |scene| inputs.apply(scene, None)),
    })
}

fn write_scene(inputs: &Inputs, output: Option<&Path>, force: bool) -> Result<()> {
    let scene = Scene { settings: inputs.resolve(None)? };
    scene.settings.check_file_names()?;
    for file in scene.settings.files().iter().filter(|file| !file.exists()) {
        console::say("warning", Error::file(file, "there is no such file"));
    }
    let Some(file) = output else { return console::print(scene.to_toml()) };
    if !inputs::ends_in(file, "toml") {
        return Err(Error::file(file, "a scene's name ends in .toml; for a picture, use `mirrorpool render`"));
    }
    let is_own: bool = inputs.scene_file().map(behind_links) == Some(behind_links(file));
    if file.is_file() && !force && !is_own {
        return Err(Error::file(file, "already exists; choose another name, or add --force to replace it"));
    }
    signals::uninterrupted(|| if is_own { scene.save(file) } else { scene.replace(file) })
}
