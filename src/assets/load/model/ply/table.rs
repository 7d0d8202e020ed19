//! The container: a header that declares tables, and their rows as text or bytes.

use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::path::Path;

use crate::assets::load::model::limits::{LONGEST_LINE, MAX_VERTICES, too_many};
use crate::assets::load::model::progress::Progress;
use crate::assets::load::model::scalar::Scalar;
use crate::assets::load::model::words::{name, number, split_keyword, words};
use crate::assets::load::source::unreadable;
use crate::error::{Error, Result};

const MAX_HEADER_LINES: usize = 10_000;

#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Text,
    LittleEndian,
    BigEndian,
}

#[derive(Default)]
pub struct Header {
    pub elements: Vec<Element>,
    /// What MeshLab and scanners name in `comment TextureFile`.
    pub textures: Vec<String>,
}

/// One table.
pub struct Element {
    pub name: String,
    pub count: usize,
    pub properties: Vec<Property>,
}

pub struct Property {
    name: String,
    pub kind: Scalar,
    /// For a list, the kind of its length.
    length: Option<Scalar>,
}

/// The values of each property in one row.
pub type Row = Vec<Vec<f64>>;

pub struct Reader<'a> {
    file: &'a Path,
    source: BufReader<Progress<'a>>,
    encoding: Encoding,
    line_end: u8,
    line: Vec<u8>,
    lines_read: usize,
}

impl Element {
    /// The place of the property that has one of these names.
    pub fn find(&self, names: &[&str]) -> Option<usize> {
        self.properties.iter().position(|property| names.contains(&property.name.as_str()))
    }
}

impl<'a> Reader<'a> {
    pub fn new(source: Progress<'a>, file: &'a Path) -> Self {
        let mut source: BufReader<Progress> = BufReader::new(source);
        let is_return: bool =
            matches!(source.fill_buf(), Ok([_, _, _, b'\r', next, ..]) if !next.is_ascii_whitespace());
        let line_end: u8 = if is_return { b'\r' } else { b'\n' };
        Self { file, source, encoding: Encoding::Text, line_end, line: Vec::new(), lines_read: 0 }
    }

    pub fn header(&mut self) -> Result<Header> {
        self.next_line()?;
        if !name(&self.line).trim_start_matches('\u{feff}').eq_ignore_ascii_case("ply") {
            return Err(Error::file(self.file, "does not start with `ply`; export it again as PLY"));
        }
        let mut header: Header = Header::default();
        while self.lines_read < MAX_HEADER_LINES {
            self.next_line()?;
            let statement: String = name(&self.line).to_lowercase();
            let fault = || Error::line(self.file, self.lines_read, "this declaration is not PLY; export it again");
            let (name, kind, length) = match statement.split_whitespace().collect::<Vec<&str>>()[..] {
                ["end_header", ..] => return Ok(header),
                ["property", "list", length, kind, name] => (name, kind, Some(scalar(length).ok_or_else(fault)?)),
                ["property", kind, name, ..] => (name, kind, None),
                ref others => {
                    match others {
                        ["format", "ascii", ..] => self.encoding = Encoding::Text,
                        ["format", "binary_little_endian", ..] => self.encoding = Encoding::LittleEndian,
                        ["format", "binary_big_endian", ..] => self.encoding = Encoding::BigEndian,
                        ["element", name, count] => {
                            let count: usize = count.parse().map_err(|_| fault())?;
                            header.elements.push(Element { name: name.to_string(), count, properties: Vec::new() });
                        }
                        ["comment", "texturefile", _, ..] => {
                            header.textures.push(name(split_keyword(split_keyword(&self.line).1).1));
                        }
                        ["format" | "element" | "property", ..] => return Err(fault()),
                        // Comments, which some exporters write without the keyword.
                        _ => {}
                    }
                    continue;
                }
            };
            let property: Property = Property { name: name.to_owned(), kind: scalar(kind).ok_or_else(fault)?, length };
            header.elements.last_mut().ok_or_else(fault)?.properties.push(property);
        }
        Err(Error::file(self.file, "its header has no `end_header`; export it again"))
    }

    /// Hands over each row of the next table.
    pub fn rows(&mut self, element: &Element, mut take: impl FnMut(&Row) -> Result<()>) -> Result<()> {
        let mut row: Row = vec![Vec::new(); element.properties.len()];
        for _ in 0..if row.is_empty() { 0 } else { element.count } {
            if self.encoding == Encoding::Text {
                self.next_line()?;
                let mut words = words(&self.line);
                let too_few = || Error::line(self.file, self.lines_read, "has fewer numbers than the header declares");
                let next = |_| Ok(number(words.next().ok_or_else(too_few)?).unwrap_or(f64::NAN));
                fill(&mut row, element, self.file, next)?;
            } else {
                fill(&mut row, element, self.file, |kind| self.next_binary(kind))?;
            }
            take(&row)?;
        }
        Ok(())
    }

    fn next_binary(&mut self, kind: Scalar) -> Result<f64> {
        let mut room: [u8; 8] = [0; 8];
        let bytes: &mut [u8] = &mut room[..kind.size()];
        self.source.read_exact(bytes).map_err(|cause| match cause.kind() {
            ErrorKind::UnexpectedEof => cut_short(self.file),
            _ => unreadable(self.file, cause),
        })?;
        if self.encoding == Encoding::BigEndian {
            bytes.reverse();
        }
        Ok(kind.read(bytes))
    }

    /// Skips blank lines.
    fn next_line(&mut self) -> Result<()> {
        loop {
            self.line.clear();
            self.lines_read += 1;
            let read = (&mut self.source).take(LONGEST_LINE as u64).read_until(self.line_end, &mut self.line);
            match read.map_err(|cause| unreadable(self.file, cause))? {
                0 => return Err(cut_short(self.file)),
                _ if words(&self.line).next().is_some() => return Ok(()),
                _ => {}
            }
        }
    }
}

fn fill(row: &mut Row, element: &Element, file: &Path, mut next: impl FnMut(Scalar) -> Result<f64>) -> Result<()> {
    for (values, property) in row.iter_mut().zip(&element.properties) {
        let length: usize = property.length.map_or(Ok(1.0), &mut next)? as usize;
        if length > MAX_VERTICES {
            return Err(too_many(file, MAX_VERTICES, "numbers in a list"));
        }
        values.clear();
        (0..length).try_for_each(|_| next(property.kind).map(|value| values.push(value)))?;
    }
    Ok(())
}

fn cut_short(file: &Path) -> Error {
    Error::file(file, "is cut short: it holds less than its header declares; copy it again")
}

fn scalar(word: &str) -> Option<Scalar> {
    Some(match word {
        "char" | "int8" => Scalar::I8,
        "uchar" | "uint8" => Scalar::U8,
        "short" | "int16" => Scalar::I16,
        "ushort" | "uint16" => Scalar::U16,
        "int" | "int32" => Scalar::I32,
        "uint" | "uint32" => Scalar::U32,
        "int64" | "long" => Scalar::I64,
        "uint64" | "ulong" => Scalar::U64,
        "float" | "float32" => Scalar::F32,
        "double" | "float64" => Scalar::F64,
        _ => return None,
    })
}
