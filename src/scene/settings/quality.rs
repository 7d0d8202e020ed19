//! The settings under `[render]`.

use super::{Mistake, Settings};
use crate::scene::declare::{choice, range, table};

choice!(Detail { Auto = "auto", Draft = "draft", Full = "full" });
choice!(ToneMap { Auto = "auto", None = "none", Neutral = "neutral", Aces = "aces" });

table! {
    Quality {
        /// Samples a pixel. 1 is quickest, and has no anti-aliasing. A driver that has fewer uses its most, and a picture holds at most 134 million.
        samples: u32 = 4, in range(1.0, 32.0);
        /// Detail of meshes, terrain, textures and shadows. In a draft, pbr reflects only the sky. Auto is draft at one sample a pixel.
        detail: Detail = Detail::Auto;
        /// Pixels along a side of a dynamic cube map.
        cube_size: u32 = 512, in range(8.0, 2048.0);
        /// How often mirrors reflect each other; 1 is the plain stencil mirror.
        bounces: u32 = 3, in range(0.0, 32.0);
        /// Whether the light, the sun and the sky cast shadows.
        shadows: bool = true;
        /// Cuts light off at white, or rolls it off by Khronos's PBR Neutral or by ACES. Auto is neutral with any pbr shading.
        tone_map: ToneMap = ToneMap::Auto;
        /// Brightens or darkens all light before the tone map, in stops.
        exposure: f32 = 0.0, in range(-8.0, 8.0);
        /// Leaves the sky out, for a PNG, GIF, APNG, WebM or MOV with a transparent background.
        transparent: bool = false;
        /// Draws the edges of triangles.
        wireframe: bool = false;
        /// One classic mistake, made on purpose.
        mistake: Mistake = Mistake::None;
    }
}

impl Settings {
    /// Whether it is drawn at full detail.
    pub fn is_detailed(&self) -> bool {
        self.render.detail == Detail::Full || self.render.detail == Detail::Auto && self.render.samples > 1
    }

    /// The curve in use, which is never `Auto`.
    pub fn tone_map(&self) -> ToneMap {
        match self.render.tone_map {
            ToneMap::Auto if self.objects.on().any(|(_, object)| object.is_pbr()) => ToneMap::Neutral,
            ToneMap::Auto => ToneMap::None,
            chosen => chosen,
        }
    }

    /// Whether light passes through a curve or an exposure, and so must be kept beyond white.
    pub fn is_tone_mapped(&self) -> bool {
        self.tone_map() != ToneMap::None || self.render.exposure != 0.0
    }
}
