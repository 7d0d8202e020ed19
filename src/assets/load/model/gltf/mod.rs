//! glTF 2.0 and GLB: the default scene, with one of its clips and one of its variants.

mod accessor;
mod animation;
mod asset;
mod claims;
mod compression;
mod geometry;
mod materials;
mod nodes;
mod primitive;
mod props;
mod rigging;
mod schema;
mod textures;

use std::collections::BTreeSet;
use std::path::Path;

use nalgebra_glm::{self as glm, DMat4, DVec3};

use self::animation::Clip;
use self::asset::Asset;
use self::claims::Claims;
use self::geometry::Geometry;
use self::nodes::{Hierarchy, Placed};
use self::primitive::{Primitive, claimed_triangles};
use self::schema::{Document, KNOWN_EXTENSIONS, ORNAMENTS, TRIANGLES};
use self::textures::Textures;
use super::assemble::append;
use super::locate::Finder;
use super::{Model, ModelOptions};
use crate::assets::model::mesh::{Mesh, Part};
use crate::assets::model::props::Props;
use crate::assets::model::rig::Rig;
use crate::assets::report::Report;
use crate::error::{Error, Result};

pub fn read(file: &Path, finder: &Finder, options: &ModelOptions, largest_side: u32, report: &Report) -> Result<Model> {
    report.advance(file, 0.0);
    let mut asset: Asset = Asset::open(file, finder)?;
    let mut props: Props = props::names(&asset.document);
    let [clip, variant] = options.choose(file, &props.animations, &props.variants)?;
    variant.into_iter().for_each(|variant| props::choose_variant(&mut asset.document, variant));
    let document: &Document = &asset.document;
    let is_essential = |name: &&str| !ORNAMENTS.iter().any(|start| name.starts_with(start));
    if let Some(name) = unknown(&document.extensions_required).find(is_essential) {
        let cause: &str = "which mirrorpool does not read; export it without that";
        return Err(Error::file(file, format_args!("requires the extension {name}, {cause}")));
    }
    let hierarchy: Hierarchy = Hierarchy::new(&asset)?;
    let (mut geometry, rig) = geometry(&asset, &hierarchy, clip)?;
    let (center, half_side) = geometry.bounds.fit(None, file)?;
    let mut mesh: Mesh = geometry.fitted(center, half_side);
    let fit: DMat4 = glm::scaling(&DVec3::repeat(1.0 / half_side)) * glm::translation(&-center);
    props.mount(&asset, &hierarchy, &fit, report)?;
    mesh.rig = rig.map(|rig| Rig { order: hierarchy.order, root: fit * hierarchy.root, ..rig });

    let numbers: BTreeSet<usize> = geometry.groups.keys().filter_map(|style| style.material).collect();
    let used = numbers.into_iter().map(|number| asset.item(&document.materials, number, "material"));
    let used: Vec<&schema::Material> = used.collect::<Result<_>>()?;
    let uses: Vec<_> = used.iter().flat_map(|material| materials::textures_of(material)).collect();
    let textures: Textures = Textures::load(&asset, &uses, largest_side, report);
    for (style, indices) in geometry.groups.into_iter().filter(|(_, indices)| !indices.is_empty()) {
        let start: u32 = mesh.indices.len() as u32;
        append(&mut mesh.indices, indices);
        let material = materials::material(
            style.material.map(|number| &document.materials[number]),
            style,
            &textures,
            half_side as f32,
        );
        mesh.parts.push(Part { indices: start..mesh.indices.len() as u32, material });
    }
    if mesh.parts.is_empty() {
        return Err(asset.damaged("no triangle has usable coordinates"));
    }
    warn_of_losses(&asset, &used, geometry.dropped, report);
    Ok(Model {
        triangles: mesh.indices.len() / 3,
        mesh,
        props,
        area: geometry.area,
        bbox: [geometry.bounds.low.into(), geometry.bounds.high.into()],
        textures: textures.pictures.len(),
        files: asset.files.take().into_iter().collect(),
    })
}

/// The scene at rest, and what the clip of this number does to it.
fn geometry(asset: &Asset, hierarchy: &Hierarchy, clip: Option<usize>) -> Result<(Geometry, Option<Rig>)> {
    // What is claimed is counted before anything is read, and again after, since Draco data has counts of its own.
    let (mut claimed, mut read): (Claims, Claims) = (Claims::new(asset), Claims::new(asset));
    let mut clip: Option<Clip> = clip.map_or(Ok(None), |number| animation::read(asset, number, &mut claimed))?;
    let morphed: BTreeSet<usize> = clip.iter().flat_map(|clip| clip.morphed.keys()).copied().collect();
    hierarchy
        .placed()
        .try_for_each(|placed| placed.and_then(|it| claimed.add_node(&it, morphed.contains(&it.index))))?;
    if claimed.triangles == 0 {
        return Err(Error::file(asset.file, "its scene has no faces; export it as a polygon mesh"));
    }
    let mut geometry: Geometry = Geometry::new();
    for placed in hierarchy.placed() {
        let placed: Placed = placed?;
        let skin: Vec<(usize, DMat4)> = hierarchy.skin(placed.node)?;
        let (joints, is_morphed): (Vec<DMat4>, bool) = (hierarchy.joints(&skin), morphed.contains(&placed.index));
        let first_joint: usize = clip.as_mut().map_or(0, |clip| clip.add_skin(placed.node.skin, skin));
        for declared in &placed.mesh.primitives {
            if claimed_triangles(asset, declared)? > 0 && placed.copies() > 0 {
                let primitive: Primitive = Primitive::read(asset, declared, placed.weights(), is_morphed)?;
                read.add(&placed, declared, is_morphed, primitive.triangles.len(), primitive.used.len())?;
                (0..placed.copies())
                    .for_each(|copy| geometry.add(&primitive, declared.material, &placed.matrix(copy), &joints));
                clip.iter_mut()
                    .try_for_each(|clip| clip.hang(asset, &placed, &primitive, [first_joint, joints.len()]))?;
            }
        }
    }
    Ok((geometry, clip.map(|clip| clip.rig)))
}

fn unknown(extensions: &[String]) -> impl Iterator<Item = &str> {
    extensions.iter().map(String::as_str).filter(|name| !KNOWN_EXTENSIONS.contains(name))
}

fn warn_of_losses(Asset { file, document, .. }: &Asset, used: &[&schema::Material], dropped: usize, report: &Report) {
    let mut primitives = document.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let parts: [(bool, &str); 3] = [
        (document.cameras.iter().any(|camera| camera.perspective.is_none()), "orthographic cameras"),
        (primitives.any(|primitive| primitive.mode < TRIANGLES), "points and lines"),
        (dropped > 0, "faces with a coordinate that is not a number"),
    ];
    let mut losses: BTreeSet<&str> = parts.into_iter().filter_map(|(is_lost, name)| is_lost.then_some(name)).collect();
    losses.extend(unknown(&document.extensions_used).chain(unknown(&document.extensions_required)));
    used.iter().flat_map(|material| materials::losses(material)).for_each(|loss| _ = losses.insert(loss));
    if !losses.is_empty() {
        report.warn(file, format_args!("these are left out: {}", Vec::from_iter(losses).join(", ")));
    }
}
