//! Heights as text, in Esri's ASCII grid or GRASS's: keys with their values, and then the rows from north to south.

use std::collections::HashMap;
use std::io::{self, BufReader, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::grid::{Grid, Unit};
use crate::assets::load::foreign;
use crate::assets::load::source::{check_pixels, extension, open, unreadable};
use crate::error::{Error, Result};

const LONGEST_WORD: usize = 64;

pub fn is_grid(file: &Path) -> bool {
    let head: String = encoding_rs::UTF_8.decode(&foreign::head(file)).0.trim_start().to_lowercase();
    extension(file) == "asc" || ["ncols", "nrows", "north:"].iter().any(|key| head.starts_with(key))
}

pub fn read(file: &Path) -> Result<Grid> {
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(open(file)?.0);
    let (mut bytes, mut word) = (BufReader::new(text).bytes(), String::new());
    let mut advance = |word: &mut String| next_word(&mut bytes, word).map_err(|cause| unreadable(file, cause));

    let mut header: HashMap<String, Option<f32>> = HashMap::new();
    while advance(&mut word)? && number(&word).is_none() && header.len() < 16 {
        let key: String = word.trim_end_matches(':').to_owned();
        advance(&mut word)?;
        header.insert(key, number(&word));
    }
    let value = |keys: [&str; 2]| keys.iter().find_map(|key| *header.get(*key)?);
    let Some((width, height)) = value(["ncols", "cols"]).zip(value(["nrows", "rows"])) else {
        return Err(Error::file(file, "does not start with the ncols and nrows of an ASCII grid; export it again"));
    };
    check_pixels(file, (width as u32, height as u32))?;
    let (width, height, void) = (width as usize, height as usize, value(["nodata_value", "null"]));

    let mut values: Vec<f32> = Vec::new();
    while !word.is_empty() && values.len() <= width * height {
        let Some(value) = number(&word) else {
            let (row, column): (usize, usize) = (values.len() / width + 1, values.len() % width + 1);
            return Err(Error::file(file, format_args!("{word:?} in row {row}, column {column} is not a number")));
        };
        values.push(if Some(value) == void { f32::NAN } else { value });
        advance(&mut word)?;
    }
    if values.len() != width * height {
        let amount: &str = if values.len() < width * height { "fewer" } else { "more" };
        let cause: String = format!("has {amount} heights than the {width} x {height} that it states");
        return Err(Error::file(file, format_args!("{cause}; export or copy it again")));
    }
    Ok(Grid { width, height, values, unit: Unit::Real })
}

/// In lower case. False, and empty, at the end of the file.
fn next_word(bytes: &mut impl Iterator<Item = io::Result<u8>>, word: &mut String) -> io::Result<bool> {
    word.clear();
    for byte in bytes {
        match byte? {
            ..=b' ' if word.is_empty() => {}
            ..=b' ' => break,
            _ if word.len() >= LONGEST_WORD => break,
            // Some locales write decimal commas.
            b',' => word.push('.'),
            byte => word.push(byte.to_ascii_lowercase().into()),
        }
    }
    Ok(!word.is_empty())
}

/// GRASS writes a star for no data.
fn number(word: &str) -> Option<f32> {
    if word == "*" { Some(f32::NAN) } else { word.parse().ok() }
}
