//! Scaling pictures.

use std::path::Path;

use fast_image_resize::images::{Image, ImageRef};
use fast_image_resize::{FilterType, PixelType, ResizeAlg, ResizeOptions, Resizer};
use image::RgbaImage;

use crate::assets::report::Report;

/// `size`, scaled down to lie within `bounds`.
pub fn fitted(size: [u32; 2], bounds: [u32; 2]) -> [u32; 2] {
    let [across, down] = [0, 1].map(|axis| f64::from(bounds[axis]) / f64::from(size[axis]));
    let scale: f64 = across.min(down).min(1.0);
    size.map(|side| ((f64::from(side) * scale).round() as u32).max(1))
}

pub fn shrink_for_driver(picture: RgbaImage, largest_side: u32, file: &Path, report: &Report) -> RgbaImage {
    let (width, height) = picture.dimensions();
    let size @ [new_width, new_height] = fitted([width, height], [largest_side; 2]);
    if size != [width, height] {
        let sizes = format!("{width} x {height} is scaled down to {new_width} x {new_height}");
        report.warn(file, format_args!("{sizes}, the most that the graphics driver takes"));
    }
    resize(picture, size)
}

/// Colours are weighted by alpha, so that hidden ones stay hidden.
pub fn resize(picture: RgbaImage, [width, height]: [u32; 2]) -> RgbaImage {
    if picture.dimensions() == (width, height) {
        return picture;
    }
    // Weighting costs a copy of the picture, and would blacken one whose alpha is an unused channel of zeros.
    let has_alpha: bool = picture.pixels().any(|pixel| pixel[3] != picture[(0, 0)][3]);
    let filter: FilterType = if width > picture.width() { FilterType::Bilinear } else { FilterType::Hamming };
    filtered(&picture, [width, height], filter, has_alpha)
}

/// The next mip level.
pub fn halve(picture: &RgbaImage) -> RgbaImage {
    filtered(picture, [picture.width(), picture.height()].map(|side| (side / 2).max(1)), FilterType::Box, false)
}

fn filtered(picture: &RgbaImage, [width, height]: [u32; 2], filter: FilterType, has_alpha: bool) -> RgbaImage {
    let options: ResizeOptions = ResizeOptions::new().resize_alg(ResizeAlg::Convolution(filter)).use_alpha(has_alpha);
    let source = ImageRef::new(picture.width(), picture.height(), picture, PixelType::U8x4).expect("it is RGBA");
    let mut resized: Image = Image::new(width, height, PixelType::U8x4);
    Resizer::new().resize(&source, &mut resized, &options).expect("both are RGBA");
    RgbaImage::from_raw(width, height, resized.into_vec()).expect("it has this size")
}
