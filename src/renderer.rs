//! Pictures of scenes, for other programs.

use image::RgbaImage;

use crate::assets::{Assets, Report};
use crate::error::{Error, Result};
use crate::gl::Headless;
use crate::render::{self, Frame, Pipeline};
use crate::scene::Scene;

/// Draws scenes in an OpenGL 3.3 context of its own, with no window and no display.
///
/// It stays on the thread that made it. Keep one for many pictures: it holds on to its shaders
/// and to the files of the last scene.
///
/// With Mesa 22.3's software driver, renderers that draw on several threads at once can crash the
/// process. Use one thread; that driver spreads a frame over all cores by itself.
pub struct Renderer {
    // Declared before the context, so that its GL objects are deleted first.
    pipeline: Pipeline,
    context: Headless,
    assets: Assets,
    report: Report,
}

impl Renderer {
    /// Fails if no driver offers OpenGL 3.3.
    pub fn new() -> Result<Self> {
        let context = Headless::new()?;
        let pipeline = Pipeline::new(context.gl())?;
        Ok(Self { pipeline, context, assets: Assets::default(), report: Report::default() })
    }

    /// The scene at `time` seconds: sRGB with straight alpha, top row first.
    ///
    /// The same arguments always give the same picture. Files are read again only if they changed.
    pub fn render(&mut self, scene: &Scene, time: f64, width: u32, height: u32) -> Result<RgbaImage> {
        let (scene, size) = (&scene.settings, [width, height]);
        render::check_size(size)?;
        scene.check()?;
        if !time.is_finite() {
            return Err(Error::new(format!("time: expected a number of seconds, found {time}")));
        }
        self.context.make_current()?;
        let gl = self.context.gl();
        let assets = Assets::load(scene, &self.assets, gl.driver().max_texture_size, &self.report)?;
        assets.report_guess(scene, &self.assets, &self.report);
        self.assets = assets;
        self.pipeline.draw(Frame { scene, assets: &self.assets, time, size }, None)?;
        let picture = self.pipeline.read();
        gl.check().map(|()| picture)
    }

    /// What was lost or guessed in the files read since the last call, such as a missing texture.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.report.take_warnings()
    }
}

impl Drop for Renderer {
    fn drop(&mut self) {
        // Otherwise the pipeline would delete the objects of whichever renderer drew last.
        let _ = self.context.make_current();
    }
}
