//! What is past a limit is refused from its size, its header or a sample.

use std::fs::File;
use std::path::PathBuf;

use super::{Folder, MAX_SIDE, refused, reported};
use crate::assets::Report;
use crate::assets::load::{load_heightmap, load_model, load_picture};
use crate::scene::RawLayout;

/// Takes no room on a file system that has sparse files.
fn padded(file: PathBuf, size: u64) -> PathBuf {
    File::options().write(true).open(&file).unwrap().set_len(size).unwrap();
    file
}

#[test]
fn too_large_a_model_is_refused_before_it_is_parsed() {
    let folder = Folder::new();
    let face = format!("f{}\n", " 1".repeat(100));
    let dense = folder.put("dense.obj", face.repeat(220_000));
    let long = padded(folder.put("long.obj", "v 0 0 0\n"), 4_000_000_001);
    for (file, limit) in [(dense, "20 million triangles"), (long, "4000 million bytes")] {
        let report = Report::default();
        refused((load_model(&file, &Default::default(), MAX_SIDE, &report), Vec::new()), limit);
        assert_eq!(report.progress(), None);
    }
}

#[test]
fn too_long_a_line_or_a_face_is_refused() {
    let folder = Folder::new();
    refused(folder.model(format!("v 0 0 0\nf{}", " 1".repeat(20_001))), "obj:2: the face is past the limit of 20000");
    refused(folder.model("#".repeat(17 << 20)), "obj:1: the line is longer than 16 MiB");
}

#[test]
fn too_large_a_picture_is_refused_by_its_header() {
    let folder = Folder::new();
    let side = 30_000u16.to_le_bytes();
    let mut png = Vec::new();
    png::Encoder::new(&mut png, 30_000, 30_000).write_header().unwrap().write_chunk(png::chunk::IDAT, &[0]).unwrap();
    let files = [
        folder.put("a.png", png),
        folder.put("a.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 30000 +X 30000\n"),
        folder.put("a.tga", [&[0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0][..], &side, &side, &[24, 0]].concat()),
    ];
    for file in files {
        let limit = "30000 x 30000 is past the limit of 268 megapixels";
        refused(reported(|report| load_picture(&file, MAX_SIDE, report)), limit);
        refused(reported(|report| load_heightmap(&file, &RawLayout::default(), report)), limit);
    }
}

#[test]
fn too_large_a_raw_file_is_refused_by_its_size() {
    let folder = Folder::new();
    for (name, size) in [("a.r8", 16386 * 16386), ("a.r16", 2 * 16386 * 16386), ("a.raw", 1_100_000_003)] {
        let file = padded(folder.put(name, "1"), size);
        refused(reported(|report| load_heightmap(&file, &RawLayout::default(), report)), "limit of 16385 x 16385");
    }
}

#[cfg(unix)]
#[test]
fn a_device_that_never_ends_is_not_read() {
    let endless = std::path::Path::new("/dev/zero");
    refused(reported(|report| load_model(endless, &Default::default(), MAX_SIDE, report)), "not an ordinary file");
    refused(reported(|report| load_picture(endless, MAX_SIDE, report)), "not an ordinary file");
    refused(reported(|report| load_heightmap(endless, &RawLayout::default(), report)), "not an ordinary file");
}
