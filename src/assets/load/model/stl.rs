//! STL, binary and text: loose triangles, whose corners are joined here. Its normals are flat, and so are not read.

use std::io::{BufReader, Read, Seek};
use std::path::Path;

use super::Model;
use super::assemble::{self, Batch, UNCOLORED, Welder};
use super::limits::{self, MAX_CORNERS, MAX_TRIANGLES, MAX_VERTICES, too_many};
use super::lines::Lines;
use super::progress::Progress;
use super::scalar::Scalar;
use super::words::{blank_invisibles, number, words};
use crate::assets::load::source::{open, unreadable};
use crate::assets::report::Report;
use crate::error::{Error, Result};

/// A title of 80 bytes, and the number of triangles.
const HEADER_BYTES: u64 = 84;
/// A normal, three corners, and two spare bytes.
const TRIANGLE_BYTES: u64 = 50;

pub fn read(file: &Path, report: &Report) -> Result<Model> {
    let (mut source, size) = open(file)?;
    limits::check_bytes(file, size)?;
    let mut start: Vec<u8> = Vec::new();
    (&source)
        .take(1024)
        .read_to_end(&mut start)
        .and_then(|_| source.rewind())
        .map_err(|cause| unreadable(file, cause))?;
    let claimed: u64 = Scalar::U32.read(start.get(80..).unwrap_or_default()) as u64;
    // A binary file's title often starts with "solid" too. Text has no zero bytes, once decoded.
    let is_text: bool = HEADER_BYTES + TRIANGLE_BYTES * claimed != size && {
        let text: String = encoding_rs::UTF_8.decode(&start).0.trim_end_matches('\0').trim_start().to_lowercase();
        (text.starts_with("solid") || text.starts_with("facet")) && !text.contains('\0')
    };
    let source: Progress = Progress::new(source, size, file, report);
    let batch: Batch = if is_text { read_text(source, file)? } else { read_binary(source, claimed, size, file)? };
    if batch.corners.is_empty() {
        return Err(Error::file(file, "holds no triangles; export it again"));
    }
    assemble::plain_model(batch, file, report)
}

fn read_binary(source: Progress, claimed: u64, size: u64, file: &Path) -> Result<Batch> {
    let held: u64 = size.saturating_sub(HEADER_BYTES) / TRIANGLE_BYTES;
    // Programs that write as they go may never come back to fill the number in.
    let count: u64 = if claimed == 0 { held } else { claimed };
    if count > MAX_TRIANGLES as u64 {
        let is_true: bool = count <= held;
        let limit: usize = MAX_TRIANGLES / 1_000_000;
        let claim: String =
            format!("is not STL, or is damaged: it claims {count} triangles, past the limit of {limit} million");
        return Err(if is_true { too_many(file, MAX_TRIANGLES, "triangles") } else { Error::file(file, claim) });
    }
    if count > held || size < HEADER_BYTES {
        return Err(Error::file(
            file,
            format_args!("is cut short: it holds {held} of {count} triangles; copy it again"),
        ));
    }
    let (mut source, mut welder): (BufReader<Progress>, Welder) = (BufReader::new(source), Welder::default());
    let mut fill = |bytes: &mut [u8]| source.read_exact(bytes).map_err(|cause| unreadable(file, cause));
    let mut header: [u8; HEADER_BYTES as usize] = [0; _];
    fill(&mut header)?;
    let (default, mut has_words): (Option<[u8; 4]>, bool) = (default_color(&header[..80]), false);
    let mut triangle: [u8; TRIANGLE_BYTES as usize] = [0; _];
    for _ in 0..count {
        fill(&mut triangle)?;
        let word: u16 = u16::from_le_bytes([triangle[48], triangle[49]]);
        has_words |= word != 0;
        for corner in triangle[12..].chunks_exact(12) {
            welder.add([0, 4, 8].map(|at| Scalar::F32.read(&corner[at..])), color(word, default));
        }
    }
    // Some exporters write the title alone, and mean no black.
    if let Some(default) = default.filter(|_| !has_words) {
        welder.batch.vertices.iter_mut().for_each(|vertex| vertex.color = default);
    }
    Ok(welder.batch)
}

/// Reads every solid in the file.
fn read_text(source: Progress, file: &Path) -> Result<Batch> {
    let (mut lines, mut statement, mut welder) = (Lines::new(file, source), Vec::new(), Welder::default());
    let mut corners: usize = 0;
    while let Some(line) = lines.read(&mut statement)? {
        blank_invisibles(&mut statement);
        let mut words = words(&statement).peekable();
        // The rest of such a line is a name.
        if words
            .peek()
            .is_some_and(|word| word.eq_ignore_ascii_case(b"solid") || word.eq_ignore_ascii_case(b"endsolid"))
        {
            continue;
        }
        while let Some(word) = words.next() {
            if word.eq_ignore_ascii_case(b"vertex") {
                let [Some(x), Some(y), Some(z)] = [words.next(), words.next(), words.next()] else {
                    return Err(Error::line(file, line, "a vertex needs three coordinates; export it again"));
                };
                welder.add([x, y, z].map(|word| number(word).unwrap_or(f64::NAN)), UNCOLORED);
                corners += 1;
            } else if word.eq_ignore_ascii_case(b"endloop") {
                if !(3..=MAX_CORNERS).contains(&corners) {
                    return Err(Error::line(
                        file,
                        line,
                        format_args!("a facet has {corners} corners; export it again"),
                    ));
                }
                welder.batch.face_sizes.push(std::mem::take(&mut corners) as u32);
            }
        }
        if welder.batch.corners.len() > MAX_VERTICES {
            return Err(too_many(file, MAX_TRIANGLES, "triangles"));
        }
    }
    if corners > 0 {
        return Err(Error::file(file, "is cut short in the middle of a facet; copy it again"));
    }
    Ok(welder.batch)
}

/// A triangle's two spare bytes, by either custom. Materialise Magics marks its own with a `default` in the title.
fn color(word: u16, default: Option<[u8; 4]>) -> [u8; 4] {
    let [low, green, high] = [0, 5, 10].map(|shift| (((word >> shift & 31) * 255 + 15) / 31) as u8);
    match (default, word >> 15) {
        (Some(_), 0) => [low, green, high, 255],
        (Some(default), _) => default,
        (None, 0) => UNCOLORED,
        // VisCAM's and SolidView's.
        (None, _) => [high, green, low, 255],
    }
}

fn default_color(title: &[u8]) -> Option<[u8; 4]> {
    let [red, green, blue] = *title[memchr::memmem::find(title, b"COLOR=")? + 6..].first_chunk()?;
    Some([red, green, blue, 255])
}
