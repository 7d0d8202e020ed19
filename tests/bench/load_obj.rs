//! Loading a large OBJ against parsing it with bare tobj: `cargo bench --bench load_obj`.
//!
//! Every load is a process of its own. They take turns, and their CPU time counts, so other work on the machine
//! matters little.

use std::error::Error;
use std::f64::consts::TAU;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::{array, env};

use serde_json::Value;
use wait4::Wait4;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const TRIANGLES: usize = 1_000_000;
const TURNS: usize = 9;
const MAX_TIMES_TOBJ: f64 = 1.8;
const MAX_MEGABYTES: f64 = 400.0;
/// For ten times the triangles, whose file is 11 times as long since its indices have more digits.
const MAX_GROWTH: f64 = 11.0;
/// Quads around the torus's tube.
const AROUND: usize = 500;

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

    let folder = tempfile::tempdir()?;
    let (large, small) = (folder.path().join("large.obj"), folder.path().join("small.obj"));
    write_torus(&large, TRIANGLES)?;
    write_torus(&small, TRIANGLES / 10)?;
    let mut turns = Vec::new();
    for _ in 0..TURNS {
        let load = |file: &Path, triangles: usize| {
            measure(Command::new(env!("CARGO_BIN_EXE_mirrorpool")).args(["info", "--model"]).arg(file), triangles)
        };
        let bare = measure(Command::new(env::current_exe()?).arg("--bare-tobj").arg(&large), TRIANGLES)?;
        turns.push([bare, load(&large, TRIANGLES)?, load(&small, TRIANGLES / 10)?]);
    }

    let [bare, ours, tenth]: [Cost; 3] = array::from_fn(|place| Cost {
        seconds: median(turns.iter().map(|turn| turn[place].seconds)),
        megabytes: turns.iter().map(|turn| turn[place].megabytes).fold(0.0, f64::max),
    });
    println!("{TRIANGLES} triangles in {} MB, median of {TURNS} turns", large.metadata()?.len() / 1_000_000);
    for (name, cost) in [("bare tobj", bare), ("mirrorpool", ours), ("a tenth of it", tenth)] {
        println!("{name:<14}{:>8.3} s of CPU{:>6.0} MB", cost.seconds, cost.megabytes);
    }
    let ratio = |over: usize, under: usize| median(turns.iter().map(|turn| turn[over].seconds / turn[under].seconds));
    let budgets = [
        ("times tobj", ratio(1, 0), MAX_TIMES_TOBJ),
        ("megabytes", ours.megabytes, MAX_MEGABYTES),
        ("times a tenth", ratio(1, 2), MAX_GROWTH),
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

/// With texture coordinates and normals to six decimals, as exporters write them.
fn write_torus(file: &Path, triangles: usize) -> io::Result<()> {
    let along = triangles / 2 / AROUND;
    let cells = || (0..along).flat_map(|ring| (0..AROUND).map(move |step| (ring, step)));
    let mut text = BufWriter::new(File::create(file)?);
    for (ring, step) in cells() {
        let (u, v) = (ring as f64 / along as f64, step as f64 / AROUND as f64);
        let ((sin, cos), (y, out)) = ((TAU * u).sin_cos(), (TAU * v).sin_cos());
        let radius = 1.0 + 0.4 * out;
        writeln!(text, "v {:.6} {:.6} {:.6}", radius * cos, 0.4 * y, radius * sin)?;
        writeln!(text, "vt {u:.6} {v:.6}\nvn {:.6} {y:.6} {:.6}", out * cos, out * sin)?;
    }
    for (ring, step) in cells() {
        let number = |(rings, steps): (usize, usize)| (ring + rings) % along * AROUND + (step + steps) % AROUND + 1;
        for corners in [[(0, 0), (0, 1), (1, 1)], [(0, 0), (1, 1), (1, 0)]] {
            let [a, b, c] = corners.map(number);
            writeln!(text, "f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}")?;
        }
    }
    text.flush()
}
