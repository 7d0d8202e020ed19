//! The statements of an OBJ, MTL or STL file, whatever its line ends.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::limits::LONGEST_LINE;
use crate::assets::load::source::unreadable;
use crate::error::{Error, Result};

pub struct Lines<'a, R> {
    file: &'a Path,
    source: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    lines_read: usize,
    after_return: bool,
}

impl<'a, R: Read> Lines<'a, R> {
    pub fn new(file: &'a Path, source: R) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Self { file, source: BufReader::new(text), lines_read: 0, after_return: false }
    }

    /// Replaces `statement` with the next one, continued lines joined, and gives the line on which it starts.
    pub fn read(&mut self, statement: &mut Vec<u8>) -> Result<Option<usize>> {
        statement.clear();
        let first_line = self.lines_read + 1;
        let mut start = 0;
        while self.append_line(statement)? {
            // A file whose line ends were converted twice has an empty line after each.
            if start > 0 && start == statement.len() && self.after_return {
                continue;
            }
            let Some(backslash) = continuation(&statement[start..]) else { return Ok(Some(first_line)) };
            statement[start + backslash] = b' ';
            start = statement.len();
        }
        Ok((!statement.is_empty()).then_some(first_line))
    }

    /// False if the file ended before the line did.
    fn append_line(&mut self, statement: &mut Vec<u8>) -> Result<bool> {
        loop {
            let buffer = self.source.fill_buf().map_err(|cause| unreadable(self.file, cause))?;
            let Some(&first) = buffer.first() else { return Ok(false) };
            if std::mem::take(&mut self.after_return) && first == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let length = end.unwrap_or(buffer.len());
            statement.extend_from_slice(&buffer[..length]);
            if statement.len() > LONGEST_LINE {
                let cause = format!("the line is longer than {} MiB; export the model again", LONGEST_LINE >> 20);
                return Err(Error::line(self.file, self.lines_read + 1, cause));
            }
            self.after_return = buffer.get(length) == Some(&b'\r');
            self.source.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                self.lines_read += 1;
                return Ok(true);
            }
        }
    }
}

/// Where the backslash is that continues a line. One that ends a comment or a Windows folder does not.
fn continuation(line: &[u8]) -> Option<usize> {
    let before = line.trim_ascii_end().strip_suffix(b"\\")?;
    let ends_folder = before.last().is_some_and(u8::is_ascii_alphabetic);
    (!ends_folder && !before.contains(&b'#')).then_some(before.len())
}
