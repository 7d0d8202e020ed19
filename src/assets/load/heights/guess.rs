//! Telling land from noise, to choose among the readings of a headerless file.

use super::grid::is_void;
use super::reading::{Depth, Reading};

/// Land is far below this roughness, and noise is near 1.
pub const NOISY: f64 = 0.6;
/// For a reading that may be smooth but is surely wrong.
const IMPLAUSIBLE: f64 = 100.0;
const SAMPLES: usize = 4096;

/// How much neighbours differ, across or down, as a share of how much any two cells do.
pub fn roughness(reading: &Reading, bytes: &[u8]) -> f64 {
    let Reading { width, height, .. } = *reading;
    if width.min(height) < 2 {
        return IMPLAUSIBLE;
    }
    // Steps of a large prime scatter the samples over cells that have both neighbours.
    let inner = (width - 1) * (height - 1);
    let scattered = (0..SAMPLES.min(inner) as u64).map(|step| (step * 2_654_435_761 % inner as u64) as usize);
    let cells: Vec<usize> = scattered.map(|cell| cell / (width - 1) * width + cell % (width - 1)).collect();

    let value = |cell: usize| reading.value(bytes, cell);
    let mut known: Vec<[f64; 3]> = Vec::new();
    for &cell in &cells {
        let values = [cell, cell + 1, cell + width].map(value);
        if !values.into_iter().any(is_void) {
            known.push(values.map(f64::from));
        }
    }
    let is_misread = match reading.depth {
        Depth::U8 => false,
        Depth::U16 | Depth::I16 => are_two_heights(reading, bytes, &cells),
        Depth::F32 => {
            let is_absurd = |value: f64| value != 0.0 && !(1e-12..1e7).contains(&value.abs());
            known.iter().filter(|values| is_absurd(values[0])).count() > known.len() / 20
        }
    };
    if is_misread || known.is_empty() {
        return IMPLAUSIBLE;
    }
    let mean = known.iter().map(|values| values[0]).sum::<f64>() / known.len() as f64;
    let spread: f64 = known.iter().flatten().map(|value| 2.0 / 3.0 * (value - mean).powi(2)).sum();
    let [across, down] = [1, 2].map(|side| known.iter().map(|values| (values[side] - values[0]).powi(2)).sum::<f64>());
    if spread > 0.0 { (across.max(down) / spread).sqrt() } else { 0.0 }
}

/// Eight-bit land is just as smooth when read as sixteen-bit, but then a sample's two bytes are neighbours, and differ
/// about half as much as each does from the next sample's. In real samples they differ far more than the high bytes
/// do or, if eight bits were widened to sixteen, not at all.
fn are_two_heights(reading: &Reading, bytes: &[u8], cells: &[usize]) -> bool {
    let (mut within, mut onward) = (0, [0; 2]);
    for &cell in cells {
        let (here, next) = (reading.cell(bytes, cell), reading.cell(bytes, cell + 1));
        within += u32::from(here[0].abs_diff(here[1]));
        (0..2).for_each(|byte| onward[byte] += u32::from(here[byte].abs_diff(next[byte])));
    }
    let step = onward[0].min(onward[1]);
    step / 4 < within && within < step + step / 4
}
