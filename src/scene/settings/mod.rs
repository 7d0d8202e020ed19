//! Every setting: its help, name, type, default and bounds. Each part of a scene has a file.

mod effects;
mod inspect;
mod mirrors;
mod mistakes;
mod objects;
mod photo;
mod quality;
mod sky;
mod terrain;
mod water;

pub use effects::*;
pub use inspect::*;
pub use mirrors::*;
pub use mistakes::*;
pub use objects::*;
pub use photo::*;
pub use quality::*;
pub use sky::*;
pub use terrain::*;
pub use water::*;

use crate::scene::camera_path::PathKey;
use crate::scene::declare::{Range, choice, range, table};
use crate::scene::values::{Named, Optional};

const SHARE: Range = range(0.0, 1.0);
pub(super) const PLACE: Range = range(-1e5, 1e5);
pub(super) const SECONDS: Range = range(0.0, 86400.0);
pub(super) const FOV: Range = range(1.0, 150.0);
const LENGTH: Range = range(0.001, 1e5);
const LENGTH_OR_ZERO: Range = range(0.0, 1e5);
const DEGREES: Range = range(-36000.0, 36000.0);
const TEXTURES: &[&str] = &["tiles", "stone", "wood", "granite", "mosaic", "paving"];

choice!(Turns { Object = "object", Camera = "camera" });

table! {
    /// All that a scene file holds.
    Settings {
        /// Seconds after which all motion repeats; 0 never repeats.
        r#loop: f32 = 0.0, in SECONDS;
        /// Where the picture is taken from.
        camera: Camera = Camera::default();
        /// What surrounds the scene.
        sky: Sky = Sky::default();
        /// The point light. Under a day-night sky, the sun and moon take its place.
        light: Light = Light::default();
        /// Up to eight further lights.
        lights: Named<Lamp> = Named::default();
        /// Haze in the colour of the sky.
        fog: Optional<Fog> = Optional(None);
        /// Shapes and models. The one named center is the central object.
        objects: Named<Object> = Named::default();
        /// Flat mirrors. Each lies in its own XZ plane and reflects on its +Y side.
        mirrors: Named<Mirror> = Named::default();
        /// Land from a heightmap: a square centred on the origin.
        terrain: Optional<Terrain> = Optional(None);
        /// A square of water centred on the origin.
        water: Optional<Water> = Optional(None);
        /// A picture as the backdrop, in place of the sky.
        photo: Optional<Photo> = Optional(None);
        /// Rain on a window in front of the scene.
        rain: Optional<Rain> = Optional(None);
        /// Gaussian blur of the whole picture.
        blur: Optional<Blur> = Optional(None);
        /// Sobel edge detection on the whole picture.
        edges: Optional<Edges> = Optional(None);
        /// A steady turn about the vertical axis.
        turntable: Optional<Turntable> = Optional(None);
        /// Quality and cost.
        render: Quality = Quality::default();
        /// What the outside view and the pixel's story look at. It changes nothing in the picture itself.
        inspect: Inspect = Inspect::default();
    }
}

table! {
    Camera {
        /// Where the eye is.
        position: [f32; 3] = [0.0, 3.0, 7.0], in PLACE;
        /// The point it looks at and orbits.
        target: [f32; 3] = [0.0, 1.0, 0.0], in PLACE;
        /// Vertical field of view, in degrees.
        fov: f32 = 45.0, in FOV;
        /// Nothing is drawn beyond this distance.
        far: f32 = 1e5, in range(1.0, 1e7);
        /// Frames the central object, and all whose fit is none: position and target count from their middle, in their radii.
        frame: bool = false;
        /// With frame, the unit is not the radius but the distance from which a whole turn just fills the picture.
        fill: bool = false;
        /// Keys that the camera glides through. What a key leaves out is the camera's own.
        path: Vec<PathKey> = Vec::new();
    }
}

table! {
    switched Turntable {
        /// Turns the central object, or the camera around its target.
        turns: Turns = Turns::Object;
        /// Seconds for one turn. In a loop, the nearest time that fits.
        seconds: f32 = 8.0, in range(0.01, 86400.0);
    }
}
