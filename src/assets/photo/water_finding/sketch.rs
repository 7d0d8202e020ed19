//! A small copy of a photo, in colours whose distances follow what the eye sees.

use image::RgbaImage;

use crate::assets::photo::float_image::FloatImage;
use crate::scene::srgb_to_linear;

const MAX_PIXELS: f32 = 90_000.0;
/// Each of its pixels is the mean of at most this many of the photo's, across and down.
const MAX_TAPS: usize = 5;
/// Hue counts this many times as much as lightness, which shadows and reflections change.
const HUE_WEIGHT: f32 = 3.0;

/// Lightness, and two axes of hue.
pub type Lab = [f32; 3];

pub struct Sketch {
    /// Display values from 0 to 1.
    pub(super) colors: FloatImage<[f32; 3]>,
    pub(super) lab: FloatImage<Lab>,
}

impl Sketch {
    pub fn of(photo: &RgbaImage) -> Self {
        let scale: f32 = (MAX_PIXELS / (photo.width() as f32 * photo.height() as f32)).sqrt().min(1.0);
        let [width, height] = [photo.width(), photo.height()].map(|side| ((side as f32 * scale) as usize).max(1));
        let colors: FloatImage<[f32; 3]> = shrunk(photo, width, height);
        Self { lab: colors.map(oklab), colors }
    }

    pub(super) fn blurred(&self, radius: usize) -> FloatImage<Lab> {
        let channels: [FloatImage; 3] =
            [0, 1, 2].map(|channel| self.lab.map(|color| color[channel]).blurred([radius; 2]));
        self.lab.like(|x, y| channels.each_ref().map(|channel| channel[(x, y)]))
    }
}

pub fn shrunk(picture: &RgbaImage, width: usize, height: usize) -> FloatImage<[f32; 3]> {
    let taps: usize = (picture.width() as usize).div_ceil(width).min(MAX_TAPS);
    let places = |cells: usize, side: u32| -> Vec<u32> {
        (0..cells * taps).map(|tap| ((2 * tap + 1) * side as usize / (2 * cells * taps)) as u32).collect()
    };
    let (columns, rows): (Vec<u32>, Vec<u32>) = (places(width, picture.width()), places(height, picture.height()));
    FloatImage::from_fn(width, height, |x, y| {
        let mut sum: [u32; 3] = [0; 3];
        for &row in &rows[y * taps..][..taps] {
            for &column in &columns[x * taps..][..taps] {
                sum.iter_mut().zip(picture[(column, row)].0).for_each(|(sum, value)| *sum += u32::from(value));
            }
        }
        sum.map(|sum| sum as f32 / (255 * taps * taps) as f32)
    })
}

pub fn distance(one: [f32; 3], other: [f32; 3]) -> f32 {
    let (a, b, c): (f32, f32, f32) = (one[0] - other[0], one[1] - other[1], one[2] - other[2]);
    (a * a + b * b + c * c).sqrt()
}

/// Björn Ottosson's Oklab.
fn oklab(color: [f32; 3]) -> Lab {
    // Without a little flare, the cube root would make much of the noise in black.
    const FLARE: f32 = 0.004;
    let [red, green, blue] = color.map(srgb_to_linear);
    let long: f32 = (0.4122 * red + 0.5363 * green + 0.0514 * blue + FLARE).cbrt();
    let medium: f32 = (0.2119 * red + 0.6807 * green + 0.1074 * blue + FLARE).cbrt();
    let short: f32 = (0.0883 * red + 0.2817 * green + 0.63 * blue + FLARE).cbrt();
    [
        0.2105 * long + 0.7936 * medium - 0.0041 * short,
        HUE_WEIGHT * (1.978 * long - 2.4286 * medium + 0.4506 * short),
        HUE_WEIGHT * (0.0259 * long + 0.7828 * medium - 0.8087 * short),
    ]
}
