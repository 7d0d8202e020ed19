//! HEIC and AVIF, which share one container. heifer's own decoder decodes as it opens, and a header must be quick.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use heifer::heifer_isobmff::boxes::{ColorInfo, Property};
use heifer::heifer_isobmff::{HeifFile, ItemId};
use image::{ColorType, ImageDecoder, ImageResult, RgbaImage, imageops};

use super::av1;
use crate::assets::load::foreign;
use crate::assets::load::source::{MAX_PIXELS, check_pixels, open, unreadable};
use crate::error::{Error, Result};

const BRANDS: [&[u8]; 4] = [b"ftyphe", b"ftypavi", b"ftypmif", b"ftypmsf"];

/// Its picture comes cropped and turned as the container says. EXIF's orientation only repeats that.
pub struct HeifDecoder {
    file: PathBuf,
    bytes: Vec<u8>,
    size: (u32, u32),
    metadata: heifer::Metadata,
}

pub fn is_heif(file: &Path) -> bool {
    foreign::head(file).get(4..).is_some_and(|rest| BRANDS.iter().any(|brand| rest.starts_with(brand)))
}

/// The primaries and the transfer function, by ITU-T H.273, if a HEIF file states them in place of a profile.
pub fn code_points(file: &Path) -> Option<(u8, u8)> {
    let decoder: HeifDecoder = is_heif(file).then(|| HeifDecoder::new(file).ok())??;
    let container: HeifFile =
        HeifFile::parse(&decoder.bytes).ok().filter(|_| decoder.metadata.icc_profile.is_none())?;
    let &ColorInfo::Nclx { primaries, transfer, .. } = nclx(&container, container.primary_id)? else { return None };
    Some((primaries.try_into().ok()?, transfer.try_into().ok()?))
}

impl HeifDecoder {
    pub fn new(file: &Path) -> Result<Self> {
        let mut bytes: Vec<u8> = Vec::new();
        open(file)?.0.take(4 * MAX_PIXELS).read_to_end(&mut bytes).map_err(|cause| unreadable(file, cause))?;
        let container: HeifFile = HeifFile::parse(&bytes).map_err(|cause| damaged(file, cause))?;
        let stored: (u32, u32) = stored_size(&container, container.primary_id, file)?;
        let size = properties(&container, container.primary_id).fold(stored, |(width, height), it| match it {
            Property::Rotation(1 | 3) => (height, width),
            _ => crop(it, (width, height)).map_or((width, height), |[_, _, width, height]| (width, height)),
        });
        Ok(Self { file: file.to_owned(), size, metadata: heifer::read_metadata(&bytes).unwrap_or_default(), bytes })
    }

    fn decode(&self) -> Result<RgbaImage> {
        let file: &Path = &self.file;
        let container: HeifFile = HeifFile::parse(&self.bytes).map_err(|cause| damaged(file, cause))?;
        let primary: ItemId = container.primary_id;
        if !container.item(tiles(&container, primary)[0]).is_ok_and(|item| item.item_type.0 == *b"av01") {
            let options: heifer::Options = heifer::Options { max_pixels: MAX_PIXELS, ..Default::default() };
            let decoded = heifer::decode_rgba8(&self.bytes, &options).map_err(|cause| damaged(file, cause))?;
            return RgbaImage::from_raw(decoded.width, decoded.height, decoded.data)
                .ok_or_else(|| damaged(file, "its size"));
        }
        let mut picture: RgbaImage = av1_item(&container, primary, file)?;
        let is_alpha = |it: &Property| matches!(it, Property::AuxiliaryType(kind) if kind.ends_with(":alpha"));
        let mut auxiliaries = container.referencing_items(primary, b"auxl").into_iter();
        if let Some(alpha) = auxiliaries.find(|&item| properties(&container, item).any(is_alpha)) {
            let alpha: RgbaImage = av1_item(&container, alpha, file)?;
            picture.pixels_mut().zip(alpha.pixels()).for_each(|(pixel, alpha)| pixel[3] = alpha[1]);
        }
        Ok(properties(&container, primary).fold(picture, transformed))
    }
}

impl ImageDecoder for HeifDecoder {
    fn dimensions(&self) -> (u32, u32) {
        self.size
    }

    fn color_type(&self) -> ColorType {
        ColorType::Rgba8
    }

    fn icc_profile(&mut self) -> ImageResult<Option<Vec<u8>>> {
        Ok(self.metadata.icc_profile.clone())
    }

