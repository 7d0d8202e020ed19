//! Every flag and its help. A value of the wrong form is bad usage, and is refused here; one of
//! the right form but out of bounds is bad input, and is refused where it is used.

use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueHint};
use clap_complete::Shell;

use crate::render::Buffer;
use crate::scene::declare::Choice;
use crate::scene::{Mistake, Scene, Turns};

const EXAMPLES: &str = "\
Examples:
  mirrorpool                       the mirror demo; press H for the controls
  mirrorpool model.obj             your model on the mirror
  mirrorpool photo.jpg             your photo, with its water moving
  mirrorpool lake --set sky.hour=18
  mirrorpool render showcase --size 1920x1080 -o showcase.png
  mirrorpool render ripple --photo photo.jpg --loop 6 -o lake.mp4
  mirrorpool slides -o lecture
  mirrorpool scene rain -o mine.toml";

const RENDER_EXAMPLES: &str = "\
Examples:
  mirrorpool render lake --time 12 -o lake.jpg
  mirrorpool render rain --photo photo.jpg --width 640 --loop 4 -o rain.gif
  mirrorpool render ripple --photo photo.jpg --set photo.crop=9:16 --width 720 --loop 6 -o phone.mp4
  mirrorpool render studio --model model.obj --turntable -o turn.mp4
  mirrorpool render studio --model model.obj --transparent -o model.png
  mirrorpool render hall --duration 2 -o frames/%04d.png
  mirrorpool render --until mirror-mark --show stencil -o stencil.png
  mirrorpool render --until mirror-reflect --caption --width 800 --loop 4 -o step.gif
  mirrorpool render --show outside -o outside.png
  mirrorpool render --mistake winding --split --caption -o winding.png";

/// Mirrors, chrome, water and rain in OpenGL 3.3. With no command, opens a window.
#[derive(Parser)]
#[command(name = "mirrorpool", version, after_help = EXAMPLES)]
#[command(args_conflicts_with_subcommands = true, args_override_self = true)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub window: Drawing,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write a picture or a clip; needs no display
    #[command(after_help = RENDER_EXAMPLES)]
    Render(Render),
    /// List the frame's steps in order
    Steps(Steps),
    /// Tell what each step does to one pixel, and why
    Pixel(Pixel),
    /// Write each step as a captioned picture; needs no display
    Slides(Slides),
    /// Print the whole resolved scene as TOML
    Scene {
        /// Save it instead, with paths that still work when its folder moves
        #[arg(short, long, value_name = "FILE", allow_hyphen_values = true)]
        output: Option<PathBuf>,
        /// Replace FILE even if it is not the scene that was opened
        #[arg(long, requires = "output")]
        force: bool,
        #[command(flatten)]
        inputs: Inputs,
    },
    /// Time whole frames, and each step
    Bench(Bench),
    /// Describe the OpenGL driver, or a file, as JSON
    Info(Info),
    /// Copy the built-in shaders to a folder, to edit them and use them with --shaders
    Shaders {
        /// The folder; one that holds edited shaders is refused
        #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
        folder: PathBuf,
    },
    /// Print a completion script for a shell
    Completions { shell: Shell },
}

#[derive(Args)]
#[command(next_help_heading = "Inputs")]
pub struct Inputs {
    #[arg(help = scene_help(), help_heading = None)]
    pub scene: Option<PathBuf>,
    /// An OBJ, glTF, VRM, STL, PLY or 3MF model, or a ZIP of one, as the central object
    #[arg(long, value_name = "FILE")]
    pub model: Option<PathBuf>,
    /// A further folder that the central model may read its files from
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub textures: Option<PathBuf>,
    /// A picture, as the backdrop
    #[arg(long, value_name = "FILE")]
    pub photo: Option<PathBuf>,
    /// A picture that is white where the photo has water
    #[arg(long, value_name = "FILE")]
    pub mask: Option<PathBuf>,
    /// Scribbles that grow into a mask: white on the photo's water, black on the rest
    #[arg(long, value_name = "FILE")]
    pub hints: Option<PathBuf>,
    /// A RAW, R16, R32, TIFF or other picture of heights, as the terrain
    #[arg(long, value_name = "FILE")]
    pub heightmap: Option<PathBuf>,
    /// An equirectangular panorama, as the sky
    #[arg(long, value_name = "FILE")]
    pub sky: Option<PathBuf>,
    /// Size in pixels [default: the photo's, or else 1280x720]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<[u32; 2]>,
    /// Change a setting, such as mirrors.floor.alpha=0.2; `mirrorpool scene` shows the keys
    #[arg(long, value_name = "KEY=VALUE", value_parser = assignment)]
    pub set: Vec<(String, String)>,
    /// Repeat all motion after this many seconds, which is also a clip's default duration
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    pub r#loop: Option<f64>,
    /// Turn the central object, or the camera, once in each loop
    #[arg(long, value_name = "WHAT", require_equals = true, value_parser = choice(Turns::ALL))]
    pub turntable: Option<Option<Turns>>,
    /// Leave the sky out, for a PNG, GIF, APNG, WebM or MOV with a transparent background
    #[arg(long)]
    pub transparent: bool,
    /// Make one classic mistake on purpose
    #[arg(long, value_name = "NAME", value_parser = choice(Mistake::ALL))]
    pub mistake: Option<Mistake>,
}

#[derive(Args)]
pub struct Drawing {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Use the shaders in this folder; the window reloads them as they change
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub shaders: Option<PathBuf>,
}

