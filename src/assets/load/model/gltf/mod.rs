//! glTF 2.0 and GLB: the default scene, at rest.

mod accessor;
mod asset;
mod claims;
mod compression;
mod geometry;
mod materials;
mod nodes;
mod primitive;
mod schema;
mod textures;

use std::collections::BTreeSet;
use std::path::Path;

use nalgebra_glm::DMat4;

use self::asset::Asset;
use self::claims::Claims;
use self::geometry::Geometry;
use self::nodes::{Hierarchy, Placed};
use self::primitive::{Primitive, claimed_triangles};
use self::schema::{Document, KNOWN_EXTENSIONS, ORNAMENTS, TRIANGLES};
use self::textures::Textures;
use super::Model;
use super::assemble::append;
use super::locate::Finder;
use crate::assets::mesh::{Mesh, Part};
use crate::assets::report::Report;
use crate::error::{Error, Result};

pub fn read(file: &Path, finder: &Finder, largest_side: u32, report: &Report) -> Result<Model> {
    report.advance(file, 0.0);
    let asset: Asset = Asset::open(file, finder)?;
    let document: &Document = &asset.document;
    let is_essential = |name: &&str| !ORNAMENTS.iter().any(|start| name.starts_with(start));
    if let Some(name) = unknown(&document.extensions_required).find(is_essential) {
        let cause: &str = "which mirrorpool does not read; export it without that";
        return Err(Error::file(file, format_args!("requires the extension {name}, {cause}")));
    }
    let mut geometry: Geometry = geometry(&asset)?;
    let (center, half_side) = geometry.bounds.fit(None, file)?;
    let mut mesh: Mesh = geometry.fitted(center, half_side);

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
        area: geometry.area,
        bbox: [geometry.bounds.low.into(), geometry.bounds.high.into()],
        textures: textures.pictures.len(),
        files: asset.files.take().into_iter().collect(),
    })
}

fn geometry(asset: &Asset) -> Result<Geometry> {
    let hierarchy: Hierarchy = Hierarchy::new(asset)?;
    // What is claimed is counted before anything is read, and again after, since Draco data has counts of its own.
    let (mut claimed, mut read): (Claims, Claims) = (Claims::new(asset), Claims::new(asset));
    hierarchy.placed().try_for_each(|placed| claimed.add_node(&placed?))?;
    if claimed.triangles == 0 {
        return Err(Error::file(asset.file, "its scene has no faces; export it as a polygon mesh"));
    }
    let mut geometry: Geometry = Geometry::new();
    for placed in hierarchy.placed() {
        let placed: Placed = placed?;
        let joints: Vec<DMat4> = hierarchy.joints(placed.node)?;
        for declared in &placed.mesh.primitives {
            if claimed_triangles(asset, declared)? > 0 && placed.copies() > 0 {
                let primitive: Primitive = Primitive::read(asset, declared, placed.weights())?;
                read.add(&placed, declared, primitive.triangles.len(), primitive.used.len())?;
                (0..placed.copies())
                    .for_each(|copy| geometry.add(&primitive, declared.material, &placed.matrix(copy), &joints));
            }
        }
    }
    Ok(geometry)
}

fn unknown(extensions: &[String]) -> impl Iterator<Item = &str> {
    extensions.iter().map(String::as_str).filter(|name| !KNOWN_EXTENSIONS.contains(name))
}

fn warn_of_losses(Asset { file, document, .. }: &Asset, used: &[&schema::Material], dropped: usize, report: &Report) {
    let mut primitives = document.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let parts: [(bool, &str); 4] = [
        (!document.animations.is_empty(), "animations"),
        (!document.cameras.is_empty(), "cameras"),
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
