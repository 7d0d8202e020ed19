//! The settings of the land.

use std::path::PathBuf;

use super::{Bump, LENGTH, PLACE, SHARE, TEXTURES};
use crate::scene::declare::{choice, range, table};
use crate::scene::values::Source;

choice!(RawDepth { Auto = "auto", U8 = "u8", U16 = "u16", I16 = "i16", F32 = "f32" });
choice!(ByteOrder { Auto = "auto", Little = "little", Big = "big" });

table! {
    switched Terrain {
        /// A RAW, R16, R32, ASC, TIFF or other picture of heights; without one, a generated valley.
        heightmap: Option<PathBuf> = None;
        /// The layout of a headerless heightmap.
        raw: RawLayout = RawLayout::default();
        /// Length of a side; for an oblong heightmap, of the longer one.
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
        /// Whether they cast shadows on the ground.
        tree_shadows: bool = true;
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
