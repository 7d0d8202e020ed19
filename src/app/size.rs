//! Sizes in pixels.

/// `size`, scaled down to lie within `bounds`.
pub fn fitted(size: [u32; 2], bounds: [u32; 2]) -> [u32; 2] {
    let scale = (bounds[0] as f32 / size[0] as f32).min(bounds[1] as f32 / size[1] as f32).min(1.0);
    size.map(|side| ((side as f32 * scale).round() as u32).max(1))
}
