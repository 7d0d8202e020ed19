//! What to type instead, for the slips that clap can only call unexpected.

use std::path::Path;

use clap::error::{ContextKind, ContextValue, Error, ErrorKind};

use crate::scene::ModelFormat;

pub const TURNTABLE: &str = "say what turns as --turntable=camera or --turntable=object";

pub fn add(mut error: Error) -> Error {
    let word = match (error.kind(), error.get(ContextKind::InvalidArg), error.get(ContextKind::InvalidSubcommand)) {
        (ErrorKind::UnknownArgument, Some(word), _) | (ErrorKind::ArgumentConflict, _, Some(word)) => word.to_string(),
        _ => return error,
    };
    if let Some(tip) = tip(&word) {
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

fn tip(word: &str) -> Option<&'static str> {
    let extension = Path::new(word).extension().unwrap_or_default().to_ascii_lowercase();
    Some(match (word, extension.to_str()?) {
        ("render" | "-o" | "--output" | "--duration" | "--fps" | "--time" | "--until" | "--show" | "--width", _) => {
            "for a picture or a clip, begin with the command: mirrorpool render [SCENE] -o FILE"
        }
        ("camera" | "object", _) => TURNTABLE,
        _ if ModelFormat::of(Path::new(word)).is_some() => "give a model as --model FILE",
        (_, "png" | "jpg" | "jpeg") => "give a photo as --photo FILE, and the result of `render` as -o FILE",
        (_, "gif" | "apng" | "mp4" | "webm" | "mov") => "give the result of `render` as -o FILE",
        _ => return None,
    })
}
