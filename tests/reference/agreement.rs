//! How far a picture agrees with the right one.

use std::path::{Path, PathBuf};

use image::{Rgb, RgbImage, RgbaImage};

const TOLERANCE: u8 = 6;

pub struct Agreement {
    /// The percentage of pixels that agree, inside the mask and elsewhere.
    pub score: [f64; 2],
    name: String,
    /// The picture, dimmed, with the pixels that disagree in magenta.
    difference: RgbImage,
}

impl Agreement {
    pub fn new(name: &str, picture: &RgbaImage, truth: &RgbImage, is_inside: impl Fn(u32, u32) -> bool) -> Self {
        let (mut agreeing, mut all) = ([0.0; 2], [0.0; 2]);
        let difference = RgbImage::from_fn(truth.width(), truth.height(), |x, y| {
            let (seen, part) = (picture[(x, y)], usize::from(!is_inside(x, y)));
            let is_right = (0..3).all(|channel| agrees(truth, x, y, channel, seen[channel]));
            all[part] += 1.0;
            agreeing[part] += f64::from(is_right);
            Rgb(if is_right { [seen[0] / 3, seen[1] / 3, seen[2] / 3] } else { [255, 0, 255] })
        });
        let score = [0, 1].map(|part| if all[part] > 0.0 { 100.0 * agreeing[part] / all[part] } else { 100.0 });
        println!("{name}: {:.2}% inside the mask, {:.2}% elsewhere", score[0], score[1]);
        Self { score, name: name.into(), difference }
    }

    pub fn reaches(&self, required: [f64; 2]) -> bool {
        self.score[0] >= required[0] && self.score[1] >= required[1]
    }

    #[track_caller]
    pub fn require(&self, required: [f64; 2]) {
        if !self.reaches(required) {
            let file: PathBuf = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{}.difference.png", self.name));
            self.difference.save(&file).unwrap();
            panic!("{} scores {:.2?}, and not {required:?}; see {}", self.name, self.score, file.display());
        }
    }
}

/// Comparing with the range over a pixel's neighbours forgives anti-aliasing and tessellation.
fn agrees(truth: &RgbImage, x: u32, y: u32, channel: usize, seen: u8) -> bool {
    let around = |at: u32, side: u32| at.saturating_sub(1)..(at + 2).min(side);
    let values =
        || around(y, truth.height()).flat_map(|y| around(x, truth.width()).map(move |x| truth[(x, y)][channel]));
    values().any(|value| value.saturating_sub(TOLERANCE) <= seen)
        && values().any(|value| seen <= value.saturating_add(TOLERANCE))
}
