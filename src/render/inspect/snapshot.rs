//! A buffer as a picture that people can read, with the values behind its pixels.

use image::{Rgba, RgbaImage, imageops};

use super::{Mark, Story};

/// Where the real picture is set into a diagram: its left, its top and its size, in shares of the whole.
pub const INSET: [f32; 3] = [0.012, 0.021, 0.3];
const BLACK: Rgba<u8> = Rgba([0, 0, 0, 255]);

/// It is as large as the frame. A buffer that the frame has not filled is black.
pub struct Snapshot {
    pub image: RgbaImage,
    pub notes: Notes,
    /// What a buffer of plain numbers holds, and one for each pixel: NaN where there is none.
    numbers: Option<(&'static str, Vec<f32>)>,
}

/// What is to be written over a snapshot. The renderer has no fonts, so `overlay` does that.
pub enum Notes {
    None,
    Marks(Vec<Mark>),
    Story(Story),
}

impl Snapshot {
    /// Sets the real picture into its corner, with a name, under these marks.
    pub fn with_inset(mut self, picture: &RgbaImage, name: &'static str, marks: Vec<Mark>) -> Self {
        let ([left, top, share], [across, down]) = (INSET, [picture.width() as f32, picture.height() as f32]);
        let [width, height] = [across, down].map(|side| ((share * side) as u32).max(1));
        let mut inset: RgbaImage = imageops::thumbnail(picture, width, height);
        inset.pixels_mut().for_each(|Rgba(color)| color[3] = 255);
        imageops::replace(&mut self.image, &inset, (left * across) as i64, (top * down) as i64);
        self.with(Notes::Marks([Mark::Inset(name)].into_iter().chain(marks).collect()))
    }

    pub fn with(self, notes: Notes) -> Self {
        Self { notes, ..self }
    }

    pub fn of_colors(image: RgbaImage) -> Self {
        Self { image, notes: Notes::None, numbers: None }
    }

    /// The value at a pixel, in words.
    pub fn describe(&self, x: u32, y: u32) -> String {
        let Some(Rgba([red, green, blue, alpha])) = self.image.get_pixel_checked(x, y) else { return String::new() };
        match self.numbers.as_ref().map(|(label, values)| (label, values[(y * self.image.width() + x) as usize])) {
            Some((label, value)) if value.is_nan() => format!("no {label}"),
            Some((label, value)) => format!("{label} {}", (value * 1000.0).round() / 1000.0),
            None => format!("red {red}, green {green}, blue {blue}, alpha {alpha}"),
        }
    }
}

/// Values from the bottom row up, as GL keeps them.
pub struct Grid {
    pub size: [u32; 2],
    pub values: Vec<f32>,
}

impl Grid {
    pub fn flipped(self) -> Self {
        Self { values: self.values.chunks(self.size[0] as usize).rev().flatten().copied().collect(), ..self }
    }
}

pub fn grey(share: f32) -> [u8; 3] {
    [(share * 255.0).round() as u8; 3]
}

/// The nearest value is white, and the farthest dark grey.
pub fn nearness(label: &'static str, grid: Option<Grid>, size: [u32; 2]) -> Snapshot {
    let values = || grid.iter().flat_map(|grid| &grid.values).copied();
    let (near, far) = (values().fold(f32::MAX, f32::min), values().fold(0.0, f32::max));
    numbers(label, grid, size, |value| grey(1.0 - 0.85 * (value - near) / (far - near).max(1e-9)))
}

pub fn numbers(label: &'static str, grid: Option<Grid>, size: [u32; 2], color: impl Fn(f32) -> [u8; 3]) -> Snapshot {
    let [width, height] = size;
    let mut values = vec![f32::NAN; width as usize * height as usize];
    if let Some(grid) = grid {
        let [left, top, across, down] = fit(grid.size, size);
        for (x, y) in (0..down).flat_map(|y| (0..across).map(move |x| (x, y))) {
            let (column, row) = (x * grid.size[0] / across, grid.size[1] - 1 - y * grid.size[1] / down);
            values[((top + y) * width + left + x) as usize] = grid.values[(row * grid.size[0] + column) as usize];
        }
    }
    let image = RgbaImage::from_fn(width, height, |x, y| match values[(y * width + x) as usize] {
        value if value.is_nan() => BLACK,
        value => image::Pixel::to_rgba(&image::Rgb(color(value))),
    });
    Snapshot { image, notes: Notes::None, numbers: Some((label, values)) }
}

pub fn letterboxed(picture: Option<RgbaImage>, size: [u32; 2]) -> RgbaImage {
    let mut page = RgbaImage::from_pixel(size[0], size[1], BLACK);
    if let Some(picture) = picture {
        let [left, top, width, height] = fit(picture.dimensions().into(), size);
        imageops::replace(
            &mut page,
            &imageops::resize(&picture, width, height, imageops::Triangle),
            left.into(),
            top.into(),
        );
    }
    page
}

/// The left, top, width and height of the largest copy of `inner` that fits in the middle of `outer`.
fn fit(inner: [u32; 2], outer: [u32; 2]) -> [u32; 4] {
    let scale = (outer[0] as f32 / inner[0] as f32).min(outer[1] as f32 / inner[1] as f32);
    let [width, height] = [0, 1].map(|axis| ((inner[axis] as f32 * scale).round() as u32).clamp(1, outer[axis]));
    [(outer[0] - width) / 2, (outer[1] - height) / 2, width, height]
}
