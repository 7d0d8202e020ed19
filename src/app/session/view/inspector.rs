//! Where the frame stands, and which buffer is on show.

use crate::overlay::Caption;
use crate::render::{Buffer, StepRecord};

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

    /// For the step or the buffer on show.
    pub fn caption(&self) -> Option<Caption> {
        let of_step = |index: usize| Caption::of_step(&self.steps, index, self.shows().unwrap_or(Buffer::Color));
        self.position().map(of_step).or_else(|| self.buffer.map(Caption::of_buffer))
    }

    /// Takes a new survey, and makes the waiting moves. The whole frame lies between the last step and the first.
    pub fn surveyed(&mut self, steps: Vec<StepRecord>) {
        let before = self.position();
        self.steps = steps;
        if self.moves != 0 {
            let whole = self.steps.len();
            let from = self.position().or(before).unwrap_or(whole).min(whole);
            let to = (from as isize + std::mem::take(&mut self.moves)).rem_euclid(whole as isize + 1);
            self.until = self.steps.get(to as usize).map(|step| step.name.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stepping_passes_through_the_whole_frame_at_either_end() {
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
        let stops = [1, 1, 1, -2, -1].map(|moves| {
            inspector.moves = moves;
            inspector.surveyed(vec![step("mark", Buffer::Stencil), step("pane", Buffer::Color)]);
            (inspector.position(), inspector.shows() == Some(Buffer::Stencil))
        });
        assert_eq!(stops, [(Some(0), true), (Some(1), false), (None, false), (Some(0), true), (None, false)]);
    }
}
