//! Messages, shown in the window and written to stderr.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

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
        let (prefix, seconds) = match kind {
            Kind::Note => ("", Some(4)),
            Kind::Warning => ("warning: ", Some(12)),
            Kind::Error(_) => ("error: ", None),
        };
        // The window outlives the terminal that started it.
        writeln!(std::io::stderr(), "{prefix}{text}").ok();
        self.0.retain(|notice| notice.text != text);
        if self.0.len() >= MAX_SHOWN {
            self.0.remove(self.0.iter().position(|notice| notice.expires.is_some()).unwrap_or(0));
        }
        let expires = seconds.map(|seconds| Instant::now() + Duration::from_secs(seconds));
        self.0.push(Notice { kind, text, expires });
    }
}
