//! Messages, shown in the window and written to stderr.

use std::fmt::Display;
use std::path::Path;
use std::time::{Duration, Instant};

use crate::assets::Withheld;
use crate::terminal;

const MAX_SHOWN: usize = 4;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Note,
    Warning,
    /// Stays until it is dismissed, or something newer is known of its topic.
    Error(Topic),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Topic {
    Loading,
    Shaders,
    Drawing,
    Writing,
}

pub struct Notice {
    pub kind: Kind,
    pub text: String,
    pub expires: Option<Instant>,
    /// What a button under it allows.
    pub offer: Option<Withheld>,
}

#[derive(Default)]
pub struct Notices(pub Vec<Notice>);

impl Notices {
    pub fn note(&mut self, text: impl Display) {
        self.add(Kind::Note, text.to_string());
    }

    pub fn saved(&mut self, file: &Path) {
        self.resolve(Topic::Writing);
        self.note(format!("Saved {}", file.display()));
    }

    pub fn warn(&mut self, text: impl Display) {
        self.add(Kind::Warning, text.to_string());
    }

    /// Stays until it is taken or dismissed. The warning before it has told the terminal.
    pub fn offer(&mut self, offer: Withheld) {
        let (model, folder) = (offer.model.file_name().unwrap_or_default(), &offer.folder);
        let text: String = format!("{} asks for files in {}", model.display(), folder.display());
        self.show(Notice { kind: Kind::Warning, text, expires: None, offer: Some(offer) });
    }

    pub fn error(&mut self, topic: Topic, text: impl Display) {
        let text = text.to_string();
        // A fault that recurs on every frame is reported once.
        if !self.0.iter().any(|notice| notice.text == text) {
            self.resolve(topic);
            self.add(Kind::Error(topic), text);
        }
    }

    pub fn resolve(&mut self, topic: Topic) {
        self.0.retain(|notice| notice.kind != Kind::Error(topic));
    }

    pub fn expire(&mut self) {
        self.0.retain(|notice| notice.expires.is_none_or(|expires| expires > Instant::now()));
    }

    fn add(&mut self, kind: Kind, text: String) {
        match kind {
            Kind::Note => terminal::say(&text),
            Kind::Warning => terminal::say(format_args!("warning: {text}")),
            Kind::Error(_) => terminal::error(&text),
        }
        let seconds: Option<u64> = match kind {
            Kind::Note => Some(4),
            Kind::Warning => Some(12),
            Kind::Error(_) => None,
        };
        let expires = seconds.map(|seconds| Instant::now() + Duration::from_secs(seconds));
        self.show(Notice { kind, text, expires, offer: None });
    }

    fn show(&mut self, notice: Notice) {
        self.0.retain(|shown| shown.text != notice.text);
        if self.0.len() >= MAX_SHOWN {
            self.0.remove(self.0.iter().position(|shown| shown.expires.is_some()).unwrap_or(0));
        }
        self.0.push(notice);
    }
}
