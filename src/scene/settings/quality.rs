//! The settings under `[render]`.

use crate::scene::declare::{choice, range, table};

choice!(Detail { Auto = "auto", Draft = "draft", Full = "full" });
choice!(ToneMap { None = "none", Neutral = "neutral" });

table! {
    Quality {
        /// Samples a pixel. 1 is quickest, and has no anti-aliasing. A driver that has fewer uses its most.
        samples: u32 = 4, in range(1.0, 32.0);
        /// Detail of meshes, terrain, textures, cube maps and shadows. Auto is draft at one sample a pixel.
        detail: Detail = Detail::Auto;
        /// Pixels along a side of a dynamic cube map.
        cube_size: u32 = 512, in range(8.0, 2048.0);
        /// How often mirrors reflect each other; 1 is the plain stencil mirror.
        bounces: u32 = 3, in range(0.0, 32.0);
        /// Whether the light or the sun casts shadows.
        shadows: bool = true;
        /// Cuts light off at white, or rolls it off by Khronos's PBR Neutral curve.
        tone_map: ToneMap = ToneMap::None;
        /// Leaves the sky out, for a PNG, APNG or WebM with a transparent background.
        transparent: bool = false;
        /// Draws the edges of triangles.
        wireframe: bool = false;
    }
}
