//! The statements of an MTL file. tobj's reader is not used: it panics on a grey `Kd 0.6`, discards a whole library
//! for one odd line, and leaves `Tr` and the options of a texture unread.

use std::path::Path;

use crate::assets::load::model::lines::Lines;
use crate::assets::load::model::words::{blank_invisibles, name, number, raw_name, split_keyword, uncommented, words};
use crate::assets::load::source::open;
use crate::assets::model::mesh::Wrap;
use crate::assets::report::Report;
use crate::error::{Error, Result};

const MAX_BYTES: u64 = 64 << 20;

/// One `newmtl`, as the file has it.
#[derive(Default)]
pub struct Definition {
    pub name: Vec<u8>,
    pub diffuse: Option<[f32; 3]>,
    pub specular: Option<[f32; 3]>,
    pub emissive: Option<[f32; 3]>,
    pub shininess: Option<f32>,
    pub dissolve: Option<f32>,
    pub transparency: Option<f32>,
    pub illumination: Option<f32>,
    /// The extension for physically based shading, as Blender writes it.
    pub roughness: Option<f32>,
    pub metallic: Option<f32>,
    pub sheen: Option<f32>,
    pub clearcoat: Option<f32>,
    pub clearcoat_roughness: Option<f32>,
    pub maps: Vec<MapLine>,
}

pub struct MapLine {
    pub role: Role,
    pub file: String,
    pub scale: [f32; 2],
    pub offset: [f32; 2],
    pub wrap: Wrap,
    pub strength: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Color,
    Emission,
    Opacity,
    /// Heights by the format, but Blender and others write normal maps here.
    Bump,
    Normal,
    Roughness,
    Metal,
    Undrawn,
}

pub fn read(file: &Path, report: &Report) -> Result<Vec<Definition>> {
    let (source, size) = open(file)?;
    if size > MAX_BYTES {
        return Err(Error::file(file, format_args!("is past the limit of {} MiB for materials", MAX_BYTES >> 20)));
    }
    let (mut lines, mut statement) = (Lines::new(file, source), Vec::new());
    let (mut definitions, mut first_bad) = (Vec::new(), None);
    while let Some(line) = lines.read(&mut statement)? {
        blank_invisibles(&mut statement);
        let (keyword, rest) = split_keyword(&statement);
        let keyword = keyword.to_ascii_lowercase();
        if keyword == b"newmtl" {
            definitions.push(Definition { name: raw_name(rest).to_vec(), ..Definition::default() });
        } else if definitions.last_mut().is_some_and(|definition| definition.set(&keyword, rest).is_none()) {
            first_bad.get_or_insert(line);
        }
    }
    if let Some(line) = first_bad {
        report.warn(file, format_args!("values that are not numbers are ignored (the first is on line {line})"));
    }
    Ok(definitions)
}

impl Definition {
    /// `None` if the statement is one that matters and cannot be read.
    fn set(&mut self, keyword: &[u8], rest: &[u8]) -> Option<()> {
        // The value comes last, after an option such as `-halo`.
        let scalar = || words(uncommented(rest)).last().and_then(small_number);
        match keyword {
            b"kd" => self.diffuse = Some(color(rest)?),
            b"ks" => self.specular = Some(color(rest)?),
            b"ke" => self.emissive = Some(glow(rest)?),
            b"ns" => self.shininess = Some(scalar()?),
            b"d" => self.dissolve = Some(scalar()?),
            b"tr" => self.transparency = Some(scalar()?),
            b"pr" => self.roughness = Some(scalar()?),
            b"pm" => self.metallic = Some(scalar()?),
            b"ps" => self.sheen = Some(scalar()?),
            b"pc" => self.clearcoat = Some(scalar()?),
            b"pcr" => self.clearcoat_roughness = Some(scalar()?),
            b"illum" => self.illumination = Some(scalar()?),
            _ => self.maps.extend(role(keyword).and_then(|role| map_line(role, rest))),
        }
        Some(())
    }
}

fn small_number(word: &[u8]) -> Option<f32> {
    number(word).filter(|value| value.abs() < 1e9).map(|value| value as f32)
}

