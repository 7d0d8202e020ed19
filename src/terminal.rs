//! The one way to stderr. Messages quote other people's files, whose control characters a terminal would obey.

use std::fmt::Display;
use std::io::{self, Write};

/// With control characters, and those that reverse or break a line, spelled as in JSON and TOML: `\u001b`.
pub fn printable(text: &str) -> String {
    let mut printable: String = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            printable += &format!("\\u{:04x}", u32::from(letter));
        } else {
            printable.push(letter);
        }
    }
    printable
}

/// Writes one line.
pub fn say(line: impl Display) {
    // The window outlives the terminal that started it.
    _ = writeln!(io::stderr(), "{}", printable(&line.to_string()));
}

/// An error may have several lines of its own, as a shader's log has. What it quotes from a file has none.
pub fn error(error: impl Display) {
    format!("error: {error}").lines().for_each(say);
}
