//! Every setting: its help, name, type, default and bounds.

use std::path::PathBuf;

use super::declare::{Range, choice, range, table};
use super::values::{Color, Named, Optional, Scale, Source};

const SHARE: Range = range(0.0, 1.0);
const PLACE: Range = range(-1e5, 1e5);
const LENGTH: Range = range(0.001, 1e5);
const LENGTH_OR_ZERO: Range = range(0.0, 1e5);
const DEGREES: Range = range(-36000.0, 36000.0);
const TEXTURES: &[&str] = &["tiles", "stone", "wood"];

choice!(SkyKind { Color = "color", Nebula = "nebula", DayNight = "day-night", Image = "image", Studio = "studio" });
choice!(Shape {
    Torus = "torus", Sphere = "sphere", Cube = "cube", Cone = "cone", Cylinder = "cylinder",
    Knot = "knot", Pinwheel = "pinwheel", Rock = "rock", Gate = "gate",
});
choice!(Shading { Phong = "phong", Unlit = "unlit", SphereMap = "sphere-map", CubeMap = "cube-map" });
choice!(PaneShading { Phong = "phong", Unlit = "unlit" });
choice!(Bump { None = "none", NormalMap = "normal-map", Relief = "relief" });
choice!(UpAxis { Y = "y", Z = "z", X = "x", MinusY = "-y", MinusZ = "-z", MinusX = "-x" });
choice!(RawDepth { Auto = "auto", U8 = "u8", U16 = "u16", I16 = "i16", F32 = "f32" });
choice!(ByteOrder { Auto = "auto", Little = "little", Big = "big" });
choice!(Reflection { Planar = "planar", Sky = "sky" });
choice!(Fresnel { Approximate = "approximate", Exact = "exact" });
choice!(Fit { Contain = "contain", Cover = "cover" });
choice!(Turns { Object = "object", Camera = "camera" });

table! {
    /// All that a scene file holds.
    Settings {
        /// Seconds after which all motion repeats; 0 never repeats.
        r#loop: f32 = 0.0, in range(0.0, 86400.0);
        /// Where the picture is taken from.
        camera: Camera = Camera::default();
        /// What surrounds the scene.
        sky: Sky = Sky::default();
        /// The point light. Under a day-night sky, the sun and moon take its place.
        light: Light = Light::default();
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
    }
}

table! {
    Camera {
        /// Where the eye is.
        position: [f32; 3] = [0.0, 3.0, 7.0], in PLACE;
        /// The point it looks at and orbits.
        target: [f32; 3] = [0.0, 1.0, 0.0], in PLACE;
        /// Vertical field of view, in degrees.
        fov: f32 = 45.0, in range(1.0, 150.0);
        /// Nothing is drawn beyond this distance.
        far: f32 = 1e5, in range(1.0, 1e7);
        /// Frames the central object: position and target count from its middle, in its radii.
        frame: bool = false;
    }
}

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
        /// The light that reaches every surface from all around.
        ambient: Color = Color::hex(0x73737d);
        /// Width of a shadow's soft edge, in texels of the shadow map.
        softness: f32 = 3.0, in range(0.0, 64.0);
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

table! {
    switched Object {
        /// A built-in shape, drawn when there is no model.
        shape: Shape = Shape::Torus;
        /// An OBJ file, centred and fitted into the cube from -1 to 1.
        model: Option<PathBuf> = None;
        /// The axis that points up in the model's file.
        up: UpAxis = UpAxis::Y;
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
        /// Surface detail: from the material's bump or normal map, or from texture brightness.
        bump: Bump = Bump::NormalMap;
        /// How steep that detail is.
        bump_strength: f32 = 1.0, in range(0.0, 10.0);
        /// Opacity: 0 is invisible.
        alpha: f32 = 1.0, in SHARE;
        /// Lit, plain, or chrome by a sphere map or a dynamic cube map.
        shading: Shading = Shading::Phong;
        /// Puts near things in their true place on cube-mapped chrome.
        parallax: bool = false;
    }
}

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
        /// How much shadows darken the reflection too, so that an invisible floor catches them.
        shadow: f32 = 0.0, in SHARE;
    }
}

table! {
    switched Terrain {
        /// A RAW, R16, R32, TIFF or other picture of heights; without one, a generated valley.
        heightmap: Option<PathBuf> = None;
        /// The layout of a headerless heightmap.
        raw: RawLayout = RawLayout::default();
        /// Length of a side.
        size: f32 = 200.0, in LENGTH;
        /// The height of sample 0.
        low: f32 = -8.0, in PLACE;
        /// The height of sample 1.
        high: f32 = 32.0, in PLACE;
        /// A picture laid over the whole terrain, in place of sand, grass and rock.
        texture: Source = Source::None, in TEXTURES;
        /// Surface detail: from a normal map, or from texture brightness.
        bump: Bump = Bump::NormalMap;
        /// How steep that detail is.
        bump_strength: f32 = 1.0, in range(0.0, 10.0);
        /// Share of the way from low to high above which snow lies; 1 is no snow.
        snow: f32 = 1.0, in SHARE;
        /// How many trees grow on the gentler slopes.
        trees: u32 = 0, in range(0.0, 50000.0);
    }
}

table! {
    RawLayout {
        /// Samples in a row; 0 works it out from the file's size.
        width: u32 = 0, in range(0.0, 16385.0);
        /// Rows; 0 works it out from the file's size.
        height: u32 = 0, in range(0.0, 16385.0);
        /// The type of one sample.
        depth: RawDepth = RawDepth::Auto;
        /// The order of a sample's bytes.
        byte_order: ByteOrder = ByteOrder::Auto;
        /// Interleaved channels; the first holds the height.
        channels: u32 = 1, in range(1.0, 4.0);
    }
}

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
        /// Height of the waves' crests.
        wave_height: f32 = 0.04, in range(0.0, 100.0);
        /// Distance from crest to crest.
        wave_length: f32 = 7.0, in range(0.1, 1e4);
        /// Scales how fast waves and ripples move.
        speed: f32 = 1.0, in range(0.0, 20.0);
        /// Size of the reflection, as a share of the picture's.
        resolution: f32 = 0.5, in range(0.05, 1.0);
    }
}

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

table! {
    switched Turntable {
        /// Turns the central object, or the camera around its target.
        turns: Turns = Turns::Object;
        /// Seconds for one turn. In a loop, the nearest time that fits.
        seconds: f32 = 8.0, in range(0.01, 86400.0);
    }
}

table! {
    Quality {
        /// Samples a pixel. 1 is quickest: no anti-aliasing, and coarser land. A driver that has fewer uses its most.
        samples: u32 = 4, in range(1.0, 32.0);
        /// Pixels along a side of a dynamic cube map.
        cube_size: u32 = 512, in range(8.0, 2048.0);
        /// How often mirrors reflect each other; 1 is the plain stencil mirror.
        bounces: u32 = 3, in range(0.0, 32.0);
        /// Whether the light or the sun casts shadows.
        shadows: bool = true;
        /// Leaves the sky out, for a PNG, APNG or WebM with a transparent background.
        transparent: bool = false;
        /// Draws the edges of triangles.
        wireframe: bool = false;
    }
}
