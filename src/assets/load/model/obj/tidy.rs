//! One streaming pass that rewrites an OBJ file into the part of the format that tobj reads correctly.
//!
//! tobj is given only `v`, `vt`, `vn` and `f` statements, all well formed, and a `g` wherever it should start a new
//! batch of faces. It keeps the faces in order, so materials and smoothing groups are noted here as runs.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::io::{self, BufRead, Read, Write};
use std::path::Path;

use crate::assets::load::model::assemble::{Smoothing, Style};
use crate::assets::load::model::limits::{MAX_CORNERS, MAX_TRIANGLES, MAX_VERTICES, too_many};
use crate::assets::load::model::lines::Lines;
use crate::assets::load::model::words::{
    blank_invisibles, is_plain_number, name, number, raw_name, split_keyword, uncommented, words,
};
use crate::error::{Error, Result};

/// tobj needs a colour on every vertex or on none. This red and green stand for none. The blue is then minus the
/// vertex's number from 0, which tobj does not keep and paint that comes later in the file needs.
pub const NO_COLOR: [f64; 2] = [-1.0; 2];
/// tobj holds over 100 bytes a face, and a table of vertices, until their batch ends.
const BATCH_FACES: usize = 1 << 15;
const CHUNK_BYTES: usize = 1 << 15;

/// What the file says beside its geometry.
#[derive(Default)]
pub struct Notes {
    /// What follows each `mtllib`.
    pub libraries: Vec<String>,
    /// What follows each distinct `usemtl`. The first is empty, for faces without one.
    pub materials: Vec<Vec<u8>>,
    /// A style, and how many faces in a row have it.
    pub runs: Vec<(Style, usize)>,
    pub vertices: usize,
    /// The colours in `#MRGB` comments, by vertex.
    pub paint: Vec<[u8; 3]>,
    pub first_bad_vertex: Option<usize>,
    /// What was left out, and the line on which it first was.
    pub losses: BTreeMap<&'static str, usize>,
}

/// The position, texture coordinate and normal of a face's corner, counted from 1; 0 where there is none.
type Corner = [u32; 3];

/// A face that names something which the file has yet to give.
struct EarlyFace {
    line: usize,
    style: Style,
    corners: Box<[Corner]>,
}

pub struct Tidy<'a, R> {
    file: &'a Path,
    lines: Lines<'a, R>,
    output: Vec<u8>,
    consumed: usize,
    failure: Option<Error>,
    notes: Notes,
    style: Style,
    material_numbers: HashMap<Vec<u8>, usize>,
    group_numbers: HashMap<Vec<u8>, u32>,
    /// How many `v`, `vt` and `vn` have been read.
    counts: [usize; 3],
    triangles: usize,
    /// How many vertices came before the last face. Those after it belong to the next object.
    used_vertices: usize,
    corners: Vec<Corner>,
    early_faces: VecDeque<EarlyFace>,
    /// Whether the batch's faces have texture coordinates and normals. tobj misaligns a mixed batch.
    batch_has: [bool; 2],
    batch_faces: usize,
}

impl<'a, R: Read> Tidy<'a, R> {
    pub fn new(file: &'a Path, source: R) -> Self {
        Self {
            file,
            lines: Lines::new(file, source),
            output: Vec::new(),
            consumed: 0,
            failure: None,
            notes: Notes { materials: vec![Vec::new()], ..Notes::default() },
            style: Style::default(),
            material_numbers: HashMap::from([(Vec::new(), 0)]),
            group_numbers: HashMap::new(),
            counts: [0; 3],
            triangles: 0,
            used_vertices: 0,
            corners: Vec::new(),
            early_faces: VecDeque::new(),
            batch_has: [false; 2],
            batch_faces: 0,
        }
    }

    /// The notes, or why reading stopped: tobj passes on no detail of that.
    pub fn finish(self) -> Result<Notes> {
        self.failure.map_or(Ok(Notes { vertices: self.counts[0], ..self.notes }), Err)
    }

    fn refill(&mut self) -> Result<()> {
        self.output.clear();
        self.consumed = 0;
        let mut statement = Vec::new();
        while self.output.len() < CHUNK_BYTES {
            if let Some(line) = self.lines.read(&mut statement)? {
                blank_invisibles(&mut statement);
                self.statement(&statement, line)?;
            } else if let Some(face) = self.early_faces.pop_front() {
                self.early_face(face)?;
            } else {
                break;
            }
        }
        Ok(())
    }

