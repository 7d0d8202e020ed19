//! Headerless heightmaps: the layouts that a file's size, its name and the settings allow, and the choice among them.

use std::path::Path;

use super::grid::Grid;
use super::guess::{NOISY, roughness};
use super::reading::{Depth, Reading};
use crate::assets::load::source::{LARGEST_SQUARE, MAX_PIXELS, extension, open, unreadable};
use crate::assets::report::Report;
use crate::error::{Error, Result};
use crate::scene::{ByteOrder, RawDepth, RawLayout};

const SETTINGS: &str =
    "terrain.raw.width, terrain.raw.height, terrain.raw.depth, terrain.raw.byte_order and terrain.raw.channels";
/// How many times longer than wide a guessed grid may be.
const LONGEST_SHAPE: usize = 4;

const ANY_DEPTH: &[Depth] = &[Depth::U8, Depth::U16, Depth::I16, Depth::F32];

/// `None` unless the name says that the file is headerless.
pub fn depths_by_extension(file: &Path) -> Option<&'static [Depth]> {
    match extension(file).as_str() {
        "raw" => Some(ANY_DEPTH),
        "r8" => Some(&[Depth::U8]),
        "r16" => Some(&[Depth::U16, Depth::I16]),
        "hgt" => Some(&[Depth::I16]),
        "r32" | "f32" => Some(&[Depth::F32]),
        _ => None,
    }
}

pub fn read(file: &Path, layout: &RawLayout, report: &Report) -> Result<Grid> {
    let size = open(file)?.1;
    let readings = readings(file, size, layout);
    let is_sized = layout.width != 0 || layout.height != 0;
    let is_expected = |reading: &Reading| is_sized || reading.width == reading.height;
    let is_too_large = |reading: &Reading| (reading.width * reading.height) as u64 > MAX_PIXELS;
    let mut expected = readings.iter().filter(|reading| is_expected(reading)).peekable();
    if expected.peek().is_none() && size <= 4 * MAX_PIXELS {
        let misfit = match (layout.width, layout.height) {
            (0, 0) => "fit no square".into(),
            (width, 0) => format!("do not make whole rows of {width} samples"),
            (0, height) => format!("do not make {height} whole rows"),
            (width, height) => format!("do not make {width} x {height} samples"),
        };
        return Err(Error::file(file, format_args!("its {size} bytes {misfit}; give its layout with {SETTINGS}")));
    }
    if expected.all(is_too_large) {
        let limit = format!("{LARGEST_SQUARE} x {LARGEST_SQUARE} heights");
        return Err(Error::file(file, format_args!("its {size} bytes are past the limit of {limit}; scale it down")));
    }

    let bytes = std::fs::read(file).map_err(|cause| unreadable(file, cause))?;
    let changed = || Error::file(file, "changed while it was being read; open it again");
    if bytes.len() as u64 != size {
        return Err(changed());
    }
    // How unusual a reading is, in its shape, its byte order and its sign. It must be that much smoother to win.
    let first = readings[0];
    let oddities = |reading: &Reading| {
        let has_unsigned_twin = readings.iter().any(|other| other.depth == Depth::U16);
        [
            !is_expected(reading),
            reading.big_endian != first.big_endian,
            reading.depth == Depth::I16 && has_unsigned_twin,
        ]
    };
    let scored = readings.iter().filter(|reading| !is_too_large(reading)).map(|reading| {
        let roughness = roughness(reading, &bytes);
        let handicap = 1 << oddities(reading).iter().filter(|&&odd| odd).count();
        // However usual, noise loses to land.
        let penalty = if roughness > NOISY { 10.0 } else { 0.0 };
        (reading, roughness, (roughness + 1e-6) * f64::from(handicap) + penalty)
    });
    let (reading, roughness, _) = scored.min_by(|a, b| a.2.total_cmp(&b.2)).ok_or_else(changed)?;

    let is_odd_float = reading.depth == Depth::F32 && first.depth != Depth::F32;
    if roughness > NOISY {
        report.warn(file, format_args!("read as {reading}, it looks like noise; give its layout with {SETTINGS}"));
    } else if is_odd_float || oddities(reading).contains(&true) {
        report.warn(file, format_args!("taken for {reading}, the smoothest reading; if that is wrong, set {SETTINGS}"));
    }
    Ok(reading.grid(&bytes))
}

/// All that use the file up exactly, the more usual first.
fn readings(file: &Path, size: u64, layout: &RawLayout) -> Vec<Reading> {
    let depths = match layout.depth {
        RawDepth::Auto => depths_by_extension(file).unwrap_or(ANY_DEPTH),
        RawDepth::U8 => &[Depth::U8],
        RawDepth::U16 => &[Depth::U16],
        RawDepth::I16 => &[Depth::I16],
        RawDepth::F32 => &[Depth::F32],
    };
    let orders: &[bool] = match layout.byte_order {
        ByteOrder::Auto if extension(file) == "hgt" => &[true, false],
        ByteOrder::Auto => &[false, true],
        ByteOrder::Little => &[false],
        ByteOrder::Big => &[true],
    };
    let (size, channels) = (usize::try_from(size).unwrap_or(usize::MAX), layout.channels.max(1) as usize);
    let mut readings = Vec::new();
    for &depth in depths.iter().filter(|depth| size.is_multiple_of(depth.bytes() * channels)) {
        let cells = size / (depth.bytes() * channels);
        let widths = match (layout.width as usize, layout.height as usize) {
            (0, 0) => cells.div_ceil(LONGEST_SHAPE).isqrt()..=cells.saturating_mul(LONGEST_SHAPE).isqrt(),
            (0, height) => cells / height..=cells / height,
            (width, _) => width..=width,
        };
        for width in widths.filter(|&width| cells.is_multiple_of(width)) {
            let height = cells / width;
            let orders = if depth == Depth::U8 { &orders[..1] } else { orders };
            if [0, height].contains(&(layout.height as usize)) {
                readings.extend(orders.iter().map(|&big_endian| Reading {
                    width,
                    height,
                    depth,
                    big_endian,
                    channels,
                }));
            }
        }
    }
    readings
}
