//! The questions that the window asks.

use super::action::Action;
use super::export_options::ExportOptions;
use super::prompt::Prompt;

pub enum Dialog {
    File(Prompt),
    Export(Prompt, ExportOptions),
    /// Whether to go on with an action that loses something.
    Confirm {
        question: String,
        answer: &'static str,
        action: Action,
        /// The dialog that asked for the action, to go back to.
        behind: Option<Box<Dialog>>,
    },
}

impl Dialog {
    /// Itself, or what lies behind it if it is a question: questions do not pile up.
    pub fn under_question(self) -> Option<Self> {
        match self {
            Self::Confirm { behind, .. } => behind.map(|behind| *behind),
            other => Some(other),
        }
    }

    pub fn prompt(&mut self) -> Option<&mut Prompt> {
        match self {
            Self::File(prompt) | Self::Export(prompt, _) => Some(prompt),
            Self::Confirm { .. } => None,
        }
    }
}