/// One number is a grey.
fn channels(rest: &[u8]) -> Option<[f32; 3]> {
    match words(uncommented(rest)).take(3).map(small_number).collect::<Option<Vec<_>>>()?[..] {
        [grey] => Some([grey; 3]),
        [red, green, blue] => Some([red, green, blue]),
        _ => None,
    }
}

/// A lamp's strength may be far above 1. Only its hue is kept then.
fn glow(rest: &[u8]) -> Option<[f32; 3]> {
    let light: [f32; 3] = channels(rest)?;
    Some(light.map(|channel| channel.max(0.0) / light.into_iter().fold(1.0, f32::max)))
}

/// Some exporters count to 255.
fn color(rest: &[u8]) -> Option<[f32; 3]> {
    let color: [f32; 3] = channels(rest)?;
    let is_bytes = color.iter().any(|&channel| channel > 2.0) && color.iter().all(|channel| channel.fract() == 0.0);
    Some(color.map(|channel| if is_bytes { channel / 255.0 } else { channel }.clamp(0.0, 1.0)))
}

fn role(keyword: &[u8]) -> Option<Role> {
    match keyword {
        b"map_kd" => Some(Role::Color),
        b"map_ke" | b"map_emissive" => Some(Role::Emission),
        b"map_d" | b"map_opacity" => Some(Role::Opacity),
        b"bump" | b"map_bump" => Some(Role::Bump),
        b"norm" | b"map_norm" | b"map_normal" | b"map_kn" => Some(Role::Normal),
        b"map_pr" => Some(Role::Roughness),
        b"map_pm" => Some(Role::Metal),
        b"disp" | b"decal" | b"refl" => Some(Role::Undrawn),
        b"map_aat" => None,
        _ => keyword.starts_with(b"map_").then_some(Role::Undrawn),
    }
}

/// A file's name, which may hold spaces, with options before it or, from some exporters, after it.
fn map_line(role: Role, mut rest: &[u8]) -> Option<MapLine> {
    let mut map =
        MapLine { role, file: String::new(), scale: [1.0; 2], offset: [0.0; 2], wrap: Wrap::Repeat, strength: 1.0 };
    let mut file = Vec::new();
    while let (word @ [_, ..], after) = split_keyword(rest) {
        let spaced_word = &rest[..rest.len() - after.len()];
        rest = after;
        match &word.to_ascii_lowercase()[..] {
            b"-s" => take_numbers(&mut rest, 3, &mut map.scale),
            b"-o" => take_numbers(&mut rest, 3, &mut map.offset),
            b"-bm" => take_numbers(&mut rest, 1, std::slice::from_mut(&mut map.strength)),
            b"-t" => take_numbers(&mut rest, 3, &mut []),
            b"-mm" => take_numbers(&mut rest, 2, &mut []),
            b"-clamp" => {
                let switch: &[u8];
                (switch, rest) = split_keyword(rest);
                map.wrap = if switch.eq_ignore_ascii_case(b"on") { Wrap::Clamp } else { Wrap::Repeat };
            }
            b"-blendu" | b"-blendv" | b"-boost" | b"-cc" | b"-colorspace" | b"-imfchan" | b"-texres" | b"-type" => {
                rest = split_keyword(rest).1
            }
            _ => file.extend_from_slice(spaced_word),
        }
    }
    map.file = name(&file);
    // Exporters write a bare keyword, or only a folder, for a map that is not set.
    let is_unset = map.file.is_empty() || map.file.starts_with("# ") || map.file.ends_with(['.', '/', '\\']);
    (!is_unset).then_some(map)
}

/// Takes up to `most` numbers off `rest`, and keeps as many as `values` has room for.
fn take_numbers(rest: &mut &[u8], most: usize, values: &mut [f32]) {
    for place in 0..most {
        let (word, after) = split_keyword(rest);
        let Some(number) = small_number(word) else { return };
        if let Some(value) = values.get_mut(place) {
            *value = number;
        }
        *rest = after;
    }
}
