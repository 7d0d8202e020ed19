//! The scene's part of the window: one picture, or two with a divider between them.

mod canvas;
mod frame_capture;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use egui::Context;
use image::RgbaImage;

use crate::app::session::{Pair, Session, Topic};
use crate::assets::fitted;
use crate::error::Result;
use crate::export::save_still;
use crate::gl::Gl;
use crate::overlay::Layer;
use crate::render::{Buffer, MAX_SIDE};
use crate::signals;
use canvas::{Canvas, FrameKey};
use frame_capture::FrameCapture;

/// A picture at rest that has not changed for this long is drawn at full quality.
const STILLNESS: Duration = Duration::from_millis(400);

pub struct Viewport {
    /// The whole picture or its left side, and then its right side.
    pub canvases: Vec<Canvas>,
    pub capture: FrameCapture,
    /// What the picture on show gave up for speed.
    pub lowered: Option<String>,
    /// What was last asked for, and since when.
    asked: Option<((FrameKey, Option<Pair>), Instant)>,
    /// Shaders compile when they are first drawn with, so only the next frame tells whether these are good.
    has_new_shaders: bool,
    gl: Gl,
    egui: Context,
}

impl Viewport {
    pub fn new(gl: &Gl, egui: &Context, session: &Session) -> Result<Self> {
        let canvases = vec![Canvas::new(gl, session.shaders.as_deref())?];
        Ok(Self {
            canvases,
            capture: FrameCapture::default(),
            lowered: None,
            asked: None,
            has_new_shaders: false,
            gl: gl.clone(),
            egui: egui.clone(),
        })
    }

    /// When there will be more to draw, even if nothing changes.
    pub fn due(&self) -> Option<Instant> {
        let refinement = self.asked.as_ref().filter(|_| self.lowered.is_some()).map(|(_, since)| *since + STILLNESS);
        refinement.into_iter().chain(self.capture.due).min()
    }

    pub fn reload_shaders(&mut self, session: &mut Session) {
        let Some(folder) = &session.shaders else { return };
        session.notices.resolve(Topic::Shaders);
        self.capture = FrameCapture::default();
        let reload = |canvas: &mut Canvas| {
            canvas.drawn = None;
            canvas.pipeline.load_shaders(folder)
        };
        match self.canvases.iter_mut().try_for_each(reload) {
            Ok(()) => self.has_new_shaders = true,
            Err(error) => session.notices.error(Topic::Shaders, error),
        }
    }

    /// Draws whatever has changed, out of sight.
    pub fn update(&mut self, session: &mut Session) {
        if std::mem::take(&mut session.wants_screenshot) {
            let file: PathBuf = session.fresh_file("", "png");
            match self.screenshot(session).and_then(|picture| signals::uninterrupted(|| save_still(&picture, &file))) {
                Ok(()) => session.notices.saved(&file),
                Err(error) => session.notices.error(Topic::Writing, error),
            }
        }
        match self.draw(session) {
            Ok(()) => session.notices.resolve(Topic::Drawing),
            Err(error) => session.notices.error(Topic::Drawing, error),
        }
        let errors = self.canvases.iter_mut().filter_map(|canvas| canvas.pipeline.take_shader_error());
        match (errors.last(), std::mem::take(&mut self.has_new_shaders)) {
            (Some(error), _) => session.notices.error(Topic::Shaders, error),
            (None, true) => session.notices.note("Reloaded the shaders"),
            (None, false) => {}
        }
    }

    pub fn is_drawn(&self) -> bool {
        self.canvases.iter().all(|canvas| canvas.drawn.is_some())
    }

    pub fn present(&self, session: &Session) {
        let edges = [0, self.divider(session, session.size[0]), session.size[0]];
        for (side, canvas) in self.canvases.iter().enumerate() {
            canvas.pipeline.present(session.size, edges[side]..edges[side + 1]);
        }
    }

    fn draw(&mut self, session: &mut Session) -> Result<()> {
        let mut key: FrameKey = FrameKey::of(session, fitted(session.size, [MAX_SIDE; 2]));
        // A smaller frame would have other pixels to tell of.
        let is_adaptive = !self.is_still(&key, session) && key.shows != Some(Buffer::Pixel);
        self.lowered = session.adaptive_quality.describe(&key.scene, key.size).filter(|_| is_adaptive);
        if is_adaptive {
            key.size = session.adaptive_quality.lower(&mut key.scene, key.size);
        }
        self.capture.survey(&mut self.canvases[0], &key, session)?;
        (key.until, key.shows) = (session.inspector.until.clone(), session.inspector.shows());
        let seconds: f32 = self.draw_sides(key, session)?;
        if is_adaptive && seconds > 0.0 {
            session.adaptive_quality.record(seconds);
        }
        Ok(())
    }

    /// Gives the seconds that drawing took.
    fn draw_sides(&mut self, key: FrameKey, session: &Session) -> Result<f32> {
        let split = session.comparison.as_ref().and_then(|comparison| {
            let side = |side| {
                let (scene, assets, revision) = comparison.side(side, &key.scene)?;
                Some((FrameKey { scene, revision, ..key.clone() }, assets))
            };
            Some(vec![side(0)?, side(1)?])
        });
        let sides = split.unwrap_or_else(|| vec![(key, &session.document.assets)]);
        // The right side keeps its compiled programs while it waits for a load.
        self.canvases.truncate(if session.comparison.is_some() { 2 } else { 1 });
        if self.canvases.len() < sides.len() {
            self.canvases.push(Canvas::new(&self.gl, session.shaders.as_deref())?);
        }
        let mut seconds = 0.0;
        for (canvas, (key, assets)) in self.canvases.iter_mut().zip(&sides) {
            seconds += canvas.draw(key, assets, &self.egui)?.unwrap_or(0.0);
        }
        self.capture.renew_thumbnail(&mut self.canvases[0], sides[0].1, session, &self.egui)?;
        Ok(seconds)
    }

    fn is_still(&mut self, key: &FrameKey, session: &Session) -> bool {
        let asked = (key.clone(), session.comparison.as_ref().map(|comparison| comparison.pair.clone()));
        self.asked.take_if(|(before, _)| *before != asked || session.inspector.moves != 0);
        self.asked.get_or_insert((asked, Instant::now())).1.elapsed() >= STILLNESS && !session.is_moving()
    }

    /// The column of a picture `width` wide at which the right side begins.
    fn divider(&self, session: &Session, width: u32) -> u32 {
        let comparison = session.comparison.as_ref().filter(|_| self.canvases.len() == 2);
        comparison.map_or(width, |comparison| (comparison.divider * width as f32).round() as u32)
    }

    /// What is on show, at full quality and as large as the window, as if no panel were open.
    fn screenshot(&mut self, session: &mut Session) -> Result<RgbaImage> {
        let size: [u32; 2] = fitted(session.window_size, [MAX_SIDE; 2]);
        // A key pressed since the last frame may have asked for another step.
        self.capture.survey(&mut self.canvases[0], &FrameKey::of(session, size), session)?;
        let layer: Layer = session.overlay(!session.hides_captions).draw(&self.gl, size)?;
        self.draw_sides(FrameKey::of(session, layer.picture_size), session)?;
        Ok(layer.over(self.canvases[0].read()?, self.canvases.get(1).map(Canvas::read).transpose()?))
    }
}
