//! Every step of a frame as a captioned picture. They gather in a hidden folder and move out when all are done.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

use image::RgbaImage;
use tempfile::TempDir;

use super::{Format, Progress, still};
use crate::error::{Error, Result};
use crate::files;
use crate::gl::Gl;
use crate::overlay::{Caption, Layer, Overlay, with_notes};
use crate::render::{Frame, Pipeline, StepRecord};
use crate::scene::paths;

/// Writes `NN-STEP.png` for each step into `folder`, which is made if need be. Gives the files.
pub fn write_slides(
    frame: Frame,
    shaders: Option<&Path>,
    folder: &Path,
    gl: &Gl,
    progress: &Progress,
) -> Result<Vec<PathBuf>> {
    let staging: TempDir = staging_folder(folder)?;
    let mut pipeline: Pipeline = Pipeline::new(gl)?;
    shaders.map(|shaders| pipeline.load_shaders(shaders)).transpose()?;
    let steps: Vec<StepRecord> = pipeline.survey(frame)?;
    progress.total.store(steps.len() as u64, Relaxed);

    // One width throughout, so that the names sort in order.
    let digits: usize = steps.len().to_string().len().max(2);
    let names: Vec<String> =
        (1..).zip(&steps).map(|(number, step)| format!("{number:0digits$}-{}.png", step.name)).collect();
    for (index, (step, name)) in steps.iter().zip(&names).enumerate() {
        files::check_replaceable(&folder.join(name))?;
        let overlay: Overlay = Overlay { caption: Some(Caption::of_step(&steps, index, step.shows)), divider: None };
        let layer: Layer = overlay.draw(gl, frame.size)?;
        let frame: Frame = Frame { size: layer.picture_size, ..frame };
        pipeline.draw(frame, Some(&step.name))?;
        let slide: RgbaImage = layer.over(with_notes(gl, &pipeline.snapshot(frame, step.shows)?)?, None);
        pipeline.take_shader_error().map_or(Ok(()), Err)?;
        gl.check()?;
        let bytes: Vec<u8> = still::encode(&slide, Format::Png, frame.scene.render.transparent)?;
        fs::write(staging.path().join(name), bytes).map_err(|cause| Error::file(&folder.join(name), cause))?;
        progress.check(folder)?;
        progress.done.fetch_add(1, Relaxed);
    }

    fs::create_dir_all(folder).map_err(|cause| Error::file(folder, cause))?;
    let move_out = |name: &String| {
        let file: PathBuf = folder.join(name);
        fs::rename(staging.path().join(name), &file).map_err(|cause| Error::file(&file, cause)).map(|()| file)
    };
    names.iter().map(move_out).collect()
}

/// The files in `folder` that are named as slides are.
pub fn slides_in(folder: &Path) -> Vec<PathBuf> {
    let is_slide = |name: &str| {
        name.ends_with(".png") && name.split_once('-').is_some_and(|(number, _)| number.parse::<u16>().is_ok())
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(|entry| is_slide(&entry.file_name().to_string_lossy())).map(|entry| entry.path()).collect()
}

/// A hidden folder in `folder` or, if that is yet to be made, in the nearest one above it.
fn staging_folder(folder: &Path) -> Result<TempDir> {
    let absolute: PathBuf = paths::absolute(folder);
    match absolute.ancestors().find(|above| above.exists()) {
        Some(above) if above.is_dir() => TempDir::with_prefix_in(files::DRAFT_PREFIX, above)
            .map_err(|cause| Error::file(folder, format!("cannot write there: {}", cause.kind()))),
        above => Err(Error::file(above.unwrap_or(folder), "is not a folder; name a folder for the slides")),
    }
}