    fn xmp_metadata(&mut self) -> ImageResult<Option<Vec<u8>>> {
        Ok(self.metadata.xmp.clone())
    }

    fn read_image(self, pixels: &mut [u8]) -> ImageResult<()> {
        let picture: RgbaImage = self.decode().map_err(io::Error::other)?;
        if picture.dimensions() != self.size {
            return Err(io::Error::other(damaged(&self.file, "its picture is not of the size that it states")).into());
        }
        pixels.copy_from_slice(&picture);
        Ok(())
    }

    fn read_image_boxed(self: Box<Self>, pixels: &mut [u8]) -> ImageResult<()> {
        (*self).read_image(pixels)
    }
}

fn damaged(file: &Path, cause: impl std::fmt::Display) -> Error {
    Error::file(file, format_args!("is damaged, or uses what is not read ({cause}); copy it again, or save it as JPEG"))
}

fn properties<'a>(container: &'a HeifFile, item: ItemId) -> impl Iterator<Item = &'a Property> {
    container.item_properties(item).into_iter().flatten()
}

/// The coded pictures of an item: those of its grid, or else itself.
fn tiles(container: &HeifFile, item: ItemId) -> Vec<ItemId> {
    match container.referenced_items(item, b"dimg") {
        [] => vec![item],
        tiles => tiles.to_vec(),
    }
}

fn nclx<'a>(container: &'a HeifFile, item: ItemId) -> Option<&'a ColorInfo> {
    let mut all = properties(container, item).chain(properties(container, tiles(container, item)[0]));
    all.find_map(|it| if let Property::Color(info @ ColorInfo::Nclx { .. }) = it { Some(info) } else { None })
}

fn stored_size(container: &HeifFile, item: ItemId, file: &Path) -> Result<(u32, u32)> {
    let size: (u32, u32) = container.image_size(item).ok().flatten().ok_or_else(|| damaged(file, "it has no size"))?;
    check_pixels(file, size).map(|()| size)
}

fn av1_item(container: &HeifFile, item: ItemId, file: &Path) -> Result<RgbaImage> {
    let tiles: Vec<ItemId> = tiles(container, item);
    let ((width, height), tile_size) = (stored_size(container, item, file)?, stored_size(container, tiles[0], file)?);
    let columns: u32 = width.div_ceil(tile_size.0);
    if tiles.len() as u64 != u64::from(columns) * u64::from(height.div_ceil(tile_size.1)) {
        return Err(damaged(file, "its tiles do not fill it"));
    }
    let frames = tiles.iter().map(|&tile| container.item_data(tile).map_err(|cause| damaged(file, cause)));
    let frames: Vec<_> = frames.collect::<Result<_>>()?;
    let mut picture: RgbaImage = RgbaImage::new(width, height);
    for (tile, place) in av1::decode(&frames, tile_size, nclx(container, item), file)?.iter().zip(0..) {
        let (left, top) = (place % columns * tile_size.0, place / columns * tile_size.1);
        imageops::replace(&mut picture, tile, left.into(), top.into());
    }
    Ok(picture)
}

fn transformed(picture: RgbaImage, property: &Property) -> RgbaImage {
    match (property, crop(property, picture.dimensions())) {
        (_, Some([left, top, width, height])) => imageops::crop_imm(&picture, left, top, width, height).to_image(),
        // Quarter turns count anticlockwise.
        (Property::Rotation(1), _) => imageops::rotate270(&picture),
        (Property::Rotation(2), _) => imageops::rotate180(&picture),
        (Property::Rotation(3), _) => imageops::rotate90(&picture),
        (Property::Mirror(true), _) => imageops::flip_vertical(&picture),
        (Property::Mirror(false), _) => imageops::flip_horizontal(&picture),
        _ => picture,
    }
}

/// The left, top, width and height of a clean aperture, which is stated in fractions and from the middle.
fn crop(property: &Property, (full_width, full_height): (u32, u32)) -> Option<[u32; 4]> {
    let &Property::CleanAperture { width, height, horiz_offset, vert_offset } = property else { return None };
    let span = |full: u32, length: (u32, u32), offset: (i32, u32)| {
        let length: f64 = f64::from(length.0) / f64::from(length.1);
        let start: f64 = f64::from(offset.0) / f64::from(offset.1) + (f64::from(full) - length) / 2.0;
        let start: u32 = (start.round() as u32).min(full);
        (start, (length.round() as u32).min(full - start))
    };
    let [(left, width), (top, height)] =
        [span(full_width, width, horiz_offset), span(full_height, height, vert_offset)];
    Some([left, top, width, height])
}
