//! A glTF file: its JSON, and the bytes that lie in it, in data URIs or in files beside it.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeSet;
use std::fmt::Display;
use std::io::Read;
use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::compression;
use super::schema::{BufferView, Document};
use crate::assets::load::model::limits::{self, MAX_BYTES, too_many};
use crate::assets::load::model::locate::{Finder, Miss, expected};
use crate::assets::load::model::scalar::Scalar;
use crate::assets::load::source::{open, unreadable};
use crate::error::{Error, Result};
use crate::scene::paths::absolute;

const GLB_HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;

pub struct Asset<'a> {
    pub file: &'a Path,
    pub document: Document,
    /// A GLB's binary chunk.
    chunk: Vec<u8>,
    /// Buffers and compressed views are read when first needed.
    buffers: Vec<OnceCell<Vec<u8>>>,
    unpacked_views: Vec<OnceCell<Vec<u8>>>,
    bytes_held: Cell<u64>,
    finder: &'a Finder,
    pub files: RefCell<BTreeSet<PathBuf>>,
}

impl<'a> Asset<'a> {
    pub fn open(file: &'a Path, finder: &'a Finder) -> Result<Self> {
        let mut bytes: Vec<u8> = read_whole(file)?;
        let (document, chunk): (Document, Vec<u8>) = if bytes.starts_with(b"glTF") {
            let version: f64 = Scalar::U32.read(&bytes[4..]);
            check_version(&version.to_string(), file)?;
            let cut_short = || Error::file(file, "is cut short or damaged: a chunk runs past its end; copy it again");
            let json: &[u8] = chunk_at(&bytes, GLB_HEADER_BYTES).ok_or_else(cut_short)?;
            let (document, next) = (parse(json, file)?, GLB_HEADER_BYTES + CHUNK_HEADER_BYTES + json.len());
            let has_binary: bool = bytes.get(next + 4..next + CHUNK_HEADER_BYTES) == Some(b"BIN\0");
            let length: usize = if has_binary { chunk_at(&bytes, next).ok_or_else(cut_short)?.len() } else { 0 };
            bytes.drain(..bytes.len().min(next + CHUNK_HEADER_BYTES));
            bytes.truncate(length);
            (document, bytes)
        } else {
            (parse(&bytes, file)?, Vec::new())
        };
        Ok(Self {
            file,
            buffers: vec![OnceCell::new(); document.buffers.len()],
            unpacked_views: vec![OnceCell::new(); document.buffer_views.len()],
            document,
            bytes_held: Cell::new(chunk.len() as u64),
            chunk,
            finder,
            files: BTreeSet::from([absolute(file)]).into(),
        })
    }

    pub fn damaged(&self, cause: impl Display) -> Error {
        Error::file(self.file, format_args!("is damaged: {cause}; export it again"))
    }

