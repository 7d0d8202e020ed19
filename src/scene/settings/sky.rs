//! The settings of the sky, the light and the fog.

use std::path::PathBuf;

use super::{DEGREES, LENGTH, LENGTH_OR_ZERO, PLACE, SHARE, Settings};
use crate::scene::declare::{choice, range, table};
use crate::scene::values::Color;

/// Beside the main light.
pub const MAX_LAMPS: usize = 8;

choice!(LampKind { Point = "point", Spot = "spot", Sun = "sun" });
choice!(SkyKind {
    Color = "color", Nebula = "nebula", DayNight = "day-night", Image = "image", Studio = "studio", Space = "space",
});

table! {
    Sky {
        /// Which sky to draw.
        kind: SkyKind = SkyKind::Nebula;
        /// The colour of a color or studio sky.
        color: Color = Color::hex(0x19243f);
        /// An equirectangular panorama for an image sky.
        image: Option<PathBuf> = None;
        /// Brightens or darkens the panorama, in stops.
        exposure: f32 = 0.0, in range(-8.0, 8.0);
        /// Turns the sky and its light about +Y, in degrees.
        rotation: f32 = 0.0, in DEGREES;
        /// Is seen in the sky's place, as exactly this colour. The sky still lights the scene.
        backdrop: Option<Color> = None;
        /// The time of day at time 0. The sun rises at 6 in +X and sets at 18 in -X.
        hour: f32 = 10.0, in range(0.0, 24.0);
        /// Hours of the day that pass each second. In a loop the sun holds still.
        speed: f32 = 0.0, in range(-24.0, 24.0);
        /// In a loop, passes one whole day.
        whole_day: bool = false;
        /// How much of the day-night sky the clouds cover.
        clouds: f32 = 0.45, in SHARE;
    }
}

table! {
    Light {
        /// Where the light is.
        position: [f32; 3] = [3.0, 6.0, 4.0], in PLACE;
        /// Its colour; black switches it off.
        color: Color = Color::WHITE;
        /// Multiplies its colour.
        intensity: f32 = 1.0, in range(0.0, 100.0);
        /// The light that reaches every surface from all around.
        ambient: Color = Color::hex(0x73737d);
        /// Width of a shadow's soft edge, in texels of the shadow map.
        softness: f32 = 3.0, in range(0.0, 64.0);
    }
}

table! {
    switched Lamp {
        /// A point shines all around, and a spot towards its target. A sun's rays all run as from position to target.
        kind: LampKind = LampKind::Point;
        /// Where it is.
        position: [f32; 3] = [-3.0, 4.0, -4.0], in PLACE;
        /// What a spot or a sun is aimed at.
        target: [f32; 3] = [0.0; 3], in PLACE;
        /// Its colour.
        color: Color = Color::WHITE;
        /// At 1 it is as strong as the main light, at any distance.
        intensity: f32 = 1.0, in range(0.0, 100.0);
        /// Whether objects cast shadows in it.
        shadow: bool = true;
        /// The whole width of a spot's cone, in degrees.
        angle: f32 = 50.0, in range(1.0, 180.0);
        /// The share of that cone over which its light fades out.
        blend: f32 = 0.3, in SHARE;
    }
}

impl Settings {
    /// The colour that stands in for the sky. A photo or a transparent background comes first.
    pub fn backdrop(&self) -> Option<Color> {
        self.sky.backdrop.filter(|_| !self.render.transparent && self.photo.on().is_none())
    }
}

impl Light {
    /// Whether its shadows need a smaller map and more taps, and look wrong if a reflection has them hard.
    pub fn is_very_soft(&self) -> bool {
        self.softness > 6.0
    }
}

table! {
    switched Fog {
        /// The distance at which fog begins.
        start: f32 = 40.0, in LENGTH_OR_ZERO;
        /// The distance at which it hides everything.
        end: f32 = 400.0, in LENGTH;
    }
}
