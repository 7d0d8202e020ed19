//! The scene's part of the window: one picture, or two with a divider between them.

use std::time::{Duration, Instant};

use egui::Context;
use image::imageops;

use super::canvas::{Canvas, Subject};
use super::compare::Pair;
use super::notices::Topic;
use super::probe::Probe;
use super::session::Session;
use crate::error::Result;
use crate::export::save_still;
use crate::gl::Gl;
use crate::render::MAX_SIDE;

/// A picture at rest that has not changed for this long is drawn at full quality.
const STILLNESS: Duration = Duration::from_millis(400);

pub struct Picture {
    /// The whole picture or its left side, and then its right side.
    pub canvases: Vec<Canvas>,
    pub probe: Probe,
    /// What the picture on show gave up for speed.
    pub lowered: Option<String>,
    /// What was last asked for, and since when.
    asked: Option<((Subject, Option<Pair>), Instant)>,
    /// Shaders compile when they are first drawn with, so only the next frame tells whether these are good.
    has_new_shaders: bool,
    gl: Gl,
    egui: Context,
}

impl Picture {
    pub fn new(gl: &Gl, egui: &Context, session: &Session) -> Result<Self> {
        let canvases = vec![Canvas::new(gl, session.shaders.as_deref())?];
        Ok(Self {
            canvases,
            probe: Probe::default(),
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
        refinement.into_iter().chain(self.probe.due).min()
    }

    pub fn reload_shaders(&mut self, session: &mut Session) {
        let Some(folder) = &session.shaders else { return };
        session.notices.resolve(Topic::Shaders);
        self.probe = Probe::default();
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
        if std::mem::take(&mut session.wants_screenshot) && self.is_drawn() {
            self.save_screenshot(session);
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
        let mut subject = Subject {
            scene: session.stage.scene.clone(),
            revision: session.stage.revision,
            time: session.time,
            size: fitted(session.size, [MAX_SIDE; 2]),
            until: session.inspector.until.clone(),
            shows: session.inspector.shows(),
        };
        let is_governed = !self.is_still(&subject, session) && !session.wants_screenshot;
        self.lowered = session.governor.describe(&subject.scene, subject.size).filter(|_| is_governed);
        if is_governed {
            subject.size = session.governor.lower(&mut subject.scene, subject.size);
        }
        self.probe.survey(&mut self.canvases[0], &subject, session)?;
        (subject.until, subject.shows) = (session.inspector.until.clone(), session.inspector.shows());

        let split = session.comparison.as_ref().and_then(|comparison| {
            let side = |side| {
                let (scene, assets, revision) = comparison.side(side, &subject.scene)?;
                Some((Subject { scene, revision, ..subject.clone() }, assets))
            };
            Some(vec![side(0)?, side(1)?])
        });
        let sides = split.unwrap_or_else(|| vec![(subject, &session.stage.assets)]);
        // The right side keeps its compiled programs while it waits for a load.
        self.canvases.truncate(if session.comparison.is_some() { 2 } else { 1 });
        if self.canvases.len() < sides.len() {
            self.canvases.push(Canvas::new(&self.gl, session.shaders.as_deref())?);
        }
        let mut seconds = 0.0;
        for (canvas, (subject, assets)) in self.canvases.iter_mut().zip(&sides) {
            seconds += canvas.draw(subject, assets, &self.egui)?.unwrap_or(0.0);
        }
        self.probe.renew_thumbnail(&mut self.canvases[0], sides[0].1, session, &self.egui)?;
        if is_governed && seconds > 0.0 {
            session.governor.record(seconds);
        }
        Ok(())
    }

    fn is_still(&mut self, subject: &Subject, session: &Session) -> bool {
        let asked = (subject.clone(), session.comparison.as_ref().map(|comparison| comparison.pair.clone()));
        self.asked.take_if(|(before, _)| *before != asked || session.inspector.moves != 0);
        self.asked.get_or_insert((asked, Instant::now())).1.elapsed() >= STILLNESS && !session.is_moving()
    }

    /// The column of a picture `width` wide at which the right side begins.
    fn divider(&self, session: &Session, width: u32) -> u32 {
        let comparison = session.comparison.as_ref().filter(|_| self.canvases.len() == 2);
        comparison.map_or(width, |comparison| (comparison.divider * width as f32).round() as u32)
    }

    fn save_screenshot(&self, session: &mut Session) {
        let mut picture = self.canvases[0].read();
        if let Some(right) = self.canvases.get(1).map(Canvas::read) {
            let start = self.divider(session, picture.width());
            imageops::replace(
                &mut picture,
                &*imageops::crop_imm(&right, start, 0, u32::MAX, u32::MAX),
                start.into(),
                0,
            );
        }
        let file = session.fresh_file("", "png");
        match save_still(&picture, &file) {
            Ok(()) => session.notices.saved(&file),
            Err(error) => session.notices.error(Topic::Writing, error),
        }
    }
}

/// `size`, scaled down to lie within `bounds`.
pub fn fitted(size: [u32; 2], bounds: [u32; 2]) -> [u32; 2] {
    let scale = (bounds[0] as f32 / size[0] as f32).min(bounds[1] as f32 / size[1] as f32).min(1.0);
    size.map(|side| ((side as f32 * scale).round() as u32).max(1))
}
