//! ZIP archives, as model sites hand them out. One is unpacked into a temporary folder, where its model is read.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use zip::ZipArchive;

use super::limits::check_bytes;
use super::{Model, ModelOptions, read_with};
use crate::assets::load::source::{extension, open};
use crate::assets::report::Report;
use crate::error::{Error, Result};
use crate::files::behind_links;
use crate::scene::ModelFormat;

const MAX_ENTRIES: usize = 50_000;

pub type Archive = ZipArchive<BufReader<File>>;

/// Has read the directory only. What it says of the unpacked size counts against the limit for a model.
pub fn open_archive(file: &Path) -> Result<Archive> {
    let mut archive: Archive = ZipArchive::new(BufReader::new(open(file)?.0)).map_err(|cause| damaged(file, cause))?;
    check_bytes(file, unpacked_size(&mut archive))?;
    Ok(archive)
}

pub fn damaged(file: &Path, cause: impl std::fmt::Display) -> Error {
    Error::file(file, format_args!("cannot be unpacked ({cause}); download it again, or unpack it yourself"))
}

pub fn read(
    file: &Path,
    granted: &[&Path],
    options: &ModelOptions,
    largest_side: u32,
    report: &Report,
) -> Result<Model> {
    let scratch: TempDir = TempDir::new().map_err(|cause| damaged(file, cause))?;
    // A level down, so that the folders beside a model's are the archive's too.
    let root: PathBuf = behind_links(scratch.path()).join("archive");
    // Messages name the files inside as if the archive were a folder.
    let renamed = |message: String| message.replace(&root.display().to_string(), &file.display().to_string());
    let read = || {
        let mut files: Vec<(u64, PathBuf)> = unpack(file, &root, 0, report)?;
        // Sketchfab packs the author's own archive beside the textures.
        if let (true, Some((_, inner))) = (models(&files).is_empty(), files.iter().find(|it| extension(&it.1) == "zip"))
        {
            files = unpack(inner, &inner.with_extension(""), files.iter().map(|it| it.0).sum(), report)?;
        }
        let models: Vec<&Path> = models(&files);
        let none = || Error::file(file, "holds no glTF, OBJ, 3MF, PLY or STL model; download one of these formats");
        let model: &Path = models.first().ok_or_else(none)?;
        if models.iter().any(|other| other.file_stem() != model.file_stem()) {
            let (count, name) = (models.len(), model.strip_prefix(&root).unwrap_or(model).display());
            report.warn(file, format_args!("holds {count} models, and {name} is shown; for another, unpack it"));
        }
        read_with(model, &[&[&*root], granted].concat(), file, options, largest_side, report)
    };
    let model: Result<Model> = read().map_err(|error| Error::new(renamed(error.to_string())));
    report.reword(renamed);
    model.map(|model| Model { files: model.files.into_iter().filter(|it| !it.starts_with(&root)).collect(), ..model })
}

/// The best format first, and within it the largest file.
fn models(files: &[(u64, PathBuf)]) -> Vec<&Path> {
    let ranked = files.iter().filter_map(|(size, file)| Some((ModelFormat::of_entry(file)?, u64::MAX - size, &**file)));
    let mut ranked: Vec<(ModelFormat, u64, &Path)> = ranked.collect();
    ranked.sort();
    ranked.into_iter().map(|(.., file)| file).collect()
}

/// Gives each file with its size. None lies outside `folder` or is a link, and none outgrows what the directory says.
fn unpack(file: &Path, folder: &Path, bytes_before: u64, report: &Report) -> Result<Vec<(u64, PathBuf)>> {
    let mut archive: Archive = open_archive(file)?;
    let total: u64 = unpacked_size(&mut archive);
    check_bytes(file, total + bytes_before)?;
    if archive.len() > MAX_ENTRIES {
        return Err(Error::file(file, format_args!("is past the limit of {MAX_ENTRIES} files; unpack it first")));
    }
    let (mut files, mut done): (Vec<(u64, PathBuf)>, u64) = (Vec::new(), 0);
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(|cause| damaged(file, cause))?;
        let Some(name) = entry.enclosed_name().filter(|_| entry.is_file()) else { continue };
        let (size, path): (u64, PathBuf) = (entry.size(), folder.join(name));
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| File::create(&path))
            // One byte more, so that it reaches the entry's end, where the checksum is compared.
            .and_then(|mut copy| io::copy(&mut entry.take(size + 1), &mut copy))
            .map_err(|cause| damaged(file, cause))?;
        done += size;
        report.advance(file, done as f32 / total.max(1) as f32);
        files.push((size, path));
    }
    Ok(files)
}

fn unpacked_size(archive: &mut Archive) -> u64 {
    (0..archive.len())
        .map(|index| archive.by_index_raw(index).map_or(0, |entry| entry.size()))
        .fold(0, u64::saturating_add)
}
