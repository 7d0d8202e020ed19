//! The buffers that can be looked at.

use crate::scene::{Object, PaneShading, Reflection, Refraction, Settings, Shading, SkyKind, WaterSource};

macro_rules! buffers {
    ($($variant:ident = $name:literal, $help:literal;)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Buffer {
            $($variant,)*
        }

        impl Buffer {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                [$($name,)*][self as usize]
            }

            pub fn help(self) -> &'static str {
                [$($help,)*][self as usize]
            }
        }
    };
}

buffers! {
    Color = "color", "The picture so far";
    Depth = "depth", "Distance along the view: near is bright, and nothing is black";
    Stencil = "stencil", "The mirrors' marks: 0 is black";
    Outside = "outside", "The scene from a second viewpoint, with the real picture in the corner";
    Pixel = "pixel", "What each step did to one pixel";
    Magnified = "magnified", "The picture's strongest outlines, twelve times as large";
    ClipPlane = "clip-plane", "The mirrored objects, with what the clip plane cuts off them in red";
    CubeMap = "cube-map", "The six views from the middle of the chrome, unfolded";
    SphereMap = "sphere-map", "The sky as a chrome ball shows it";
    ShadowMap = "shadow-map", "Depth as the light sees it";
    HillShadow = "hill-shadow", "From above, how deep the ground lies in the hills' shadow";
    TreeShadow = "tree-shadow", "From above, where trees shade the ground";
    SkyShadow = "sky-shadow", "Depth as each of the lights that stand for the sky sees it";
    DepthLayers = "depth-layers", "The objects along X, Y and Z, in four layers each";
    Surroundings = "surroundings", "The mirrors, land and water around the objects, as a cube map";
    Reflections = "reflections", "What each pixel's reflected ray meets; black where that is the sky";
    SkyLight = "sky-light", "The light on each pixel, against that under an open sky";
    ThroughGlass = "through-glass", "What each pixel's ray meets behind the glass";
    WaterBed = "water-bed", "What lies under the water, flattened as refraction flattens it";
    WaterReflection = "water-reflection", "The scene mirrored in the water's plane";
    WaterRefraction = "water-refraction", "The scene before the water is drawn";
    WaterThickness = "water-thickness", "How much water each view ray passes through";
    WaterFresnel = "water-fresnel", "The share of light that the water reflects: white is all of it";
    WaterShore = "water-shore", "How far the water has faded in: black at the waterline, white where it is thick";
    PhotoMask = "photo-mask", "White where the photo has water";
    PhotoNoise = "photo-noise", "Three layers of noise, in red, green and blue";
    PhotoFlow = "photo-flow", "The water's velocity: red is to the right, green is down, and grey is still";
    PhotoPadding = "photo-padding", "The photo, with mirrored water in place of its land";
    RainDrops = "rain-drops", "Each pixel's place within its drop, in red and green";
    RainTrails = "rain-trails", "White where a drop has wiped the fog";
}

impl Buffer {
    /// Whether drawing this scene fills it.
    pub fn is_in(self, scene: &Settings) -> bool {
        let has_shading = |shading: Shading| scene.objects.on().any(|(_, object)| object.shading == shading);
        let water = scene.water.on().filter(|water| water.alpha > 0.0);
        let has_pbr: bool = scene.objects.on().any(|(_, object)| object.is_pbr());
        let has_rays: bool = has_pbr && scene.is_detailed();
        match self {
            Self::DepthLayers | Self::Surroundings | Self::Reflections | Self::SkyLight => has_rays,
            Self::SkyShadow => has_rays && scene.render.shadows,
            // Only the loaded model knows whether it has glass.
            Self::ThroughGlass => scene
                .objects
                .on()
                .any(|(_, object)| object.is_pbr() && (object.transmission > 0.0 || object.model.is_some())),
            Self::Color | Self::Depth | Self::Stencil | Self::Pixel | Self::Magnified => true,
            Self::Outside => !scene.is_flat(),
            Self::ClipPlane => scene.mirrors.on().next().is_some(),
            Self::CubeMap => has_shading(Shading::CubeMap),
            Self::SphereMap => has_shading(Shading::SphereMap),
            Self::ShadowMap => {
                let casts = |object: &Object| object.alpha > 0.0 && object.scale.0 != [0.0; 3];
                scene.render.shadows && scene.objects.on().any(|(_, object)| casts(object)) && receives_shadows(scene)
            }
            Self::HillShadow => scene.render.shadows && scene.terrain.on().is_some(),
            Self::TreeShadow => {
                scene.render.shadows && scene.terrain.on().is_some_and(|land| land.trees > 0 && land.tree_shadows)
            }
            Self::WaterBed => water.is_some_and(|water| water.refraction == Refraction::Exact),
            Self::WaterReflection => water.is_some_and(|water| water.reflection == Reflection::Planar),
            Self::WaterRefraction | Self::WaterThickness | Self::WaterFresnel | Self::WaterShore => water.is_some(),
            Self::PhotoMask => scene.has_photo_water(),
            Self::PhotoNoise => scene.photo_water().is_some_and(|water| water.source == WaterSource::Mirror),
            Self::PhotoFlow | Self::PhotoPadding => scene.flowing_water().is_some(),
            Self::RainDrops | Self::RainTrails => scene.rain.on().is_some(),
        }
    }
}

/// Whether anything would show a shadow. Chrome and unlit things do not.
fn receives_shadows(scene: &Settings) -> bool {
    let is_lit: bool = scene.sky.kind == SkyKind::DayNight || scene.light.color.0 != [0; 3];
    scene.terrain.on().is_some()
        || scene.water.on().is_some() && is_lit
        || scene.objects.on().any(|(_, object)| object.shading.is_lit())
        || scene.mirrors.on().any(|(_, mirror)| mirror.shading == PaneShading::Phong || mirror.shadow > 0.0)
}