#[derive(Args)]
pub struct Render {
    /// A .png, .jpg, .gif, .apng, .mp4, .webm or .mov; for numbered frames, such as frames/%04d.png
    #[arg(short, long, value_name = "FILE", allow_hyphen_values = true)]
    pub output: PathBuf,
    /// Width in pixels, in place of --size; the height keeps the photo's shape, or else 16:9
    #[arg(long, value_name = "PIXELS", overrides_with = "size")]
    pub width: Option<u32>,
    /// The moment to draw, or at which a clip starts
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, allow_negative_numbers = true)]
    pub time: f64,
    /// Make a clip of this length [default: the loop's, or the animation's]
    #[arg(long, value_name = "SECONDS", allow_negative_numbers = true)]
    pub duration: Option<f64>,
    /// A clip's frames a second
    #[arg(long, value_name = "N", default_value_t = 30.0, allow_negative_numbers = true)]
    pub fps: f64,
    /// Draw only these frames of a clip, counted from 0, as numbered pictures
    #[arg(long, value_name = "A..B", value_parser = frames)]
    pub frames: Option<[u32; 2]>,
    /// Stop the frame after this step; `mirrorpool steps` lists them
    #[arg(long, value_name = "STEP")]
    pub until: Option<String>,
    /// The buffer to write
    #[arg(long, value_name = "BUFFER", default_value = "color", value_parser = buffer())]
    pub show: Buffer,
    /// Explain the step of --until, the buffer of --show, or the mistake, above the picture
    #[arg(long)]
    pub caption: bool,
    /// Show the mistake on the left, and the right picture on the right
    #[arg(long)]
    pub split: bool,
    #[command(flatten)]
    pub drawing: Drawing,
}

#[derive(Args)]
pub struct Steps {
    /// Under each step, add its cost, the buffer that it changes, and the OpenGL state
    #[arg(long)]
    pub details: bool,
    #[command(flatten)]
    pub drawing: Drawing,
}

#[derive(Args)]
pub struct Pixel {
    /// The pixel, counted from 0,0 at the top left
    #[arg(value_name = "X,Y", value_parser = pixel)]
    pub pixel: [u32; 2],
    /// The moment to draw
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, allow_negative_numbers = true)]
    pub time: f64,
    /// Print a list of JSON objects: step, color, stencil, depth and why
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub drawing: Drawing,
}

#[derive(Args)]
pub struct Slides {
    /// The folder for the pictures, which are named NN-STEP.png; it is made if need be
    #[arg(short, long, value_name = "FOLDER", value_hint = ValueHint::DirPath, allow_hyphen_values = true)]
    pub output: PathBuf,
    /// The moment to draw
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, allow_negative_numbers = true)]
    pub time: f64,
    #[command(flatten)]
    pub drawing: Drawing,
}

#[derive(Args)]
pub struct Bench {
    /// How many frames to time, after the warm-up
    #[arg(long, value_name = "N", default_value_t = 60, allow_negative_numbers = true)]
    pub frames: i64,
    /// Print one line of JSON, without the table of steps
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub drawing: Drawing,
}

#[derive(Args)]
pub struct Info {
    /// A model: its triangles, area, bounding box, textures, animations and variants
    #[arg(long, value_name = "FILE", group = "file")]
    pub model: Option<PathBuf>,
    /// A further folder that the model may read its files from
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, requires = "model")]
    pub textures: Option<PathBuf>,
    /// A picture: its size when upright
    #[arg(long, value_name = "FILE", group = "file")]
    pub photo: Option<PathBuf>,
    /// A heightmap: its size, and its lowest and highest samples
    #[arg(long, value_name = "FILE", group = "file")]
    pub heightmap: Option<PathBuf>,
    /// The layout of a headerless heightmap, such as terrain.raw.width=513
    #[arg(long, value_name = "KEY=VALUE", value_parser = assignment)]
    pub set: Vec<(String, String)>,
}

fn scene_help() -> String {
    format!(
        "A .toml scene, a model, a picture, or a preset: {} [default: mirror]",
        Scene::presets().collect::<Vec<_>>().join(", ")
    )
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let sides = text.split_once(['x', 'X', '×']).map(|(width, height)| [width, height].map(|side| side.trim().parse()));
    match sides {
        Some([Ok(width), Ok(height)]) => Ok([width, height]),
        _ => Err("expected a width and a height in pixels, such as 1280x720"),
    }
}

fn frames(text: &str) -> Result<[u32; 2], &'static str> {
    match text.split_once("..").unwrap_or((text, text)) {
        (first, last) if let (Ok(first), Ok(last)) = (first.parse(), last.parse()) => Ok([first, last]),
        _ => Err("expected the first and the last frame, such as 0..29"),
    }
}

fn pixel(text: &str) -> Result<[u32; 2], &'static str> {
    match text.split_once(',').map(|(x, y)| [x, y].map(|along| along.trim().parse())) {
        Some([Ok(x), Ok(y)]) => Ok([x, y]),
        _ => Err("expected a column and a row, such as 640,500"),
    }
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE, such as mirrors.floor.alpha=0.2")?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}

fn buffer() -> impl TypedValueParser<Value = Buffer> {
    let names = Buffer::ALL.iter().map(|buffer| PossibleValue::new(buffer.name()).help(buffer.help()));
    PossibleValuesParser::new(names)
        .try_map(|name| Buffer::ALL.iter().copied().find(|buffer| buffer.name() == name).ok_or("no such buffer"))
}

fn choice<T: Choice + Copy + Send + Sync>(all: &'static [T]) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().map(Choice::word))
        .try_map(|word| all.iter().copied().find(|known| known.word() == word).ok_or("no such choice"))
}
