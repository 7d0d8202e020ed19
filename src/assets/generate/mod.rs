//! The built-in shapes, textures, land and photos. Each is made when first needed, and kept.

mod caustics;
mod city;
mod nature;
mod nebula;
mod noise;
mod shapes;
mod stored;
mod surfaces;
mod valley;

use std::sync::{Arc, LazyLock, OnceLock};

use image::RgbaImage;
pub use noise::{fractal, random};

use super::Backdrop;
use super::Body;
use super::Mask;
use super::land::Land;
use crate::scene::{Settings, Shape, SkyKind, Source};

type Picture = LazyLock<Arc<RgbaImage>>;

pub static CAUSTICS: Picture = LazyLock::new(|| stored::picture("caustics.png"));
pub static CLOUDS: Picture = LazyLock::new(|| stored::picture("clouds.png"));
pub static CONIFER: Picture = LazyLock::new(|| nature::conifer().into());
pub static GROUND: Picture = LazyLock::new(|| stored::picture("ground.png"));
pub static GROUND_NORMALS: Picture = LazyLock::new(|| nature::ground_normals(&GROUND).into());
pub static NEBULA: Picture = LazyLock::new(|| stored::picture("nebula.png"));
pub static PERLIN_LAYERS: Picture = LazyLock::new(|| nature::perlin_layers().into());
pub static RIPPLES: Picture = LazyLock::new(|| stored::picture("ripples.png"));
pub static VALLEY: LazyLock<Arc<Land>> = LazyLock::new(|| Land::new(valley::valley()).into());

pub fn shape(shape: Shape) -> &'static Arc<Body> {
    static BODIES: [OnceLock<Arc<Body>>; Shape::ALL.len()] = [const { OnceLock::new() }; Shape::ALL.len()];
    BODIES[shape as usize].get_or_init(|| Body::new(shapes::mesh(shape)).into())
}

pub fn texture(name: &str) -> Option<&'static Arc<RgbaImage>> {
    static TILES: Picture = LazyLock::new(|| stored::picture("tiles.png"));
    static STONE: Picture = LazyLock::new(|| surfaces::stone().into());
    static WOOD: Picture = LazyLock::new(|| surfaces::wood().into());
    static GRANITE: Picture = LazyLock::new(|| surfaces::granite().into());
    static MOSAIC: Picture = LazyLock::new(|| surfaces::mosaic().into());
    static PAVING: Picture = LazyLock::new(|| surfaces::paving().into());
    match name {
        "granite" => Some(&GRANITE),
        "mosaic" => Some(&MOSAIC),
        "paving" => Some(&PAVING),
        "tiles" => Some(&TILES),
        "stone" => Some(&STONE),
        "wood" => Some(&WOOD),
        _ => None,
    }
}

pub fn backdrop(name: &str) -> Option<&'static Backdrop> {
    static CITY: LazyLock<Backdrop> = LazyLock::new(|| Backdrop::new(city::city()));
    static LAKE: LazyLock<Backdrop> = LazyLock::new(|| {
        let decode = |bytes: &[u8]| image::load_from_memory(bytes).expect("the built-in pictures are sound");
        let water = Mask::new(decode(include_bytes!("../../../assets/lake-mask.png")).into_luma8().into());
        Backdrop::with_water(decode(include_bytes!("../../../assets/lake.jpg")).into_rgba8(), Some(water))
    });
    match name {
        "city" => Some(&CITY),
        "lake" => Some(&LAKE),
        _ => None,
    }
}

/// Makes the slow things that a scene needs ahead of its first frame, which would otherwise do it.
pub fn prepare(scene: &Settings) {
    let sources = scene.objects.on().map(|(_, object)| &object.texture);
    let sources = sources.chain(scene.mirrors.on().map(|(_, mirror)| &mirror.texture));
    for source in sources.chain(scene.photo.on().map(|photo| &photo.image)) {
        if let Source::Generated(name) = source {
            texture(name);
            backdrop(name);
        }
    }
    let terrain = scene.terrain.on();
    let pictures = [
        (&NEBULA, scene.sky.kind == SkyKind::Nebula && scene.photo.on().is_none()),
        (&CLOUDS, scene.sky.kind == SkyKind::DayNight),
        (&CAUSTICS, scene.water.on().is_some_and(|water| water.caustics + water.foam > 0.0)),
        (&GROUND, terrain.is_some()),
        (&RIPPLES, scene.water.on().is_some()),
    ];
    for (picture, _) in pictures.into_iter().filter(|(_, is_needed)| *is_needed) {
        LazyLock::force(picture);
    }
    if terrain.is_some_and(|terrain| terrain.heightmap.is_none()) {
        LazyLock::force(&VALLEY);
    }
}
