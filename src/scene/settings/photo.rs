//! The settings of a photo, and of water on it.

use std::path::PathBuf;

use super::SHARE;
use crate::scene::declare::{choice, range, table};
use crate::scene::values::{Arrow, Color, Optional, Source};

choice!(Fit { Contain = "contain", Cover = "cover" });
choice!(Crop { None = "none", Phone = "9:16", Portrait = "4:5", Square = "1:1", Wide = "16:9" });
choice!(WaterSource { Mirror = "mirror", Photo = "photo" });

table! {
    switched Photo {
        /// The picture.
        image: Source = Source::Generated("lake"), in &["lake", "city"];
        /// Shows the whole photo, or fills the picture with it. Neither stretches it.
        fit: Fit = Fit::Contain;
        /// Cuts the photo to this shape, width to height.
        crop: Crop = Crop::None;
        /// The point that is kept in the middle, from the top left. Auto is the water in a crop, and else the middle.
        focus: Option<[f32; 2]> = None, in SHARE;
        /// Enlarges the photo about its focus.
        zoom: f32 = 1.0, in range(1.0, 16.0);
        /// Moving water on the photo.
        water: Optional<PhotoWater> = Optional(None);
    }
}

table! {
    switched PhotoWater {
        /// Makes water from the turned-over picture, or moves the water that the photo already has.
        source: WaterSource = WaterSource::Mirror;
        /// The far shore: 0 top, 1 bottom. Auto is the top of the mask, or else is looked for in the photo.
        waterline: Option<f32> = None, in SHARE;
        /// A picture that is white on water. It overrides all else that marks the water.
        mask: Option<PathBuf> = None;
        /// Scribbles that grow into a mask: white is water, black is not, and transparent is worked out.
        hints: Option<PathBuf> = None;
        /// In shares of the photo, from its top left. Water at an arrow's tail moves the arrow's length in a second.
        arrows: Vec<Arrow> = Vec::new(), in range(-1.0, 2.0);
        /// Opacity of the water.
        alpha: f32 = 1.0, in SHARE;
        /// Rings from falling drops.
        rain: f32 = 0.0, in SHARE;
        /// Where ripples and rings shrink to nothing; below 0 is above the photo. Auto is above the waterline.
        horizon: Option<f32> = None, in range(-4.0, 1.0);
        /// How the photo's own water moves.
        ripples: Ripples = Ripples::default();
        /// A tileable picture with a layer of noise in each channel; without one, Perlin noise.
        noise: Option<PathBuf> = None;
        /// The solid colour mixed into the reflection.
        color: Color = Color::hex(0x4d80ff);
        /// The most of that colour that is mixed in.
        tint: f32 = 0.6, in SHARE;
        /// How far the noise shifts the reflection, as a share of the photo.
        distortion: f32 = 0.15, in SHARE;
        /// Brightness of the fine noise laid on top.
        shimmer: f32 = 0.15, in SHARE;
        /// Share of the photo's width that the reflection is taken from.
        stretch: f32 = 0.95, in range(0.1, 2.0);
        /// Moves the reflection down.
        offset: f32 = 0.035, in range(-0.5, 0.5);
        /// How often the noise repeats across the photo.
        noise_scale: f32 = 2.0, in range(0.1, 64.0);
        /// Repeats of the noise that flow past each second.
        flow: f32 = 0.01, in range(-2.0, 2.0);
        /// The same for the fine noise.
        shimmer_flow: f32 = 0.02, in range(-2.0, 2.0);
        /// Height of the soft edge under the waterline, when nothing else marks the water.
        edge: f32 = 0.03, in SHARE;
    }
}

table! {
    Ripples {
        /// How steep the ripples are; 0 is still water.
        strength: f32 = 1.0, in range(0.0, 4.0);
        /// Scales their length, and that of rain's rings.
        size: f32 = 1.0, in range(0.1, 8.0);
        /// Scales how fast they travel.
        speed: f32 = 1.0, in range(0.0, 8.0);
        /// Where they travel, in degrees: 0 towards the viewer, 90 to the right.
        direction: f32 = 15.0, in range(-360.0, 360.0);
        /// How much their slopes brighten and darken the water.
        light: f32 = 1.0, in range(0.0, 4.0);
        /// Sparkles where the water is bright.
        glints: f32 = 0.0, in SHARE;
    }
}

impl Crop {
    /// Its width and height, in lowest terms.
    pub fn shape(self) -> Option<[u32; 2]> {
        match self {
            Self::None => None,
            Self::Phone => Some([9, 16]),
            Self::Portrait => Some([4, 5]),
            Self::Square => Some([1, 1]),
            Self::Wide => Some([16, 9]),
        }
    }

    /// The size that sites ask for in this shape.
    pub fn posted_size(self) -> Option<[u32; 2]> {
        self.shape().map(|shape @ [width, height]| shape.map(|side| side * 1080 / width.min(height)))
    }

    /// The largest size of exactly this shape within `size`. It is even, as video needs.
    pub fn within(self, size: [u32; 2]) -> [u32; 2] {
        self.shape().map_or(size, |shape| {
            let times: u32 = (size[0] / shape[0]).min(size[1] / shape[1]) & !1;
            shape.map(|side| side * times.max(1))
        })
    }
}