    /// An item of one of the document's lists, which holds things of this `kind`.
    pub fn item<'b, T>(&self, list: &'b [T], index: usize, kind: &str) -> Result<&'b T> {
        list.get(index).ok_or_else(|| self.damaged(format_args!("it names {kind} {index}, but has {}", list.len())))
    }

    /// A buffer view's bytes, and its stride, which is 0 if they are packed tightly.
    pub fn view(&self, index: usize) -> Result<(&[u8], usize)> {
        let view: &BufferView = self.item(&self.document.buffer_views, index, "buffer view")?;
        let Some(packed) = view.extensions.meshopt.as_ref().or(view.extensions.ratified_meshopt.as_ref()) else {
            return Ok((self.slice(self.buffer(view.buffer)?, view.byte_offset, view.byte_length)?, view.byte_stride));
        };
        let unpack = || {
            let source: &[u8] = self.slice(self.buffer(packed.buffer)?, packed.byte_offset, packed.byte_length)?;
            self.reserve(packed.count.saturating_mul(packed.byte_stride))?;
            compression::meshopt(packed, source).map_err(|cause| self.damaged(format_args!("meshopt data: {cause}")))
        };
        Ok((once(&self.unpacked_views[index], unpack)?, view.byte_stride))
    }

    pub fn slice<'b>(&self, bytes: &'b [u8], offset: usize, length: usize) -> Result<&'b [u8]> {
        let slice: Option<&[u8]> = bytes.get(offset..).and_then(|rest| rest.get(..length));
        slice.ok_or_else(|| self.damaged("its data is cut short, or lies past the end of its buffer"))
    }

    /// What a URI holds or names. Only files on this computer are read.
    pub fn fetch(&self, uri: &str) -> Result<Vec<u8>> {
        if let Some((kind, data)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(',')) {
            let data: Cow<[u8]> = percent_decode_str(data).into();
            if !kind.ends_with(";base64") {
                return Ok(data.into_owned());
            }
            let digits: &[u8] = &data[..data.iter().rposition(|&byte| byte != b'=').map_or(0, |last| last + 1)];
            return STANDARD_NO_PAD.decode(digits).map_err(|cause| self.damaged(format_args!("a data URI: {cause}")));
        }
        if uri.contains("://") && !uri.starts_with("file:") {
            let cause: &str = "is not fetched from the network; download it, and name it by its path";
            return Err(Error::file(self.file, format_args!("{uri} {cause}")));
        }
        let name: Cow<str> = percent_decode_str(uri).decode_utf8_lossy();
        let found: Result<PathBuf, Miss> = self.find(uri);
        self.files.borrow_mut().extend(found.clone().ok().or_else(|| expected(&name, self.file)));
        let found: PathBuf = found.map_err(|miss| Error::file(self.file, format_args!("{name} {miss}")))?;
        self.reserve(open(&found)?.1 as usize)?;
        read_whole(&found)
    }

    /// The size of the file and of those that hold its buffers.
    pub fn stored_bytes(&self) -> u64 {
        let uris = self.document.buffers.iter().filter_map(|buffer| buffer.uri.as_deref());
        let files = uris.filter(|uri| !uri.starts_with("data:")).filter_map(|uri| self.find(uri).ok());
        let files: BTreeSet<PathBuf> = files.chain([self.file.to_owned()]).collect();
        files.iter().filter_map(|file| file.metadata().ok()).map(|about| about.len()).sum()
    }

    fn find(&self, uri: &str) -> Result<PathBuf, Miss> {
        let found =
            self.finder.find(&percent_decode_str(uri.trim_start_matches("file://")).decode_utf8_lossy(), self.file);
        // Some exporters do not escape names.
        found.or_else(|miss| self.finder.find(uri, self.file).map_err(|_| miss))
    }

    fn buffer(&self, index: usize) -> Result<&[u8]> {
        match &self.item(&self.document.buffers, index, "buffer")?.uri {
            Some(uri) => once(&self.buffers[index], || self.fetch(uri)),
            None => Ok(if index == 0 { &self.chunk } else { &[] }),
        }
    }

    /// Counts bytes against the limit before they are read or unpacked.
    fn reserve(&self, bytes: usize) -> Result<()> {
        self.bytes_held.update(|held| held.saturating_add(bytes as u64));
        (self.bytes_held.get() <= MAX_BYTES)
            .then_some(())
            .ok_or_else(|| too_many(self.file, MAX_BYTES as usize, "bytes"))
    }
}

fn once(cell: &OnceCell<Vec<u8>>, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<&[u8]> {
    Ok(match cell.get() {
        Some(bytes) => bytes,
        None => make().map(|bytes| cell.get_or_init(|| bytes))?,
    })
}

fn read_whole(file: &Path) -> Result<Vec<u8>> {
    let (mut source, size) = open(file)?;
    limits::check_bytes(file, size)?;
    let mut bytes: Vec<u8> = Vec::new();
    source.read_to_end(&mut bytes).map_err(|cause| unreadable(file, cause))?;
    Ok(bytes)
}

fn chunk_at(bytes: &[u8], start: usize) -> Option<&[u8]> {
    bytes.get(start + CHUNK_HEADER_BYTES..)?.get(..Scalar::U32.read(&bytes[start..]) as usize)
}

fn parse(json: &[u8], file: &Path) -> Result<Document> {
    let text: Cow<str> = encoding_rs::UTF_8.decode(json).0;
    let mut tree: Value =
        serde_json::from_str(text.trim_end_matches(|letter| letter <= ' ')).map_err(|cause| invalid(file, cause))?;
    let version: &Value = &tree["asset"]["version"];
    if !version.is_null() {
        check_version(version.to_string().trim_matches('"'), file)?;
    }
    tidy(&mut tree);
    serde_path_to_error::deserialize(tree).map_err(|cause| invalid(file, cause))
}

fn invalid(file: &Path, cause: impl Display) -> Error {
    Error::file(file, format_args!("is not valid glTF: {cause}; export it again"))
}

fn check_version(version: &str, file: &Path) -> Result<()> {
    let refusal = || Error::file(file, format_args!("is glTF version {version}; export it as glTF 2.0"));
    (version.split('.').next() == Some("2")).then_some(()).ok_or_else(refusal)
}

/// The specification lets a whole number be written as `3.0`, and some exporters write `null` for what is absent.
fn tidy(tree: &mut Value) {
    match tree {
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::Object(members) => {
            members.retain(|_, member| !member.is_null());
            members.values_mut().for_each(tidy);
        }
        _ => {
            if let Some(whole) = tree.as_f64().filter(|number| f64::from(*number as u32) == *number) {
                *tree = (whole as u32).into();
            }
        }
    }
}
