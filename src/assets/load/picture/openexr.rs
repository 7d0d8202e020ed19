//! What `image` does not read of an OpenEXR file.

use std::path::{Path, PathBuf};

use exr::meta::MetaData;
use exr::meta::header::Header;
use image::error::DecodingError;
use image::{ColorType, ExtendedColorType, ImageDecoder, ImageError, ImageFormat, ImageResult};

/// How a [`GreyDecoder`] describes its file.
pub const GREY_FLOATS: ExtendedColorType = ExtendedColorType::Unknown(32);

fn header(file: &Path) -> Option<Header> {
    MetaData::read_from_file(file, false).ok()?.headers.into_iter().next()
}

/// The format stores colour multiplied by alpha.
pub fn is_premultiplied(file: &Path) -> bool {
    header(file).is_some()
}

/// Of white, red, green and blue.
pub fn chromaticities(file: &Path) -> Option<[[f32; 2]; 4]> {
    let at = header(file)?.shared_attributes.chromaticities?;
    Some([at.white, at.red, at.green, at.blue].map(|corner| [corner.0, corner.1]))
}

/// For a file with one channel beside alpha, whatever its name. That fills red, green and blue.
pub struct GreyDecoder {
    file: PathBuf,
    size: (u32, u32),
    channel: usize,
}

impl GreyDecoder {
    pub fn new(file: &Path) -> Option<Self> {
        let Header { channels, layer_size, .. } = header(file)?;
        let is_data = |place: &usize| channels.list.len() == 1 || !channels.list[*place].name.eq("A");
        let [channel] = (0..channels.list.len()).filter(is_data).collect::<Vec<usize>>()[..] else { return None };
        Some(Self { file: file.into(), size: (layer_size.0.try_into().ok()?, layer_size.1.try_into().ok()?), channel })
    }
}

impl ImageDecoder for GreyDecoder {
    fn dimensions(&self) -> (u32, u32) {
        self.size
    }

    fn color_type(&self) -> ColorType {
        ColorType::Rgb32F
    }

    fn original_color_type(&self) -> ExtendedColorType {
        GREY_FLOATS
    }

    fn read_image(self, bytes: &mut [u8]) -> ImageResult<()> {
        let picture = exr::prelude::read_first_flat_layer_from_file(&self.file)
            .map_err(|cause| ImageError::Decoding(DecodingError::new(ImageFormat::OpenExr.into(), cause)))?;
        let channel = picture.layer_data.channel_data.list.get(self.channel);
        let samples = channel.into_iter().flat_map(|channel| channel.sample_data.values_as_f32());
        for (pixel, sample) in bytes.chunks_exact_mut(12).zip(samples) {
            pixel.copy_from_slice(bytemuck::bytes_of(&[sample; 3]));
        }
        Ok(())
    }

    fn read_image_boxed(self: Box<Self>, bytes: &mut [u8]) -> ImageResult<()> {
        (*self).read_image(bytes)
    }
}
