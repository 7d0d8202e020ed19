//! Where the frame stands, and which buffer is on show.

use crate::overlay::Caption;
use crate::render::{Buffer, StepRecord};

/// The steps that begin a technique, in the order in which one counts as a scene's own.
const OPENINGS: [&str; 9] = [
    "mirror-stencil-on",
    "water-reflection",
    "terrain",
    "water-copy",
    "sphere-map",
    "photo-water",
    "photo-ripples",
    "photo-flow-map",
    "rain-mips",
];

#[derive(Default)]
pub struct Inspector {
    /// The latest survey of the frame.
    pub steps: Vec<StepRecord>,
    /// The step that the frame stops after.
    pub until: Option<String>,
    /// Shown in place of what the step would show.
    pub buffer: Option<Buffer>,
    /// Moves that wait for a survey, since none is made until one is needed.
    pub moves: isize,
}

impl Inspector {
    pub fn position(&self) -> Option<usize> {
        self.steps.iter().position(|step| Some(&step.name) == self.until.as_ref())
    }

    /// The buffer that is shown in place of the picture.
    pub fn shows(&self) -> Option<Buffer> {
        self.buffer.or(self.position().map(|index| self.steps[index].shows).filter(|shows| *shows != Buffer::Color))
    }

    /// Whether a click chooses a pixel, and does not select.
    pub fn is_pointing(&self) -> bool {
        matches!(self.shows(), Some(Buffer::Outside | Buffer::Pixel))
    }

    /// For the step or the buffer on show.
    pub fn caption(&self) -> Option<Caption> {
        let of_step = |index: usize| Caption::of_step(&self.steps, index, self.shows().unwrap_or(Buffer::Color));
        self.position().map(of_step).or_else(|| self.buffer.map(Caption::of_buffer))
    }

    /// Takes a new survey, and makes the waiting moves. The whole frame lies between the last step and the first,
    /// but going forward from it leads straight to the scene's own technique.
    pub fn surveyed(&mut self, steps: Vec<StepRecord>) {
        let before = self.position();
        self.steps = steps;
        if self.moves != 0 {
            let whole = self.steps.len();
            let opening = OPENINGS.iter().find_map(|name| self.steps.iter().position(|step| step.name == *name));
            let (mut at, moves) =
                (self.position().or(before).unwrap_or(whole).min(whole), std::mem::take(&mut self.moves));
            for _ in 0..moves.abs() {
                at = match moves > 0 {
                    true if at == whole => opening.unwrap_or(0),
                    true => at + 1,
                    false => at.checked_sub(1).unwrap_or(whole),
                };
            }
            self.until = self.steps.get(at).map(|step| step.name.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stepping_starts_at_the_technique_and_passes_through_the_whole_frame_at_either_end() {
        let step = |name: &str, shows| StepRecord {
            title: String::new(),
            name: name.into(),
            caption: "",
            shows,
            state: Vec::new(),
            milliseconds: 0.0,
            draws: 0,
            triangles: 0,
        };
        let mut inspector = Inspector::default();
        let stops = [1, 1, 1, -2, -1, -1].map(|moves| {
            inspector.moves = moves;
            inspector.surveyed(vec![
                step("clear", Buffer::Color),
                step("mirror-stencil-on", Buffer::Stencil),
                step("pane", Buffer::Color),
            ]);
            (inspector.position(), inspector.shows() == Some(Buffer::Stencil))
        });
        assert_eq!(
            stops,
            [(Some(1), true), (Some(2), false), (None, false), (Some(1), true), (Some(0), false), (None, false)]
        );
    }
}
