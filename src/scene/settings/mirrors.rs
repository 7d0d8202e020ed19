//! The settings of flat mirrors.

use super::{DEGREES, LENGTH, LENGTH_OR_ZERO, PLACE, SHARE, TEXTURES};
use crate::scene::declare::{choice, table};
use crate::scene::values::{Color, Source};

choice!(PaneShading { Phong = "phong", Unlit = "unlit" });
choice!(PaneBack { Opaque = "opaque", Translucent = "translucent" });

table! {
    switched Mirror {
        /// Its extent along its own X and Z.
        size: [f32; 2] = [8.0, 8.0], in LENGTH;
        /// Where its middle is.
        position: [f32; 3] = [0.0; 3], in PLACE;
        /// Degrees about the fixed X, then Y, then Z axes.
        rotation: [f32; 3] = [0.0; 3], in DEGREES;
        /// The colour of the pane.
        color: Color = Color::WHITE;
        /// A picture on the pane.
        texture: Source = Source::None, in TEXTURES;
        /// Opacity of the pane: 0 shows only the reflection, 1 none of it.
        alpha: f32 = 0.3, in SHARE;
        /// Seen from behind, the pane is opaque, or as translucent as its alpha.
        back: PaneBack = PaneBack::Translucent;
        /// Whether the pane is lit.
        shading: PaneShading = PaneShading::Phong;
        /// Keeps the reflection inside the pane's outline.
        stencil: bool = true;
        /// Keeps what lies behind the mirror out of the reflection.
        clip: bool = true;
        /// Opacity of reflected objects against the reflected sky.
        strength: f32 = 1.0, in SHARE;
        /// Distance from the mirror at which reflected objects have faded out; 0 never fades.
        fade: f32 = 0.0, in LENGTH_OR_ZERO;
        /// Blurs the reflection, more so away from the pane.
        roughness: f32 = 0.0, in SHARE;
        /// Under a panorama or a photo, that shows through in place of the mirrored sky, so that this is its ground.
        ground: bool = false;
        /// How much shadows darken the reflection too, so that an invisible floor catches them.
        shadow: f32 = 0.0, in SHARE;
        /// How much the pane darkens where objects touch it or come close.
        contact_shadow: f32 = 0.0, in SHARE;
    }
}
