//! The settings of a photo, and of water on it.

use std::path::PathBuf;

use super::SHARE;
use crate::scene::declare::{choice, range, table};
use crate::scene::values::{Color, Optional, Source};

choice!(Fit { Contain = "contain", Cover = "cover" });

table! {
    switched Photo {
        /// The picture.
        image: Source = Source::Generated("lake"), in &["lake", "city"];
        /// Shows the whole photo, or fills the picture with it. Neither stretches it.
        fit: Fit = Fit::Contain;
        /// Rippling reflections on the photo.
        water: Optional<PhotoWater> = Optional(None);
    }
}

table! {
    switched PhotoWater {
        /// The line that things are mirrored about: 0 top, 1 bottom. Auto is the top of the mask.
        waterline: Option<f32> = None, in SHARE;
        /// A picture that is white on water. Without one, the photo's alpha or the waterline decides.
        mask: Option<PathBuf> = None;
        /// A tileable picture with a layer of noise in each channel; without one, Perlin noise.
        noise: Option<PathBuf> = None;
        /// Opacity of the water.
        alpha: f32 = 1.0, in SHARE;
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
