//! The settings of shapes and models.

use std::path::PathBuf;

use super::{DEGREES, LENGTH_OR_ZERO, PLACE, SHARE, TEXTURES};
use crate::scene::declare::{choice, range, table};
use crate::scene::values::{Color, Scale, Source};

/// In place of the name of a clip or a variant.
pub const AUTO: &str = "auto";
pub const NONE: &str = "none";

choice!(Shape {
    Torus = "torus", Sphere = "sphere", Cube = "cube", Cone = "cone", Cylinder = "cylinder",
    Knot = "knot", Pinwheel = "pinwheel", Rock = "rock", Gate = "gate",
});
choice!(Shading { Phong = "phong", Pbr = "pbr", Unlit = "unlit", SphereMap = "sphere-map", CubeMap = "cube-map" });
choice!(Bump { None = "none", NormalMap = "normal-map", Relief = "relief" });
choice!(ModelFit { Cube = "cube", None = "none" });
choice!(UpAxis { Y = "y", Z = "z", X = "x", MinusY = "-y", MinusZ = "-z", MinusX = "-x" });

impl Shading {
    pub fn is_lit(self) -> bool {
        matches!(self, Self::Phong | Self::Pbr)
    }
}

impl Object {
    /// Glass is physically based, or it would not be glass.
    pub fn is_pbr(&self) -> bool {
        self.shading == Shading::Pbr || self.shading == Shading::Phong && self.transmission > 0.0
    }
}

table! {
    switched Object {
        /// A built-in shape, drawn when there is no model.
        shape: Shape = Shape::Torus;
        /// An OBJ, glTF, VRM, STL, PLY or 3MF file, or a ZIP of one.
        model: Option<PathBuf> = None;
        /// A further folder that the model may read its files from.
        textures: Option<PathBuf> = None;
        /// The axis that points up in the model's file. For STL, PLY and 3MF the default is z.
        up: UpAxis = UpAxis::Y;
        /// The model is centred, and fitted into the cube from -1 to 1. With none it keeps its file's units.
        fit: ModelFit = ModelFit::Cube;
        /// The clip of a glTF model that plays and repeats: auto for the first, or none.
        animation: String = AUTO.into();
        /// One of a glTF model's material variants.
        variant: String = NONE.into();
        /// Scales the light of a glTF model's own lamps; 0 switches them off.
        lamps: f32 = 1.0, in range(0.0, 1000.0);
        /// Where its middle is.
        position: [f32; 3] = [0.0; 3], in PLACE;
        /// Puts its lowest point, not its middle, at the height of position.
        stand: bool = false;
        /// Degrees about the fixed X, then Y, then Z axes.
        rotation: [f32; 3] = [0.0; 3], in DEGREES;
        /// One factor, or one for each axis.
        scale: Scale = Scale([1.0; 3]), in PLACE;
        /// Degrees added to rotation each second.
        spin: [f32; 3] = [0.0; 3], in DEGREES;
        /// Tints the surface or its reflection.
        color: Color = Color::WHITE;
        /// A picture on the surface, in place of a model's own.
        texture: Source = Source::None, in TEXTURES;
        /// Repeats the picture at this distance, laid on as on a box; 0 follows the shape's own mapping.
        texture_size: f32 = 0.0, in LENGTH_OR_ZERO;
        /// Surface detail: from the material's bump or normal map, or from texture brightness.
        bump: Bump = Bump::NormalMap;
        /// How steep that detail is.
        bump_strength: f32 = 1.0, in range(0.0, 10.0);
        /// Opacity: 0 is invisible.
        alpha: f32 = 1.0, in SHARE;
        /// Lit by Phong's or glTF's model, plain, or chrome. For a glTF file the default is pbr.
        shading: Shading = Shading::Phong;
        /// With pbr shading, how much of it is metal. A model's material may have its own.
        metallic: f32 = 0.0, in SHARE;
        /// With pbr shading, how blurred its reflections are. A model's material may have its own.
        roughness: f32 = 0.5, in SHARE;
        /// Above 0 it is solid glass, and shaded pbr: the share of the light that passes. A model's own glass stays as it is.
        transmission: f32 = 0.0, in SHARE;
        /// That glass's index of refraction.
        ior: f32 = 1.5, in range(1.0, 4.0);
        /// Puts near things in their true place on cube-mapped chrome.
        parallax: bool = false;
    }
}
