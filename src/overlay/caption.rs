//! What is said about a step, a buffer or a mistake.

use crate::render::{Buffer, StepRecord};
use crate::scene::Mistake;
use crate::scene::declare::Choice;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Caption {
    /// Such as "Mirror, step 2 of 7".
    pub title: String,
    /// The step's name on the command line.
    pub name: String,
    pub text: String,
    /// Says which buffer stands in for the step's picture, if one does.
    pub on_show: Option<String>,
    pub state: Vec<StateLine>,
}

/// One piece of the GL state.
#[derive(Debug, Clone, PartialEq)]
pub struct StateLine {
    pub name: &'static str,
    pub value: String,
    /// Whether it differs from the step before.
    pub is_changed: bool,
}

impl Caption {
    /// For `steps[index]`, with the buffer `shown`.
    pub fn of_step(steps: &[StepRecord], index: usize, shown: Buffer) -> Self {
        let (step, before): (&StepRecord, &StepRecord) = (&steps[index], &steps[index.saturating_sub(1)]);
        let line = |setting: &(&'static str, String)| StateLine {
            name: setting.0,
            value: setting.1.clone(),
            is_changed: !before.state.contains(setting),
        };
        Self {
            title: step.title.clone(),
            name: step.name.clone(),
            text: step.caption.into(),
            on_show: (shown != Buffer::Color).then(|| format!("On show: {}. {}.", shown.name(), shown.help())),
            state: step.state.iter().map(line).collect(),
        }
    }

    pub fn of_mistake(mistake: Mistake) -> Option<Self> {
        let lesson = mistake.lesson()?;
        let title: String = format!("What if I forget {}?", lesson.forgotten);
        Some(Self { title, name: mistake.word().into(), text: lesson.text.into(), ..Self::default() })
    }

    pub fn of_buffer(buffer: Buffer) -> Self {
        let title: String = match buffer {
            Buffer::Outside => "From outside".into(),
            Buffer::Pixel => "Why is this pixel that colour?".into(),
            _ => format!("The {} buffer", buffer.name()),
        };
        Self { title, text: format!("{}.", buffer.help()), ..Self::default() }
    }
}
