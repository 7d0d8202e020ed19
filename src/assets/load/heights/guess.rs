//! Telling land from noise, to choose among the readings of a headerless file.

use super::grid::is_void;
use super::raw::{Depth, Reading};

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
        Depth::U16 | Depth::I16 => are_two_heights(cells.iter().map(|&cell| reading.cell(bytes, cell))),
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

/// Eight-bit land is just as smooth when read as sixteen-bit, but then the two bytes of a sample are nearly equal.
/// Where they are exactly equal, eight bits were widened to sixteen.
fn are_two_heights<'a>(samples: impl Iterator<Item = &'a [u8]> + Clone) -> bool {
    let within: u32 = samples.clone().map(|sample| u32::from(sample[0].abs_diff(sample[1]))).sum();
    let between: u32 = samples.clone().zip(samples.skip(1)).map(|(a, b)| u32::from(a[0].abs_diff(b[0]))).sum();
    within > 0 && within < between / 4
}
