//! The settings of water in the world.

use super::{LENGTH, LENGTH_OR_ZERO, PLACE, SHARE};
use crate::scene::declare::{choice, range, table};
use crate::scene::values::Color;

choice!(Reflection { Planar = "planar", Sky = "sky" });
choice!(Refraction { Offset = "offset", Exact = "exact" });
choice!(Waves { Sine = "sine", Gerstner = "gerstner" });
choice!(Fresnel { Approximate = "approximate", Exact = "exact" });

table! {
    switched Water {
        /// The height of the surface.
        level: f32 = 0.0, in PLACE;
        /// Length of a side.
        size: f32 = 200.0, in LENGTH;
        /// The colour of deep water.
        color: Color = Color::hex(0x0f3d47);
        /// Opacity of the whole effect: 0 leaves the bed dry.
        alpha: f32 = 1.0, in SHARE;
        /// The depth one sees to; 0 is opaque.
        clarity: f32 = 4.0, in LENGTH_OR_ZERO;
        /// Thickness of water over which the edge fades in; 0 is a hard edge.
        shore: f32 = 0.5, in LENGTH_OR_ZERO;
        /// Reflects the mirrored scene, or only an imaginary plane of sky.
        reflection: Reflection = Reflection::Planar;
        /// Shows what is under water in a shifted copy of the scene, or by Snell's law.
        refraction: Refraction = Refraction::Offset;
        /// How the share of reflected light is worked out.
        fresnel: Fresnel = Fresnel::Approximate;
        /// Added to the approximate Fresnel term.
        fresnel_offset: f32 = 0.3, in range(-1.0, 1.0);
        /// Scales the reflection under the approximate Fresnel term.
        reflection_strength: f32 = 0.5, in SHARE;
        /// Strength of the flowing ripples; 0 is glassy.
        ripple: f32 = 0.5, in range(0.0, 4.0);
        /// Distance over which the ripple pattern repeats.
        ripple_size: f32 = 9.0, in LENGTH;
        /// One wave of crossed sines, or a sum of Gerstner waves with sharp crests.
        waves: Waves = Waves::Sine;
        /// Height of the waves' crests.
        wave_height: f32 = 0.04, in range(0.0, 100.0);
        /// Distance from crest to crest.
        wave_length: f32 = 7.0, in range(0.1, 1e4);
        /// Moving light that the ripples gather on whatever lies under them.
        caustics: f32 = 0.0, in SHARE;
        /// Foam at the shore and around objects.
        foam: f32 = 0.0, in SHARE;
        /// Rings from falling drops.
        rain: f32 = 0.0, in SHARE;
        /// Scales how fast waves and ripples move.
        speed: f32 = 1.0, in range(0.0, 20.0);
        /// Size of the reflection, as a share of the picture's.
        resolution: f32 = 0.5, in range(0.05, 1.0);
    }
}
