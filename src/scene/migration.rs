//! Keys that saved scenes hold and the format no longer has.

use std::path::Path;

use image::{DynamicImage, GenericImageView, ImageDecoder, ImageReader};
use toml::de::{DeTable, DeValue};

use super::settings::{Photo, Settings, WaterSource};
use super::values::Source;

/// Takes `photo.water.find_shore` out. It said whether an `auto` waterline is searched for.
pub fn take_find_shore(document: &mut DeTable<'_>) -> Option<bool> {
    let DeValue::Table(photo) = document.get_mut("photo")?.get_mut() else { return None };
    let DeValue::Table(water) = photo.get_mut("water")?.get_mut() else { return None };
    water.remove("find_shore")?.get_ref().as_bool()
}

/// For a file that is being saved into, where they would overrule what is written.
pub fn drop_old_keys(document: &mut toml_edit::DocumentMut) {
    let remove = |photo: &mut toml_edit::Item| {
        photo.as_table_like_mut()?.get_mut("water")?.as_table_like_mut()?.remove("find_shore")
    };
    document.get_mut("photo").and_then(remove);
}

/// Without `find_shore`, a mirror that had no mask of any kind lay at the article's 0.5.
pub fn fix_waterline(settings: &mut Settings) {
    let Some(Photo { image, water, .. }) = &mut settings.photo.0 else { return };
    let Some(water) = water.0.as_mut().filter(|water| water.source == WaterSource::Mirror) else { return };
    let marks_its_own_water = || match image {
        Source::File(file) => has_holes(file) == Some(true),
        other => *other == Source::Generated("lake"),
    };
    if water.waterline.is_none() && water.mask.is_none() && water.hints.is_none() && !marks_its_own_water() {
        water.waterline = Some(0.5);
    }
}

/// A file that cannot be read is reported when the photo is loaded.
fn has_holes(file: &Path) -> Option<bool> {
    let reader = file.is_file().then(|| ImageReader::open(file))?.ok()?.with_guessed_format().ok()?;
    let decoder = reader.into_decoder().ok().filter(|it| it.color_type().has_alpha() && it.total_bytes() < 1 << 30)?;
    Some(DynamicImage::from_decoder(decoder).ok()?.pixels().any(|(.., pixel)| pixel[3] < 128))
}