    fn statement(&mut self, statement: &[u8], line: usize) -> Result<()> {
        let (keyword, rest) = split_keyword(statement);
        match keyword {
            b"v" => self.vertex(uncommented(rest), line)?,
            b"vt" => self.attribute(1, b"vt", uncommented(rest))?,
            b"vn" => self.attribute(2, b"vn", uncommented(rest))?,
            b"f" | b"fo" => self.face(uncommented(rest), line)?,
            b"p" | b"l" => self.skip_thin(line),
            b"curv" | b"surf" => self.lose("free-form curves and surfaces are left out; export them as polygons", line),
            b"s" => self.smooth(words(uncommented(rest)).next().unwrap_or_default()),
            b"usemtl" => self.use_material(raw_name(rest).to_vec()),
            b"mtllib" => self.notes.libraries.push(name(rest)),
            b"#mrgb" => self.paint(rest),
            _ if keyword.iter().any(u8::is_ascii_uppercase) => {
                self.statement(&[&keyword.to_ascii_lowercase(), rest].concat(), line)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn lose(&mut self, loss: &'static str, line: usize) {
        self.notes.losses.entry(loss).or_insert(line);
    }

    fn skip_thin(&mut self, line: usize) {
        self.lose("points and lines are left out, since only faces are drawn", line);
    }

    fn smooth(&mut self, group: &[u8]) {
        let next = self.group_numbers.len() as u32;
        self.style.smoothing = match &group.to_ascii_lowercase()[..] {
            b"off" | b"0" | b"" => Smoothing::Off,
            group => Smoothing::Group(*self.group_numbers.entry(group.to_owned()).or_insert(next)),
        };
    }

    fn use_material(&mut self, name: Vec<u8>) {
        self.style.material = *self.material_numbers.entry(name).or_insert_with_key(|name| {
            self.notes.materials.push(name.clone());
            self.notes.materials.len() - 1
        });
    }

    fn count(&mut self, kind: usize) -> Result<()> {
        self.counts[kind] += 1;
        if self.counts[kind] > MAX_VERTICES { Err(too_many(self.file, MAX_VERTICES, "vertices")) } else { Ok(()) }
    }

    /// `x y z`, then a weight, which only curves use, or a colour, or a colour and its alpha.
    fn vertex(&mut self, numbers: &[u8], line: usize) -> Result<()> {
        let mut words = words(numbers);
        self.output.push(b'v');
        for _ in 0..3 {
            if !self.write_number(words.next().unwrap_or_default()) {
                self.notes.first_bad_vertex.get_or_insert(line);
            }
        }
        match [words.next(), words.next(), words.next()] {
            [Some(red), Some(green), Some(blue)] => _ = [red, green, blue].map(|channel| self.write_number(channel)),
            _ => _ = write!(self.output, " -1 -1 -{}", self.counts[0]),
        }
        self.output.push(b'\n');
        self.count(0)
    }

    /// ZBrush's polypaint: a mask, red, green and blue in hexadecimal, for each vertex in turn.
    fn paint(&mut self, digits: &[u8]) {
        let paint: &mut Vec<[u8; 3]> = &mut self.notes.paint;
        paint.resize(paint.len().max(self.used_vertices), [255; 3]);
        let colors = words(digits).flat_map(|word| word.chunks_exact(8));
        let colors = colors.map_while(|color| u32::from_str_radix(str::from_utf8(color).ok()?, 16).ok());
        paint.extend(colors.map(u32::to_be_bytes).map(|[_mask, red, green, blue]| [red, green, blue]));
        paint.truncate(MAX_VERTICES);
    }

    /// A texture coordinate (`kind` 1, two numbers) or a normal (`kind` 2, three).
    fn attribute(&mut self, kind: usize, keyword: &[u8], numbers: &[u8]) -> Result<()> {
        let mut words = words(numbers);
        self.output.extend_from_slice(keyword);
        for _ in 0..=kind {
            self.write_number(words.next().unwrap_or(b"0"));
        }
        self.output.push(b'\n');
        self.count(kind)
    }

    /// Writes NaN, and returns false, if the word is no number.
    fn write_number(&mut self, word: &[u8]) -> bool {
        self.output.push(b' ');
        if is_plain_number(word) {
            self.output.extend_from_slice(word);
            return true;
        }
        let value = number(word);
        _ = write!(self.output, "{:e}", value.unwrap_or(f64::NAN));
        value.is_some()
    }

    fn face(&mut self, text: &[u8], line: usize) -> Result<()> {
        self.used_vertices = self.counts[0];
        self.corners.clear();
        for word in words(text) {
            let Some(corner) = corner(word, self.counts) else {
                let word: String = name(word).chars().take(40).collect();
                let cause = format!("the face's corner {word:?} names no vertex; correct or remove the line");
                return Err(Error::line(self.file, line, cause));
            };
            self.corners.push(corner);
        }
        match self.corners.len() {
            0..3 => {
                self.skip_thin(line);
                return Ok(());
            }
            count @ 3..=MAX_CORNERS => self.triangles += count - 2,
            _ => {
                let cause = format!("the face is past the limit of {MAX_CORNERS} corners; export it as triangles");
                return Err(Error::line(self.file, line, cause));
            }
        }
        if self.triangles > MAX_TRIANGLES {
            return Err(too_many(self.file, MAX_TRIANGLES, "triangles"));
        }
        if (0..3).any(|kind| self.highest(kind) > self.counts[kind]) {
            self.early_faces.push_back(EarlyFace { line, style: self.style, corners: self.corners[..].into() });
        } else {
            self.write_face(self.style, Some(text));
        }
        Ok(())
    }

    fn highest(&self, kind: usize) -> usize {
        self.corners.iter().map(|corner| corner[kind] as usize).max().unwrap_or(0)
    }

    /// Now that the file has ended, what the face names is either there or missing for good.
    fn early_face(&mut self, face: EarlyFace) -> Result<()> {
        self.corners = face.corners.into();
        let (named, count) = (self.highest(0), self.counts[0]);
        if named > count {
            let cause = format!("the face names vertex {named}, but the file has {count}; export or copy it again");
            return Err(Error::line(self.file, face.line, cause));
        }
        for kind in 1..3 {
            if self.highest(kind) > self.counts[kind] {
                self.corners.iter_mut().for_each(|corner| corner[kind] = 0);
                if kind == 1 && self.counts[kind] > 0 {
                    self.lose("faces that name missing texture coordinates go without any", face.line);
                }
            }
        }
        self.write_face(face.style, None);
        Ok(())
    }

    /// Writes `self.corners`; as the file spelled them if tobj reads that the same way, since copying is quicker.
    fn write_face(&mut self, style: Style, spelled: Option<&[u8]>) {
        let given = [1, 2].map(|kind| self.corners.iter().filter(|corner| corner[kind] != 0).count());
        let has = given.map(|count| count == self.corners.len());
        if has != self.batch_has || self.batch_faces == BATCH_FACES {
            self.output.extend_from_slice(b"g\n");
            (self.batch_has, self.batch_faces) = (has, 0);
        }
        self.batch_faces += 1;
        match self.notes.runs.last_mut() {
            Some((last, faces)) if *last == style => *faces += 1,
            _ => self.notes.runs.push((style, 1)),
        }

        let is_uniform = given.iter().all(|&count| count == 0 || count == self.corners.len());
        // Printable and without a sign: tobj knows fewer blanks, and a relative index may reach before the start.
        let is_simple = |text: &&[u8]| text.iter().fold(true, |simple, &byte| simple & (byte == b' ' || byte >= b'/'));
        self.output.push(b'f');
        match spelled.filter(|text| is_uniform && is_simple(text)) {
            Some(text) => self.output.extend_from_slice(text),
            None => {
                for [position, uv, normal] in &self.corners {
                    _ = match has {
                        [true, true] => write!(self.output, " {position}/{uv}/{normal}"),
                        [true, false] => write!(self.output, " {position}/{uv}"),
                        [false, true] => write!(self.output, " {position}//{normal}"),
                        [false, false] => write!(self.output, " {position}"),
                    };
                }
            }
        }
        self.output.push(b'\n');
    }
}

/// Reads `v`, `v/vt`, `v//vn` or `v/vt/vn`. Negative indices count back from `counts`.
fn corner(word: &[u8], counts: [usize; 3]) -> Option<Corner> {
    let mut corner: Corner = [0; 3];
    let mut is_relative = [false; 3];
    let mut kind = 0;
    for &byte in word {
        match byte {
            b'0'..=b'9' => corner[kind] = corner[kind].checked_mul(10)?.checked_add(u32::from(byte - b'0'))?,
            b'/' if kind < 2 => kind += 1,
            b'-' | b'+' if corner[kind] == 0 => is_relative[kind] = byte == b'-',
            _ => return None,
        }
    }
    for kind in 0..3 {
        if is_relative[kind] && corner[kind] != 0 {
            corner[kind] = (counts[kind] as u32 + 1).saturating_sub(corner[kind]);
        }
    }
    (corner[0] != 0).then_some(corner)
}

impl<R: Read> BufRead for Tidy<'_, R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.consumed == self.output.len()
            && let Err(error) = self.refill()
        {
            return Err(io::Error::other(self.failure.insert(error).clone()));
        }
        Ok(&self.output[self.consumed..])
    }

    fn consume(&mut self, count: usize) {
        self.consumed += count;
    }
}

impl<R: Read> Read for Tidy<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}
