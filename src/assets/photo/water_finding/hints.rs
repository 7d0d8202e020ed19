//! Scribbles on water and on land.

use image::{GrayAlphaImage, GrayImage, Luma, LumaA, Rgba, RgbaImage};

use super::sketch::{Sketch, distance, shrunk};
use crate::assets::photo::float_image::FloatImage;
use crate::scene::Arrow;

/// White is water, black is land, and grey is to be worked out. It is stretched over the photo.
#[derive(Clone)]
pub struct Hints(pub GrayImage);

impl Hints {
    pub const WATER: u8 = 255;
    pub const LAND: u8 = 0;
    pub const UNKNOWN: u8 = 128;

    pub fn none([width, height]: [u32; 2]) -> Self {
        Self(GrayImage::from_pixel(width, height, Luma([Self::UNKNOWN])))
    }

    /// From a layer of scribbles, or from a copy of the photo that was scribbled on.
    pub fn read(picture: &RgbaImage, photo: &Sketch) -> Self {
        const SAME: f32 = 0.1;
        let &FloatImage { width, height, .. } = &photo.colors;
        let is_same: FloatImage<bool> = shrunk(picture, width, height).zip(&photo.colors, |a, b| distance(a, b) < SAME);
        // In a copy, the photo's own snow and shadows are no scribbles.
        let is_copy: bool = picture.pixels().all(|pixel| pixel[3] == 255) && is_same.map(f32::from).mean() > 0.6;
        let cell = |at: u32, side: u32, cells: usize| at as usize * cells / side as usize;
        Self(GrayImage::from_fn(picture.width(), picture.height(), |x, y| {
            let Rgba([red, green, blue, alpha]) = picture[(x, y)];
            Luma([match (red.min(green).min(blue), red.max(green).max(blue)) {
                _ if alpha < 64 => Self::UNKNOWN,
                _ if is_copy && is_same[(cell(x, picture.width(), width), cell(y, picture.height(), height))] => {
                    Self::UNKNOWN
                }
                (208.., _) => Self::WATER,
                (_, ..48) => Self::LAND,
                _ => Self::UNKNOWN,
            }])
        }))
    }

    /// Water under each arrow, and land above a waterline.
    pub fn along(arrows: &[Arrow], waterline: Option<f32>, size @ [width, height]: [u32; 2]) -> Self {
        let Self(mut marks) = Self::none(size);
        let dry_rows: usize = (waterline.unwrap_or(0.0) * height as f32) as usize;
        marks.iter_mut().take(dry_rows * width as usize).for_each(|mark| *mark = Self::LAND);
        let steps: u32 = 4 * width.max(height);
        for (&[x0, y0, x1, y1], step) in arrows.iter().flat_map(|arrow| (0..=steps).map(move |step| (arrow, step))) {
            let share: f32 = step as f32 / steps as f32;
            let (u, v): (f32, f32) = (x0 + share * (x1 - x0), y0 + share * (y1 - y0));
            if (0.0..1.0).contains(&u) && (0.0..1.0).contains(&v) {
                let pixel = marks.get_pixel_mut_checked((u * width as f32) as u32, (v * height as f32) as u32);
                pixel.into_iter().for_each(|mark| mark[0] = Self::WATER);
            }
        }
        Self(marks)
    }

    pub fn has(&self, mark: u8) -> bool {
        self.0.as_raw().contains(&mark)
    }

    /// At another size. However thin a scribble is, it is kept.
    pub fn resized(&self, [width, height]: [u32; 2]) -> Self {
        let span = |at: u32, cells: u32, side: u32| {
            let [from, to] = [at, at + 1].map(|at| at as usize * side as usize / cells as usize);
            from..to.max(from + 1)
        };
        Self(GrayImage::from_fn(width, height, |x, y| {
            let mut votes: i32 = 0;
            for row in span(y, height, self.0.height()) {
                let marks: &[u8] = &self.0.as_raw()[row * self.0.width() as usize..][span(x, width, self.0.width())];
                marks.iter().for_each(|&mark| votes += i32::from(mark == Self::WATER) - i32::from(mark == Self::LAND));
            }
            Luma([[Self::LAND, Self::UNKNOWN, Self::WATER][(votes.signum() + 1) as usize]])
        }))
    }

    /// As a layer that [`Self::read`] takes.
    pub fn layer(&self) -> GrayAlphaImage {
        GrayAlphaImage::from_fn(self.0.width(), self.0.height(), |x, y| match self.0[(x, y)][0] {
            Self::UNKNOWN => LumaA([0, 0]),
            mark => LumaA([mark, 255]),
        })
    }
}
