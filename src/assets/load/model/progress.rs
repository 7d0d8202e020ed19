//! A file that reports how much of it has been read.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::assets::report::Report;

pub struct Progress<'a> {
    source: File,
    file: &'a Path,
    size: u64,
    done: u64,
    report: &'a Report,
}

impl<'a> Progress<'a> {
    pub fn new(source: File, size: u64, file: &'a Path, report: &'a Report) -> Self {
        Self { source, file, size, done: 0, report }
    }
}

impl Read for Progress<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count: usize = self.source.read(buffer)?;
        self.done += count as u64;
        self.report.advance(self.file, (self.done as f32 / self.size as f32).min(1.0));
        Ok(count)
    }
}
