//! A pipeline with the last picture it drew, so that nothing is drawn twice.

use std::path::Path;
use std::time::Instant;

use egui::{ColorImage, Context, TextureHandle, TextureOptions};
use image::RgbaImage;

use crate::app::session::Session;
use crate::assets::Assets;
use crate::error::Result;
use crate::gl::Gl;
use crate::overlay::with_notes;
use crate::render::{Buffer, Frame, Pipeline, Snapshot};
use crate::scene::Settings;

/// All that a picture depends on.
#[derive(Clone, PartialEq)]
pub struct FrameKey {
    pub scene: Settings,
    /// Stands for the assets.
    pub revision: u64,
    pub time: f64,
    pub size: [u32; 2],
    pub until: Option<String>,
    pub shows: Option<Buffer>,
}

impl FrameKey {
    /// For what `session` shows, at this size.
    pub fn of(session: &Session, size: [u32; 2]) -> Self {
        let Session { document, inspector, time, .. } = session;
        let (until, shows) = (inspector.until.clone(), inspector.shows());
        Self { scene: session.shown_scene(), revision: document.revision, time: *time, size, until, shows }
    }

    pub fn frame<'a>(&'a self, assets: &'a Assets) -> Frame<'a> {
        Frame { scene: &self.scene, assets, time: self.time, size: self.size }
    }
}

/// A buffer that is shown in place of the picture.
pub struct BufferView {
    pub snapshot: Snapshot,
    pub texture: TextureHandle,
}

pub struct Canvas {
    pub pipeline: Pipeline,
    /// What the pipeline now holds.
    pub drawn: Option<FrameKey>,
    pub view: Option<BufferView>,
    gl: Gl,
}

impl Canvas {
    pub fn new(gl: &Gl, shaders: Option<&Path>) -> Result<Self> {
        let mut pipeline = Pipeline::new(gl)?;
        shaders.map(|folder| pipeline.load_shaders(folder)).transpose()?;
        Ok(Self { pipeline, drawn: None, view: None, gl: gl.clone() })
    }

    /// Gives the seconds that drawing took, unless the picture was already there.
    pub fn draw(&mut self, key: &FrameKey, assets: &Assets, egui: &Context) -> Result<Option<f32>> {
        if self.drawn.as_ref() == Some(key) {
            return Ok(None);
        }
        // A driver may put off the last frame's wait for the display until now, and that is no time spent drawing.
        self.gl.finish();
        let (start, frame) = (Instant::now(), key.frame(assets));
        (self.drawn, self.view) = (None, None);
        self.pipeline.draw(frame, key.until.as_deref())?;
        if let Some(buffer) = key.shows.filter(|buffer| buffer.is_in(&key.scene)) {
            let snapshot = self.pipeline.snapshot(frame, buffer)?;
            self.view = Some(BufferView { texture: upload(egui, &snapshot.image), snapshot });
        }
        self.gl.finish();
        self.drawn = Some(key.clone());
        Ok(Some(start.elapsed().as_secs_f32()))
    }

    /// What is on show.
    pub fn read(&self) -> Result<RgbaImage> {
        self.view.as_ref().map_or_else(|| Ok(self.pipeline.read()), |view| with_notes(&self.gl, &view.snapshot))
    }
}

pub fn upload(egui: &Context, image: &RgbaImage) -> TextureHandle {
    let size = [image.width() as usize, image.height() as usize];
    let options = TextureOptions { magnification: egui::TextureFilter::Nearest, ..TextureOptions::LINEAR };
    egui.load_texture("buffer", ColorImage::from_rgba_premultiplied(size, image), options)
}
