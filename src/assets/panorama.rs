//! A picture of all the surroundings.

use std::sync::Arc;

use image::{Rgba32FImage, RgbaImage};

/// Equirectangular.
pub struct Panorama {
    /// Opaque, and exposed for display.
    pub picture: Arc<RgbaImage>,
    /// For an HDR file, its light at the same exposure: smaller, but with the highlights left as they are.
    pub radiance: Option<Rgba32FImage>,
}
