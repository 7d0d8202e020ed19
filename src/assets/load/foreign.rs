//! Naming the formats that are not read, so that a refusal can say what to do.

use std::io::Read;
use std::path::Path;

use super::source::{extension, open};
use crate::error::Error;

const TO_MODEL: &str = "export it as glTF or OBJ";
const TO_PICTURE: &str = "convert it to JPEG or PNG";
const TO_HEIGHTS: &str = "convert it to TIFF or 16-bit PNG";

/// A format's name, the remedy, what its files hold at which offset, and its extensions.
type Format = (&'static str, &'static str, &'static [(usize, &'static [u8])], &'static [&'static str]);

const FORMATS: &[Format] = &[
    ("a JPEG XL picture", TO_PICTURE, &[(4, b"JXL ")], &["jxl"]),
    ("a JPEG 2000 picture", TO_PICTURE, &[(4, b"jP  ")], &["jp2", "j2k"]),
    ("a Photoshop document", TO_PICTURE, &[(0, b"8BPS")], &["psd", "psb"]),
    ("a GIMP document", TO_PICTURE, &[(0, b"gimp xcf")], &["xcf"]),
    ("an SVG drawing", TO_PICTURE, &[(0, b"<svg")], &["svg"]),
    ("a PDF document", TO_PICTURE, &[(0, b"%PDF")], &["pdf"]),
    ("a DDS texture", TO_PICTURE, &[(0, b"DDS |")], &["dds"]),
    ("a KTX texture", TO_PICTURE, &[(0, b"\xabKTX")], &["ktx", "ktx2"]),
    ("a Netpbm picture", "convert it to PNG", &[], &["pbm", "pgm", "ppm", "pnm", "pfm"]),
    ("a camera's raw photo", TO_PICTURE, &[], &["dng", "cr2", "cr3", "nef", "arw", "raf", "orf", "rw2"]),
    ("a video", "save one frame as JPEG or PNG", &[(4, b"ftyp")], &["mp4", "mov", "mkv", "webm", "avi"]),
    ("an FBX model", TO_MODEL, &[(0, b"Kaydara FBX"), (0, b"; FBX")], &["fbx"]),
    ("a COLLADA model", TO_MODEL, &[], &["dae"]),
    ("a 3D Studio model", TO_MODEL, &[], &["3ds", "max"]),
    ("a USD scene", TO_MODEL, &[(0, b"PXR-USDC"), (0, b"#usda")], &["usd", "usda", "usdc", "usdz"]),
    ("a Blender scene", TO_MODEL, &[(0, b"BLENDER")], &["blend"]),
    ("a material library", "open the OBJ file that uses it", &[], &["mtl"]),
    ("a Terragen terrain", TO_HEIGHTS, &[(0, b"TERRAGEN")], &["ter"]),
    ("an archive", "unpack it first", &[(0, b"PK\x03\x04"), (0, b"\x1f\x8b\x08")], &["gz", "7z", "rar"]),
    ("a Git LFS pointer", "fetch the real file with `git lfs pull`", &[(0, b"version https://git-lfs")], &[]),
    ("a web page", "download the file itself", &[(0, b"<!DOCTYPE html"), (0, b"<!doctype html"), (0, b"<html")], &[]),
];

/// The first bytes of a file: enough to tell its format, or none if it cannot be read.
pub fn head(file: &Path) -> Vec<u8> {
    let mut head = Vec::new();
    let read = open(file).is_ok_and(|(source, _)| source.take(32).read_to_end(&mut head).is_ok());
    if read { head } else { Vec::new() }
}

/// Why `file` is refused, if it is in a format known by its contents or, failing that, by its name.
pub fn refusal(file: &Path) -> Option<Error> {
    let (head, extension) = (head(file), extension(file));
    let holds = |(offset, mark): &(usize, &[u8])| head.get(*offset..).is_some_and(|rest| rest.starts_with(mark));
    let by_contents = FORMATS.iter().find(|(_, _, marks, _)| marks.iter().any(holds));
    let by_name = || FORMATS.iter().find(|(.., extensions)| extensions.contains(&extension.as_str()));
    let (name, remedy, ..) = by_contents.or_else(by_name).filter(|_| !head.is_empty())?;
    Some(Error::file(file, format_args!("is {name}, which mirrorpool does not open; {remedy}")))
}
