//! The questions that the window asks.

pub mod prompt;

use self::prompt::Prompt;
use crate::app::session::action::Action;
use crate::app::session::export::options::ExportOptions;

pub enum Dialog {
    File(Prompt),
    Export(Prompt, ExportOptions),
    /// Whether to go on with an action that loses something.
    Confirm {
        question: Question,
        action: Action,
        /// The dialog that asked for the action, to go back to.
        behind: Option<Box<Dialog>>,
    },
}

pub struct Question {
    pub text: String,
    /// The word for going on.
    pub agreement: &'static str,
    pub refusal: &'static str,
    /// Whether saving the scene first would avoid the loss.
    pub offers_saving: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Cancel,
    GoOn,
    SaveFirst,
}

impl Question {
    pub fn new(text: impl Into<String>, agreement: &'static str) -> Self {
        Self { text: text.into(), agreement, refusal: "Cancel", offers_saving: false }
    }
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
