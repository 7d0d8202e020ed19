//! One clip's tracks, checked, and the nodes that they move.

use std::collections::BTreeMap;

use nalgebra_glm::{self as glm, DMat3, DMat4, DVec3};

use super::accessor::Accessor;
use super::asset::Asset;
use super::claims::Claims;
use super::nodes::transform;
use super::schema::{Animation, AnimationSampler, Node};
use crate::assets::model::rig::{Rig, Transform};
use crate::assets::model::track::{Interpolation, Property, Track};
use crate::error::Result;

/// A rig that has no vertices yet.
pub struct Clip {
    pub rig: Rig,
    /// For each node whose morph targets move, where their weights begin.
    pub morphed: BTreeMap<usize, usize>,
    /// For each skin so far, where its joints begin.
    pub skins: BTreeMap<Option<usize>, usize>,
}

/// Nothing, if the clip moves no node.
pub fn read(asset: &Asset, number: usize, claims: &mut Claims) -> Result<Option<Clip>> {
    let (nodes, animation): (&[Node], &Animation) = (&asset.document.nodes, &asset.document.animations[number]);
    let mut rig: Rig = Rig { nodes: nodes.iter().map(transform).collect(), ..Rig::default() };
    let mut morphed: BTreeMap<usize, usize> = BTreeMap::new();
    for channel in &animation.channels {
        let Some(index) = channel.target.node else { continue };
        let node: &Node = asset.item(nodes, index, "node")?;
        let (property, width): (Property, usize) = match channel.target.path.as_str() {
            "translation" => (Property::Translation(index), 3),
            "rotation" => (Property::Rotation(index), 4),
            "scale" => (Property::Scale(index), 3),
            "weights" => {
                let Some(mesh) = node.mesh.and_then(|mesh| asset.document.meshes.get(mesh)) else { continue };
                claims.spend(mesh.primitives.len())?;
                let Some(count @ 1..) = mesh.primitives.iter().map(|it| it.targets.len()).max() else { continue };
                let first: usize = *morphed.entry(index).or_insert(rig.weights.len());
                let rest = node.weights.as_ref().unwrap_or(&mesh.weights).iter().map(|weight| *weight as f32);
                rig.weights.extend(rest.chain(std::iter::repeat(0.0)).take(count));
                (Property::Weights(first), count)
            }
            "pointer" => continue,
            other => return Err(asset.damaged(format_args!("animation {number} moves {other:?}, which no node has"))),
        };
        if let (Transform::Fixed(matrix), false) = (rig.nodes[index], matches!(property, Property::Weights(_))) {
            rig.nodes[index] = decomposed(&matrix);
        }
        let sampler: &AnimationSampler = asset.item(&animation.samplers, channel.sampler, "animation sampler")?;
        rig.tracks.push(track(asset, number, sampler, property, width, claims)?);
    }
    rig.seconds = rig.tracks.iter().flat_map(|track| track.times.last().copied()).fold(0.0, f32::max);
    Ok((!rig.tracks.is_empty()).then_some(Clip { rig, morphed, skins: BTreeMap::new() }))
}

fn track(
    asset: &Asset,
    number: usize,
    sampler: &AnimationSampler,
    property: Property,
    width: usize,
    claims: &mut Claims,
) -> Result<Track> {
    let damaged = |cause: &str| Err(asset.damaged(format_args!("animation {number} {cause}")));
    let (interpolation, a_key): (Interpolation, usize) = match sampler.interpolation.as_deref() {
        Some("STEP") => (Interpolation::Step, 1),
        Some("LINEAR") | None => (Interpolation::Linear, 1),
        Some("CUBICSPLINE") => (Interpolation::Cubic, 3),
        Some(other) => return damaged(&format!("has the interpolation {other:?}")),
    };
    [sampler.input, sampler.output].into_iter().try_for_each(|index| claims.add_keys(index))?;
    let (input, output) = (Accessor::new(asset, sampler.input)?, Accessor::new(asset, sampler.output)?);
    let is_weights: bool = matches!(property, Property::Weights(_));
    let (wanted, shape): (usize, usize) =
        if is_weights { (width.saturating_mul(a_key * input.count), 1) } else { (a_key * input.count, width) };
    if input.width != 1 || output.width != shape {
        return damaged("has keys of the wrong type");
    } else if input.count == 0 {
        return damaged("has a track with no keys");
    } else if output.count != wanted {
        return damaged(&format!("has {} values where its {} times need {wanted}", output.count, input.count));
    }
    let numbers = |all: &Accessor| -> Vec<f32> {
        (0..all.count).flat_map(|key| all.get(key, [0.0; 4]).into_iter().take(all.width)).map(|it| it as f32).collect()
    };
    let (times, values): (Vec<f32>, Vec<f32>) = (numbers(&input), numbers(&output));
    if !times.iter().chain(&values).all(|number| number.is_finite()) {
        return damaged("has a key that is not a number");
    } else if !times.is_sorted() {
        return damaged("has times that run backwards");
    }
    Ok(Track { property, interpolation, times, values, width })
}

/// The specification forbids animating a node that has a matrix, but exporters do.
fn decomposed(matrix: &DMat4) -> Transform {
    let linear: DMat3 = glm::mat4_to_mat3(matrix);
    let scale: DVec3 = DVec3::from_fn(|axis, _| linear.column(axis).norm()) * linear.determinant().signum();
    let rotation = glm::mat3_to_quat(&(linear * DMat3::from_diagonal(&scale.map(f64::recip))));
    Transform::Parts {
        translation: matrix.column(3).xyz().into(),
        rotation: rotation.coords.into(),
        scale: scale.into(),
    }
}
