//! `mirrorpool completions`: clap's scripts, taught that SCENE is a preset's name as well as a file.

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, CommandFactory};
use clap_complete::Shell;

use super::args::Arguments;
use crate::scene::Scene;

const SCENE: &str = "scene";

pub fn script(shell: Shell) -> String {
    let (plain, presets): (Command, String) = (Arguments::command(), Scene::presets().collect::<Vec<_>>().join(" "));
    let as_values = |command: Command| {
        command.mut_arg(SCENE, |scene| scene.value_parser(PossibleValuesParser::new(Scene::presets())))
    };
    match shell {
        Shell::Bash => generate(shell, wherever_a_scene_goes(plain, as_values)),
        // A list of values would take the place of the files.
        Shell::Zsh => generate(shell, wherever_a_scene_goes(plain, as_values))
            .replace(&format!("({presets})"), &format!("{{compadd {presets}; _files}}")),
        Shell::Fish => {
            let others: Vec<&str> =
                plain.get_subcommands().filter(|it| !takes_scene(it)).map(Command::get_name).collect();
            let condition: String = format!("not __fish_seen_subcommand_from help {} {presets}", others.join(" "));
            generate(shell, plain) + &format!("complete -c mirrorpool -n '{condition}' -a '{presets}' -d Preset\n")
        }
        // The scripts for the other shells offer no values, only flags and commands.
        _ => generate(shell, wherever_a_scene_goes(plain, with_presets_as_commands)),
    }
}

fn generate(shell: Shell, mut command: Command) -> String {
    let mut script: Vec<u8> = Vec::new();
    clap_complete::generate(shell, &mut command, "mirrorpool", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

fn takes_scene(command: &Command) -> bool {
    command.get_positionals().any(|argument| argument.get_id() == SCENE)
}

fn wherever_a_scene_goes(program: Command, change: fn(Command) -> Command) -> Command {
    change(program.mut_subcommands(|command| if takes_scene(&command) { change(command) } else { command }))
}

fn with_presets_as_commands(command: Command) -> Command {
    let flags: Vec<Arg> = command.get_arguments().filter(|argument| !argument.is_positional()).cloned().collect();
    let preset = |name: &'static str| Command::new(name).about("Preset").args(&flags);
    command.disable_help_subcommand(true).subcommands(Scene::presets().map(preset))
}
