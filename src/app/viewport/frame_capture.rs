//! The inspector's extra work: timing the steps and making thumbnails. None is done while it is closed.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use egui::{Context, TextureHandle};

use super::canvas::{Canvas, FrameKey, upload};
use crate::app::session::{Session, Tab};
use crate::assets::Assets;
use crate::assets::fitted;
use crate::error::Result;
use crate::render::Buffer;

const THUMBNAIL_BOUNDS: [u32; 2] = [320, 200];
const BETWEEN_SURVEYS: Duration = Duration::from_secs(1);
const BETWEEN_THUMBNAILS: Duration = Duration::from_millis(60);
/// After each piece of work, the scene has this many times as long to itself.
const REST: u32 = 3;

pub struct Thumbnail {
    pub texture: TextureHandle,
    of: FrameKey,
    made: Instant,
}

#[derive(Default)]
pub struct FrameCapture {
    pub thumbnails: HashMap<Buffer, Thumbnail>,
    /// When work that was put off may be done.
    pub due: Option<Instant>,
    surveyed: Option<FrameKey>,
    rests_until: Option<Instant>,
}

impl FrameCapture {
    /// Brings the list of steps up to date. That draws over the canvas, so it comes before the frame.
    pub fn survey(&mut self, canvas: &mut Canvas, key: &FrameKey, session: &mut Session) -> Result<()> {
        self.due = None;
        let (is_listed, must_move) = (session.panel == Some(Tab::Steps), session.inspector.moves != 0);
        if !is_listed && !must_move && session.inspector.until.is_none() {
            return Ok(());
        }
        // A caption needs no times, so only the list follows the clock.
        let is_current = |old: &FrameKey| {
            (&old.scene, old.revision) == (&key.scene, key.revision)
                && (!is_listed || (old.time, old.size) == (key.time, key.size))
        };
        let is_urgent = must_move || session.inspector.steps.is_empty();
        if !is_urgent && (self.surveyed.as_ref().is_some_and(is_current) || self.must_wait()) {
            return Ok(());
        }
        let start = Instant::now();
        canvas.drawn = None;
        session.inspector.surveyed(canvas.pipeline.survey(key.frame(&session.document.assets))?);
        self.surveyed = Some(key.clone());
        self.rest(start, BETWEEN_SURVEYS);
        Ok(())
    }

    /// Renews the oldest thumbnail from the frame that the canvas holds.
    pub fn renew_thumbnail(
        &mut self,
        canvas: &mut Canvas,
        assets: &Assets,
        session: &Session,
        egui: &Context,
    ) -> Result<()> {
        let Some(key) = canvas.drawn.as_ref().filter(|_| session.panel == Some(Tab::Buffers)) else {
            self.thumbnails.clear();
            return Ok(());
        };
        let stale = Buffer::ALL
            .iter()
            .copied()
            .filter(|buffer| buffer.is_in(&key.scene) && self.thumbnails.get(buffer).is_none_or(|old| old.of != *key));
        let Some(buffer) = stale.min_by_key(|buffer| self.thumbnails.get(buffer).map(|old| old.made)) else {
            return Ok(());
        };
        if self.thumbnails.contains_key(&buffer) && self.must_wait() {
            return Ok(());
        }
        let start = Instant::now();
        let image = canvas.pipeline.snapshot(key.frame(assets), buffer)?.image;
        let [width, height] = fitted(image.dimensions().into(), THUMBNAIL_BOUNDS);
        let texture = upload(egui, &image::imageops::thumbnail(&image, width, height));
        self.thumbnails.insert(buffer, Thumbnail { texture, of: key.clone(), made: start });
        self.rest(start, BETWEEN_THUMBNAILS);
        self.due = Some(start);
        Ok(())
    }

    fn must_wait(&mut self) -> bool {
        self.due = self.rests_until.filter(|end| *end > Instant::now());
        self.due.is_some()
    }

    fn rest(&mut self, start: Instant, least: Duration) {
        self.rests_until = Some(Instant::now() + least.max(REST * start.elapsed()));
    }
}
