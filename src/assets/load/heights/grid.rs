//! Heights as a file holds them, and how they become samples from 0 to 1.

use std::path::Path;

use crate::assets::heightmap::Heightmap;
use crate::error::{Error, Result};

/// Survey tools write these for "no data", often without saying so.
const USUAL_VOIDS: [f32; 5] = [-9999.0, -32767.0, -32768.0, -99999.0, -999999.0];

pub struct Grid {
    pub width: usize,
    pub height: usize,
    /// NaN where the file says that it has no data.
    pub values: Vec<f32>,
    pub unit: Unit,
}

#[derive(Clone, Copy)]
pub enum Unit {
    /// Whole numbers from 0 to this.
    ShareOf(f32),
    /// Whole metres or feet, stretched from their own range.
    Whole,
    /// Kept if they lie within 0 to 1, and otherwise stretched from their own range.
    Real,
}

pub fn is_void(value: f32) -> bool {
    value.is_nan() || value.abs() > 1e30 || (value < 0.0 && USUAL_VOIDS.contains(&value))
}

impl Grid {
    /// The lowest and highest of the cells that have data.
    pub fn range(&self) -> Option<[f32; 2]> {
        let known = self.values.iter().filter(|&&value| !is_void(value));
        let [low, high] = known.fold([f32::MAX, f32::MIN], |[low, high], &value| [low.min(value), high.max(value)]);
        (low <= high).then_some([low, high])
    }

    pub fn into_heightmap(self, file: &Path) -> Result<Heightmap> {
        let Self { width, height, unit, .. } = self;
        if width.min(height) < 2 {
            return Err(Error::file(file, format_args!("{width} x {height} is too small; a heightmap needs 2 x 2")));
        }
        let [low, high] = self.range().ok_or_else(|| Error::file(file, "every cell is marked as having no data"))?;
        let own_span = if high > low { high - low } else { 1.0 };
        let (zero, span, step) = match unit {
            Unit::ShareOf(most) => (0.0, most, 1.0),
            Unit::Whole => (low, own_span, 1.0),
            Unit::Real if low >= 0.0 && high <= 1.0 => (0.0, 1.0, 0.0),
            Unit::Real => (low, own_span, 0.0),
        };
        let mut samples = self.values;
        fill_voids(&mut samples, width, low);
        samples.iter_mut().for_each(|value| *value = ((*value - zero) / span).clamp(0.0, 1.0));
        Ok(Heightmap { width, height, samples, step: step / span })
    }
}

/// A hole with data all round is bridged. What is open to the edge is sea or beyond the survey, and lies `low`.
fn fill_voids(values: &mut [f32], width: usize, low: f32) {
    if !values.iter().any(|&value| is_void(value)) {
        return;
    }
    // The first and last row with data, for each column.
    let mut extents = vec![(usize::MAX, 0); width];
    for (y, row) in values.chunks_exact(width).enumerate() {
        let known = extents.iter_mut().zip(row).filter(|&(_, &value)| !is_void(value));
        known.for_each(|(extent, _)| *extent = (extent.0.min(y), y));
    }
    for (y, row) in values.chunks_exact_mut(width).enumerate() {
        let mut start = 0;
        while start < width {
            let end = start + row[start..].iter().take_while(|&&value| is_void(value)).count();
            let is_hole =
                start > 0 && end < width && extents[start..end].iter().all(|&(top, bottom)| top < y && y < bottom);
            let (left, right) = if is_hole { (row[start - 1], row[end]) } else { (low, low) };
            for (value, step) in row[start..end].iter_mut().zip(1..) {
                *value = left + (right - left) * (step as f32 / (end - start + 1) as f32);
            }
            start = end + 1;
        }
    }
}
