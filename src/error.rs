//! The one error type.

use std::fmt::{self, Display};
use std::path::Path;

use crate::terminal::printable;

/// Why something could not be done, worded for the person who asked for it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(String);

/// A result whose failure is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }

    pub(crate) fn file(path: &Path, cause: impl Display) -> Self {
        Self(printable(&format!("{}: {cause}", path.display())))
    }

    pub(crate) fn line(path: &Path, line: usize, cause: impl Display) -> Self {
        Self(printable(&format!("{}:{line}: {cause}", path.display())))
    }
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
