//! How large a model may be.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use super::words::{split_keyword, uncommented, words};
use crate::assets::load::source::unreadable;
use crate::error::{Error, Result};

pub const MAX_TRIANGLES: usize = 20_000_000;
/// Of each of `v`, `vt` and `vn`.
pub const MAX_VERTICES: usize = 3 * MAX_TRIANGLES;
/// Cutting up a tangled face takes time that grows faster than the square of this.
pub const MAX_CORNERS: usize = 20_000;
pub const LONGEST_LINE: usize = 16 << 20;
pub const MAX_BYTES: u64 = 4_000_000_000;

/// Instances and compression let a small file ask for much. A model may take this many steps, each the placing of a
/// triangle or a vertex, and so many more for each byte that it has.
const FREE_STEPS: u64 = 3_000_000;
pub const STEPS_A_BYTE: u64 = 1000;
/// The largest model, with room for a few morph targets.
const MAX_STEPS: u64 = 20 * MAX_TRIANGLES as u64;

const SAMPLES: u64 = 4096;
const SAMPLE_BYTES: u64 = 2048;

pub fn check_bytes(file: &Path, size: u64) -> Result<()> {
    (size <= MAX_BYTES).then_some(()).ok_or_else(|| too_many(file, MAX_BYTES as usize, "bytes"))
}

pub fn check_work(file: &Path, steps: u64, stored_bytes: u64) -> Result<()> {
    if steps <= stored_bytes.saturating_mul(STEPS_A_BYTE).saturating_add(FREE_STEPS).min(MAX_STEPS) {
        return Ok(());
    }
    let claim: String = format!("claims {} million vertices and triangles or more", steps / 1_000_000);
    let cause: &str = "it is damaged, or has too many instances or morph targets";
    Err(Error::file(file, format_args!("{claim}, past the limit for its {stored_bytes} bytes; {cause}")))
}

/// Refuses a file that is plainly too large without reading it through. One that is within the error of the
/// estimate is left to the exact count that is kept while it is read.
pub fn check_obj(file: &Path, source: &mut File, size: u64) -> Result<()> {
    check_bytes(file, size)?;
    // A triangle takes at least two bytes.
    if size > 2 * MAX_TRIANGLES as u64 {
        let estimate = estimate_triangles(source, size).map_err(|cause| unreadable(file, cause))?;
        if estimate > 1.02 * MAX_TRIANGLES as f64 {
            return Err(too_many(file, MAX_TRIANGLES, "triangles"));
        }
    }
    Ok(())
}

pub fn too_many(file: &Path, limit: usize, things: &str) -> Error {
    let millions = limit / 1_000_000;
    Error::file(file, format_args!("is past the limit of {millions} million {things}; decimate the model"))
}

/// Counts the faces that start in the first half of each of many evenly spread samples.
fn estimate_triangles(source: &mut File, size: u64) -> io::Result<f64> {
    let (mut sample, mut triangles) = ([0; SAMPLE_BYTES as usize], 0);
    for index in 0..SAMPLES {
        source.seek(SeekFrom::Start((size - SAMPLE_BYTES) * index / SAMPLES))?;
        source.read_exact(&mut sample)?;
        for end in memchr::memchr2_iter(b'\n', b'\r', &sample[..sample.len() / 2]) {
            let rest = &sample[end + 1..];
            let line = &rest[..memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())];
            if let (b"f", corners) = split_keyword(line) {
                triangles += words(uncommented(corners)).count().saturating_sub(2);
            }
        }
    }
    source.rewind()?;
    Ok(triangles as f64 * size as f64 / (SAMPLES * SAMPLE_BYTES / 2) as f64)
}
