//! 3MF: the objects on a printer's build plate, with their components and colours.

mod part;

use std::collections::HashMap;
use std::io::{BufReader, Read};
use std::path::Path;

use nalgebra_glm::{DMat4, DVec3};
use percent_encoding::percent_decode_str;

use self::part::{Object, Part, Placement};
use super::Model;
use super::archive::{Archive, damaged, open_archive};
use super::assemble::{self, Welder};
use super::limits::{MAX_TRIANGLES, check_work, too_many};
use crate::assets::load::source::open;
use crate::assets::report::Report;
use crate::error::{Error, Result};

/// Components that nest deeper than this hold themselves.
const DEEPEST: usize = 64;

/// The model parts, by their names as [`key`] spells them.
type Parts = HashMap<String, Part>;

pub fn read(file: &Path, report: &Report) -> Result<Model> {
    let parts: Parts = read_parts(file, report)?;
    let start: String = key(parts.get("_rels/.rels").and_then(|it| it.start.as_deref()).unwrap_or("3D/3dmodel.model"));
    let (stored_bytes, mut triangles, mut steps): (u64, usize, u64) = (open(file)?.1, 0, 0);
    each_object(&parts, &start, file, &mut |object, _| {
        triangles += object.triangles.len();
        steps += (1 + object.triangles.len() + object.points.len() + object.components.len()) as u64;
        (triangles <= MAX_TRIANGLES).then_some(()).ok_or_else(|| too_many(file, MAX_TRIANGLES, "triangles"))?;
        check_work(file, steps, stored_bytes)
    })?;
    if triangles == 0 {
        return Err(Error::file(file, "its build holds no triangles; export it again as a mesh"));
    }
    let mut welder: Welder = Welder::default();
    each_object(&parts, &start, file, &mut |object, matrix| {
        let order: [usize; 3] = if matrix.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
        for (point, color) in object.triangles.iter().flat_map(|triangle| order.map(|corner| triangle[corner])) {
            welder.add((matrix * DVec3::from(object.points[point as usize]).push(1.0)).xyz().into(), color);
        }
        Ok(())
    })?;
    if parts.values().any(|part| part.has_other_paint) {
        report.warn(file, "these are left out: textures and mixed materials");
    }
    assemble::plain_model(welder.batch, file, report)
}

fn read_parts(file: &Path, report: &Report) -> Result<Parts> {
    let (mut archive, mut parts): (Archive, Parts) = (open_archive(file)?, Parts::new());
    for index in 0..archive.len() {
        report.advance(file, index as f32 / archive.len() as f32);
        let entry = archive.by_index(index).map_err(|cause| damaged(file, cause))?;
        let (name, size): (String, u64) = (key(&entry.name().unwrap_or_default()), entry.size());
        if name.ends_with(".model") || name == "_rels/.rels" {
            let fault =
                |cause: String| Error::file(file, format_args!("is damaged: in {name}, {cause}; export it again"));
            let part: Part = Part::read(BufReader::new(entry.take(size + 1))).map_err(fault)?;
            parts.insert(name, part);
        }
    }
    Ok(parts)
}

/// A package's names ignore case, and may be escaped.
fn key(name: &str) -> String {
    percent_decode_str(name.trim_start_matches('/')).decode_utf8_lossy().to_lowercase()
}

/// Visits every object of the build, and every component, with the matrix that places it.
fn each_object(
    parts: &Parts,
    start: &str,
    file: &Path,
    visit: &mut dyn FnMut(&Object, &DMat4) -> Result<()>,
) -> Result<()> {
    let fault = |cause: &str| Error::file(file, format_args!("is damaged: {cause}; export it again"));
    let build: &[Placement] = &parts.get(start).ok_or_else(|| fault("it has no model part"))?.build;
    let mut waiting: Vec<(&Placement, &str, DMat4, usize)> =
        build.iter().map(|it| (it, start, DMat4::identity(), 0)).collect();
    while let Some((placement, home, above, depth)) = waiting.pop() {
        let found = parts.get_key_value(&placement.part.as_deref().map_or_else(|| home.to_owned(), key));
        let found = found.and_then(|(name, part)| Some((name, part.objects.get(&placement.object)?)));
        let (home, object) = found.ok_or_else(|| fault(&format!("it lacks object {}", placement.object)))?;
        if depth > DEEPEST {
            return Err(fault(&format!("object {} is a component of itself", placement.object)));
        }
        let matrix: DMat4 = above * placement.matrix;
        visit(object, &matrix)?;
        waiting.extend(object.components.iter().map(|component| (component, home.as_str(), matrix, depth + 1)));
    }
    Ok(())
}
