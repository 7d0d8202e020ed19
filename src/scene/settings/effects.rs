//! The settings of effects on the finished picture.

use super::SHARE;
use crate::scene::declare::{range, table};

table! {
    switched Rain {
        /// Share of the grid's cells that hold a drop.
        amount: f32 = 0.7, in SHARE;
        /// Scales the grid and its drops.
        size: f32 = 1.0, in range(0.1, 5.0);
        /// Scales how fast drops swell and slide.
        speed: f32 = 1.0, in range(0.0, 10.0);
        /// How fogged the glass is.
        blur: f32 = 0.6, in SHARE;
        /// How a drop bends the view; below -1 it shows the scene upside down.
        distortion: f32 = -7.0, in range(-30.0, 30.0);
        /// Brightness of the discs that bright lights make behind the fog.
        bokeh: f32 = 0.7, in SHARE;
        /// How far the drops' paths lean, in degrees; above 0 they run to the right.
        wind: f32 = 0.0, in range(-45.0, 45.0);
        /// Shades the film that a drop leaves, so that it shows against a plain sky.
        trails: f32 = 0.7, in SHARE;
    }
}

table! {
    switched Blur {
        /// Two standard deviations, in pixels of a picture 720 high.
        radius: f32 = 6.0, in range(0.0, 200.0);
    }
}

table! {
    switched Edges {
        /// 0 is the picture, 1 only its edges; more brightens them.
        strength: f32 = 1.0, in range(0.0, 10.0);
    }
}
