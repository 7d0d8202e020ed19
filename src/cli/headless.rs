//! What the commands that draw without a window start with: a context, assets and a size.

use std::path::Path;
use std::{panic, thread};

use super::args::Inputs;
use super::console;
use crate::assets::{Assets, USUAL_LARGEST_SIDE, generate};
use crate::error::{Error, Result};
use crate::gl::Headless;
use crate::render::{Frame, MAX_PIXELS, MAX_SIDE, Pipeline, check_size};
use crate::scene::Settings;

const DEFAULT_SIZE: [u32; 2] = [1280, 720];
const NO_WATER: &str = "its water could not be told from its land; scribble on it with --hints FILE or the window's \
    brush, or say where it begins with --set photo.water.waterline=0.6";

/// How large a picture is asked for.
#[derive(Clone, Copy, PartialEq)]
pub enum Sizing {
    Exact([u32; 2]),
    /// The height keeps the natural shape.
    Width(u32),
    /// The photo's size, if there is one.
    Natural,
}

impl From<Option<[u32; 2]>> for Sizing {
    fn from(size: Option<[u32; 2]>) -> Self {
        size.map_or(Self::Natural, Self::Exact)
    }
}

pub struct HeadlessScene {
    pub context: Headless,
    pub scene: Settings,
    pub assets: Assets,
    pub size: [u32; 2],
}

impl HeadlessScene {
    pub fn new(scene: Settings, inputs: &Inputs, sizing: Sizing) -> Result<Self> {
        // Nothing waits for this: the driver compiles shaders on one core, and leaves the others idle.
        let ahead = scene.clone();
        thread::spawn(move || generate::prepare(&ahead));
        let (context, assets) = console::loading(|report| -> Result<_> {
            let load = |largest_side: u32| Assets::load(&scene, &Assets::default(), largest_side, report);
            let (context, assets) = thread::scope(|scope| {
                let loader = scope.spawn(|| load(USUAL_LARGEST_SIDE));
                (Headless::new(), loader.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
            });
            let (assets, context) = (assets?, context?);
            if let Some(photo) = assets.photo_without_water(&scene).filter(|_| inputs.names_the_photo()) {
                return Err(Error::file(photo, NO_WATER));
            }
            assets.report_guess(&scene, &Assets::default(), report);
            match context.gl().driver().max_texture_size {
                USUAL_LARGEST_SIDE.. => Ok((context, assets)),
                lower => Ok((context, load(lower)?)),
            }
        })?;
        let largest_side = MAX_SIDE.min(context.gl().driver().max_texture_size);
        let natural @ [width, height] = scene.cropped(assets.photo_size().unwrap_or(DEFAULT_SIZE));
        let size = match sizing {
            Sizing::Exact(size) => size,
            Sizing::Width(to) => [to, (f64::from(to) * f64::from(height) / f64::from(width)).round().max(1.0) as u32],
            Sizing::Natural => size_for_photo(natural, largest_side),
        };
        check_size(size)?;
        Ok(Self { context, scene, assets, size })
    }

    pub fn frame(&self, time: f64) -> Frame<'_> {
        Frame { scene: &self.scene, assets: &self.assets, time, size: self.size }
    }

    /// A pipeline that has drawn the scene once, so that its shaders are compiled and known to work.
    pub fn warm_pipeline(&self, shaders: Option<&Path>) -> Result<Pipeline> {
        let mut pipeline = Pipeline::new(self.context.gl())?;
        if let Some(folder) = shaders {
            pipeline.load_shaders(folder)?;
        }
        pipeline.draw(self.frame(0.0), None)?;
        self.context.gl().finish();
        pipeline.take_shader_error().map_or(Ok(pipeline), Err)
    }
}

fn size_for_photo(photo @ [width, height]: [u32; 2], largest_side: u32) -> [u32; 2] {
    let size = shrink_to_limits(photo, largest_side);
    if size != photo {
        let [to_width, to_height] = size;
        console::say("note", format!("the photo's {width}x{height} is past the limit; drawing {to_width}x{to_height}"));
    }
    size
}

fn shrink_to_limits(size: [u32; 2], largest_side: u32) -> [u32; 2] {
    let [width, height] = size.map(f64::from);
    let scale = (f64::from(largest_side) / width.max(height)).min((MAX_PIXELS as f64 / (width * height)).sqrt());
    [width, height].map(|side| ((side * scale.min(1.0)) as u32).max(1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_huge_photo_gives_the_largest_picture_of_its_shape() {
        assert_eq!(shrink_to_limits([4032, 3024], MAX_SIDE), [4032, 3024]);
        assert_eq!(shrink_to_limits([16000, 1], 4096), [4096, 1]);
        let size @ [width, height] = shrink_to_limits([32000, 24000], MAX_SIDE);
        assert!(check_size(size).is_ok() && check_size([width + 4, height + 3]).is_err());
        assert!((width * 3).abs_diff(height * 4) < 4);
    }
}
