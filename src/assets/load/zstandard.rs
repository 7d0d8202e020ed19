//! TIFFs compressed with Zstandard. The `tiff` crate reads them only through a C library, and building mirrorpool
//! needs no C compiler.

use std::error::Error as StdError;
use std::fs::File;
use std::io::{BufReader, Cursor, Read};
use std::path::Path;

use ruzstd::decoding::StreamingDecoder;
use tiff::decoder::{ChunkType, Decoder};
use tiff::encoder::TiffEncoder;
use tiff::tags::{ByteOrder, CompressionMethod, Predictor, Tag};

use super::source::{MAX_PIXELS, open};
use crate::error::{Error, Result};

/// What describes the pixels, beside their size.
const LAYOUT: [Tag; 8] = [
    Tag::BitsPerSample,
    Tag::SamplesPerPixel,
    Tag::SampleFormat,
    Tag::ExtraSamples,
    Tag::PhotometricInterpretation,
    Tag::PlanarConfiguration,
    Tag::Predictor,
    Tag::Orientation,
];
const SIZE: [Tag; 5] = [Tag::ImageWidth, Tag::ImageLength, Tag::RowsPerStrip, Tag::TileWidth, Tag::TileLength];

/// The same pixels as an uncompressed TIFF; `None` for any other kind of file.
pub fn unpack(file: &Path) -> Result<Option<Cursor<Vec<u8>>>> {
    let Ok(mut packed) = Decoder::new(BufReader::new(open(file)?.0)) else { return Ok(None) };
    if packed.get_tag_unsigned(Tag::Compression).ok() != Some(CompressionMethod::ZSTD.to_u16()) {
        return Ok(None);
    }
    let damaged = |cause| Error::file(file, format_args!("is damaged or cut short ({cause}); save or copy it again"));
    rewrite(&mut packed).map(|plain| Some(Cursor::new(plain))).map_err(damaged)
}

fn rewrite(packed: &mut Decoder<BufReader<File>>) -> Result<Vec<u8>, Box<dyn StdError>> {
    let mut plain: Cursor<Vec<u8>> = Cursor::default();
    let mut encoder = TiffEncoder::new_big(&mut plain)?;
    let mut page = encoder.image_directory()?;
    for tag in LAYOUT {
        packed.find_tag_unsigned_vec::<u16>(tag)?.iter().try_for_each(|values| page.write_tag(tag, &values[..]))?;
    }
    for tag in SIZE {
        packed.find_tag_unsigned::<u32>(tag)?.into_iter().try_for_each(|value| page.write_tag(tag, value))?;
    }

    let color: tiff::ColorType = packed.colortype()?;
    let sample_bytes: usize = usize::from(color.bit_depth()).div_ceil(8);
    let (width, height): (u32, u32) = packed.chunk_dimensions();
    let chunk_bytes: u64 =
        (u64::from(width) * u64::from(height)).saturating_mul(u64::from(color.num_samples()) * sample_bytes as u64);
    // The encoder writes in this machine's byte order. The floating-point predictor has an order of its own.
    let has_own_order: bool = packed.find_tag_unsigned(Tag::Predictor)? == Some(Predictor::FloatingPoint.to_u16());
    let must_swap: bool = packed.byte_order() != ByteOrder::native() && !has_own_order;
    let [offsets_tag, lengths_tag] = match packed.get_chunk_type() {
        ChunkType::Strip => [Tag::StripOffsets, Tag::StripByteCounts],
        ChunkType::Tile => [Tag::TileOffsets, Tag::TileByteCounts],
    };
    let (mut offsets, mut lengths, mut room): (Vec<u64>, Vec<u64>, u64) = (Vec::new(), Vec::new(), 16 * MAX_PIXELS);
    for offset in packed.get_tag_u64_vec(offsets_tag)? {
        packed.goto_offset_u64(offset)?;
        let mut chunk: Vec<u8> = Vec::new();
        room -= StreamingDecoder::new(packed.inner())?.take(chunk_bytes.min(room)).read_to_end(&mut chunk)? as u64;
        if must_swap {
            chunk.chunks_exact_mut(sample_bytes).for_each(<[u8]>::reverse);
        }
        offsets.push(page.write_data(&chunk[..])?);
        lengths.push(chunk.len() as u64);
    }
    page.write_tag(offsets_tag, &offsets[..])?;
    page.write_tag(lengths_tag, &lengths[..])?;
    page.finish()?;
    Ok(plain.into_inner())
}
