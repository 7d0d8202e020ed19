//! One primitive of a mesh: its triangles, and its vertices at rest.

use nalgebra_glm::{DMat4, DVec3};

use super::accessor::Accessor;
use super::asset::Asset;
use super::schema::{self, Attributes, TRIANGLE_FAN, TRIANGLE_STRIP, TRIANGLES};
use super::{compression, materials};
use crate::error::Result;

pub struct Primitive<'a> {
    /// The vertices that triangles use. Primitives often share one large list.
    pub used: Vec<u32>,
    /// Places in `used`.
    pub triangles: Vec<[u32; 3]>,
    positions: Accessor<'a>,
    pub normals: Option<Accessor<'a>>,
    pub tangents: Option<Accessor<'a>>,
    /// The sets that its material uses.
    pub uvs: [Option<Accessor<'a>>; 2],
    pub colors: Option<Accessor<'a>>,
    /// The number and the weight of each morph target that counts, with its changes to positions and to normals.
    morphs: Vec<(usize, f64, [Option<Accessor<'a>>; 2])>,
    /// Joints and their weights, four to a set.
    influences: Vec<[Accessor<'a>; 2]>,
}

/// How many triangles its accessors claim, before any is read.
pub fn claimed_triangles(asset: &Asset, declared: &schema::Primitive) -> Result<usize> {
    let Some(&positions) = declared.attributes.get("POSITION") else { return Ok(0) };
    let corners: usize =
        asset.item(&asset.document.accessors, declared.indices.unwrap_or(positions), "accessor")?.count;
    Ok(triangle_count(declared.mode, corners))
}

/// The morph targets that count, with their numbers and their weights at rest. If they are animated, all do.
pub fn targets<'a>(
    declared: &'a schema::Primitive,
    weights: &'a [f64],
    are_animated: bool,
) -> impl Iterator<Item = (usize, f64, &'a Attributes)> + Clone {
    let all =
        declared.targets.iter().enumerate().map(|(at, target)| (at, weights.get(at).copied().unwrap_or(0.0), target));
    all.filter(move |(_, weight, _)| are_animated || *weight != 0.0)
}

fn triangle_count(mode: u32, corners: usize) -> usize {
    match mode {
        TRIANGLES => corners / 3,
        TRIANGLE_STRIP | TRIANGLE_FAN => corners.saturating_sub(2),
        _ => 0,
    }
}

impl<'a> Primitive<'a> {
    /// `weights` are those of the morph targets.
    pub fn read(asset: &'a Asset, declared: &schema::Primitive, weights: &[f64], are_animated: bool) -> Result<Self> {
        let unpack = |draco: &schema::Draco| {
            let source: &[u8] = asset.view(draco.buffer_view)?.0;
            compression::draco(source).map_err(|cause| asset.damaged(format_args!("Draco data: {cause}")))
        };
        let unpacked: Option<draco_core::Mesh> = declared.extensions.draco.as_ref().map(unpack).transpose()?;
        let stored = |all: &Attributes, name: &str| all.get(name).map(|&index| Accessor::new(asset, index)).transpose();
        let attribute = |name: &str| {
            let id: Option<&usize> = declared.extensions.draco.as_ref().and_then(|draco| draco.attributes.get(name));
            let (Some(mesh), Some(&id), Some(&index)) = (&unpacked, id, declared.attributes.get(name)) else {
                return stored(&declared.attributes, name);
            };
            let lacks = || asset.damaged(format_args!("its Draco data lacks {name}"));
            Accessor::decoded(
                asset,
                index,
                mesh.attribute_by_unique_id(id as u32).ok_or_else(lacks)?,
                mesh.num_points(),
            )
            .map(Some)
        };

        let positions: Accessor =
            attribute("POSITION")?.ok_or_else(|| asset.damaged("a primitive has no positions"))?;
        let mut triangles: Vec<[u32; 3]> = match &unpacked {
            Some(mesh) => mesh.faces().iter().map(|face| face.map(|point| point.0)).collect(),
            None => stored_triangles(asset, declared, positions.count)?,
        };
        let used: Vec<u32> = renumber(&mut triangles, positions.count).ok_or_else(|| {
            asset.damaged(format_args!("a triangle names a vertex that is not among its {}", positions.count))
        })?;
        let morphs = targets(declared, weights, are_animated).map(|(number, weight, target)| {
            Ok((number, weight, [stored(target, "POSITION")?, stored(target, "NORMAL")?]))
        });
        let mut influences: Vec<[Accessor; 2]> = Vec::new();
        while let Some(joints) = attribute(&format!("JOINTS_{}", influences.len()))?
            && let Some(weights) = attribute(&format!("WEIGHTS_{}", influences.len()))?
        {
            influences.push([joints, weights]);
        }
        let material: Option<&schema::Material> = declared.material.and_then(|it| asset.document.materials.get(it));
        let has_normal_map: bool = material.is_some_and(|material| material.normal_texture.is_some());
        let (first_set, second_set) = material.map_or((0, None), materials::uv_sets);
        let uvs = |set: Option<usize>| set.map_or(Ok(None), |set| attribute(&format!("TEXCOORD_{set}")));
        Ok(Self {
            used,
            triangles,
            positions,
            normals: attribute("NORMAL")?,
            // Without normals, the specification has tangents ignored.
            tangents: if has_normal_map && declared.attributes.contains_key("NORMAL") {
                attribute("TANGENT")?
            } else {
                None
            },
            uvs: [uvs(Some(first_set))?, uvs(second_set)?],
            colors: attribute("COLOR_0")?.map(Accessor::into_shares),
            morphs: morphs.collect::<Result<_>>()?,
            influences,
        })
    }

    /// A vertex's position and normal in the mesh's own space, morphed. A missing normal is zero.
    pub fn point_and_normal(&self, index: usize) -> [DVec3; 2] {
        self.changes(index).fold(self.unmorphed(index), |[point, normal], (_, weight, [moved, turned])| {
            [point + weight * moved, normal + weight * turned]
        })
    }

    pub fn unmorphed(&self, index: usize) -> [DVec3; 2] {
        [vector(Some(&self.positions), index), vector(self.normals.as_ref(), index)]
    }

    /// Each morph target's number and weight, and what it adds to a vertex's position and normal.
    pub fn changes(&self, index: usize) -> impl Iterator<Item = (usize, f64, [DVec3; 2])> {
        self.morphs
            .iter()
            .map(move |(number, weight, all)| (*number, *weight, all.each_ref().map(|it| vector(it.as_ref(), index))))
    }

    /// Those of a skin's `count` joints that move a vertex, with their weights.
    pub fn influences(&self, index: usize, count: usize) -> impl Iterator<Item = (usize, f64)> + Clone {
        let four = move |[numbers, weights]: &[Accessor; 2]| {
            numbers.get(index, [0.0; 4]).map(|number| number as usize).into_iter().zip(weights.get(index, [0.0; 4]))
        };
        self.influences.iter().flat_map(four).filter(move |(number, weight)| *number < count && *weight > 0.0)
    }

    /// The blend of the joints that move a vertex, if any does.
    pub fn skin_matrix(&self, index: usize, joints: &[DMat4]) -> Option<DMat4> {
        let sum =
            self.influences(index, joints.len()).map(|(number, weight)| joints[number] * weight).reduce(|a, b| a + b);
        // The last element is the sum of the weights.
        sum.map(|sum| sum / sum.m44)
    }
}

fn vector(accessor: Option<&Accessor>, index: usize) -> DVec3 {
    accessor.map_or([0.0; 3], |all| all.get(index, [0.0; 3])).into()
}

fn stored_triangles(asset: &Asset, declared: &schema::Primitive, vertices: usize) -> Result<Vec<[u32; 3]>> {
    let indices: Option<Accessor> = declared.indices.map(|index| Accessor::new(asset, index)).transpose()?;
    let corner = |place: usize| indices.as_ref().map_or(place as u32, |indices| indices.get(place, [0.0])[0] as u32);
    let triangle = |first: usize| match declared.mode {
        TRIANGLE_STRIP => [first, first + 1 + first % 2, first + 2 - first % 2].map(corner),
        TRIANGLE_FAN => [first + 1, first + 2, 0].map(corner),
        _ => [3 * first, 3 * first + 1, 3 * first + 2].map(corner),
    };
    let corners: usize = indices.as_ref().map_or(vertices, |indices| indices.count);
    Ok((0..triangle_count(declared.mode, corners)).map(triangle).collect())
}

/// Numbers the vertices in the order of their first use, and lists them. `None` if one is past the last.
fn renumber(triangles: &mut [[u32; 3]], vertices: usize) -> Option<Vec<u32>> {
    let corners: &mut [u32] = triangles.as_flattened_mut();
    let (first, last) = (corners.iter().copied().min().unwrap_or(0), corners.iter().copied().max().unwrap_or(0));
    if last as usize >= vertices {
        return corners.is_empty().then(Vec::new);
    }
    // Counted from 1, so that the table starts as zeros, which cost nothing until they are written.
    let (mut numbers, mut used): (Vec<u32>, Vec<u32>) = (vec![0; (last - first) as usize + 1], Vec::new());
    for corner in corners {
        let number: &mut u32 = &mut numbers[(*corner - first) as usize];
        if *number == 0 {
            used.push(*corner);
            *number = used.len() as u32;
        }
        *corner = *number - 1;
    }
    Some(used)
}
