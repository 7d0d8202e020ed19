//! Loading a large OBJ against bare tobj, and the other formats against OBJ: `cargo bench --bench load_models`.
//!
//! Every load is a process of its own. They take turns, and their CPU time counts, so other work on the machine
//! matters little.

mod torus;

use std::error::Error;
use std::io;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::{array, env};

use serde_json::Value;
use torus::Torus;
use wait4::Wait4;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TRIANGLES: usize = 1_000_000;
const TURNS: usize = 9;
const MAX_TIMES_TOBJ: f64 = 1.8;
const MAX_MEGABYTES: f64 = 400.0;
/// For ten times the triangles, whose file is 11 times as long since its indices have more digits.
const MAX_GROWTH: f64 = 11.0;

#[derive(Clone, Copy, Default)]
struct Cost {
    seconds: f64,
    megabytes: f64,
}

fn main() -> Result<ExitCode> {
    if let [_, flag, file] = &env::args().collect::<Vec<_>>()[..]
        && flag == "--bare-tobj"
    {
        let (models, _) = tobj::load_obj(file, &tobj::GPU_LOAD_OPTIONS)?;
        println!("{{\"triangles\": {}}}", models.iter().map(|model| model.mesh.indices.len() / 3).sum::<usize>());
        return Ok(ExitCode::SUCCESS);
    }

    if let [_, flag, triangles, file] = &env::args().collect::<Vec<_>>()[..]
        && flag == "--write"
    {
        Torus::new(triangles.parse()?).write(Path::new(file))?;
        return Ok(ExitCode::SUCCESS);
    }

    let folder = tempfile::tempdir()?;
    let (large, small) = (folder.path().join("large.obj"), folder.path().join("small.obj"));
    let others = ["glb", "stl", "ply"].map(|extension| large.with_extension(extension));
    for (file, triangles) in
        others.iter().chain([&large]).map(|file| (file, TRIANGLES)).chain([(&small, TRIANGLES / 10)])
    {
        // In a process of its own, since a child's peak memory counts its parent's.
        Command::new(env::current_exe()?).args(["--write", &triangles.to_string()]).arg(file).status()?;
    }
    let mut turns = Vec::new();
    for _ in 0..TURNS {
        let load = |file: &Path, triangles: usize| {
            measure(Command::new(env!("CARGO_BIN_EXE_mirrorpool")).args(["info", "--model"]).arg(file), triangles)
        };
        let bare = measure(Command::new(env::current_exe()?).arg("--bare-tobj").arg(&large), TRIANGLES)?;
        let [glb, stl, ply] = others.each_ref().map(|file| load(file, TRIANGLES));
        turns.push([bare, load(&large, TRIANGLES)?, load(&small, TRIANGLES / 10)?, glb?, stl?, ply?]);
    }

    let costs @ [_, ours, ..]: [Cost; 6] = array::from_fn(|place| Cost {
        seconds: median(turns.iter().map(|turn| turn[place].seconds)),
        megabytes: turns.iter().map(|turn| turn[place].megabytes).fold(0.0, f64::max),
    });
    println!("{TRIANGLES} triangles in {} MB, median of {TURNS} turns", large.metadata()?.len() / 1_000_000);
    for (name, cost) in ["bare tobj", "OBJ", "a tenth of it", "GLB", "STL", "PLY"].into_iter().zip(costs) {
        println!("{name:<14}{:>8.3} s of CPU{:>6.0} MB", cost.seconds, cost.megabytes);
    }
    let ratio = |over: usize, under: usize| median(turns.iter().map(|turn| turn[over].seconds / turn[under].seconds));
    let budgets = [
        ("times tobj", ratio(1, 0), MAX_TIMES_TOBJ),
        ("megabytes", ours.megabytes, MAX_MEGABYTES),
        ("times a tenth", ratio(1, 2), MAX_GROWTH),
        ("others' time", (3..6).map(|place| ratio(place, 1)).fold(0.0, f64::max), 1.0),
        ("others' memory", costs[3..].iter().map(|cost| cost.megabytes / ours.megabytes).fold(0.0, f64::max), 1.0),
    ];
    for (name, value, most) in budgets {
        println!("{name:<14}{value:>8.2}   {} {most}", if value <= most { "within" } else { "OVER" });
    }
    Ok(if budgets.iter().all(|(_, value, most)| value <= most) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn measure(command: &mut Command, triangles: usize) -> Result<Cost> {
    let mut child = command.stdout(Stdio::piped()).spawn()?;
    let output = child.stdout.take().map(io::read_to_string).transpose()?.unwrap_or_default();
    let used = child.wait4()?.rusage;
    if serde_json::from_str::<Value>(&output)?["triangles"] != triangles {
        return Err(format!("{command:?} read {output}").into());
    }
    Ok(Cost { seconds: (used.utime + used.stime).as_secs_f64(), megabytes: used.maxrss as f64 / 1e6 })
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
