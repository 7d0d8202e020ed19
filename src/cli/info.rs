//! `mirrorpool info`: one JSON object about a file, or about the driver.

use serde_json::{Value, json};

use super::args::Info;
use super::console;
use crate::assets::{self, ModelOptions, Report};
use crate::error::{Error, Result};
use crate::gl::Headless;
use crate::render::{MAX_PIXELS, MAX_SIDE};
use crate::scene::Settings;

pub fn run(arguments: &Info) -> Result<()> {
    let facts = console::loading(|report| describe(arguments, report))?;
    console::print(format!("{facts}\n"))
}

fn describe(Info { model, textures, photo, heightmap, set }: &Info, report: &Report) -> Result<Value> {
    let mut scene = Settings::default();
    for (key, value) in set {
        if heightmap.is_none() || !key.starts_with("terrain.raw") {
            return Err(Error::new(format!("{key}: `info` takes only the terrain.raw keys, with --heightmap")));
        }
        scene.set(key, value)?;
    }
    if let Some(file) = model {
        let options: ModelOptions = ModelOptions { textures: textures.clone(), ..ModelOptions::default() };
        let model = assets::load_model(file, &options, assets::USUAL_LARGEST_SIDE, report)?;
        Ok(json!({
            "triangles": model.triangles, "area": model.area, "bbox": model.bbox, "textures": model.textures,
            "animations": model.props.animations, "variants": model.props.variants,
        }))
    } else if let Some(file) = photo {
        let picture = assets::load_picture(file, u32::MAX, report)?;
        Ok(json!({ "width": picture.width(), "height": picture.height() }))
    } else if let Some(file) = heightmap {
        let map = assets::load_heightmap(file, &scene.terrain.switch_on().raw, report)?;
        let [min, max] = [f32::min, f32::max].map(|pick| map.samples.iter().copied().reduce(pick));
        Ok(json!({ "width": map.width, "height": map.height, "min": min, "max": max }))
    } else {
        let context = Headless::new()?;
        let driver = context.gl().driver();
        Ok(json!({
            "vendor": driver.vendor, "renderer": driver.renderer, "version": driver.version, "glsl": driver.glsl,
            "software": driver.software, "max_texture_size": driver.max_texture_size,
            "max_cube_size": driver.max_cube_size, "max_samples": driver.max_samples,
            "max_picture_side": MAX_SIDE.min(driver.max_texture_size), "max_picture_pixels": MAX_PIXELS,
        }))
    }
}
