//! The settings under `[inspect]`.

use super::{DEGREES, SHARE};
use crate::scene::declare::{range, table};

table! {
    Inspect {
        /// The pixel whose ray and story are shown, in shares of the picture from its top left.
        pixel: Option<[f32; 2]> = None, in SHARE;
        /// Degrees about the vertical from the camera to the outside view.
        turn: f32 = -68.0, in DEGREES;
        /// Degrees by which the outside view looks down.
        tilt: f32 = 14.0, in range(-89.0, 89.0);
        /// Enlarges the outside view. At 1 the construction just fits.
        zoom: f32 = 1.0, in range(0.1, 20.0);
    }
}
