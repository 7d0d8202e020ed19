//! A frame is a row of named steps. It can be stopped after any of them, and each can be measured.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Instant;

use super::buffers::Buffer;
use super::context::FrameContext;
use super::core::DrawLog;
use super::inspect::story::Follower;
use crate::error::Error;
use crate::gl::Target;

pub struct Step {
    pub name: &'static str,
    /// The steps of a frame that share this are numbered together.
    pub technique: &'static str,
    /// The buffer in which its work is seen.
    pub shows: Buffer,
    pub caption: &'static str,
}

/// Why a frame ends early.
pub enum Stop {
    /// The step that was asked for has been drawn.
    Reached,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

pub type Drawn<T = ()> = Result<T, Stop>;

/// One step of one frame, as it was measured.
#[derive(Debug, Clone)]
pub struct StepRecord {
    /// A step that comes again has `.2`, `.3` and so on after its name.
    pub name: String,
    /// Its place in its technique, such as "Mirror, step 2 of 7".
    pub title: String,
    pub caption: &'static str,
    pub shows: Buffer,
    /// As GL had it at the step's first draw that writes colour, or else at its first, or else at its end.
    pub state: Vec<(&'static str, String)>,
    pub milliseconds: f64,
    pub draws: u32,
    pub triangles: u64,
}

impl StepRecord {
    /// Without the `.2` of a step that comes again.
    pub fn first_name(&self) -> &str {
        self.name.split('.').next().unwrap_or_default()
    }
}

/// The targets of a frame that can be looked at, in the order that they were begun. No pass reads this.
pub type Exposed = Vec<(Buffer, Rc<Target>)>;

/// Watches the steps go by. The default one does nothing.
#[derive(Default)]
pub struct Inspector<'a> {
    until: Option<&'a str>,
    is_measuring: bool,
    pub follower: Option<Follower>,
    /// The steps of a view within a step, such as a cube face's, are part of that step.
    is_inside_step: Cell<bool>,
    records: RefCell<Vec<StepRecord>>,
    pub exposed: RefCell<Exposed>,
}

impl<'a> Inspector<'a> {
    pub fn stopping_after(until: Option<&'a str>) -> Self {
        Self { until, ..Self::default() }
    }

    pub fn measuring() -> Self {
        Self { is_measuring: true, ..Self::default() }
    }

    /// Follows a pixel through the steps, up to `until`.
    pub fn following(pixel: [u32; 2], until: Option<&'a str>) -> Self {
        Self { until, follower: Some(Follower::new(pixel)), ..Self::default() }
    }

    pub fn is_watching(&self) -> bool {
        self.is_measuring || self.until.is_some() || self.follows_pixel()
    }

    pub fn follows_pixel(&self) -> bool {
        self.follower.is_some()
    }

    /// Whether anyone will see the picture as one of these steps leaves it.
    pub fn looks_at(&self, steps: &[&str]) -> bool {
        self.follows_pixel() || self.until.is_some_and(|until| steps.contains(&until))
    }

    /// The target that was last begun for a buffer.
    pub fn latest(&self, buffer: Buffer) -> Option<Rc<Target>> {
        self.exposed.borrow().iter().rfind(|(known, _)| *known == buffer).map(|(_, target)| target.clone())
    }

    pub fn expose(&self, buffer: Buffer, target: &Rc<Target>) {
        self.exposed.borrow_mut().push((buffer, target.clone()));
    }

    pub fn take_records(&self) -> Vec<StepRecord> {
        let mut records: Vec<StepRecord> = self.records.take();
        let titles: Vec<String> = records.iter().map(|record| numbered_title(record, &records)).collect();
        records.iter_mut().zip(titles).for_each(|(record, title)| record.title = title);
        records
    }

    pub fn run<T>(&self, frame: &FrameContext, step: &Step, body: impl FnOnce() -> Drawn<T>) -> Drawn<T> {
        let result = match self.is_watching() && !self.is_inside_step.get() {
            true => self.watch(frame, step, body),
            false => body(),
        };
        if cfg!(debug_assertions) {
            frame.gl.check().map_err(|error| Error::new(format!("{}: {error}", step.name)))?;
        }
        result
    }

    fn watch<T>(&self, frame: &FrameContext, step: &Step, body: impl FnOnce() -> Drawn<T>) -> Drawn<T> {
        let &Step { name, technique, shows, caption } = step;
        let name = match self.records.borrow().iter().filter(|record| record.first_name() == name).count() {
            0 => name.to_owned(),
            earlier => format!("{name}.{}", earlier + 1),
        };
        let is_last = self.until == Some(&name);
        // Timer queries mean nothing on a software renderer, so the time is taken between two waits.
        let now = || self.is_measuring.then(|| frame.gl.finish()).map(|()| Instant::now());
        let start: Option<Instant> = now();
        frame.draw_log.replace(self.is_measuring.then(DrawLog::default));
        self.is_inside_step.set(true);
        let result: Drawn<T> = match &self.follower {
            Some(follower) => follower.watch(frame, &name, body),
            None => body(),
        };
        let log: Option<DrawLog> = frame.draw_log.take();
        self.is_inside_step.set(false);
        let milliseconds: f64 = start.zip(now()).map_or(0.0, |(start, end)| (end - start).as_secs_f64() * 1000.0);
        let DrawLog { mut state, draws, triangles } = log.unwrap_or_default();
        if self.is_measuring && draws == 0 {
            state = frame.gl.describe_state();
        }
        let title: String = technique.into();
        self.records.borrow_mut().push(StepRecord {
            name,
            title,
            caption,
            shows,
            state,
            milliseconds,
            draws,
            triangles,
        });
        let result: T = result?;
        if is_last { Err(Stop::Reached) } else { Ok(result) }
    }
}

/// Until the frame ends, a record's title is only its technique.
fn numbered_title(record: &StepRecord, all: &[StepRecord]) -> String {
    let mut names: Vec<&str> = Vec::new();
    for name in all.iter().filter(|other| other.title == record.title).map(StepRecord::first_name) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    match names.iter().position(|name| *name == record.first_name()) {
        Some(place) if names.len() > 1 => format!("{}, step {} of {}", record.title, place + 1, names.len()),
        _ => record.title.clone(),
    }
}
