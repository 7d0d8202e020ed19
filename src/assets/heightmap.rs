//! A grid of heights.

/// Samples from 0 to 1, at least 2 x 2. The first row is at -Z and the first column at -X.
#[derive(Debug, Clone)]
pub struct Heightmap {
    pub width: usize,
    pub height: usize,
    pub samples: Vec<f32>,
    /// The smallest difference that the file could store (1/255 for 8 bits); 0 for floats.
    pub step: f32,
}
